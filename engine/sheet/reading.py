"""Reading the sheets: slots, the tests that a file makes of them, and whom an effect lands on."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine.model.changes import EVERY, Slot, Sum
from engine.model.playing import Gathered, Roles
from engine.model.privacy import Privacy
from engine.model.sheets import Character
from engine.model.state import State
from engine.rulebook.index import index_of
from engine.rulebook.schema import sizes
from engine.rulebook.schema.moves import MoveRule
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import (
    CHOSEN,
    OTHERS,
    Ask,
    ChangeHooks,
    ChangeStat,
    ChangeTrack,
    Counted,
    Effect,
    If,
    Make,
    Relate,
    Say,
    Step,
    Test,
    affected,
)
from engine.rulebook.schema.throws import read_throw
from engine.sheet.kind import People
from engine.sheet.kinds import KINDS
from engine.sheet.kinds.move import is_open_to
from engine.sheet.kinds.stat import STAT
from engine.sight import audience

CAST = Slot("", "cast")  # Stands for who is in play.
NO_SHEET = ""  # In place of a character's id.


class Sheets:
    """A state as the rules read it. Each slot that is read goes into `reads`, for cutting in to rest on."""

    def __init__(self, game: Game, state: State, reads: list[Slot] | None = None) -> None:
        self.game, self.state = game, state
        self.reads = [] if reads is None else reads

    def read(self, slot: Slot) -> int:
        self.reads.append(slot)
        return KINDS[slot.kind].read(self.game, self.state, slot)

    def people(self, roles: Roles) -> People:
        names = self.state.names
        return {
            "roller": names.get(roles.roller or "", ""),
            "target": names.get(roles.target or "", roles.stranger),
        }

    def tested(self, test: Test, roles: Roles) -> Slot:
        kind, key = test.reads
        return KINDS[kind].tested(
            self.game, getattr(roles, test.who) or NO_SHEET, key, roles, self.people(roles)
        )

    def number(self, test: Test, roles: Roles) -> int:
        """What a test reads. Someone with no sheet has nothing."""
        if getattr(roles, test.who) not in self.state.names:
            return 0
        self.reads.append(slot := self.tested(test, roles))
        return int(KINDS[slot.kind].counted(self.game, self.state, slot, roles))

    def times(self, per: Test | None, roles: Roles) -> int:
        """What a `per` multiplies by."""
        return per.bounded(self.number(per, roles)) if per else 1

    def hold(self, tests: Iterable[Test], roles: Roles) -> bool:
        return all(test.passes(self.number(test, roles)) for test in tests)

    def unmet(self, tests: Iterable[Test], roles: Roles) -> str | None:
        """For a refusal: what the first test that fails needs, and what there is."""
        test = next((test for test in tests if not self.hold([test], roles)), None)
        if test is None:
            return None
        slot, who = self.tested(test, roles), self.state.names.get(getattr(roles, test.who), "the target")
        kind = KINDS[slot.kind]
        what = kind.called(self.game, self.state, slot)
        if not kind.is_number and slot.key != EVERY and (test.least or 1) == 1:
            return f"{who} {'not ' if test.most == 0 else ''}to have {what}"
        now = "" if kind.is_veiled(self.state, slot) else f", not {self.number(test, roles)}"
        return f"{who}'s {what} at {test.span()}{now}"

    def qualifies(self, character: str, move: str) -> bool:
        rule = self.game.moves.get(move)
        return not rule or self.hold(rule.learn_needs, Roles(character))

    def learnable(self, character: str) -> dict[str, MoveRule]:
        """The moves that a character could learn now, those of their own playbook first."""
        game, sheet = self.game, self.state.character(character)
        free = (key for key in game.moves if key not in index_of(game).reserved)
        keys = [key for key in free if is_open_to(game, sheet, key) and self.qualifies(character, key)]
        keys.sort(key=lambda key: sheet.playbook not in index_of(game).playbooks[key])
        return {key: game.moves[key] for key in keys}

    def others(self, character: str | None, privacy: Privacy | None) -> list[Character]:
        """Everyone else in play whom the readers of a card with this privacy know."""
        self.reads.append(CAST)
        return [c for c in self.state.in_play if c.id != character and audience(privacy).knows(c)]

    def cast_as(self, who: str, roles: Roles, picked: str | None = None) -> list[str]:
        """The characters that a role stands for."""
        if who == OTHERS:
            return [c.id for c in self.others(roles.roller, roles.privacy) if c.player] or [NO_SHEET]
        return [{"roller": roles.roller, "target": roles.target, CHOSEN: picked}[who] or NO_SHEET]

    def branch(self, step: Step, roles: Roles) -> tuple[Step, ...] | None:
        """What takes the place of a step that can go two ways. None for any other."""
        if isinstance(step, If):
            return step.then if self.hold(step.tests, roles) else step.otherwise
        if isinstance(step, ChangeStat) and step.otherwise:
            who, limit = getattr(roles, step.who), self.game.stat_range[step.by > 0]
            stuck = who in self.state.names and self.read(Slot(who, STAT.name, step.stat)) == limit
            return replace(step, otherwise=()), *(step.otherwise if stuck else ())
        return None

    def branches(self, steps: Iterable[Step], roles: Roles) -> Iterator[Say | Ask | Make | Effect]:
        """`steps`, with each `if` replaced by the branch that it takes now."""
        for step in steps:
            if (branch := self.branch(step, roles)) is not None:
                yield from self.branches(branch, roles)
            elif not isinstance(step, If):
                yield step

    def reckoned(self, effect: Counted, times: int, roles: Roles) -> Sum | None:
        """An amount, as far as it can be worked out before its dice are thrown. None for a plain number."""
        if isinstance(effect.by, int) and not effect.is_adjusted:
            return None
        book = self.game.playbook(self.state.character(roles.roller).playbook) if roles.roller else None
        named = self.game.throws | (book.throws if book else {})
        sign, dice, fixed, name, best = read_throw(effect.by, named)
        terms = [*((1, term) for term in effect.plus), *((-1, term) for term in effect.less)]
        extra = [(way, read_throw(term, named)) for way, term in terms if isinstance(term, str)]
        dice *= min(abs(times), sizes.DICE)
        dice += tuple(way * sides for way, each in extra for sides in each.dice)
        return Sum(
            -sign if times < 0 else sign,
            dice[: sizes.TOP],
            fixed * abs(times) + sum(way * each.fixed for way, each in extra),
            name if dice else "",
            best,
            self._terms(effect.plus, roles),
            self._terms(effect.less, roles),
            max(sum(number for _, number in self._terms(effect.pierce, roles)), 0),
        )

    def _terms(self, terms: Iterable[int | str | Test], roles: Roles) -> tuple[tuple[str, int], ...]:
        """Those that come to something, each with its name."""
        found = []
        for term in terms:
            if isinstance(term, int):
                found.append(("", term))
            elif isinstance(term, Test) and (number := self.times(term, roles)):
                slot = self.tested(term, roles)
                found.append((KINDS[slot.kind].called(self.game, self.state, slot), number))
        return tuple(found)

    def gather(self, steps: Iterable[Step], roles: Roles, picked: str | None = None) -> list[Gathered]:
        """The effects among `steps`, each on the characters that it lands on, and with its amount fixed."""
        found = []
        for step in self.branches(steps, roles):
            if isinstance(step, Say | Ask | Make):
                continue
            times = self.times(step.per, roles) if isinstance(step, Counted) else 1
            worked = self.reckoned(step, times, roles) if isinstance(step, Counted) else None
            for number, key in enumerate(self.cast_as(affected(step), roles, picked)):
                if isinstance(step, ChangeHooks | Relate):
                    others = self.cast_as(step.subject, roles, picked)
                    found += [Gathered(step, key, other) for other in others if other != key]
                    continue
                gathered = Gathered(step, key, None, times, worked, bool(worked and number))
                if (
                    isinstance(step, ChangeTrack)
                    and (track := self.game.tracks.get(step.track))
                    and track.each
                ):
                    aim = picked if picked and key == roles.roller else roles.other_end(key)
                    gathered = replace(gathered, aim=aim, character=key if aim else NO_SHEET)
                found.append(gathered)
        return found
