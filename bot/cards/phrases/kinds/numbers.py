"""The words for what is counted: stats, tracks, items, Experience and Hooks."""

from bot.cards.kit.markup import escape
from bot.cards.phrases.kinds.base import Wording, several
from bot.cards.phrases.names import Names
from bot.cards.phrases.sums import amount
from engine.grammar import plural
from engine.model.changes import EVERY, AimedKey, Delta, Edit, Slot
from engine.rulebook.schema.parts import name_of
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import CHOSEN, Test
from engine.text import signed


class Stat(Wording):
    def noun(self, game: Game, key: str) -> str:
        return f"that {game.words.stat}" if key == CHOSEN else name_of(game.stats, key)

    def value(self, number: int) -> str:
        return signed(number)

    def short(self, game: Game, edit: Edit) -> str:
        return f"swap {self._pair(game, edit)}" if edit.swap else super().short(game, edit)

    def will(self, names: Names, edit: Edit, who: str) -> str:
        return (
            f"{who} swaps {escape(self._pair(names.game, edit))}"
            if edit.swap
            else super().will(names, edit, who)
        )

    def _pair(self, game: Game, edit: Edit) -> str:
        return f"{self.noun(game, edit.slot.key)} and {self.noun(game, edit.swap)}"

    def plural(self, game: Game) -> str:
        return plural(game.words.stat)

    def holds(self, names: Names, test: Test, slot: Slot, who: str) -> str:
        return f"{who}'s {self.called(names, slot.key)} is {test.span(signed)}"


class Track(Wording):
    def noun(self, game: Game, key: str) -> str:
        return game.words.track if key == CHOSEN else name_of(game.tracks, key)

    def short(self, game: Game, edit: Edit) -> str:
        if edit.by or edit.to is not None:
            return super().short(game, edit)
        down = edit.slot.key in game.tracks and game.tracks[edit.slot.key].down
        return (
            f"Any {self.noun(game, edit.slot.key)} {'lost' if down else 'taken'}"  # A rider's terms follow.
        )

    def plural(self, game: Game) -> str:
        return plural(game.words.track)

    def did(self, names: Names, delta: Delta, who: str) -> str:
        if not delta.veiled:
            return super().did(names, delta, who)
        track = names.game.tracks.get(delta.key)
        falls = "**down** · " if track and delta.at_end and track.down == (delta.by < 0) else ""
        return f"{who}: {falls}{self.called(names, delta.key)} {signed(delta.by + delta.cut)}"

    def idle(self, names: Names, delta: Delta, who: str) -> str:
        if delta.veiled:
            return f"{who}: {self.called(names, delta.key)} stays as it is"
        return super().idle(names, delta, who)


class Top(Track):
    def noun(self, game: Game, key: str) -> str:
        return f"Top {super().noun(game, key)}"


class TargetCounter(Track):
    heading = "Counters"

    def noun(self, game: Game, key: str) -> str:
        return super().noun(game, AimedKey.of(key).key)

    def called(self, names: Names, key: str) -> str:
        aim = AimedKey.of(key)
        whom = names.whom(aim.character) if aim.character else escape(aim.stranger)
        return super().called(names, key) + (f" ({whom})" if whom else "")

    def will(self, names: Names, edit: Edit, who: str) -> str:
        change = escape(amount(edit)) if edit.to is None else f"becomes {edit.to}"
        return f"{who}'s {self.called(names, edit.slot.key)} {change}"

    def held(self, names: Names, key: str, count: int) -> str:
        return f"{self.called(names, key)} {count}/{names.game.tracks[AimedKey.of(key).key].top}"


class Item(Wording):
    heading = "Items"

    def as_cost(self, game: Game, edit: Edit) -> str:
        return f"{edit.slot.key} ×{-edit.by}" if edit.by < 0 else self.short(game, edit)

    def idle(self, names: Names, delta: Delta, who: str) -> str:
        if delta.before or not delta.cut:
            return super().idle(names, delta, who)
        return f"{who} has no {'room for ' if delta.cut > 0 else ''}{self.called(names, delta.key)}"

    def plural(self, game: Game) -> str:
        return "items"

    def holds(self, names: Names, test: Test, slot: Slot, who: str) -> str:
        name = self.called(names, slot.key)
        return f"{who} has {name if test.least is test.most is None else several(test, name, name)}"

    def each(self, names: Names, slot: Slot, who: str) -> str:
        return f"of {who}'s {self.called(names, slot.key)}"


class Experience(Wording):
    def noun(self, game: Game, key: str) -> str:
        return game.words.experience

    def did(self, names: Names, delta: Delta, who: str) -> str:
        rule = names.game.experience  # A price that rises is on the sheet, which isn't at hand.
        ready = rule and names.game.advances and not rule.rises and delta.before < rule.advance <= delta.after
        return super().did(names, delta, who) + (" (enough for `/advance`)" if ready else "")

    def plural(self, game: Game) -> str:
        return game.words.experience


class Hooks(Wording):
    def _counted(self, game: Game, count: int) -> str:
        return f"{abs(count)} {game.words.hook if abs(count) == 1 else game.words.hooks}"

    def _held_in(self, names: Names, key: str) -> str:
        return "" if key == EVERY else f" in {names.whom(key)}"

    def called(self, names: Names, key: str) -> str:
        return escape(names.game.words.hooks) + self._held_in(names, key)

    def short(self, game: Game, edit: Edit) -> str:
        return ("+" if edit.gains else "−") + self._counted(game, edit.by)

    def as_cost(self, game: Game, edit: Edit) -> str:
        given = edit.gains and edit.slot.key == "roller"
        return f"giving {self._counted(game, edit.by)}" if given else self.short(game, edit)

    def will(self, names: Names, edit: Edit, who: str) -> str:
        count = escape(self._counted(names.game, edit.by))
        return f"{who} {'gains' if edit.gains else 'loses'} {count}{self._held_in(names, edit.slot.key)}"

    def idle(self, names: Names, delta: Delta, who: str) -> str:
        return f"{who}: {self.called(names, delta.key)} still {delta.before}"

    def plural(self, game: Game) -> str:
        return game.words.hooks

    def holds(self, names: Names, test: Test, slot: Slot, who: str) -> str:
        words = names.game.words
        return f"{who} holds {escape(several(test, words.hook, words.hooks))}{self._held_in(names, slot.key)}"

    def each(self, names: Names, slot: Slot, who: str) -> str:
        return f"{escape(names.game.words.hook)} that {who} holds{self._held_in(names, slot.key)}"


class OneOff(Wording):
    def did(self, names: Names, delta: Delta, who: str) -> str:
        name = escape(delta.key)
        return (
            f"{who}: {name} {signed(delta.after)} on the next roll" if delta.after else f"{who}: {name} ends"
        )
