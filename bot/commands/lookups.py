"""/help, /rules, /odds, and the further pages of any card."""

from dataclasses import replace

from bot.cards import guides, items, rules
from bot.cards.card import Card
from bot.cards.odds import odds_card
from bot.commands import suggest
from bot.commands.naming import character_named, named
from bot.commands.registry import SOURCES, Typed, control, slash, source
from bot.commands.router import UnknownControl, number
from bot.store.campaign import Campaign
from bot.store.connections import Db
from bot.visit import NoCampaign, Visit
from engine import Refused
from engine.play.lookups import not_oneself
from engine.play.repertoire import playable
from engine.rulebook.rules import names


@slash(None, "help")
async def help_command(visit: Visit) -> None:
    """How to play here"""
    try:
        campaign = await visit.campaign()
    except NoCampaign:
        await visit.reply.private(guides.welcome_card(visit.services.campaigns.games.values()))
    else:
        await visit.reply.private(guides.help_card(campaign, visit.actor(campaign)))


@slash(None, "rules", topic=suggest.topics)
async def look_up(visit: Visit, topic: Typed = "") -> None:
    """Look up a move or a rule

    Args:
        topic: A move or a topic. Leave it out for the list
    """
    campaign = await visit.campaign()
    key = rules.find_topic(campaign.game, topic) or (
        topic and named(topic, rules.topics(campaign.game), "rule")
    )
    await visit.reply.private(rules.topic_card(campaign, key) if key else rules.index_card(campaign))


@source("rules")
async def rules_again(_: Visit, __: Db, campaign: Campaign, index: str) -> Card:
    keys = list(rules.topics(campaign.game))
    return (
        rules.topic_card(campaign, keys[number(index, len(keys) - 1)])
        if index
        else rules.index_card(campaign)
    )


def _odds(visit: Visit, campaign: Campaign, character: str, target: str, move: str = "") -> Card:
    game, roller = campaign.game, character_named(visit, campaign, character)
    other = not_oneself(character_named(visit, campaign, target), roller).id if target else None
    moves = [named(move, names(game.moves), "move")] if move else list(playable(game, campaign.state, roller))
    if not moves:
        raise Refused(f"{roller.name} has no move to make just now. Name one in “move” to see its odds.")
    return odds_card(campaign, roller, moves, other, one=bool(move))


@slash(move=suggest.moves, target=suggest.others, character=suggest.in_play)
async def odds(visit: Visit, move: Typed = "", target: Typed = "", character: Typed = "") -> None:
    """Your exact chances now, with conditions and Hooks counted

    Args:
        move: One move. Leave it out for all
        target: Whom it would be aimed at
        character: Whose chances, if not your active character's
    """
    await visit.reply.private(_odds(visit, await visit.campaign(), character, target, move))


@source("odds")
async def odds_again(visit: Visit, _: Db, campaign: Campaign, pair: str) -> Card:
    character, _slash, target = pair.partition("/")
    return _odds(visit, campaign, character, target)


@source("item")
async def item_again(_: Visit, __: Db, campaign: Campaign, key: str) -> Card:
    item = campaign.state.item(key)
    if item is None:
        raise Refused("That is over now. /log tells how it ended.")
    # The controls stay on the table's own copy.
    return replace(items.open_card(campaign, item), rows=())


@control("page")
async def turn_page(visit: Visit, name: str, argument: str, page: int) -> None:
    if name not in SOURCES or page < 0:
        raise UnknownControl
    async with visit.reading() as (db, campaign):
        card = await SOURCES[name](visit, db, campaign, argument)
    await visit.look_up(card, page)
