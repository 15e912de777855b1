"""The words for what is there or not: conditions, bonuses, tags, moves and the like."""

from bot.cards.kit.markup import bold, escape, story
from bot.cards.phrases.kinds.base import Mark, is_absent, several
from bot.cards.phrases.names import Names, between
from engine.grammar import a
from engine.model.changes import EVERY, AimedKey, Delta, Edit, Slot
from engine.queries import ASKED, DECLARED, EARNED
from engine.rulebook.index import index_of
from engine.rulebook.schema.parts import name_of
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ALL, ANY, Test
from engine.text import counted, signed


class Condition(Mark):
    def noun(self, game: Game, key: str) -> str:
        return {ANY: "a condition", ALL: "every condition"}.get(key) or name_of(game.conditions, key)

    def short(self, game: Game, edit: Edit) -> str:
        name = self.noun(game, edit.slot.key)
        if edit.slot.key == ANY and abs(edit.by) > 1:
            name = counted(abs(edit.by), "condition")
        return f"clear {name}" if not edit.gains else name if edit.slot.key == ANY else f"condition: {name}"

    def as_cost(self, game: Game, edit: Edit) -> str:
        name = self.noun(game, edit.slot.key)
        return f"clearing {name}" if not edit.gains else name if edit.slot.key == ANY else f"becoming {name}"

    def will(self, names: Names, edit: Edit, who: str) -> str:
        words = escape(self.short(names.game, edit))
        words = words.replace("condition: ", "the condition ", 1).removeprefix("clear ")
        return f"{who} {'takes' if edit.gains else 'clears'} {words}"

    def told(self, game: Game, delta: Delta, name: str) -> tuple[str, str]:
        return f"is now {name}", f"is no longer {name}"

    def idle(self, names: Names, delta: Delta, who: str) -> str:
        if delta.key != ANY:
            return f"{who} {'is still' if delta.before else 'was not'} {self.called(names, delta.key)}"
        if delta.cut < 0:
            return f"{who} has no condition to clear"
        return "" if names.game.villain else f"{who} has no condition left to mark"

    def plural(self, game: Game) -> str:
        return "conditions"

    def holds(self, names: Names, test: Test, slot: Slot, who: str) -> str:
        if slot.key == EVERY:
            return f"{who} has {several(test, 'condition', 'conditions')}"
        return f"{who} {'is not' if is_absent(test) else 'is'} {self.called(names, slot.key)}"

    def each(self, names: Names, slot: Slot, who: str) -> str | None:
        return f"condition that {who} has" if slot.key == EVERY else None


class Possession(Mark):
    """The words for what a sheet has or lacks. `noun` has its article."""

    on_buttons = False

    def will(self, names: Names, edit: Edit, who: str) -> str:
        return f"{who} {'gains' if edit.gains else 'loses'} {self.called(names, edit.slot.key)}"

    def idle(self, names: Names, delta: Delta, who: str) -> str:
        name = self.called(names, delta.key)
        if delta.cut:
            return f"{who} {'has no room for' if delta.cut > 0 else 'did not have'} {name}"
        return f"{who} has {name} already"

    def holds(self, names: Names, test: Test, slot: Slot, who: str) -> str:
        return f"{who} {'lacks' if is_absent(test) else 'has'} {self.called(names, slot.key)}"


class Bonus(Possession):
    def noun(self, game: Game, key: str) -> str:
        return f"the {name_of(game.bonuses, key)} bonus"

    def short(self, game: Game, edit: Edit) -> str:
        name = name_of(game.bonuses, edit.slot.key)
        return f"{name} bonus" if edit.gains else f"end {name}"

    def did(self, names: Names, delta: Delta, who: str) -> str:
        if delta.before + delta.after == 1:
            return super().did(names, delta, who)
        return (
            f"{who}: uses of {escape(name_of(names.game.bonuses, delta.key))} {delta.before} → {delta.after}"
        )

    def told(self, game: Game, delta: Delta, name: str) -> tuple[str, str]:
        bonus = game.bonuses.get(delta.key)
        return f"holds {name}" + (
            f" ({signed(bonus.by)})" if bonus and bonus.by else ""
        ), f"no longer holds {name}"

    def plural(self, game: Game) -> str:
        return "bonuses"


class Tag(Possession):
    def called(self, names: Names, key: str) -> str:
        return f"the tag “{story(key)}”"

    def short(self, game: Game, edit: Edit) -> str:
        return "a tag" if edit.gains else "lose a tag"

    def will(self, names: Names, edit: Edit, who: str) -> str:
        spans = {"scene": " this scene", "mission": f" this {escape(names.game.words.mission)}"}
        return super().will(names, edit, who) + (
            spans.get(edit.tag.lasts, "") if edit.gains and edit.tag else ""
        )

    def told(self, game: Game, delta: Delta, name: str) -> tuple[str, str]:
        return f"gains {name}", f"loses {name}"

    def plural(self, game: Game) -> str:
        return "tags"


