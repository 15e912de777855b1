"""Known moves: those that a character has learned."""

from collections.abc import Iterable, Sequence

from engine import limits
from engine.model.changes import EVERY, Delta, Edit, Slot
from engine.model.playing import Gathered
from engine.model.sheets import Character, Known
from engine.model.state import State
from engine.rulebook.index import index_of
from engine.rulebook.schema.parts import name_of
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ANY, LearnMove
from engine.sheet.kind import Bounds, Kind, People, Worksheet, with_fields


class MoveKind(Kind):
    name, effects, is_number = "move", (LearnMove,), False

    def keys(self, game: Game, sheet: Character) -> Iterable[str]:
        return [entry.move for entry in sheet.moves]

    def read(self, game: Game, state: State, slot: Slot) -> int:
        return int(knows(state.character(slot.character), slot.key))

    def write(self, game: Game, state: State, delta: Delta) -> State:
        sheet = state.character(delta.character)
        if delta.after:
            # What the table has removed is dropped, but not what it has only hidden.
            real = {*_learned(game, sheet), *_learned(game.base or game, sheet)}
            kept = filter(real.__contains__, sheet.moves)
            return with_fields(state, sheet.id, moves=(*kept, delta.known or Known(delta.key)))
        return with_fields(state, sheet.id, moves=tuple(e for e in sheet.moves if e.move != delta.key))

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        return 0, int(is_open_to(game, state.character(slot.character), slot.key))

    def is_sound(self, game: Game, state: State, sheet: Character) -> bool:
        return len(set(self.keys(game, sheet))) == len(sheet.moves) <= 2 * limits.HOMEBREW_MOVES

    def edit(self, game: Game, effect: LearnMove, character: str, subject: str, people: People) -> Edit:
        return Edit(Slot(character, self.name, effect.learn), 1)

    def resolve(self, worksheet: Worksheet, edits: Sequence[Edit]) -> None:
        for edit in edits:
            sheet, key = worksheet.state.character(edit.slot.character), edit.slot.key
            worksheet.reads.append(Slot(sheet.id, self.name, EVERY))
            if not edit.gains:  # As privately as it was learned.
                worksheet.make(self, edit._replace(known=next(e for e in sheet.moves if e.move == key)))
            elif key != ANY and worksheet.qualifies(worksheet.state, sheet.id, key):
                worksheet.make(self, edit._replace(known=Known(key, "gm", worksheet.privacy)))
            elif key == ANY and any(
                is_open_to(worksheet.game, sheet, each)
                and worksheet.qualifies(worksheet.state, sheet.id, each)
                for each in worksheet.game.moves
                if each not in index_of(worksheet.game).reserved
            ):
                worksheet.undecided.append(Gathered(LearnMove(ANY), sheet.id))
            else:
                worksheet.fail(edit.slot, 1)

    def can_make(self, game: Game, state: State, edit: Edit) -> bool:
        return not edit.gains or (edit.slot.key in game.moves and game.must_learn(edit.slot.key))

    def called(self, game: Game, state: State, slot: Slot) -> str:
        return name_of(game.moves, slot.key)


MOVE = MoveKind()


def _learned(game: Game, character: Character) -> list[Known]:
    return [entry for entry in character.moves if entry.move in game.moves and game.must_learn(entry.move)]


def known(game: Game, character: Character) -> list[Known]:
    """The moves on a sheet. One that was replaced is still stored, and so returns if the other goes."""
    return [entry for entry in _learned(game, character) if not replacement(game, character, entry.move)]


def knows(character: Character, move: str) -> bool:
    """Whether a move was learned, even if another has taken its place since."""
    return any(entry.move == move for entry in character.moves)


def replacement(game: Game, character: Character, move: str) -> str | None:
    """The move on this sheet that has taken another's place, if one has."""
    return next((key for key in index_of(game).replacements.get(move, ()) if knows(character, key)), None)


def lacking(game: Game, character: Character, move: str) -> list[str]:
    """The moves that must be learned before this one."""
    return [
        key
        for key in game.moves[move].prerequisites
        if key in game.moves and game.must_learn(key) and not knows(character, key)
    ]


def is_open_to(game: Game, character: Character, move: str) -> bool:
    """Whether the moves on a sheet allow learning this one. `Sheets.learnable` reads the rest of it too."""
    if move not in game.moves or not game.must_learn(move) or knows(character, move):
        return False
    old = game.moves[move].replaces
    if lacking(game, character, move) or (old and replacement(game, character, old)):
        return False
    return bool(old and knows(character, old)) or can_learn_more(game, character)


def capacity(game: Game) -> int:
    return game.own_moves.most or limits.KNOWN_MOVES


def can_learn_more(game: Game, character: Character) -> bool:
    return len(character.moves) < capacity(game) or len(known(game, character)) < capacity(game)
