"""Conditions: marks that weigh on rolls. One too many makes a villain, in a game that has those."""

from collections import Counter
from collections.abc import Iterable, Sequence

from engine.model.changes import EVERY, Delta, Edit, Slot
from engine.model.playing import Gathered, Roles
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.index import index_of
from engine.rulebook.schema.parts import name_of
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import (
    ALL,
    ANY,
    ClearCondition,
    TakeCondition,
)
from engine.sheet.kind import Bounds, Kind, People, Worksheet, with_copies, with_fields
from engine.sheet.kinds.flags import VILLAIN
from engine.text import signed


class ConditionKind(Kind):
    name, effects, is_number = "condition", (TakeCondition, ClearCondition), False

    def keys(self, game: Game, sheet: Character) -> Iterable[str]:
        return sheet.conditions

    def possible(self, game: Game, state: State, sheet: Character) -> Iterable[str]:
        return () if sheet.villain else game.conditions

    def read(self, game: Game, state: State, slot: Slot) -> int:
        return int(slot.key in state.character(slot.character).conditions)

    def write(self, game: Game, state: State, delta: Delta) -> State:
        marked = state.character(delta.character).conditions
        return with_fields(state, delta.character, conditions=with_copies(marked, delta.key, delta.after))

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        return int(state.character(slot.character).villain), 1  # A villain clears none.

    def is_sound(self, game: Game, state: State, sheet: Character) -> bool:
        return len(set(sheet.conditions) & set(game.conditions)) == len(sheet.conditions)

    def edit(
        self, game: Game, effect: TakeCondition | ClearCondition, character: str, subject: str, people: People
    ) -> Edit:
        if isinstance(effect, TakeCondition):
            return Edit(Slot(character, self.name, effect.condition), 1)
        return Edit(Slot(character, self.name, effect.clear), -1)

    def resolve(self, worksheet: Worksheet, edits: Sequence[Edit]) -> None:
        """Clear conditions, and then mark them. For one that is marked already, another falls due."""
        due: Counter[str] = Counter()
        for edit in sorted(edits, key=lambda edit: edit.by):
            who, key = edit.slot.character, edit.slot.key
            marked = worksheet.state.character(who).conditions
            if key in (ANY, ALL):
                worksheet.reads.append(Slot(who, self.name, EVERY))
            if edit.gains and (key in marked or key not in worksheet.game.conditions):
                due[who] += 1
            if key == ALL or (key == ANY and not edit.gains):
                self._clear(worksheet, who, everything=key == ALL)
            elif key != ANY:
                worksheet.make(self, edit)
        for who, count in due.items():
            self._fall_due(worksheet, who, count)

    def _clear(self, worksheet: Worksheet, who: str, *, everything: bool) -> None:
        sheet, unchosen = worksheet.state.character(who), Gathered(ClearCondition(ANY), who)
        if sheet.villain or len(sheet.conditions) <= worksheet.undecided.count(unchosen):
            worksheet.fail(Slot(who, self.name, ANY), -1)
        elif everything or len(sheet.conditions) == 1:
            for key in sheet.conditions:
                worksheet.make(self, Edit(Slot(who, self.name, key), -1))
        else:
            worksheet.undecided.append(unchosen)

    def _fall_due(self, worksheet: Worksheet, who: str, count: int) -> None:
        free = unmarked(worksheet.game, worksheet.state.character(who))
        worksheet.reads.append(Slot(who, self.name, EVERY))
        if count < len(free):
            worksheet.undecided += [Gathered(TakeCondition(ANY), who)] * count
            return
        for key in free:
            worksheet.make(self, Edit(Slot(who, self.name, key), 1))
        if count > len(free):
            worksheet.fail(Slot(who, self.name, ANY), count - len(free))
            if worksheet.game.villain:
                worksheet.make(VILLAIN, Edit(Slot(who, VILLAIN.name), to=1))

    def can_make(self, game: Game, state: State, edit: Edit) -> bool:
        return edit.slot.key in game.conditions

    def tested(self, game: Game, character: str, key: str, roles: Roles, people: People) -> Slot:
        return Slot(character, self.name, EVERY if key == ANY else key)

    def called(self, game: Game, state: State, slot: Slot) -> str:
        return "conditions" if slot.key == EVERY else name_of(game.conditions, slot.key)

    def shortfall(self, game: Game, state: State, delta: Delta) -> str:
        who = state.names[delta.character]
        if delta.cut < 0:
            return f"{who} has no such condition to clear"
        if delta.key == ANY:
            return f"{who} has no condition left to mark"
        return f"{who} is {name_of(game.conditions, delta.key)} already"


CONDITION = ConditionKind()


def unmarked(game: Game, character: Character) -> list[str]:
    return [key for key in game.conditions if key not in character.conditions]


def penalties(game: Game, character: Character, stat: str, move: str = "") -> list[tuple[str, int]]:
    """What a character's conditions take from a roll, each by name."""
    weighing = weighing_on(game, stat, move) if character.conditions else []
    marked = (game.conditions[key] for key in character.conditions if key in weighing)
    return [(condition.name, -condition.penalty) for condition in marked]


def weighing_on(game: Game, stat: str, move: str) -> list[str]:
    """The conditions that would take something from a roll."""
    line = set(index_of(game).line_of(move))
    return [
        k for k, c in game.conditions.items() if c.penalty and (c.stat == stat or line.intersection(c.move))
    ]


def stat_label(game: Game, roller: Character, stat: str) -> str:
    total = roller.stats[stat] + sum(by for _, by in penalties(game, roller, stat))
    return f"{game.stats[stat].name} {signed(total)}"
