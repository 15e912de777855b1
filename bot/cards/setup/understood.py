"""A move as the form understood it, with each line marked as live or as only text."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bot.cards.kit.card import Card, Field
from bot.cards.kit.markup import bold, escape
from bot.cards.phrases.outlines import outline, speaking_of
from bot.cards.reference.move_rules import band_range, move_card
from engine.rulebook.form.made import bonus_terms
from engine.rulebook.form.moves import Reading
from engine.rulebook.schema.moves import CRITICAL, NO_ROLL, THEN, MoveRule
from engine.rulebook.schema.rules import Game, Library, Parts
from engine.rulebook.schema.steps import Ask, ChangeStat, GrantBonus, GrantTag, If, Say, Step

LIVE, TEXT = "**Live:**", "Text:"
_PICKERS = {"roller": "Roller", "target": "Target", "gm": "The GM"}
_STAYS = " It stays until it is removed."
_LEGEND = "Only a line marked Live changes a sheet or asks anything."


def understood_card(table: Game, reading: Reading) -> Card:
    key, move, parts = reading.key, reading.move, reading.library.parts
    library = Library(table.homebrew | reading.library.moves, _with(table.parts, parts))
    game = table.with_homebrew(library)
    fields = list(_outcomes(game, move))
    for spend in (other for other in reading.library.moves.values() if other is not move):
        cost = f"{LIVE} A move of its own, which costs 1 hold."
        fields.append(Field(escape(spend.name), [cost, *_lines(game, spend.outcomes.get(THEN, ()))]))
    # What the form has no box for, such as its reactions, is told as /rules tells it.
    rest = replace(game, moves=game.moves | {key: replace(move, roll=NO_ROLL, outcomes={})})
    return replace(move_card(game, key), fields=[*fields, *move_card(rest, key).fields], footer=_LEGEND)


def _with(parts: Parts, made: Parts) -> Parts:
    return replace(parts, tracks=parts.tracks | made.tracks, bonuses=parts.bonuses | made.bonuses)


def _outcomes(game: Game, move: MoveRule) -> Iterator[Field]:
    yield Field("What happens", list(_lines(game, move.outcomes.get(THEN, ()))))
    critical = f"As well, on {move.critical_at or game.critical} or more"
    yield Field(critical, list(_lines(game, move.outcomes.get(CRITICAL, ()))))
    for band in reversed(game.bands) if move.roll != NO_ROLL else ():
        steps = (*move.outcomes.get(band.id, ()), *band.then)
        yield Field(
            f"{escape(band.name)}: {band_range(game, band)}", list(_lines(game, steps)) or ["Nothing."]
        )


def _lines(game: Game, steps: Iterable[Step]) -> Iterator[str]:
    for step in steps:
        if isinstance(step, Say):
            yield from (f"{TEXT} “{escape(line)}”" for line in step.say.splitlines() if line)
        elif isinstance(step, Ask) and step.options:
            yield from _choice(game, step)
        else:
            yield f"{LIVE} {' '.join(outline(speaking_of(game), [step]))}{_how_long(game, step)}"


def _choice(game: Game, ask: Ask) -> Iterator[str]:
    yield from _lines(game, [Say(ask.prompt)])
    most = ask.most_of(len(ask.options))
    count = most if ask.least == most else f"{ask.least} to {most}" if ask.least else f"up to {most}"
    yield f"{LIVE} {_PICKERS[ask.ask]} picks {count}:"
    for option in ask.options:
        paid = (f"{line} (Its price.)" for line in _lines(game, option.cost))
        yield " ".join([f"• {bold(option.label)}", *paid, *_lines(game, option.then)])


def _how_long(game: Game, step: Step) -> str:
    if isinstance(step, Ask | If):
        inner = (*step.then, *(step.otherwise if isinstance(step, If) else ()))
        return "".join(_how_long(game, each) for each in inner)
    if isinstance(step, ChangeStat):
        return " This is for good."
    if isinstance(step, GrantTag) and step.lasts == "removed" and not step.remove:
        return _STAYS
    if isinstance(step, GrantBonus) and not step.remove:
        bonus = game.bonuses[step.bonus]
        how = "It applies by itself" if bonus.automatic else "Its owner claims it"
        stays = _STAYS if bonus.lasts == "removed" and not bonus.uses else ""
        return (
            f" {how}: {escape(bonus_terms(game, bonus))}.{stays}" if step.bonus in game.parts.bonuses else ""
        )
    return ""
