"""/help, /rules, /odds, and the further pages of any card."""

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.play import items
from bot.cards.reference import rules
from bot.cards.reference.odds import odds_card
from bot.cards.setup import guides
from bot.cards.setup.help import help_card
from bot.commands.options import autocomplete
from bot.commands.options.names import character_named, named
from bot.interaction.context import Context, NoCampaign
from bot.interaction.routing.registry import SOURCES, SWAY, Advantage, Typed, control, slash, source
from bot.interaction.routing.router import UnknownControl, number
from bot.store.db.connections import Db
from engine import Refused
from engine.queries import not_oneself, playable
from engine.rulebook.schema.parts import names


@slash(None, "help")
async def help_command(context: Context) -> None:
    """How to play here"""
    try:
        campaign = await context.campaign()
    except NoCampaign:
        await context.reply.private(guides.welcome_card(context.services.campaigns.games.values()))
    else:
        await context.reply.private(help_card(campaign, context.actor(campaign)))


@source("help")
async def help_again(context: Context, _: Db, campaign: Campaign, page: str) -> Card:
    return help_card(campaign, context.actor(campaign), page)


@slash(None, "rules", topic=autocomplete.topics)
async def look_up(context: Context, topic: Typed = "") -> None:
    """Look up a move or a rule

    Args:
        topic: A move, a topic, or any word on a sheet or card. Leave it out for the list
    """
    campaign = await context.campaign()
    key = rules.find_topic(campaign.game, topic) or (
        topic and named(topic, rules.topics(campaign.game), "rule")
    )
    await context.reply.private(rules.topic_card(campaign, key) if key else rules.index_card(campaign))


@source("rules")
async def rules_again(_: Context, __: Db, campaign: Campaign, index: str) -> Card:
    keys = list(rules.topics(campaign.game))
    return (
        rules.topic_card(campaign, keys[number(index, len(keys) - 1)])
        if index
        else rules.index_card(campaign)
    )


@control("topic")
async def topic_picked(context: Context, _: str) -> None:
    await context.show(rules_again, "".join(context.values))


def _odds(
    context: Context, campaign: Campaign, character: str, target: str, move: str, advantage: int
) -> Card:
    game, roller = campaign.game, character_named(context, campaign, character)
    other = not_oneself(character_named(context, campaign, target), roller).id if target else None
    moves = [named(move, names(game.moves), "move")] if move else list(playable(game, campaign.state, roller))
    if not moves:
        raise Refused(f"{roller.name} has no move to make just now. Name one in “move” to see its odds.")
    return odds_card(campaign, roller, moves, other, one=bool(move), advantage=advantage)


@slash(move=autocomplete.moves, target=autocomplete.others, character=autocomplete.in_play)
async def odds(
    context: Context, move: Typed = "", target: Typed = "", character: Typed = "", advantage: Advantage = None
) -> None:
    """Your exact chances now, with all that is on your sheet counted

    Args:
        move: One move. Leave it out for all
        target: Whom it would be aimed at
        character: Whose chances, if not your active character's
        advantage: With one more die, for or against
    """
    await context.reply.private(
        _odds(context, await context.campaign(), character, target, move, SWAY[advantage])
    )


@source("odds")
async def odds_again(context: Context, _: Db, campaign: Campaign, asked: str) -> Card:
    character, target, index, advantage, *_rest = f"{asked}///".split("/")
    keys = list(campaign.game.moves)
    return _odds(
        context,
        campaign,
        character,
        target,
        index and keys[number(index, len(keys) - 1)],
        number(advantage or "0", 1),
    )


@source("item")
async def item_again(_: Context, __: Db, campaign: Campaign, key: str) -> Card:
    item = campaign.state.item(key)
    if item is None:
        raise Refused("That is over now. /log tells how it ended.")
    # The controls stay on the table's own copy.
    return replace(items.open_card(campaign, item), rows=())


@control("page")
async def turn_page(context: Context, name: str, argument: str, page: int) -> None:
    if name not in SOURCES or page < 0:
        raise UnknownControl
    async with context.reading() as (db, campaign):
        card = await SOURCES[name](context, db, campaign, argument)
    await context.look_up(card, page)
