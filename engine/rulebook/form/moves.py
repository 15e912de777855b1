"""A move in a form's five boxes: read from what was typed, and written back for changing."""

import re
from collections.abc import Collection, Mapping

from msgspec.structs import replace

from engine import limits
from engine.refusals import Refused
from engine.rulebook.form.boxes import BOX_TEXT, BoxReader, Doubt, box_text, plainest
from engine.rulebook.schema.rules import CRITICAL, HOOKS, NO_ROLL, THEN, Band, Game, MoveRule
from engine.rulebook.schema.steps import Ask, ChangeHooks, If, Make, Say, Step, affected, walk
from engine.text import fold, tidy
from engine.values import Value

OUTCOMES = "outcomes"  # The one box of a game whose bands outnumber the boxes.
_BAND_BOXES = 3
Typed = Mapping[str, str]  # By box.


class Reading(Value):
    key: str  # That of the move with this name, if there is one.
    move: MoveRule
    doubts: tuple[Doubt, ...]


def band_boxes(game: Game) -> dict[str, Band]:
    """Best first. Empty where all the bands share one box."""
    return {f"on-{band.id}": band for band in reversed(game.bands) if len(game.bands) <= _BAND_BOXES}


def read(
    game: Game,
    typed: Typed,
    *,
    old: MoveRule | None = None,
    literal: Collection[str] = (),
    villain: bool = False,
) -> Reading:
    """What the form has no box for stays as it was in `old`."""
    texts = {
        band: re.sub(r"(?i)\{(roller|target)\}", lambda found: found[0].lower(), text)
        for band, text in _by_band(game, typed).items()
    }
    roll, starts = typed.get("roll", ""), {band: text[: limits.MOVE_TEXT] for band, text in texts.items()}
    key, move = _as_text(game, typed.get("name", ""), roll, starts, villain=villain)
    reader = BoxReader(game, literal)
    outcomes = {band: steps for band, text in texts.items() if (steps := reader.steps(text))}
    if roll == NO_ROLL and outcomes:
        outcomes = {THEN: tuple(step for steps in outcomes.values() for step in steps)}
    aimed = any("{target}" in text for text in texts.values()) or any(
        _involves_target(step) for steps in outcomes.values() for step in walk(steps)
    )
    move = replace(move, outcomes=outcomes, target="character" if aimed else move.target)
    return Reading(key, _rewritten(old, move) if old else move, tuple(reader.doubts))


def _rewritten(old: MoveRule, typed: MoveRule) -> MoveRule:
    """An outcome whose box wasn't changed stays exactly as it was."""
    kept = {
        band: steps
        for band, steps in old.outcomes.items()
        if band == CRITICAL
        or (typed.roll == old.roll and plainest(steps) == plainest(typed.outcomes.get(band, ())))
    }
    move = replace(
        old,
        name=typed.name,
        about=typed.about,
        roll=typed.roll,
        villain=typed.villain,
        outcomes=typed.outcomes | kept,
    )
    return replace(move, target=typed.target) if old.target == "optional" and move != old else move


def _involves_target(step: Step) -> bool:
    if isinstance(step, Say | If | Make):
        return False
    if isinstance(step, Ask):
        return step.ask == "target"
    return affected(step) == "target" or (isinstance(step, ChangeHooks) and step.subject == "target")


def _by_band(game: Game, typed: Typed) -> dict[str, str]:
    if boxes := band_boxes(game):
        return {band.id: typed.get(box, "") for box, band in boxes.items()}
    headings = {fold(band.name): band.id for band in game.bands}
    lines: dict[str, list[str]] = {band.id: [] for band in reversed(game.bands)}
    current = game.bands[-1].id if typed.get("roll") == NO_ROLL else None
    for line in typed.get(OUTCOMES, "").splitlines():
        heading, colon, rest = line.partition(":")
        name = fold(heading)
        if colon and (band := headings.get(name) or headings.get(re.sub(r"^on (an? )?", "", name))):
            current, line = band, rest
        if current:
            lines[current].append(line)
        elif fold(line):
            raise Refused(
                f"I can't tell when “{line[:60]}” happens. Put it under a line like “{game.bands[-1].name}:”."
            )
    return {band: "\n".join(text).strip() for band, text in lines.items()}


