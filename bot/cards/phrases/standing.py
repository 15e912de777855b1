"""What a move does without being made, in sentences."""

from bot.cards.kit.markup import escape
from bot.cards.phrases.changes import costs, for_each, holding
from bot.cards.phrases.outlines import ROLES, option_lines, outline, speaking_of
from engine.grammar import a, capital
from engine.queries import People
from engine.rulebook.schema.rules import Game, name_of
from engine.rulebook.schema.standing import Change, Reaction
from engine.rulebook.schema.steps import Span, Test
from engine.text import counted, listed, signed

_ON_ANOTHERS_MOVE = {"roller": "Owner", "target": "Roller"}
_REACTING = {"roller": "Owner", "target": "Target"}


def span(game: Game, key: Span) -> str:
    return escape(game.words.mission) if key == "mission" else "scene"


def advantage(way: int) -> str:
    return f"throw one more die, and drop the {'worst' if way > 0 else 'best'}"


def modifier(game: Game, by: int, per: Test | None, people: People) -> str:
    return f"{signed(by)} {for_each(game, per, people)}" if per else signed(by)


def moves_named(game: Game, keys: tuple[str, ...], stat: str | None) -> str:
    moves = escape(listed((name_of(game.moves, key) for key in keys), "or")) or "any roll"
    return f"{moves} with {escape(name_of(game.stats, stat))}" if stat else moves


def change_lines(game: Game, change: Change) -> list[str]:
    people = ROLES if change.whose == "own" else _ON_ANOTHERS_MOVE
    narrator = speaking_of(game, people)
    whose = {"own": "", "others": " made by someone else", "against": " aimed at Owner"}[change.whose]
    when = [f"On {moves_named(game, change.move, change.stat)}{whose}"]
    if change.tests:
        when.append(f"if {holding(game, change.tests, people)}")
    if change.when:
        when.append(f"when {escape(change.when.rstrip('.'))}")
    sentences = [f"{capital(part)}." for part in _on_the_roll(game, change, people)]
    outcome = outline(narrator, change.then)
    if change.instead:
        outcome = _joined(
            "Instead of the usual result:" if change.then else "The usual result is skipped.", outcome
        )
    if change.picks:
        outcome = _joined(
            counted(abs(change.picks), "more pick" if change.picks > 0 else "fewer pick") + ".", outcome
        )
    landing = _landing(game, change) if outcome or change.options else ""
    terms = []
    if change.cost:
        terms.append(f"Costs {escape(costs(game, change.cost))}.")
    if change.once:
        terms.append(f"Once {a(span(game, change.once))}.")
    if change.claimed:
        terms.append(f"{people['roller']} claims it by a button.")
    lines = _joined(" ".join(filter(None, [f"**{', '.join(when)}.**", *sentences, *terms, landing])), outcome)
    if change.options:
        lines[-1] += " It also offers:"
    return [*lines, *option_lines(narrator, change.options)]


def _on_the_roll(game: Game, change: Change, people: People) -> list[str]:
    parts = []
    if change.modifier:
        parts.append(f"take {modifier(game, change.modifier, change.per, people)}")
    if change.roll:
        other = game.words.hooks if change.roll == "hooks" else name_of(game.stats, change.roll)
        parts.append(f"roll {escape(other)} instead, if that is better")
    if change.counts is not None:
        parts.append(f"the {escape(game.words.stat)} counts as {signed(change.counts)}, if that is better")
    if change.advantage:
        parts.append(advantage(change.advantage))
    if change.reroll:
        parts.append("the dice are thrown again")
    if change.result:
        bound = "at most" if change.whose == "against" else "at least"
        parts.append(f"it is {bound} {a(escape(game.band_called(change.result).name))}")
    return parts


def _landing(game: Game, change: Change) -> str:
    bands = listed((a(escape(game.band_called(key).name)) for key in change.band), "or")
    total = f"{change.total} or more" if change.total else ""
    where = " of ".join(filter(None, (bands, total)))
    return f"On {where}:" if where else ""


def _joined(opening: str, lines: list[str]) -> list[str]:
    return [f"{opening} {lines[0]}", *lines[1:]] if lines else [opening]


def reaction_lines(game: Game, reaction: Reaction) -> list[str]:
    when = f"When {_trigger(game, reaction)}"
    if reaction.tests:
        when += f", if {holding(game, reaction.tests, _REACTING)}"
    once = f" Once {a(span(game, reaction.once))}." if reaction.once else ""
    return _joined(f"**{when}.**{once}", outline(speaking_of(game, _REACTING), reaction.then))


def _trigger(game: Game, reaction: Reaction) -> str:
    words = game.words
    hook, mission = a(escape(words.hook)), a(escape(words.mission))
    condition = escape(name_of(game.conditions, reaction.condition)) if reaction.condition else "a condition"
    track = f"{a(escape(words.track))} of Owner's"
    if reaction.track:
        track = f"Owner's {escape(name_of(game.tracks, reaction.track))}"
    return {
        "condition-marked": f"Owner takes {condition}",
        "condition-cleared": f"Owner clears {condition}",
        "hook-gained": f"Owner gains {hook} in Target",
        "hook-given": f"Target gains {hook} in Owner",
        "hook-spent": f"Owner spends {hook} in Target",
        "track-raised": f"{track} rises",
        "track-lowered": f"{track} falls",
        "track-filled": f"{track} fills",
        "track-emptied": f"{track} reaches 0",
        "experience-gained": f"Owner gains {escape(words.experience)}",
        "learned": "Owner learns it",
        "scene-end": "a scene ends",
        "mission-start": f"{mission} starts",
        "mission-end": f"{mission} ends",
    }[reaction.on]
