"""Autocomplete: only what fits here and now. It only suggests, so the engine checks whatever arrives."""

from collections.abc import Callable, Iterable, Mapping

from bot.cards.rules import topics as rule_topics
from bot.cards.sheet import move_label
from bot.commands.registry import Suggester
from bot.store.campaign import Campaign
from bot.visit import Visit
from engine.play import repertoire
from engine.play.lookups import SOMEONE_ELSE, speaks_for
from engine.play.modifiers import bonus_sets, stat_label
from engine.play.spreads import spread_label
from engine.rulebook.rules import names
from engine.rulebook.steps import ANY
from engine.state import Character
from engine.text import find, fold, nearest

Labels = Mapping[str, str]  # By the value that picking one sends.


def matching(typed: str, labels: Labels) -> list[tuple[str, str]]:
    return [(labels[value], value) for value in (nearest(typed, labels) if fold(typed) else labels)]


def _from_campaign(offer: Callable[[Visit, Campaign], Labels]) -> Suggester:
    async def suggester(visit: Visit, typed: str) -> list[tuple[str, str]]:
        return matching(typed, offer(visit, await visit.campaign()))

    return suggester


def _same(texts: Iterable[str]) -> Labels:
    return {text: text for text in texts}


def _filled(visit: Visit, option: str) -> str:
    return str(getattr(visit.interaction.namespace, option, None) or "")


def _subject(visit: Visit, campaign: Campaign) -> Character | None:
    """The character that the command being typed is about."""
    key = find(_filled(visit, "character") or _filled(visit, "holder"), campaign.state.names)
    return campaign.state.character(key) if key else visit.character(campaign)


def _others(visit: Visit, campaign: Campaign) -> list[Character]:
    me = _subject(visit, campaign)
    return [character for character in campaign.state.in_play if character is not me]


@_from_campaign
def anyone(_: Visit, campaign: Campaign) -> Labels:
    cast = sorted(campaign.state.characters, key=lambda character: character.retired)
    return {c.name: c.name + " (retired)" * c.retired for c in cast}


@_from_campaign
def in_play(_: Visit, campaign: Campaign) -> Labels:
    return _same(character.name for character in campaign.state.in_play)


@_from_campaign
def retired(_: Visit, campaign: Campaign) -> Labels:
    return _same(character.name for character in campaign.state.characters if character.retired)


@_from_campaign
def villains(_: Visit, campaign: Campaign) -> Labels:
    return _same(character.name for character in campaign.state.in_play if character.villain)


@_from_campaign
def playable(visit: Visit, campaign: Campaign) -> Labels:
    actor = visit.actor(campaign)
    cast = sorted(campaign.state.in_play, key=lambda character: not speaks_for(actor, character))
    return _same(c.name for c in cast if actor.gm or speaks_for(actor, c))


@_from_campaign
def own(visit: Visit, campaign: Campaign) -> Labels:
    return _same(c.name for c in campaign.state.in_play if speaks_for(visit.actor(campaign), c))


@_from_campaign
def others(visit: Visit, campaign: Campaign) -> Labels:
    return _same(character.name for character in _others(visit, campaign))


async def targets(visit: Visit, typed: str) -> list[tuple[str, str]]:
    found = list(await others(visit, typed))[:24]
    name = typed.strip('"“” ')
    exact = any(fold(name) == fold(label) for label, _ in found)
    return found + [(f"{SOMEONE_ELSE}: {name}", f'"{name}"')] * bool(fold(name) and not exact)


@_from_campaign
def hooked(visit: Visit, campaign: Campaign) -> Labels:
    me = _subject(visit, campaign)
    held = me.hooks if me else {}
    return {c.name: f"{c.name} (Hooks: {held[c.id]})" for c in campaign.state.in_play if c.id in held}


@_from_campaign
def moves(visit: Visit, campaign: Campaign) -> Labels:
    game, me = campaign.game, _subject(visit, campaign)
    if me is None:
        return _same(rule.name for key, rule in game.moves.items() if not game.crisis_track(key))
    return {
        rule.name: move_label(game, me, rule)
        for rule in repertoire.playable(game, campaign.state, me).values()
    }


@_from_campaign
def stats(visit: Visit, campaign: Campaign) -> Labels:
    game, me = campaign.game, _subject(visit, campaign)
    move = find(_filled(visit, "name"), names(game.moves))
    if move and game.moves[move].roll != ANY:
        return {}
    return {stat.name: stat_label(game, me, key) if me else stat.name for key, stat in game.stats.items()}


@_from_campaign
def bonuses(visit: Visit, campaign: Campaign) -> Labels:
    me = _subject(visit, campaign)
    return bonus_sets(campaign.game, me) if me else {}


@_from_campaign
def tracks(_: Visit, campaign: Campaign) -> Labels:
    return _same(names(campaign.game.tracks).values())


@_from_campaign
def marked(visit: Visit, campaign: Campaign) -> Labels:
    me = _subject(visit, campaign)
    return _same(campaign.game.conditions[key].name for key in (me.conditions if me else ()))


@_from_campaign
def conditions(visit: Visit, campaign: Campaign) -> Labels:
    me = _subject(visit, campaign)
    return {
        c.name: c.name + " (marked)" * bool(me and key in me.conditions)
        for key, c in campaign.game.conditions.items()
    }


@_from_campaign
def tags(visit: Visit, campaign: Campaign) -> Labels:
    me = _subject(visit, campaign)
    return _same(tag.text for tag in (me.tags if me else ()))


@_from_campaign
def own_moves(_: Visit, campaign: Campaign) -> Labels:
    return _same(names(campaign.game.homebrew).values())


@_from_campaign
def learnable(visit: Visit, campaign: Campaign) -> Labels:
    me = _subject(visit, campaign)
    return _same(names(repertoire.learnable(campaign.game, me) if me else campaign.game.homebrew).values())


@_from_campaign
def topics(_: Visit, campaign: Campaign) -> Labels:
    return _same(rule_topics(campaign.game).values())


async def playbooks(visit: Visit, typed: str) -> list[tuple[str, str]]:
    """Free text is as good as a suggestion, so what is typed comes first unless it starts one."""
    known = {p.name: f"{p.name}: {p.about}" for p in (await visit.campaign()).game.playbooks}
    found = [(label, name) for name, label in known.items() if fold(name).startswith(fold(typed))]
    return found or [(typed, typed)] * bool(fold(typed))


async def spreads(visit: Visit, typed: str) -> list[tuple[str, str]]:
    game = (await visit.campaign()).game
    digits = [c for c in typed if c.isdigit()]
    labels = [spread_label(game, spread) for spread in game.standard_spreads()]
    if any(c.isalpha() for c in typed) or "-" in typed:
        return [(label, label) for label in labels if fold(label).startswith(fold(typed))]
    return [(label, label) for label in labels if [c for c in label if c.isdigit()][: len(digits)] == digits]


async def games(visit: Visit, typed: str) -> list[tuple[str, str]]:
    return matching(typed, {key: game.name for key, game in visit.services.campaigns.games.items()})
