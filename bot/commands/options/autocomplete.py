"""Autocomplete: only what fits here and now. It only suggests, so the engine checks whatever arrives."""

from bot.campaign import Campaign
from bot.cards.kit.card import SELECT_OPTIONS
from bot.cards.reference.rules import topics as rule_topics
from bot.cards.sheets.controls import move_label
from bot.commands.options.suggesting import (
    Labels,
    as_themselves,
    filled,
    from_campaign,
    from_cast,
    matching,
    subject,
)
from bot.interaction import places
from bot.interaction.context import Context
from engine import queries
from engine.model.sheets import Character
from engine.queries import (
    EVERYONE,
    HERE,
    PAST,
    SOMEONE_NEW,
    bonus_sets,
    offered,
    speaks_for,
    stat_label,
    stranger,
)
from engine.rulebook.index import index_of
from engine.rulebook.schema.parts import names
from engine.rulebook.schema.steps import ANY
from engine.text import bare, find, fold, numerals, plain, unquoted
from engine.typed.spreads import spread_label


def _others(context: Context, campaign: Campaign) -> list[Character]:
    me = subject(context, campaign)
    return [character for character in campaign.state.in_play if character is not me]


@from_cast
def anyone(_: Context, campaign: Campaign) -> Labels:
    cast = sorted(campaign.state.characters, key=lambda character: character.retired)
    return {c.name: f"{c.name} (retired)" if c.retired else c.name for c in cast}


@from_cast
def in_play(_: Context, campaign: Campaign) -> Labels:
    return as_themselves(character.name for character in campaign.state.in_play)


@from_cast
def retired(_: Context, campaign: Campaign) -> Labels:
    return as_themselves(character.name for character in campaign.state.characters if character.retired)


@from_cast
def villains(_: Context, campaign: Campaign) -> Labels:
    return as_themselves(character.name for character in campaign.state.in_play if character.villain)


@from_cast
def playable(context: Context, campaign: Campaign) -> Labels:
    actor = context.actor(campaign)
    cast = sorted(campaign.state.in_play, key=lambda character: not speaks_for(actor, character))
    return as_themselves(c.name for c in cast if actor.gm or speaks_for(actor, c))


@from_cast
def own(context: Context, campaign: Campaign) -> Labels:
    return as_themselves(c.name for c in campaign.state.in_play if speaks_for(context.actor(campaign), c))


@from_cast
def others(context: Context, campaign: Campaign) -> Labels:
    return as_themselves(character.name for character in _others(context, campaign))


async def targets(context: Context, typed: str) -> list[tuple[str, str]]:
    found = list(await others(context, typed))
    name = unquoted(await context.read(typed)).removeprefix(stranger(""))
    met = await _met_here(context, name)
    found += [(stranger(each), stranger(each)) for each, _ in met]
    if not fold(name) or any(plain(name) == plain(label.removeprefix(stranger(""))) for label, _ in found):
        return found
    new = f"{SOMEONE_NEW}: {name}" if met else stranger(name)
    return [*found[:24], (new, new)]


@from_campaign
def _met_here(context: Context, campaign: Campaign) -> Labels:
    """The strangers known in this place. One from another private place could be named by a slip."""
    return as_themselves(
        met.name for met in reversed(campaign.state.strangers) if context.table.sees(met.privacy)
    )


@from_cast
def hooked(context: Context, campaign: Campaign) -> Labels:
    me = subject(context, campaign)
    held = me.hooks if me else {}
    return {
        c.name: f"{c.name} ({campaign.game.words.hooks}: {held[c.id]})"
        for c in campaign.state.in_play
        if c.id in held
    }


@from_campaign
def moves(context: Context, campaign: Campaign) -> Labels:
    game, me = campaign.game, subject(context, campaign)
    if me is None:
        return as_themselves(rule.name for key, rule in game.moves.items() if not game.crisis_track(key))
    return {
        rule.name: move_label(game, me, rule) for rule in queries.playable(game, campaign.state, me).values()
    }


@from_campaign
def stats(context: Context, campaign: Campaign) -> Labels:
    game, me = campaign.game, subject(context, campaign)
    move = find(filled(context, "name"), names(game.moves))
    if move and game.moves[move].roll != ANY:
        return {}
    return {stat.name: stat_label(game, me, key) if me else stat.name for key, stat in game.stats.items()}


@from_campaign
def bonuses(context: Context, campaign: Campaign) -> Labels:
    me = subject(context, campaign)
    return bonus_sets(campaign.game, me) if me else {}


@from_campaign
def tracks(_: Context, campaign: Campaign) -> Labels:
    return as_themselves(names(campaign.game.tracks).values())


@from_campaign
def marked(context: Context, campaign: Campaign) -> Labels:
    me = subject(context, campaign)
    return as_themselves(campaign.game.conditions[key].name for key in (me.conditions if me else ()))


@from_campaign
def conditions(context: Context, campaign: Campaign) -> Labels:
    me = subject(context, campaign)
    return {
        c.name: f"{c.name} (marked)" if me and key in me.conditions else c.name
        for key, c in campaign.game.conditions.items()
    }


