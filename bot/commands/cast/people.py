"""/cast, /gm npc and /gm cast: the people whom the table meets."""

from discord import app_commands

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.sheets.cast import NEW, cast_card, person_card, person_form
from bot.commands.cast import sheets
from bot.commands.gm_group import gm
from bot.commands.options import autocomplete
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.routing.registry import Name, Title, Typed, control, slash, source
from bot.interaction.routing.router import UnknownControl, number
from bot.store.db.connections import Db
from engine import actions, limits
from engine.model.story import Stranger
from engine.queries import person_of

About = app_commands.Range[str, None, limits.LOOK]


@slash()
async def cast(context: Context) -> None:
    """Everyone met so far, and what they are to each other"""
    await context.reply.private(cast_card(await context.campaign()))


@source("cast")
async def cast_again(_: Context, __: Db, campaign: Campaign, ___: str) -> Card:
    return cast_card(campaign)


@control("cast")
async def open_cast(context: Context, start: int) -> None:
    await context.look_up(cast_card(await context.campaign(), max(start, 0)))


@control("person")
async def open_person(context: Context, key: str) -> None:
    campaign, key = await context.campaign(), "".join(context.values) or key
    await context.look_up(person_card(campaign, key, person_of(campaign.state, key)))


@source("person")
async def person_again(_: Context, __: Db, campaign: Campaign, key: str) -> Card:
    return person_card(campaign, key, person_of(campaign.state, key))


@control("their-sheet")
async def open_their_sheet(context: Context, key: str) -> None:
    await sheets.sheet(context, key)


@slash(gm, stats=autocomplete.spreads)
async def npc(
    context: Context,
    name: Title,
    about: About = "",
    pronouns: Name = "",
    secret: About = "",
    stats: Typed = "",
    hidden: bool = False,
) -> None:
    """Make someone for the GMs to play, or say more of someone already met

    Args:
        name: Their name
        about: Who they are and what they want, for /cast
        pronouns: Such as she/her
        secret: What only the GMs know of them
        stats: Their stats: none unless given
        hidden: Players see them nowhere until /gm reveal
    """
    await play(context, actions.CreateNpc(name, stats, hidden, pronouns, about, secret))


@control("describe")
async def open_description(context: Context, key: str) -> None:
    campaign = await context.campaign(gm=True)
    who = Stranger("") if key == NEW else person_of(campaign.state, key)
    await context.reply.form(person_form(campaign, key, who))


@control("described")
async def described(context: Context, key: str) -> None:
    name, pronouns, about, truth = await context.boxes("name", "pronouns", "about", "secret")
    await play(
        context,
        actions.Describe("" if key == NEW else key, name, pronouns, about, truth),
        menu=_over(context),
    )


@control("promote")
async def promote(context: Context, key: str) -> None:
    await play(context, actions.Promote(key), menu=_over(context))


@control("unmask")
async def unmask(context: Context, key: str) -> None:
    await play(context, actions.Reveal(key), menu=_over(context))


@control("someone")
async def spend_as_someone(context: Context, which: str) -> None:
    words = (which or "".join(context.values)).split("/")
    if len(words) != 5:
        raise UnknownControl
    item, token, holder, subject, by = words
    spend = actions.SpendHook(number(by), subject, character=holder, item=item, token=token)
    await play(context, spend, menu=_over(context))


def _over(context: Context) -> int | None:
    """The `menu` for `play`, so that a private card that was pressed goes away as a menu does."""
    return context.interaction.id if context.on_private_message else None


@slash(gm, "cast", name=autocomplete.strangers)
async def change_stranger(context: Context, name: Typed, rename: Title = "", forget: bool = False) -> None:
    """Rename or forget someone who has no sheet

    Args:
        name: Who
        rename: Their new name
        forget: Take them off /cast instead
    """
    await play(context, actions.ChangeStranger(name, rename, forget))
