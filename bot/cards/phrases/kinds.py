"""The words for each kind of slot. Every button, card, log line and rule page tells a change by these."""

from bot.cards.kit.markup import bold, escape, story
from bot.cards.phrases.names import Names
from bot.cards.phrases.sums import amount
from engine.grammar import a, plural
from engine.model.changes import EVERY, AimedKey, Delta, Edit, Slot
from engine.model.open_items import Move
from engine.queries import ASKED, DECLARED, EARNED
from engine.rulebook.index import index_of
from engine.rulebook.schema.parts import name_of
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ALL, ANY, CHOSEN, Test
from engine.text import counted, signed


class Wording:
    """For a number. `short` and `as_cost` are plain text, and the rest are Markdown."""

    on_buttons = True  # Whether an option's button tells such a change.
    heading = ""  # With one, a sheet lists the slots of this kind by `held`.

    def noun(self, game: Game, key: str) -> str:
        return key

    def value(self, number: int) -> str:
        return str(number)

    def called(self, names: Names, key: str) -> str:
        return escape(self.noun(names.game, key))

    def short(self, game: Game, edit: Edit) -> str:
        """Without whose sheet it is."""
        noun = self.noun(game, edit.slot.key)
        several = noun.endswith("s") and not noun.endswith(("ss", "us", "is", "os"))
        verb = "become" if several else "becomes"
        return f"{noun} {amount(edit)}" if edit.to is None else f"{noun} {verb} {self.value(edit.to)}"

    def as_cost(self, game: Game, edit: Edit) -> str:
        """What can follow “costs”."""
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
        """What someone with no sheet has none of."""
        return "such thing"

    def held(self, names: Names, key: str, count: int) -> str:
        """As a sheet lists it, under `heading`."""
        return f"{self.called(names, key)} ×{count}"

    def holds(self, names: Names, test: Test, slot: Slot, who: str) -> str:
        """What follows an “if”."""
        return f"{who}'s {self.called(names, slot.key)} is {test.span()}"

    def each(self, names: Names, slot: Slot, who: str) -> str | None:
        """What follows “for each”. None for what is there or not."""
        return f"point of {who}'s {self.called(names, slot.key)}"


class Mark(Wording):
    """For what is there or not. `told` gives what is said of its coming, and of its going."""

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


def _is_absent(test: Test) -> bool:
    return test.most is not None and test.most < 1


def _several(test: Test, one: str, many: str) -> str:
    if test.most == 0:
        return f"no {many}"
    if test.most is None:
        least = 1 if test.least is None else test.least
        return f"at least {least} {one if least == 1 else many}"
    count = f"at most {test.most}" if test.least is None else test.span()
    return f"{count} {one if test.most == 1 else many}"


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
        return f"{who} has {name if test.least is test.most is None else _several(test, name, name)}"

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
        return (
            f"{who} holds {escape(_several(test, words.hook, words.hooks))}{self._held_in(names, slot.key)}"
        )

    def each(self, names: Names, slot: Slot, who: str) -> str:
        return f"{escape(names.game.words.hook)} that {who} holds{self._held_in(names, slot.key)}"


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
            return f"{who} has {_several(test, 'condition', 'conditions')}"
        return f"{who} {'is not' if _is_absent(test) else 'is'} {self.called(names, slot.key)}"

    def each(self, names: Names, slot: Slot, who: str) -> str | None:
        return f"condition that {who} has" if slot.key == EVERY else None


class Possession(Mark):
    """For what a sheet has or lacks: `noun` has its article."""

    on_buttons = False

    def will(self, names: Names, edit: Edit, who: str) -> str:
        return f"{who} {'gains' if edit.gains else 'loses'} {self.called(names, edit.slot.key)}"

    def idle(self, names: Names, delta: Delta, who: str) -> str:
        name = self.called(names, delta.key)
        if delta.cut:
            return f"{who} {'has no room for' if delta.cut > 0 else 'did not have'} {name}"
        return f"{who} has {name} already"

    def holds(self, names: Names, test: Test, slot: Slot, who: str) -> str:
        return f"{who} {'lacks' if _is_absent(test) else 'has'} {self.called(names, slot.key)}"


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


class OneOff(Wording):
    def did(self, names: Names, delta: Delta, who: str) -> str:
        name = escape(delta.key)
        return (
            f"{who}: {name} {signed(delta.after)} on the next roll" if delta.after else f"{who}: {name} ends"
        )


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
            return f"{who} has {'no' if _is_absent(test) else 'a'} key relationship"
        return f"{names.whom(slot.key)} is {'not ' if _is_absent(test) else ''}{who}'s key relationship"


def related(names: Names, slot: Slot) -> str:
    """A question's answer, as its sentence. Empty if the game has that question no longer."""
    key, other, _ = AimedKey.of(slot.key)
    question = index_of(names.game).questions.get(key)
    return names.text(question.says, Move("", "", 0, "", "", "", slot.character, other)) if question else ""


class Level(Mark):
    def told(self, game: Game, delta: Delta, name: str) -> tuple[str, str]:
        return "gains a level, to spend with `/advance`", "spends a level"


class Loyalty(Mark):
    """Being asked, and spending what was earned, happen in the open. So nothing is said of those."""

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


_WORDINGS: dict[str, Wording] = {
    "stat": Stat(),
    "hooks": Hooks(),
    "experience": Experience(),
    "track": Track(),
    "top": Top(),
    "target-counter": TargetCounter(),
    "toll": Toll(),
    "item": Item(),
    "condition": Condition(),
    "bonus": Bonus(),
    "one-off": OneOff(),
    "tag": Tag(),
    "move": KnownMove(),
    "advance": Advance(),
    "relationship": Relationship(),
    "level": Level(),
    "loyalty": Loyalty(),
    "villain": Villain(),
    "retired": Retired(),
    # Told as changes, though no slot holds them.
    "crisis": Crisis(),
    "hidden": Said("is hidden", "is revealed"),
    "active": Said("takes the stage", ""),
}


def wording(kind: str) -> Wording:
    """A kind with no words of its own, such as a once-only use, changes in silence."""
    return _WORDINGS.get(kind) or Mark()
