"""Relationships: who is the answer to each of a playbook's questions."""

from collections.abc import Sequence

from engine import limits
from engine.model.changes import EVERY, AimedKey, Delta, Edit, Slot, key_for
from engine.model.playing import Roles
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.index import index_of
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ANY, Relate
from engine.sheet.kind import Bounds, Kind, People, Worksheet


class RelationshipKind(Kind):
    name, effects, is_number = "relationship", (Relate,), False

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        return 0, 1

    def is_sound(self, game: Game, state: State, sheet: Character) -> bool:
        keys = [*self.keys(game, sheet)]
        sized = len(keys) <= limits.TIES and all(len(key) <= limits.TITLE for key in keys)
        return sized and super().is_sound(game, state, sheet)

    def edit(self, game: Game, effect: Relate, character: str, subject: str, people: People) -> Edit:
        return Edit(Slot(character, self.name, key_for(effect.relate, subject)), to=1)

    def resolve(self, worksheet: Worksheet, edits: Sequence[Edit]) -> None:
        """Set each question's answer, in place of any that it had."""
        for edit in edits:
            question, new, _ = AimedKey.of(edit.slot.key)
            old = relationships_of(worksheet.state.character(edit.slot.character)).get(question, new)
            if old != new:
                worksheet.make(self, Edit(edit.slot._replace(key=key_for(question, old)), -1))
            worksheet.make(self, edit)

    def touched(self, delta: Delta) -> list[Slot]:
        return [delta.slot, delta.slot._replace(key=AimedKey.of(delta.key).character)]

    def tested(self, game: Game, character: str, key: str, roles: Roles, people: People) -> Slot:
        return Slot(character, self.name, EVERY if key == ANY else getattr(roles, key) or "")

    def counted(self, game: Game, state: State, slot: Slot, roles: Roles) -> int:
        questions, playing = index_of(game).questions, state.playing
        return any(
            key in questions and questions[key].key and other in playing and slot.key in (other, EVERY)
            for key, other in relationships_of(state.character(slot.character)).items()
        )

    def called(self, game: Game, state: State, slot: Slot) -> str:
        if (other := AimedKey.of(slot.key).character) or slot.key == EVERY:
            question = index_of(game).questions.get(AimedKey.of(slot.key).key)
            return state.names.get(other, "key relationship") + " (key)" * bool(question and question.key)
        return f"{state.names.get(slot.key, 'the target')} as their key relationship"


RELATIONSHIP = RelationshipKind()


def relationships_of(character: Character) -> dict[str, str]:
    """Whom a character has picked for each of her playbook's questions, by id."""
    return {question: other for question, other, _ in map(AimedKey.of, character.held(RELATIONSHIP.name))}
