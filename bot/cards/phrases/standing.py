"""What a move does without being made, in sentences that `reader.spoken` finishes."""

from bot.cards.kit.markup import escape
from bot.cards.phrases.changes import for_each, holding
from bot.cards.phrases.outlines import option_lines, outline
from bot.cards.phrases.reader import ROLE, paying, price, reader
from engine.grammar import a, capital
from engine.queries import People
from engine.rulebook.schema.moves import NO_ROLL
from engine.rulebook.schema.parts import name_of
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.standing import Change, Reaction
from engine.rulebook.schema.steps import Say, Span, Step, Test
from engine.text import listed, signed


def span(game: Game, key: Span) -> str:
    return escape(game.words.mission) if key == "mission" else "scene"


def advantage(way: int) -> str:
    return "advantage" if way > 0 else "disadvantage"


def modifier(game: Game, by: int, per: Test | None, people: People) -> str:
    return f"{signed(by)} {for_each(game, per, people)}" if per else signed(by)


def moves_named(game: Game, keys: tuple[str, ...], stat: str | None) -> str:
    moves = escape(listed((name_of(game.moves, key) for key in keys), "or")) or "any roll"
    return f"{moves} with {escape(name_of(game.stats, stat))}" if stat else moves


def change_lines(game: Game, change: Change) -> list[str]:
    narrator = reader(game, "the target" if change.whose == "own" else "the roller")
    when = [
        _occasion(game, change),
        holding(game, change.tests, narrator.names),
        escape(change.when.rstrip(".")),
    ]
    deeds, cost = listed(_on_the_roll(game, change, narrator.names)), price(narrator, change.cost)
    if not deeds and (paid := paying(narrator, change.cost)).startswith("you spend"):
        deeds, cost = paid.removeprefix("you "), ""
    deeds, landing = deeds or "use this move" * change.claimed, _landing(game, change)
    if deeds:
        opening = f"{_opening(game, change.once, when)}, you {'may ' * change.claimed}{deeds}. {cost}".strip()
    else:
        opening = _opening(game, change.once, [*when, landing and f"the result is {landing}"])
    outcome = outline(narrator, change.then)
    roller = narrator.whom("roller" if change.whose == "own" else "target")
    if change.picks:
        outcome.insert(0, f"{roller} picks {abs(change.picks)} {'more' if change.picks > 0 else 'fewer'}.")
    if change.instead:
        outcome = _joined(f"{ROLE}the usual result is {'replaced' if outcome else 'skipped'}.", outcome)
    if change.options:
        outcome += [f"{ROLE}the choices also include:", *option_lines(narrator, change.options)]
    if deeds and not (landing and outcome):
        return _joined(opening, outcome)
    return _leading(
        f"{opening} On {landing}" if deeds else opening, outcome, () if change.instead else change.then
    )


def _opening(game: Game, once: Span | None, conditions: list[str]) -> str:
    first, *rest = filter(None, conditions)
    comma = "," * (" or " in first)
    when = f"when {first}" + (f"{comma} and {' and '.join(rest)}" if rest else "")
    return f"Once {a(span(game, once))}, {when}" if once else capital(when)


def _occasion(game: Game, change: Change) -> str:
    rolled = all(game.moves[key].roll != NO_ROLL for key in change.move if key in game.moves)
    verb = "roll" if rolled else "make"
    words = [
        f"you {verb}" if change.whose == "own" else f"someone else {verb}s",
        escape(listed((name_of(game.moves, key) for key in change.move), "or")),
        f"with {escape(name_of(game.stats, change.stat))}" if change.stat else "",
        "against you" if change.whose == "against" else "",
    ]
    return " ".join(filter(None, words))


def _on_the_roll(game: Game, change: Change, people: People) -> list[str]:
    """What a change does to a roll, in phrases that can each follow “you may”."""
    parts, own = [], change.whose == "own"
    if change.modifier:
        parts.append(
            f"{'take' if own else 'give the roll'} {modifier(game, change.modifier, change.per, people)}"
        )
    if change.roll:
        other = escape(game.words.hooks if change.roll == "hooks" else name_of(game.stats, change.roll))
        parts.append(f"{'use' if own else 'have them use'} {other} instead, if that is better")
    if change.counts is not None:
        parts.append(f"count the {escape(game.words.stat)} as {signed(change.counts)}, if that is better")
    if change.advantage:
        parts.append(f"{'have' if own else 'give the roll'} {advantage(change.advantage)}")
    if change.reroll:
        parts.append("have the dice thrown again")
    if change.result:
        bound = "at most" if change.whose == "against" else "at least"
        parts.append(f"make it {bound} {a(escape(game.band_called(change.result).name))}")
    return parts


def _landing(game: Game, change: Change) -> str:
    bands = listed((a(escape(game.band_called(key).name)) for key in change.band), "or")
    total = f"{change.total} or more" if change.total else ""
    return " of ".join(filter(None, (bands, total)))


def _joined(opening: str, lines: list[str]) -> list[str]:
    return [f"{opening} {lines[0]}", *lines[1:]] if lines else [opening]


def _leading(opening: str, lines: list[str], steps: tuple[Step, ...]) -> list[str]:
    """`opening` joined to `lines` by a comma, or by a colon if they open in the game's own words."""
    runs_on = lines and lines[0].startswith(ROLE) and not (steps and isinstance(steps[0], Say))
    return _joined(opening + ("," if runs_on else ":"), lines)


def reaction_lines(game: Game, reaction: Reaction) -> list[str]:
    narrator = reader(game, f"that {game.words.character}")
    when = [_trigger(game, reaction), holding(game, reaction.tests, narrator.names)]
    return _leading(_opening(game, reaction.once, when), outline(narrator, reaction.then), reaction.then)


def _trigger(game: Game, reaction: Reaction) -> str:
    words = game.words
    hook, mission, other = (a(escape(word)) for word in (words.hook, words.mission, words.character))
    condition = escape(name_of(game.conditions, reaction.condition)) if reaction.condition else "a condition"
    track = f"{a(escape(words.track))} of yours"
    if reaction.track:
        track = f"your {escape(name_of(game.tracks, reaction.track))}"
    return {
        "condition-marked": f"you take {condition}",
        "condition-cleared": f"you clear {condition}",
        "hook-gained": f"you gain {hook} in {other}",
        "hook-given": f"{other} gains {hook} in you",
        "hook-spent": f"you spend {hook} in {other}",
        "track-raised": f"{track} rises",
        "track-lowered": f"{track} falls",
        "track-filled": f"{track} fills",
        "track-emptied": f"{track} reaches 0",
        "experience-gained": f"you gain {escape(words.experience)}",
        "learned": "you learn this move",
        "scene-end": "a scene ends",
        "mission-start": f"{mission} starts",
        "mission-end": f"{mission} ends",
    }[reaction.on]
