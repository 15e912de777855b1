"""A game's moves, sorted once, so that no action has to look through them all."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from engine.grammar import capital, plural
from engine.rulebook.schema.moves import MoveRule
from engine.rulebook.schema.parts import names
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ChangeStat, ChangeTrack, Make
from engine.text import find, fold

_ONE_LIST = 25  # So few moves to learn are not worth sorting by playbook.


class Index:
    def __init__(self, game: Game) -> None:
        self.game, self.names = game, names(game.moves)
        self.places = {key: place for place, key in enumerate(game.moves)}
        self.parts: dict[str, list[str]] = {}  # By the move that they come with.
        self.replacements: dict[str, list[str]] = {}  # By the move whose place they take.
        self.common: list[str] = []  # Those that come without learning anything.
        for key, rule in game.moves.items():
            if rule.part_of:
                self.parts.setdefault(rule.part_of, []).append(key)
            if rule.replaces:
                self.replacements.setdefault(rule.replaces, []).append(key)
            whole = rule.part_of or key
            if whole in game.moves and not game.must_learn(whole):
                self.common.append(key)
        self.has_answers = any(rule.answers for rule in game.moves.values())
        self.reserved = {key: book for book in game.playbooks for key in book.reserved}
        self.questions = {key: asked for book in game.playbooks for key, asked in book.questions.items()}
        self.triggers = {reaction.on for rule in game.moves.values() for reaction in rule.reacts}
        unclaimed = [change for rule in game.moves.values() for change in rule.changes if not change.claimed]
        # The moves that some change applies to by itself. An empty key stands for every one.
        self.changed = {key for change in unclaimed for key in change.move or ("",)}
        self._called = {fold(name): key for key, name in self.names.items()}

    def find(self, typed: str) -> str | None:
        return typed if typed in self.names else self._called.get(fold(typed)) or find(typed, self.names)

    def within_reach(self, learned: Iterable[str]) -> list[str]:
        """The moves that whoever has learned these could have, in the game's order."""
        keys = {each for key in learned if key in self.places for each in (key, *self.parts.get(key, ()))}
        return sorted(keys.union(self.common), key=self.places.__getitem__) if keys else self.common

    def line_of(self, key: str) -> list[str]:
        """A move, the one whose place it takes, and so on."""
        line = [key]
        while (rule := self.game.moves.get(line[-1])) and rule.replaces and rule.replaces not in line:
            line.append(rule.replaces)
        return line

    def can_be_borrowed(self, key: str) -> bool:
        """Whether another move may start this one as "any". Not if it starts one, so there is no circle."""
        rule = self.game.moves[key]
        return not (rule.standing_only or rule.answers or any(isinstance(s, Make) for s in rule.every_step()))

    @cached_property
    def tracks_used(self) -> dict[str, set[str]]:
        """The counters and shared tracks that each move uses."""
        own = {key for key, track in self.game.tracks.items() if track.shared or not track.on_every_sheet}
        return {key: own.intersection(_tracks_of(rule)) for key, rule in self.game.moves.items()}

    @cached_property
    def shifts_stats(self) -> bool:
        """Whether some move that everyone has changes a stat, so that starting spreads don't last."""
        return any(
            isinstance(s, ChangeStat) for key in self.common for s in self.game.moves[key].every_step()
        )

    @cached_property
    def playbooks(self) -> dict[str, list[str]]:
        """Each move's playbooks, by name: those that list it, or a move that it builds on."""
        game, found = self.game, dict[str, list[str]]()
        for book in game.playbooks:
            grouped = (key for key, rule in game.moves.items() if rule.group == book.name)
            for key in dict.fromkeys((*book.reserved, *book.moves, *book.choose, *grouped)):
                found.setdefault(key, []).append(book.name)
        return {key: next((found[k] for k in self._roots(key) if k in found), []) for key in game.moves}

    @cached_property
    def headings(self) -> dict[str, str]:
        """What each move is listed under: its group or playbook, or that of the move that it builds on."""
        game, many = self.game, len(self.game.moves) - len(self.common) > _ONE_LIST

        def heading(key: str) -> str:
            groups = (game.moves[each].group for each in self._roots(key))
            own = key in game.homebrew or game.must_learn(key)
            otherwise = capital(plural(game.words.own_move)) if own else "Moves"
            return next(filter(None, (*groups, *(self.playbooks[key] if many else ()))), otherwise)

        return {key: heading(key) for key in game.moves}

    def _roots(self, key: str) -> list[str]:
        """A move, the one that it builds on, and so on."""
        roots = []
        while (rule := self.game.moves.get(key)) and key not in roots:
            roots.append(key)
            key = rule.part_of or next(iter(rule.prerequisites), "")
        return roots


def _tracks_of(rule: MoveRule) -> Iterator[str | None]:
    """The tracks that a move changes or reads on its owner's sheet."""
    yield from (reaction.track for reaction in rule.reacts)
    yield from (s.track for s in rule.every_step() if isinstance(s, ChangeTrack) and s.who == "roller")
    tests = [*rule.every_test(), *(test for reaction in rule.reacts for test in reaction.tests)]
    tests += [test for change in rule.changes for test in (*change.tests, change.per) if test]
    yield from (test.track for test in tests if test.who == "roller")


def index_of(game: Game) -> Index:
    kept: dict[str, Index] = game.__dict__
    return kept.get("index") or kept.setdefault("index", Index(game))