class KnownMove(Mark):
    def noun(self, game: Game, key: str) -> str:
        return "a move" if key == ANY else name_of(game.moves, key)

    def short(self, game: Game, edit: Edit) -> str:
        return f"{'learn' if edit.gains else 'forget'} {self.noun(game, edit.slot.key)}"

    def will(self, names: Names, edit: Edit, who: str) -> str:
        return f"{who} {'learns' if edit.gains else 'forgets'} {self.called(names, edit.slot.key)}"

    def told(self, game: Game, delta: Delta, name: str) -> tuple[str, str]:
        return f"learns {name}", f"forgets {name}"

    def idle(self, names: Names, delta: Delta, who: str) -> str:
        name = self.called(names, delta.key)
        return f"{who} knows {name} already" if delta.before else f"{who} can't learn {name} just now"

    def plural(self, game: Game) -> str:
        return "moves"


class Retired(Mark):
    on_buttons = False

    def short(self, game: Game, edit: Edit) -> str:
        return "retire"

    def will(self, names: Names, edit: Edit, who: str) -> str:
        return f"{who} is retired"

    def told(self, game: Game, delta: Delta, name: str) -> tuple[str, str]:
        return "is retired", "is back in play"

    def plural(self, game: Game) -> str:
        return "story to end"


class Villain(Mark):
    def told(self, game: Game, delta: Delta, name: str) -> tuple[str, str]:
        return f"becomes {a(bold(game.words.villain))}", f"is {a(escape(game.words.villain))} no more"


class Advance(Mark):
    def noun(self, game: Game, key: str) -> str:
        return name_of(game.advances, key)

    def told(self, game: Game, delta: Delta, name: str) -> tuple[str, str]:
        return f"takes {a(escape(game.words.advance))}: {name}", ""


class Relationship(Mark):
    on_buttons = False

    def noun(self, game: Game, key: str) -> str:
        question = index_of(game).questions.get(AimedKey.of(key).key)
        return question.ask if question else "a relationship"

    def will(self, names: Names, edit: Edit, who: str) -> str:
        return related(names, edit.slot).removesuffix(".")

    def did(self, names: Names, delta: Delta, who: str) -> str:
        words = related(names, delta.slot)
        return words if delta.after or not words else f"No longer: {words}"

    def plural(self, game: Game) -> str:
        return "relationships"

    def holds(self, names: Names, test: Test, slot: Slot, who: str) -> str:
        if slot.key == EVERY:
            return f"{who} has {'no' if is_absent(test) else 'a'} key relationship"
        return f"{names.whom(slot.key)} is {'not ' if is_absent(test) else ''}{who}'s key relationship"


def related(names: Names, slot: Slot) -> str:
    """A question's answer, as its sentence. Empty if the game has that question no longer."""
    key, other, _ = AimedKey.of(slot.key)
    question = index_of(names.game).questions.get(key)
    return names.text(question.says, between(slot.character, other)) if question else ""


class Level(Mark):
    def told(self, game: Game, delta: Delta, name: str) -> tuple[str, str]:
        return "gains a level, to spend with `/advance`", "spends a level"


class Loyalty(Mark):
    """The words for a loyalty. Being asked, and spending what was earned, get none."""

    def told(self, game: Game, delta: Delta, name: str) -> tuple[str, str]:
        return {
            ASKED: ("", "looks back on what that loyalty asked"),
            EARNED: (f"served it, and gains 1 {escape(game.words.experience)} that the others can't see", ""),
            DECLARED: ("declares a loyalty:", ""),
        }.get(delta.key, ("", ""))


class Toll(Mark):
    def noun(self, game: Game, key: str) -> str:
        return name_of(game.tolls, key)

    def did(self, names: Names, delta: Delta, who: str) -> str:
        name = self.called(names, delta.key)
        return f"{who}: **{name}**. It will cost a condition" if delta.after else f"{who}: no {name}"


class Crisis(Mark):
    def noun(self, game: Game, key: str) -> str:
        return f"{name_of(game.tracks, key)} {game.words.crisis}"

    def told(self, game: Game, delta: Delta, name: str) -> tuple[str, str]:
        now = delta.key in game.tracks and game.tracks[delta.key].crisis_now
        return f"faces {a(f'**{name}**')} {'now' if now else 'when the scene ends'}", f"is spared the {name}"


class Said(Mark):
    def __init__(self, coming: str, going: str) -> None:
        self._words = coming, going

    def told(self, game: Game, delta: Delta, name: str) -> tuple[str, str]:
        return self._words
