"""A move in a form's five boxes: read from what was typed, and written back for changing."""

import re
from collections.abc import Collection, Iterator, Mapping
from zlib import crc32

from msgspec import json
from msgspec.structs import replace

from engine import limits
from engine.refusals import Refused
from engine.rulebook.form.doubts import Doubt
from engine.rulebook.form.layout import SENTENCE
from engine.rulebook.form.made import SPEND, Made
from engine.rulebook.form.reading import MoveReader
from engine.rulebook.form.writing import Writer, plainest
from engine.rulebook.library.homebrew import made_for
from engine.rulebook.schema.mentions import mentions
from engine.rulebook.schema.moves import CRITICAL, HOOKS, NO_ROLL, THEN, MoveRule
from engine.rulebook.schema.rules import Band, Game, Library, Parts
from engine.rulebook.schema.steps import Ask, ChangeHooks, ChangeTrack, If, Say, Step, walk
from engine.text import fold, tidy
from engine.values import Value

BOX_TEXT = 4000  # The most that Discord lets a box hold.
OUTCOMES = "outcomes"  # The one box of a game whose bands outnumber the boxes.
_BAND_BOXES = 3
Boxes = Mapping[str, str]  # By box.


class Reading(Value):
    """What the form understood."""

    key: str
    library: Library  # The move, and all that was made for it.
    doubts: tuple[Doubt, ...]
    is_printed: bool  # It was pasted whole, and the form has cut it up.

    @property
    def move(self) -> MoveRule:
        return self.library.moves[self.key]


def band_boxes(game: Game) -> dict[str, Band]:
    """The form's box for each band, best first. Empty where all the bands share one box."""
    return {f"on-{band.id}": band for band in reversed(game.bands) if len(game.bands) <= _BAND_BOXES}


def name_in(typed: Boxes) -> tuple[str, str]:
    """The name, and the rest of its box."""
    name, *rest = re.split(r"\n|[:.] (?=When )", typed.get("name", "").strip(), maxsplit=1)
    return tidy(name, limits.TITLE, "move's name", required=True), "".join(rest)


def key_for(game: Game, name: str) -> str:
    """The key of the move with this name, or else a new key that is free."""
    for key, move in game.moves.items():
        if fold(move.name) == fold(name):
            return key
    stem = re.sub(r"\W+", "-", fold(name)).strip("-")[: limits.NAME] or "move"
    keys = (stem, *(f"{stem}-{number}" for number in range(2, len(game.moves) + 3)))
    return next(key for key in keys if key not in game.moves)


def read(
    game: Game, typed: Boxes, *, rewriting: str = "", literal: Collection[str] = (), villain: bool = False
) -> Reading:
    """The boxes read as a move. One that is rewritten keeps its key, and whatever has no box."""
    name, about = name_in(typed)
    old = game.moves.get(rewriting)
    key = rewriting if old else key_for(game, name)
    boxes: dict[tuple[str, ...], str] = {(): about}
    boxes |= {(band.id,): typed.get(box, "") for box, band in band_boxes(game).items()}
    boxes |= {} if band_boxes(game) else {tuple(band.id for band in game.bands): typed.get(OUTCOMES, "")}
    made = Made(game, key, name)
    reader = MoveReader(game, made, typed.get("roll", ""), {k: _tidied(t) for k, t in boxes.items()}, literal)
    move, bought = reader.read(name)
    if not (move.outcomes or move.about or old):
        raise Refused("Say what the move does, in at least one of the form's boxes.")
    moves = {key: _aimed(game, replace(move, villain=villain), reader.is_printed)}
    if old:
        moves[key] = _rewritten(game, old, moves[key])
    if made.tracks:
        was = game.moves.get(spend := made_for(key, SPEND))
        called, cost = made.named("Spend hold", was.name if was else ""), ChangeTrack(made.hold(), -1)
        new = MoveRule(called, cost=(cost,), outcomes={THEN: bought} if bought else {}, part_of=key)
        new = _aimed(game, new, reader.is_printed)
        moves[spend] = _rewritten(game, was, replace(new, about=was.about, cost=was.cost)) if was else new
    used = set(mentions(moves))
    bonuses = {key: bonus for key, bonus in made.bonuses.items() if ("bonuses", key) in used}
    doubts = {doubt.typed: doubt for doubt in reader.doubts}
    return Reading(
        key, Library(moves, Parts(made.tracks, bonuses)), tuple(doubts.values()), reader.is_printed
    )


def _tidied(text: str) -> str:
    text = re.sub(r"(?i)\{(roller|target)\}", lambda found: found[0].lower(), text)
    return tidy(text, BOX_TEXT, "text of one box", lines=True)


def _needs_target(game: Game, move: MoveRule) -> bool:
    made = json.encode((move.outcomes, move.cost, move.needs, move.per))
    steps = (*move.cost, *(step for steps in move.outcomes.values() for step in walk(steps)))
    hooked = any(isinstance(step, ChangeHooks) and step.subject == "target" for step in steps)
    for_each = {("tracks", key) for key, track in game.tracks.items() if track.each}
    named = b':"target"' in made or b"{target}" in made or not for_each.isdisjoint(mentions(move.outcomes))
    return move.roll == HOOKS or move.intimate or hooked or named


