"""Drawing one entry from a table, with all that is nested in it, for the characters that it suits."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, permutations
from typing import NamedTuple

from engine.model.draws import Drawn, DrawnBefore, Memory
from engine.model.playing import Roles
from engine.model.state import State
from engine.play.draws import memory, wording
from engine.play.draws.lines import Lines
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import (
    Ask,
    ChangeHooks,
    Effect,
    Relate,
    Say,
    Step,
    Test,
    affected,
    tests_in,
    walk,
)
from engine.rulebook.schema.tables import ALL_ENTRIES, FIRST, PLACEHOLDER, SECOND, Entry, placeholders
from engine.sheet.reading import Sheets
from engine.typed.dice import Dice

# How many times as likely an entry is, if its `if` holds, as one with none. More in a larger table.
LEAST_FAVOUR, MOST_FAVOUR = 3, 12
CAST = 20  # Of a larger cast, each draw considers this many, picked at random.
_TRIES = 2000  # Entries tried for one text. Dead ends within dead ends could otherwise take for ever.

Cast = tuple[Roles, ...]  # The ways that an entry's characters could still be filled.


class _Filled(NamedTuple):
    """An entry with its tables drawn, and its characters not yet named."""

    entries: tuple[Entry, ...]  # Itself, and then those within it.
    text: str
    cast: Cast


class Drawer:
    """Draws for one campaign as it stands. `memory` is its record, with what has been drawn here added."""

    def __init__(
        self,
        game: Game,
        state: State,
        dice: Dice,
        lines: Iterable[str],
        before: Memory,
        secrets: Iterable[str] = (),
    ) -> None:
        """`secrets` are the ids of the characters who have one."""
        self.untested = set(secrets) - {*state.tested, *(c.id for c in state.characters if c.declared)}
        self.game, self.state, self.dice, self.lines = game, state, dice, Lines(lines)
        known = {*game.tables, *(prompts_key(band.id) for band in game.bands)}
        self.memory = {key: used for key, used in before.items() if key in known}
        self._holding: dict[tuple[tuple[Test, ...], Roles], bool] = {}
        self._tries = 0

    def anyone(self) -> Cast:
        """Every way to cast an entry from the players' characters. A villain is on the GM's side."""
        ids = [c.id for c in self.state.player_characters if not c.villain]
        while len(ids) > CAST:
            ids.pop(self.pick([1] * len(ids)))
        return tuple(Roles(*pair) for pair in permutations(ids, 2)) or (Roles(ids[0] if ids else None),)

    def pick(self, weights: Sequence[int]) -> int:
        """A random index into `weights`, each as likely as its weight."""
        rolled = self.dice.randint(1, sum(weights))
        return next(index for index, reach in enumerate(accumulate(weights)) if rolled <= reach)

    def entries(self, key: str) -> Sequence[Entry]:
        if key in self.game.tables:
            return self.game.tables[key].entries
        return [
            Entry(text) for b in self.game.bands if prompts_key(b.id) == key for text in b.prompts if text
        ]

    def draw(
        self, key: str, cast: Cast, among: Sequence[Entry] | None = None, *, personal: bool = False
    ) -> Drawn | None:
        """Draw one entry from a table, or from `among`. A `personal` draw is always for a character."""
        if personal and cast[0].roller is None:
            return None
        self._tries = _TRIES
        filled = self._from(key, self.entries(key) if among is None else among, cast, "")
        if filled is None:
            return None
        roles = filled.cast[self.pick([1] * len(filled.cast))]
        needs, entry = max(map(_needs, filled.entries)), filled.entries[0]
        sheet = next((c for c in self.state.characters if c.id == roles.roller), None)
        text = wording.named(
            filled.text,
            sheet.name if sheet else "",
            (sheet.pronouns if sheet else "") or self.game.words.pronouns,
            self.state.names.get(roles.target or "", roles.target or ""),
        )
        return Drawn(
            text,
            roles.roller if needs or personal else None,
            roles.target if needs == 2 else None,
            tuple(step for each in filled.entries for step in each.then),
            entry.kinds,
            entry.name,
            entry.number,
            entry.threat,
            any(each.secret for each in filled.entries),
        )

    def _from(self, key: str, entries: Sequence[Entry], cast: Cast, around: str) -> _Filled | None:
        """Draw one of `entries` and fill it in. `around` is checked with it against lines and veils."""
        before = self.memory
        used = before.get(key, DrawnBefore())
        offered = [entry for entry in entries if self._allows(entry, cast)]
        while offered and self._tries > 0:
            self._tries -= 1
            due = memory.due(used, offered)
            entry = due[self.pick(self._weights(due, cast))]
            if filled := self._fill(entry, self._suited(entry, cast), around):
                self.memory = self.memory | {key: memory.after(used, entry, offered, self.entries(key))}
                return filled
            self.memory = before
            offered.remove(entry)
        return None

    def _fill(self, entry: Entry, cast: Cast, around: str) -> _Filled | None:
        around = f"{around} {_words(entry)}"
        if self.lines.crossed_by(around):
            return None
        entries: tuple[Entry, ...] = (entry,)
        text, *rest = PLACEHOLDER.split(entry.text)
        for word, following in zip(rest[::2], rest[1::2], strict=True):
            key = word.strip().lower()
            if key not in self.game.tables:  # A character, or in a band's prompts, plain text.
                text += f"{{{word}}}{following}"
                continue
            inner = self._from(key, self.entries(key), cast, f"{around} {text}")
            if inner is None:
                return None
            entries, cast = entries + inner.entries, inner.cast
            text = wording.joined(text, inner.text, entry.text) + following
        return None if self.lines.crossed_by(text) else _Filled(entries, text, cast)

    def _allows(self, entry: Entry, cast: Cast) -> bool:
        if entry.aimed:
            return bool(self._suited(entry, cast))
        return cast[0].target is not None or _needs(entry) <= (cast[0].roller is not None)

    def _suited(self, entry: Entry, cast: Cast) -> Cast:
        needs = _needs(entry)
        cast = tuple(
            roles for roles in cast if None not in roles[:needs] and self._holds(entry, roles, needs)
        )
        if entry.highest and cast:
            most = max(self._reading(entry, roles) for roles in cast)
            return tuple(roles for roles in cast if self._reading(entry, roles) == most)
        return cast

    def _holds(self, entry: Entry, roles: Roles, needs: int) -> bool:
        if entry.secret and roles.roller not in self.untested:
            return False
        if not entry.tests:
            return True
        asked = entry.tests, roles if needs == 2 else Roles(roles.roller)
        if asked not in self._holding:
            self._holding[asked] = Sheets(self.game, self.state).hold(*asked)
        return self._holding[asked]

    def _reading(self, entry: Entry, roles: Roles) -> int:
        return Sheets(self.game, self.state).number(entry.tests[0], roles)

    def _weights(self, entries: Sequence[Entry], cast: Cast) -> list[int]:
        aimed = sum(entry.aimed for entry in entries)
        favour = min(max(LEAST_FAVOUR, (len(entries) - aimed) // max(aimed, 1)), MOST_FAVOUR)

        def weight(entry: Entry) -> int:
            if entry.highest:
                return favour * max(1, self._reading(entry, self._suited(entry, cast)[0]))
            return favour if entry.aimed else 1

        return [weight(entry) for entry in entries]


def prompts_key(band: str) -> str:
    """What a band's `prompts` are called as a table. No file can give a table this key."""
    return f"{band}:prompts"


def _words(entry: Entry) -> str:
    """All that a table could come to read of an entry."""
    said = (getattr(step, key, "") for step in walk(entry.then) for key in ("say", "tag", "prompt"))
    return " ".join((entry.text, entry.name, entry.threat, *said))


@lru_cache(maxsize=ALL_ENTRIES)
def _needs(entry: Entry) -> int:
    """How many characters an entry is about: 0, 1 or 2."""
    words, steps = set(placeholders(_words(entry))), list(walk(entry.then))
    tests = [*entry.tests, *(test for step in steps for test in tests_in(step))]
    for test in tests:
        words.update(placeholders(test.tag or ""), ["target" if test.is_about_target else "roller"])
    words.update(who for step in steps for who in _involved(step))
    return 2 if words & SECOND else 1 if words & FIRST or steps or entry.secret else 0


def _involved(step: Step) -> tuple[str, ...]:
    if isinstance(step, ChangeHooks | Relate):
        return affected(step), step.subject
    if isinstance(step, Effect):
        return (affected(step),)
    return (step.ask,) if isinstance(step, Ask) else (step.speaker or "",) if isinstance(step, Say) else ()
