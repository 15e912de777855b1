"""Tags: lines of text on a sheet. The key is the text, which two tags may share."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine import limits
from engine.model.changes import Delta, Edit, Slot
from engine.model.playing import Roles
from engine.model.sheets import Character, Tag
from engine.model.state import State
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import GrantTag, Span
from engine.sheet.kind import Bounds, Kind, People, Worksheet, with_fields
from engine.sight import audience
from engine.text import fold


class TagKind(Kind):
    name, effects, is_number = "tag", (GrantTag,), False

    def keys(self, game: Game, sheet: Character) -> Iterable[str]:
        return dict.fromkeys(tag.text for tag in sheet.tags)

    def read(self, game: Game, state: State, slot: Slot) -> int:
        return len(worn(state, slot))

    def write(self, game: Game, state: State, delta: Delta) -> State:
        assert delta.tag
        tags = list(state.character(delta.character).tags)
        if delta.by > 0:
            tags.append(delta.tag)
        else:
            tags.remove(delta.tag)
        return with_fields(state, delta.character, tags=tuple(tags))

    def bounds(self, game: Game, state: State, slot: Slot) -> Bounds:
        return 0, self.read(game, state, slot) + limits.TAGS - len(state.character(slot.character).tags)

    def is_sound(self, game: Game, state: State, sheet: Character) -> bool:
        return len(sheet.tags) <= limits.TAGS and all(
            0 < len(tag.text) <= limits.NOTE
            and (not tag.written or len(tag.written.text) <= limits.ANSWER)
            and (tag.move is None or tag.band in game.band_ids)
            for tag in sheet.tags
        )

    def edit(self, game: Game, effect: GrantTag, character: str, subject: str, people: People) -> Edit:
        slot = Slot(character, self.name, _filled(effect.tag, people))
        if effect.remove:
            return Edit(slot, -1)
        fixes = effect.move if effect.band in game.band_ids else None
        return Edit(slot, 1, tag=Tag(slot.key, effect.lasts, fixes, effect.band, effect.cut_off))

    def resolve(self, worksheet: Worksheet, edits: Sequence[Edit]) -> None:
        for edit in edits:
            alike = worn(worksheet.state, edit.slot)
            if edit.tag:
                tag, table = replace(edit.tag, privacy=worksheet.privacy), audience(worksheet.privacy)
                held = any(replace(t, privacy=tag.privacy) == tag and table.sees(t.privacy) for t in alike)
                worksheet.make(self, Edit(edit.slot, 0 if held else 1, tag=tag))
            elif not alike:
                worksheet.fail(edit.slot, -1)
            for tag in () if edit.tag else alike:
                worksheet.make(self, losing(edit.slot.character, tag))

    def can_make(self, game: Game, state: State, edit: Edit) -> bool:
        held = edit.tag in state.character(edit.slot.character).tags
        return bool(edit.slot.key and edit.tag) and (not edit.by or held != edit.gains)

    def touched(self, delta: Delta) -> list[Slot]:
        fixed = [fixing(delta.character, delta.tag.move)] if delta.tag and delta.tag.move else []
        return [delta.slot, *fixed]

    def tested(self, game: Game, character: str, key: str, roles: Roles, people: People) -> Slot:
        return Slot(character, self.name, _filled(key, people))

    def counted(self, game: Game, state: State, slot: Slot, roles: Roles) -> int:
        """How many tags match. A private one counts only if it is the roller's, or its readers know it."""
        table = audience(roles.privacy)
        return sum(slot.character == roles.roller or table.sees(tag.privacy) for tag in worn(state, slot))

    def lasts(self, game: Game, edit: Edit) -> Span | None:
        return edit.tag.lasts if edit.tag and edit.tag.lasts != "removed" else None

    def resets(self, game: Game, state: State, sheet: Character) -> Iterable[Edit]:
        return [losing(sheet.id, tag) for tag in sheet.tags]

    def called(self, game: Game, state: State, slot: Slot) -> str:
        return f"“{slot.key}”"


TAG = TagKind()


def losing(character: str, tag: Tag) -> Edit:
    return Edit(Slot(character, TAG.name, tag.text), -1, tag=tag)


def fixing(character: str, move: str) -> Slot:
    """A slot that stands for whichever tags fix this move's result."""
    return Slot(character, TAG.name, f"{{{move}}}")


def worn(state: State, slot: Slot) -> list[Tag]:
    """The tags on a sheet that have this slot's text."""
    return [tag for tag in state.character(slot.character).tags if fold(tag.text) == fold(slot.key)]


def _filled(text: str, people: People) -> str:
    for role, name in people.items():
        text = text.replace(f"{{{role}}}", name)
    return text[: limits.NOTE]
