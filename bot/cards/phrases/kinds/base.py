"""What every kind's words must say, and what they say unless a kind has its own."""

from bot.cards.kit.markup import escape
from bot.cards.phrases.names import Names
from bot.cards.phrases.sums import amount
from engine.model.changes import Delta, Edit, Slot
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import CHOSEN, Test


class Wording:
    """The words for a number. `short` and `as_cost` are plain text, and the rest are Markdown."""

    on_buttons = True  # Whether an option's button tells such a change.
    heading = ""  # With one, a sheet lists the slots of this kind by `held`.

    def noun(self, game: Game, key: str) -> str:
        return key

    def value(self, number: int) -> str:
        return str(number)

    def called(self, names: Names, key: str) -> str:
        return escape(self.noun(names.game, key))

    def short(self, game: Game, edit: Edit) -> str:
        """An edit in a few words, such as "Heat +1", without whose sheet it is."""
        noun = self.noun(game, edit.slot.key)
        several = noun.endswith("s") and not noun.endswith(("ss", "us", "is", "os"))
        verb = "become" if several else "becomes"
        return f"{noun} {amount(edit)}" if edit.to is None else f"{noun} {verb} {self.value(edit.to)}"

    def as_cost(self, game: Game, edit: Edit) -> str:
        """An edit in words that can follow “costs”."""
        return self.short(game, edit)

    def will(self, names: Names, edit: Edit, who: str) -> str:
        if names.in_prose and edit.to is None and edit.by and edit.slot.key != CHOSEN:
            size, name = escape(amount(edit)[1:].strip("()")), self.called(names, edit.slot.key)
            if edit.slot.kind == "track" and edit.slot.key in names.game.bars:
                return f"{who}'s {name} bar {'refills' if amount(edit)[0] == '+' else 'drops'} by {size}"
            what = f"{size} {name}" if size[0].isdigit() else f"{name} equal to the {size} thrown"
            return f"{who} {'gains' if amount(edit)[0] == '+' else 'loses'} {what}"
        words = escape(self.short(names.game, edit))
        return f"{words} for {who}" if edit.to is None else f"{who}'s {words}"

    def did(self, names: Names, delta: Delta, who: str) -> str:
        return (
            f"{who}: {self.called(names, delta.key)} {self.value(delta.before)} → {self.value(delta.after)}"
        )

    def idle(self, names: Names, delta: Delta, who: str) -> str:
        """Why an effect does nothing."""
        return f"{who}: {self.called(names, delta.key)} stays at {self.value(delta.before)}"

    def plural(self, game: Game) -> str:
        """The kind's name, for saying that someone with no sheet has none."""
        return "such thing"

    def held(self, names: Names, key: str, count: int) -> str:
        """One slot and its count, as a sheet lists it under `heading`."""
        return f"{self.called(names, key)} ×{count}"

    def holds(self, names: Names, test: Test, slot: Slot, who: str) -> str:
        """A test of this slot in words, to follow an “if”."""
        return f"{who}'s {self.called(names, slot.key)} is {test.span()}"

    def each(self, names: Names, slot: Slot, who: str) -> str | None:
        """One unit of this slot, to follow “for each”. None for a mark, which isn't counted."""
        return f"point of {who}'s {self.called(names, slot.key)}"


class Mark(Wording):
    """The words for what is there or not. `told` gives what is said of its coming, and of its going."""

    def told(self, game: Game, delta: Delta, name: str) -> tuple[str, str]:
        return "", ""

    def did(self, names: Names, delta: Delta, who: str) -> str:
        words = self.told(names.game, delta, escape(delta.name) or self.called(names, delta.key))[
            delta.by < 0
        ]
        return words and f"{who} {words}"

    def idle(self, names: Names, delta: Delta, who: str) -> str:
        return ""

    def each(self, names: Names, slot: Slot, who: str) -> str | None:
        return None


def is_absent(test: Test) -> bool:
    return test.most is not None and test.most < 1


def several(test: Test, one: str, many: str) -> str:
    if test.most == 0:
        return f"no {many}"
    if test.most is None:
        least = 1 if test.least is None else test.least
        return f"at least {least} {one if least == 1 else many}"
    count = f"at most {test.most}" if test.least is None else test.span()
    return f"{count} {one if test.most == 1 else many}"
