"""What only a player and the GMs may see: true loyalties, and secret rolls until they are revealed."""

from dataclasses import replace

from bot import road
from bot.cards import forms, items
from bot.cards.notices import say
from bot.commands import suggest
from bot.commands.characters import character_group
from bot.commands.history import visible_line
from bot.commands.naming import own_character
from bot.commands.registry import Typed, control, slash
from bot.commands.router import UnknownControl
from bot.delivery.messages import typed_boxes
from bot.store import confidences
from bot.visit import Visit
from engine import limits
from engine.events import Closed, Revealed
from engine.text import tidy


@slash(character_group, character=suggest.playable)
async def secret(visit: Visit, character: Typed = "") -> None:
    """Read or write true loyalties, which only their player and the GMs see

    Args:
        character: Whose, if not your active character's
    """
    async with visit.reading() as (db, campaign):
        owner = own_character(visit, campaign, character)
        secrets = await confidences.all_secrets(db, campaign.id)
    await visit.reply.form(forms.secret_form(campaign, owner, secrets.get(owner.id, "")))


@control("confided")
async def confided(visit: Visit, character: str) -> None:
    text = tidy(typed_boxes(visit.interaction, "secret")[0], limits.SECRET, "secret", lines=True)
    async with visit.writing() as (db, campaign):
        owner = own_character(visit, campaign, character)
        await confidences.set_secret(db, campaign.id, owner.id, text)
    kept = (
        f"{owner.name}'s secret is kept. Only their player and the GMs can read it, with /character secret."
    )
    await visit.reply.private(say(kept if text else f"{owner.name} has no secret now."))


@control("reveal")
async def reveal(visit: Visit, mark: int) -> None:
    visit.menu = visit.message.message  # One press of this message counts.
    async with visit.writing() as (db, campaign):
        entry = (await visible_line(visit, db, campaign, mark)).entry
        if not entry.secret or not any(isinstance(event, Closed) for event in entry.events):
            raise UnknownControl
        campaign, line = await road.record(
            db, visit, campaign, campaign.state, (Revealed(), *entry.events), "reveal"
        )
    if visit.on_private_message:
        await visit.reply.update(say("Revealed."))
    card = items.roll_card(campaign, line)
    await visit.reply.public(replace(card, content=f"A secret roll from <t:{entry.at}:f>, revealed."))
