"""Known moves: those that a character has learned."""

from collections.abc import Iterable, Sequence

from engine import limits
from engine.model.changes import EVERY, Delta, Edit, Slot
from engine.model.items import Gathered
from engine.model.sheets import Character, Known
from engine.model.state import State
from engine.rulebook.schema.rules import Game, MoveRule
from engine.rulebook.schema.steps import ANY, LearnMove
from engine.sheet.kind import Bounds, Draft, Kind, People, with_fields


class KnownMove(Kind):
    name, effects, is_number = "move", (LearnMove,), False

    def keys(self, game: Game, sheet: Character) -> Iterable[str]:
        return [entry.move for entry in sheet.moves]

    def read(self, game: Game, state: State, slot: Slot) -> int:
        return int(knows(state.character(slot.character), slot.key))

    def write(self, game: Game, state: State, delta: Delta) -> State:
        sheet = state.character(delta.character)
        if delta.after:
            return with_fields(state, sheet.id, moves=(*known(game, sheet), delta.known or Known(delta.key)))
        return with_fields(state, sheet.id, moves=tuple(e for e in sheet.moves if e.move != delta.key))

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        return 0, int(has_room(game, state.character(slot.character)))

    def is_sound(self, game: Game, state: State, sheet: Character) -> bool:
        return len(set(self.keys(game, sheet))) == len(sheet.moves) <= limits.KNOWN_MOVES

    def edit(self, game: Game, effect: LearnMove, character: str, subject: str, people: People) -> Edit:
        return Edit(Slot(character, self.name, effect.learn), 1)

    def resolve(self, draft: Draft, edits: Sequence[Edit]) -> None:
        for edit in edits:
            sheet = draft.state.character(edit.slot.character)
            draft.reads.append(Slot(sheet.id, self.name, EVERY))
            if edit.slot.key != ANY:
                draft.make(self, edit._replace(known=Known(edit.slot.key, "gm", draft.privacy)))
            elif has_room(draft.game, sheet) and learnable(draft.game, sheet):
                draft.undecided.append(Gathered(LearnMove(ANY), sheet.id))
            else:
                draft.fail(edit.slot, 1)

    def can_make(self, game: Game, state: State, edit: Edit) -> bool:
        return not edit.gains or (edit.slot.key in game.moves and game.must_learn(edit.slot.key))


MOVE = KnownMove()


def known(game: Game, character: Character) -> list[Known]:
    """The moves on a sheet, less any that the table has removed."""
    return [entry for entry in character.moves if entry.move in game.moves and game.must_learn(entry.move)]


def knows(character: Character, move: str) -> bool:
    return any(entry.move == move for entry in character.moves)


def learnable(game: Game, character: Character) -> dict[str, MoveRule]:
    return {k: rule for k, rule in game.moves.items() if game.must_learn(k) and not knows(character, k)}


def capacity(game: Game) -> int:
    return game.own_moves.most or limits.KNOWN_MOVES


def has_room(game: Game, character: Character) -> bool:
    return len(known(game, character)) < capacity(game)