@from_campaign
def tags(context: Context, campaign: Campaign) -> Labels:
    me = subject(context, campaign)
    return as_themselves(tag.text for tag in (me.tags if me else ()))


@from_campaign
def own_moves(_: Context, campaign: Campaign) -> Labels:
    return as_themselves(names(campaign.game.homebrew).values())


@from_campaign
def known(context: Context, campaign: Campaign) -> Labels:
    game, me = campaign.game, subject(context, campaign)
    sheets = [me] if me and context.interaction.namespace.character else campaign.state.in_play
    return as_themselves(
        game.moves[entry.move].name for sheet in sheets for entry in queries.known(game, sheet)
    )


@from_campaign
def learnable(context: Context, campaign: Campaign) -> Labels:
    me = subject(context, campaign)
    sheets = queries.Sheets(campaign.game, campaign.state)
    moves, headings = (
        sheets.learnable(me.id) if me else campaign.game.homebrew,
        index_of(campaign.game).headings,
    )
    if len(moves) <= SELECT_OPTIONS:
        return as_themselves(names(moves).values())
    # Too many to scroll, so typing a playbook's name narrows them.
    return {rule.name: f"{rule.name} ({headings[key]})" for key, rule in moves.items()}


@from_campaign
def topics(_: Context, campaign: Campaign) -> Labels:
    return as_themselves(rule_topics(campaign.game).values())


async def playbooks(context: Context, typed: str) -> list[tuple[str, str]]:
    """The playbooks that start with what is typed, or else that text itself, as any label will do."""
    known = {p.name: f"{p.label}: {p.about}" for p in (await context.campaign()).game.playbooks}
    found = [(label, name) for name, label in known.items() if bare(name).startswith(bare(typed))]
    return found or ([(typed, typed)] if fold(typed) else [])


async def spreads(context: Context, typed: str) -> list[tuple[str, str]]:
    game = (await context.campaign()).game
    typed = numerals(typed)
    digits = [c for c in typed if c.isdigit()]
    labels = [spread_label(game, spread) for spread in game.standard_spreads()]
    if any(c.isalpha() for c in typed) or "-" in typed:
        return [(label, label) for label in labels if numerals(label).startswith(typed)]
    return [(label, label) for label in labels if [c for c in label if c.isdigit()][: len(digits)] == digits]


async def games(context: Context, typed: str) -> list[tuple[str, str]]:
    return matching(typed, {key: game.name for key, game in context.services.campaigns.games.items()})


@from_campaign
def every_bonus(_: Context, campaign: Campaign) -> Labels:
    return as_themselves(names(campaign.game.bonuses).values())


@from_campaign
def hidden(_: Context, campaign: Campaign) -> Labels:
    past = [PAST] if campaign.state.seals and campaign.viewer.gm else []
    return as_themselves(
        [*(character.name for character in campaign.state.characters if character.privacy), *past]
    )


async def audiences(context: Context, typed: str) -> list[tuple[str, str]]:
    campaign = await context.campaign()
    if not campaign.viewer.gm:
        return []
    here = [HERE] if places.may_be_private(context, campaign) else []
    players = {c.name: f"{c.name}'s player" for c in campaign.state.in_play if c.player}
    others = as_themselves([*await places.called(context, campaign), EVERYONE])
    return matching(typed, {**as_themselves(here), **players, **others})


@from_campaign
def clocks(_: Context, campaign: Campaign) -> Labels:
    state = campaign.state
    return {c.name: f"{c.name} ({state.shared.get(key, 0)}/{c.top})" for key, c in state.clocks.items()}


@from_campaign
def strangers(_: Context, campaign: Campaign) -> Labels:
    return as_themselves(met.name for met in reversed(campaign.state.strangers))


@from_campaign
def tables(_: Context, campaign: Campaign) -> Labels:
    return {key: table.name for key, table in offered(campaign.game, gm=campaign.viewer.gm).items()}


@from_campaign
def carried(context: Context, campaign: Campaign) -> Labels:
    sheet = subject(context, campaign)
    return {name: f"{name} ×{count}" for name, count in sheet.slots.get("item", {}).items()} if sheet else {}


@from_campaign
def bars(_: Context, campaign: Campaign) -> Labels:
    return as_themselves(campaign.game.tracks[key].name for key in campaign.game.bars)


@from_campaign
def fighting(_: Context, campaign: Campaign) -> Labels:
    """Everyone who is in a fight, enemies first."""
    names = campaign.state.names
    return as_themselves(
        names[key] for fight in campaign.state.fights for key in fight.cast[::-1] if key in names
    )


@from_campaign
def enemies(_: Context, campaign: Campaign) -> Labels:
    sheets = (c.name for c in reversed(campaign.state.in_play) if c.villain or not c.player)
    return as_themselves((*sheets, *(stranger.name for stranger in reversed(campaign.state.strangers))))