def _aimed(game: Game, move: MoveRule, is_printed: bool) -> MoveRule:
    """The move with the target that it needs. A printed one takes a stranger, unless it uses Hooks."""
    if not _needs_target(game, move):
        return move
    hooked = move.roll == HOOKS or any(isinstance(step, ChangeHooks) for step in move.every_step())
    return replace(move, target="anyone" if is_printed and not hooked else "character")


def _rewritten(game: Game, old: MoveRule, typed: MoveRule) -> MoveRule:
    """`old` with what was `typed` over it. An outcome whose box wasn't changed stays as it was."""
    kept = {
        band: steps
        for band, steps in old.outcomes.items()
        if (band == CRITICAL and band not in typed.outcomes)
        or (typed.roll == old.roll and plainest(steps) == plainest(typed.outcomes.get(band, ())))
    }
    move = replace(
        old,
        name=typed.name,
        about=typed.about,
        roll=typed.roll,
        villain=typed.villain,
        outcomes=typed.outcomes | kept,
        cost=typed.cost or old.cost,
        once=typed.once or old.once,
        critical_at=typed.critical_at or old.critical_at,
    )
    if _needs_target(game, move) and old.target == "optional":
        return replace(move, target=typed.target)
    freed = _needs_target(game, old) and not _needs_target(game, move)
    return replace(move, target="optional") if freed else move


def filled(game: Game, key: str = "") -> dict[str, str]:
    """The boxes, with the move that has this key in them, if there is one."""
    move, top, writer = game.moves.get(key, MoveRule("", roll="")), game.bands[-1], Writer(game, key)
    texts = {
        band: writer.text(move.outcomes.get(THEN if band == top and move.roll == NO_ROLL else band.id, ()))
        for band in reversed(game.bands)
    }
    if (spend := game.moves.get(made_for(key, SPEND))) and spend.outcomes:
        texts[top] = f"{texts[top]}\nSpend hold to\n{writer.text(spend.outcomes.get(THEN, ()))}".strip()
    boxes = {box: texts[band] for box, band in band_boxes(game).items()}
    shared = "\n\n".join(f"{band.name}:\n{text}".strip() for band, text in texts.items())
    return {"name": f"{move.name}\n{move.about}".strip(), "roll": move.roll, **(boxes or {OUTCOMES: shared})}


def changed_boxes(before: Boxes, after: Boxes) -> list[str]:
    return [box for box in {**before, **after} if before.get(box, "").split() != after.get(box, "").split()]


def both_changes(was: Boxes, theirs: Boxes, now: Boxes) -> dict[str, str] | None:
    """Two people's changes to a move together, if they changed different boxes."""
    changed = changed_boxes(was, theirs)
    if not (was and now) or set(changed) & set(changed_boxes(was, now)):
        return None
    return {**now, **{box: theirs.get(box, "") for box in changed}}


def version(typed: Boxes) -> int:
    """A number that tells one filling of the boxes from another."""
    return crc32(json.encode(typed))


def corrected(typed: Boxes, doubt: Doubt, meant: str) -> dict[str, str]:
    """The boxes, with `meant` in the first place where the doubted words are a whole sentence or option."""
    words = r"[\s*_]+".join(map(re.escape, doubt.typed.rstrip(".;,").split()))
    slip = re.compile(
        rf"((?:^|[^\w\s]|\b(?:or|hit|miss|\d+))[^\S\n]*){words}"
        r"(?:(?<=[!?:])|(?=[*_]*(?:[.;,]|[^\S\n]*(?:$|•|or |On ))))",
        re.IGNORECASE | re.MULTILINE,
    )
    box = next((box for box, text in typed.items() if slip.search(text)), None)
    if box is None:
        raise Refused("I can't reword that by myself. Go back to the form, and change it there.")
    return {**typed, box: slip.sub(lambda found: found[1] + meant.rstrip(".;,"), typed[box], count=1)}


def said_in(game: Game, key: str) -> tuple[str, ...]:
    """The lines and sentences of a move's text, which stay text when it is rewritten."""
    texts = (text for move in _with_spending(game.moves, key) for text in _texts(move))
    lines = [" ".join(line.split()) for text in texts for line in text.splitlines() if line.strip()]
    return tuple(dict.fromkeys(part for line in lines for part in (line, *SENTENCE.findall(line))))


def _with_spending(moves: Mapping[str, MoveRule], key: str) -> list[MoveRule]:
    return [moves[each] for each in (key, made_for(key, SPEND)) if each in moves]


def _texts(move: MoveRule) -> Iterator[str]:
    yield move.about
    for step in (step for steps in move.outcomes.values() for step in walk(steps)):
        if isinstance(step, Say):
            yield step.say
        elif isinstance(step, Ask):
            yield from (step.prompt, *(option.label for option in step.options))


def fits(game: Game, key: str) -> bool:
    """Whether the form can hold this move and give the same one back."""
    typed = filled(game, key)
    try:
        again = read(game, typed, rewriting=key, literal=said_in(game, key)).library.moves
    except Refused:
        return False
    return all(len(text) <= BOX_TEXT for text in typed.values()) and [
        _outcomes(move) for move in _with_spending(game.moves, key)
    ] == [_outcomes(move) for move in _with_spending(again, key)]


def _outcomes(move: MoveRule) -> dict[str, tuple[Step, ...]]:
    return {band: plain for band, steps in move.outcomes.items() if (plain := plainest(steps))}


def changes_sheets(move: MoveRule) -> bool:
    return bool(move.changes) or not all(isinstance(step, Say | Ask | If) for step in move.every_step())
