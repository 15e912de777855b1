"""What only a player and the GMs may see: true loyalties, and secret rolls until they are revealed."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.play import items
from bot.cards.setup import forms
from bot.cards.story.notices import say
from bot.commands.cast.characters import character_group
from bot.commands.options import autocomplete
from bot.commands.options.names import asked_which, own_character
from bot.commands.story.history import visible_record
from bot.interaction import actions, places
from bot.interaction.context import Context
from bot.interaction.home import come_home
from bot.interaction.routing.registry import Typed, control, slash
from bot.interaction.routing.router import UnknownControl
from bot.store.tables import secrets
from engine import Refused, limits
from engine.model.events import Closed, Event, InPrivate, Opened, Revealed
from engine.model.involved import involved
from engine.model.privacy import Privacy
from engine.sight import audience
from engine.text import tidy


@control("secret")
@slash(character_group, character=autocomplete.playable)
async def secret(context: Context, character: Typed = "") -> None:
    """Read or write true loyalties, which only their player and the GMs see

    Args:
        character: Whose, if not your active character's
    """
    async with context.reading() as (db, campaign):
        owner = own_character(context, campaign, character)
        kept = await secrets.of(db, campaign.id)
    if not await asked_which(context, campaign, character, owner, "secret"):
        await context.reply.form(forms.secret_form(campaign, owner, kept.get(owner.id, "")))


@control("confided")
async def confided(context: Context, character: str) -> None:
    text = tidy((await context.boxes("secret"))[0], limits.SECRET, "secret", lines=True)
    async with context.writing() as (db, campaign):
        key, _, shown = character.partition("/")  # A form from 1.0 doesn't say what it showed.
        owner = own_character(context, campaign, key)
        now = (await secrets.of(db, campaign.id)).get(owner.id, "")
        if shown not in ("", forms.fingerprint(now)) and text != now:
            raise Refused(
                f"{owner.name}'s secret has changed since you opened it. Open it again to read it first."
            )
        erased = await secrets.put(db, campaign.id, owner.id, text, context.person)
    if erased:
        await context.scrub()
    if context.reply.home:
        await come_home(context)
        return
    kept = (
        f"{owner.name}'s secret is kept. Only their player and the GMs can read it, with /character secret."
    )
    await context.reply.private(say(kept if text else f"{owner.name} has no secret now."))


@control("reveal")
async def reveal(context: Context, mark: int) -> None:
    context.privacy = await places.privacy(context, await context.campaign())
    once = context.message.message  # One press of this message counts.
    async with context.writing() as (db, campaign):
        entry = (await visible_record(context, db, campaign.seen_by(context.viewer(campaign)), mark)).entry
        if not entry.secret or not any(isinstance(event, Closed) for event in entry.events):
            raise UnknownControl
        campaign, record = await actions.save(
            db,
            context,
            campaign,
            campaign.state,
            _revealed(campaign, entry.events, context.privacy),
            "reveal",
            once=once,
        )
    await context.put_away()
    card = items.roll_card(campaign, record)
    await context.reply.public(replace(card, content=f"A secret roll from <t:{entry.at}:f>, revealed."))


def _revealed(campaign: Campaign, events: Sequence[Event], here: Privacy | None) -> list[Event]:
    """The events that show a secret roll again, only as private as this place is."""
    for key in involved(events):
        if key in campaign.state.names and not audience(here).knows(campaign.state.character(key)):
            raise Refused(f"{campaign.state.names[key]} is hidden. A GM can /gm reveal them first.")
    rolled = [
        replace(e, item=replace(e.item, privacy=here)) for e in events if isinstance(e, Opened | Closed)
    ]
    return [*([InPrivate(here)] if here else []), Revealed(), *rolled]