def filled(game: Game, move: MoveRule) -> dict[str, str]:
    """The boxes, with this move in them."""
    top = game.bands[-1]
    texts = {
        band: box_text(game, move.outcomes.get(THEN if band == top and move.roll == NO_ROLL else band.id, ()))
        for band in reversed(game.bands)
    }
    boxes = {box: texts[band] for box, band in band_boxes(game).items()}
    shared = "\n\n".join(f"{band.name}:\n{text}".strip() for band, text in texts.items())
    return {"name": f"{move.name}\n{move.about}".strip(), "roll": move.roll, **(boxes or {OUTCOMES: shared})}


def corrected(typed: Typed, doubt: Doubt) -> dict[str, str]:
    """The boxes, with what was meant wherever those words end a sentence."""
    words = r"\s+".join(map(re.escape, doubt.typed.split()))
    slip = re.compile(rf"(?<!\w){words}(?:(?<=[.!?;])|(?=[^\S\n]*$))", re.IGNORECASE | re.MULTILINE)
    return {
        box: text if box == "name" else slip.sub(lambda _: doubt.meant, text) for box, text in typed.items()
    }


def said_in(move: MoveRule) -> tuple[str, ...]:
    """The lines of its text, which stay text when it is rewritten."""
    says = (step.say for steps in move.outcomes.values() for step in walk(steps) if isinstance(step, Say))
    return tuple(" ".join(line.split()) for say in says for line in say.splitlines() if line.strip())


def fits(game: Game, move: MoveRule) -> bool:
    """Whether the form can hold this move and give the same one back."""
    typed = filled(game, move)
    try:
        # A move needs no description, but the form wants something to be said.
        again = read(game, typed | {"name": "a\nb"}, old=move, literal=said_in(move)).move
    except Refused:
        return False
    whole = all(len(text) <= BOX_TEXT for text in typed.values())
    return whole and all(
        plainest(move.outcomes.get(band, ())) == plainest(again.outcomes.get(band, ()))
        for band in move.outcomes
    )


def changes_sheets(move: MoveRule) -> bool:
    return bool(move.changes) or not all(isinstance(step, Say | Ask | If) for step in move.every_step())


def _as_text(
    game: Game, name: str, roll: str, texts: Mapping[str, str], *, villain: bool = False
) -> tuple[str, MoveRule]:
    """A move whose outcomes are only text. It takes the key of the table's move of that name."""
    name, _, about = name.strip().partition("\n")
    name = tidy(name, limits.TITLE, "move's name", required=True)
    texts = {
        band: re.sub(r"(?i)\{(roller|target)\}", lambda found: found[0].lower(), text)
        for band, text in texts.items()
    }
    said = {band: tidy(text, limits.MOVE_TEXT, "outcome", lines=True) for band, text in texts.items()}
    outcomes: dict[str, tuple[Step, ...]] = {band: (Say(text),) for band, text in said.items() if text}
    about = tidy(about, limits.MOVE_TEXT, "description", lines=True)
    if not outcomes and not about:
        raise Refused("Say what the move does, in at least one of the form's boxes.")
    if roll == NO_ROLL:
        outcomes = {THEN: tuple(step for steps in outcomes.values() for step in steps)}
    aimed = roll == HOOKS or any("{target}" in text for text in said.values())
    move = MoveRule(
        name, about, (), roll, "character" if aimed else "optional", villain=villain, outcomes=outcomes
    )
    return _key_for(game, name), move


def _key_for(game: Game, name: str) -> str:
    for key, move in game.moves.items():
        if fold(move.name) == fold(name):
            return key
    stem = re.sub(r"\W+", "-", fold(name)).strip("-")[: limits.NAME] or "move"
    keys = (stem, *(f"{stem}-{number}" for number in range(2, len(game.moves) + 3)))
    return next(key for key in keys if key not in game.moves)
