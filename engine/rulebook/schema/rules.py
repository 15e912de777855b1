"""A game's rulebook, as its TOML file gives it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from heapq import merge
from itertools import groupby, islice
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import asdict, replace

from engine import limits
from engine.rulebook.schema import sizes
from engine.rulebook.schema.mentions import mentions
from engine.rulebook.schema.standing import Change, Reaction
from engine.rulebook.schema.steps import (
    Amount,
    Count,
    Dice,
    Effect,
    Key,
    Keys,
    Lasts,
    Name,
    Say,
    Span,
    Step,
    Test,
    Text,
    tests_in,
    walk,
)
from engine.rulebook.schema.tables import TABLES, DrawTable, combined
from engine.text import fold
from engine.values import Value

HOOKS = "hooks"
NO_ROLL = "none"
FLAT = "flat"  # A roll on no stat.
THEN = "then"
CRITICAL = "critical"

Word = Annotated[str, Meta(min_length=1, max_length=sizes.WORD)]
Line = Annotated[str, Meta(min_length=1, max_length=limits.NOTE)]
Colour = Annotated[int, Meta(ge=0, le=0xFFFFFF)]
Total = Annotated[int, Meta(ge=1, le=100)]
StatValue = Annotated[int, Meta(ge=-sizes.STAT_VALUE, le=sizes.STAT_VALUE)]
Spreads = Annotated[tuple[tuple[StatValue, ...], ...], Meta(max_length=sizes.SPREADS)]
Top = Annotated[int, Meta(ge=1, le=sizes.TOP)]
Throws = Annotated[dict[str, Dice], Meta(max_length=sizes.THROWS)]
Texts = Annotated[tuple[Text, ...], Meta(max_length=sizes.PROMPTS)]

Part = Literal[
    "Hooks",
    "tracks",
    "Experience",
    "missions",
    "Advances",
    "conditions",
    "tolls",
    "fights",
    "villains",
    "Hook spends",
    "bribes",
    "helpers",
    "levels",
    "Crises",
]


class Vocabulary(Value):
    character: Word = "character"
    characters: Word = "characters"
    pronouns: Word = "they/them"
    stat: Word = "stat"
    track: Word = "track"
    playbook: Word = "Playbook"
    own_move: Word = "custom move"
    hook: Word = "Hook"
    hooks: Word = "Hooks"
    bribe: Word = "bribe"
    experience: Word = "Experience"
    advance: Word = "Advance"
    crisis: Word = "Crisis"
    mission: Word = "mission"
    villain: Word = "villain"

    def span(self, span: Span | None) -> str:
        return self.mission if span == "mission" else "scene"


class Band(Value):
    id: Key
    name: Name
    least: Annotated[int, Meta(ge=-100, le=100)] = 0  # The first band has no floor.
    colour: Colour = 0x99AAB5
    mark: Annotated[str, Meta(max_length=8)] = ""
    gm: Text = ""  # What the GM owes whenever a roll lands here.
    then: tuple[Step, ...] = ()  # What every move that lands here does, after its own steps.
    prompts: Texts = ()  # Ideas for the GM, for when a roll lands here.


class Named(Value):
    name: Name
    about: Text = ""


class Track(Named):
    top: Top = 5
    crisis: Key | None = None
    start: Annotated[int, Meta(ge=0, le=sizes.TOP)] = 0
    resets: Literal["scene", "mission", "fight"] | None = None  # With "fight", it exists only in one.
    down: bool = False  # Its Crisis comes at 0, not at the top.
    counter: bool = False  # Only on the sheets of those whose moves use it, and never picked among tracks.
    shared: bool = False  # One counter for the whole table.
    unofficial: bool = False
    crisis_now: bool = False  # Its Crisis doesn't wait for the scene to end.
    player_marks: bool = False
    each: bool = False  # A counter that is kept for each target.
    bar: bool = False  # A fight's card shows it, and harm moves it. Enemies have only the first.

    @property
    def span(self) -> Span | None:
        """The scene or mission that it lasts. A fight clears its own."""
        return None if self.resets == "fight" else self.resets

    @property
    def is_players(self) -> bool:
        """Whether a player may mark it on her own sheet."""
        return self.player_marks or ((self.counter or self.each) and not self.shared)

    def with_top(self, top: int) -> "Track":
        """As one sheet has it. One that starts at its top starts at this."""
        if top == self.top:
            return self
        return replace(self, top=top, start=top if self.start == self.top else min(self.start, top))

    @property
    def brink(self) -> int:
        """Where its Crisis comes."""
        return 0 if self.down else self.top

    @property
    def on_every_sheet(self) -> bool:
        return not (self.counter or self.shared or self.each or self.resets == "fight")


class Bonus(Named):
    lasts: Lasts = "scene"
    by: Amount = 1
    uses: Annotated[int, Meta(ge=0, le=10)] = 1  # With 0 it is ongoing, until it lapses.
    automatic: bool = False  # Otherwise its owner claims it.
    move: Keys = ()  # Only on these moves.
    stat: Key | None = None  # Only on rolls with this.
    unofficial: bool = False
    advantage: Literal[-1, 0, 1] = 0


class Condition(Value):
    name: Name
    stat: Key | None = None
    penalty: Annotated[int, Meta(ge=0, le=10)] = 0
    mood: Text = ""
    first: Text = ""
    ally: Text = ""
    move: Keys = ()  # Moves that take the penalty, whatever they roll.
    alone: bool = False  # It takes no ally to clear.


class Toll(Named):
    """Something that can happen to a character in a fight, once, and costs a condition when it ends."""

    empties: Key | None = None  # It comes the first time that this bar empties, and the bar refills.
    out: bool = False  # It comes when a bar empties for good.


class Advance(Named):
    gives: Literal["stat", "move", "relief", "steps"] = "stat"
    limit: Total | None = None
    then: tuple[Step, ...] = ()  # What "steps" gives.
    among: Literal["own", "others"] | None = None  # The playbooks that its move may come from.
    only: Annotated[tuple[Name, ...], Meta(max_length=sizes.PLAYBOOKS)] = ()  # The playbooks that offer it.
    after: Count = 0  # How many Advances come first.


class Experience(Value):
    advance: Total = 5
    mission: Annotated[tuple[Count, ...], Meta(max_length=10)] = ()  # The awards that a mission may end with.


class HookRules(Value):
    spends: bool = False  # One may be spent to shift a roll.
    roll_costs: bool = False  # Rolling with them costs one.
    most: Total | None = None  # With 1, a tie that is there or not.
    # What a bribe gives once it is done. The briber is the "roller".
    bribe: Annotated[tuple[Effect, ...], Meta(max_length=sizes.TESTS)] = ()


class LeadingQuestion(Value):
    """It is answered by picking another character, who is the "target"."""

    ask: Line
    says: Line  # The answer, as a sentence.
    key: bool = False  # The one picked is the key relationship.
    then: Annotated[tuple[Effect, ...], Meta(max_length=sizes.TESTS)] = ()


class Playbook(Named):
    moves: Keys = ()  # These come with it.
    choose: Keys = ()  # And `picks` of these.
    picks: Count = 1
    spreads: Spreads = ()  # Its own, each in the sheet's order.
    then: tuple[Step, ...] = ()  # Its starting effects.
    unofficial: bool = False
    tops: Annotated[dict[str, Top], Meta(max_length=sizes.TRACKS)] = {}  # In place of those tracks' own.
    throws: Throws = {}  # In place of the game's.
    signature: Key | None = None  # A move that comes with it, and in no other way.
    levels: Keys = ()  # The first comes with it. Each of the rest takes a level from the GM.
    details: Annotated[dict[Word, Line], Meta(max_length=sizes.DETAILS)] = {}  # By heading.
    questions: Annotated[dict[str, LeadingQuestion], Meta(max_length=sizes.QUESTIONS)] = {}
    loyalties: Annotated[
        tuple[Line, ...],
        Meta(max_length=sizes.LOYALTIES),
    ] = ()
    declare: tuple[Step, ...] = ()  # What declaring a loyalty does.

    @property
    def label(self) -> str:
        return f"{self.name} (unofficial)" if self.unofficial else self.name

    @property
    def reserved(self) -> tuple[str, ...]:
        """Its moves that nobody learns just by choosing to."""
        return (self.signature, *self.levels) if self.signature else self.levels

    @property
    def given(self) -> tuple[str, ...]:
        """The moves that come with it."""
        return (*filter(None, [self.signature]), *self.levels[:1], *self.moves)


class Villain(Value):
    beats: Texts = ()


class OwnMoves(Value):
    free: Count = 2  # How many a player may learn without an Advance or the GM.
    most: Count | None = None


class Topic(Named):
    rulings: Annotated[tuple[Text, ...], Meta(max_length=limits.MOVE_OPTIONS)] = ()


class MoveRule(Topic):
    roll: Key = NO_ROLL  # A stat, "any" stat, "hooks", "flat" or "none".
    target: Literal["optional", "character", "anyone"] = "optional"
    group: Annotated[str, Meta(max_length=40)] = ""
    intimate: bool = False  # Its target may wave it off.
    villain: bool = False
    fight: Literal["enemy", "ally", "self"] | None = None  # It is made only in a fight, and at whom.
    everyone: bool = False  # One of the table's own that needs no learning.
    outcomes: dict[str, tuple[Step, ...]] = {}  # By band, "critical", or "then" with no roll.
    needs: tuple[Test, ...] = ()
    cost: tuple[Effect, ...] = ()
    once: Span | None = None
    each: bool = False  # `once` is for each target.
    modifier: Amount = 0
    per: Test | None = None  # `modifier` is multiplied by this.
    advantage: Literal[-1, 0, 1] = 0
    critical_at: Total | None = None  # If not the game's.
    changes: tuple[Change, ...] = ()
    reacts: tuple[Reaction, ...] = ()
    learned: bool = False  # One of the game's own that only those who learn it have.
    part_of: Key | None = None  # Whoever has that move has this one too.
    requires: Keys = ()  # It can be learned only after these.
    replaces: Key | None = None  # And after this, whose place it takes.
    learn_needs: tuple[Test, ...] = ()  # And only while these hold.
    answers: dict[str, Amount] = {}  # By band: what it adds to the roll that its target has just made.
    unofficial: bool = False  # Ours, and not the game's author's.

    @property
    def standing_only(self) -> bool:
        """It is never made: it only changes other moves, or reacts."""
        return bool(self.changes or self.reacts) and self.roll == NO_ROLL and not any(self.outcomes.values())

    @property
    def learnable(self) -> bool:
        return not (self.villain or self.everyone or self.part_of)

    @property
    def prerequisites(self) -> tuple[str, ...]:
        return (*self.requires, self.replaces) if self.replaces else self.requires

    def every_test(self) -> list[Test]:
        """What it needs, what its modifier is multiplied by, and all that its steps read."""
        in_steps = (test for step in self.every_step() for test in tests_in(step))
        return [test for test in (*self.needs, self.per, *in_steps) if test]

    def every_step(self) -> Iterator[Step]:
        yield from self.cost
        for steps in self.outcomes.values():
            yield from walk(steps)
        for change in self.changes:
            yield from walk((*change.cost, *change.then))
            for option in change.options:
                yield from walk((*option.cost, *option.then))
        for reaction in self.reacts:
            yield from walk(reaction.then)


class Parts(Value):
    """What a table's files define beside moves."""

    tracks: dict[str, Track] = {}
    bonuses: dict[str, Bonus] = {}
    playbooks: dict[str, Playbook] = {}
    tables: dict[str, DrawTable] = {}


class Library(Value):
    """All that a table has written for itself."""

    moves: dict[str, MoveRule] = {}
    parts: Parts = Parts()

    @classmethod
    def of(cls, tables: Mapping[str, Any]) -> "Library":
        """The reverse of `tables`."""
        return cls(tables["moves"], Parts(**{kind: tables[kind] for kind in Parts.__struct_fields__}))

    def tables(self) -> dict[str, dict[str, Any]]:
        """A copy of its entries, by kind ("moves", "tracks" and so on) and then by key."""
        return {kind: dict(table) for kind, table in {"moves": self.moves, **asdict(self.parts)}.items()}

    def __bool__(self) -> bool:
        return any(self.tables().values())


class Game(Value, dict=True):  # Its dict holds its index.
    id: Key
    name: Name
    dice: tuple[int, ...]  # The sides of each die.
    bands: tuple[Band, ...]
    stats: Annotated[dict[str, Named], Meta(max_length=sizes.STATS)] = {}
    stat_range: tuple[StatValue, ...] = ()
    spreads: Spreads = ()
    about: Text = ""
    credit: Text = ""
    link: Text = ""
    colour: Colour = 0x5865F2
    words: Vocabulary = Vocabulary()
    critical: Total | None = None
    modifier_range: tuple[StatValue, ...] = ()  # All that is added to the dice stays within this.
    playbooks: Annotated[tuple[Playbook, ...], Meta(max_length=sizes.PLAYBOOKS)] = ()
    hooks: bool = False
    tracks: Annotated[dict[str, Track], Meta(max_length=sizes.TRACKS)] = {}
    bonuses: Annotated[dict[str, Bonus], Meta(max_length=sizes.BONUSES)] = {}
    experience: Experience | None = None
    advances: Annotated[dict[str, Advance], Meta(max_length=sizes.ADVANCES)] = {}
    conditions: Annotated[dict[str, Condition], Meta(max_length=sizes.CONDITIONS)] = {}
    tolls: Annotated[dict[str, Toll], Meta(max_length=sizes.TOLLS)] = {}
    villain: Villain | None = None
    own_moves: OwnMoves = OwnMoves()
    topics: Annotated[dict[str, Topic], Meta(max_length=sizes.TOPICS)] = {}
    moves: dict[str, MoveRule] = {}
    homebrew: dict[str, MoveRule] = {}  # Never in a game's file: see `with_homebrew`.
    parts: Parts = Parts()  # Nor these.
    base: "Game | None" = None  # Nor this: the game before the table added to it.
    official_only: bool = False  # Nor this: see `official`.
    hook_rules: HookRules = HookRules()
    missions: bool = False  # Also true of any game whose missions give Experience.
    tables: Annotated[dict[str, DrawTable], Meta(max_length=TABLES)] = {}
    throws: Throws = {}  # Dice that an amount can name, such as "damage".

    @property
    def library(self) -> Library:
        return Library(self.homebrew, self.parts)

    def with_homebrew(self, library: Library) -> "Game":
        """This game as one table plays it. Where a key or a name is in both, the table's own wins."""
        base = self.base or self
        moves, parts = library.moves, library.parts
        taken = {fold(move.name) for move in moves.values()}
        playbooks = {fold(book.name): book for book in (*base.playbooks, *parts.playbooks.values())}
        played = replace(
            base,
            moves={**{k: m for k, m in base.moves.items() if fold(m.name) not in taken}, **moves},
            tracks=base.tracks | {key: replace(track, counter=True) for key, track in parts.tracks.items()},
            bonuses=base.bonuses | parts.bonuses,
            playbooks=tuple(playbooks.values()),
            tables=combined(base.tables, parts.tables),
            homebrew=moves,
            parts=parts,
            base=base,
        )
        return played.official() if self.official_only else played

    def official(self) -> "Game":
        """This game less all that it marks unofficial. The table's own stays, with what that needs."""
        base, own = self.base or self, self.library.tables()
        needed = {*mentions(self.library), *(("moves", track.crisis) for track in self.tracks.values())}
        needed |= {(kind, key) for kind, table in own.items() for key in table}
        needed |= {("tracks", key) for key, track in self.tracks.items() if track.on_every_sheet or track.bar}
        kept: dict[str, Any] = {
            kind: {k: e for k, e in getattr(self, kind).items() if not e.unofficial or (kind, k) in needed}
            for kind in ("moves", "tracks", "bonuses")
        }
        books = tuple(b for b in self.playbooks if not b.unofficial or b in own["playbooks"].values())
        # The table's own may draw from one of these, but nobody else can.
        unlisted = {
            key: replace(table, drawn_by="nobody", band=None)
            for key, table in self.tables.items()
            if table.unofficial and key not in own["tables"]
        }
        return replace(
            self, **kept, playbooks=books, tables=self.tables | unlisted, base=base, official_only=True
        )

    @property
    def band_ids(self) -> list[str]:
        return [band.id for band in self.bands]

    @property
    def bars(self) -> list[str]:
        return [key for key, track in self.tracks.items() if track.bar]

    def must_learn(self, key: str) -> bool:
        """Whether a move is only for those who have it on their sheet."""
        rule = self.moves[key]
        return (
            bool(rule.learned or rule.prerequisites or rule.learn_needs or key in self.homebrew)
            and rule.learnable
        )

    @cached_property
    def draws_in_moves(self) -> bool:
        return any(isinstance(s, Say) and s.draw for move in self.moves.values() for s in move.every_step())

    def has(self, part: str) -> bool:
        parts = {
            "Hooks": self.hooks,
            "tracks": self.tracks,
            "Experience": self.experience,
            "missions": self.missions or (self.experience and self.experience.mission),
            "Hook spends": self.hook_rules.spends,
            "helpers": self.hook_rules.roll_costs,
            "bribes": self.hook_rules.bribe,
            "Advances": self.advances,
            "conditions": self.conditions,
            "tolls": self.tolls,
            "fights": self.bars,
            "villains": self.villain,
            "Crises": part == "Crises" and any(track.crisis for track in self.tracks.values()),
            "levels": part == "levels" and any(book.levels for book in self.playbooks),
        }
        return bool(parts.get(part))

    def band(self, total: int) -> Band:
        return next((band for band in self.bands[:0:-1] if total >= band.least), self.bands[0])

    def band_called(self, key: str) -> Band:
        return next((band for band in self.bands if band.id == key), Band(key, key))

    def playbook(self, name: str) -> Playbook | None:
        return next((book for book in self.playbooks if book.name == name), None)

    def crisis_track(self, move: str) -> str | None:
        return next((key for key, track in self.tracks.items() if track.crisis == move), None)

    def standard_spreads(self) -> list[tuple[int, ...]]:
        """Each spread in every order, highest first. With many stats, only the first few hundred."""
        orders = merge(*(_orders(spread) for spread in self.spreads), reverse=True)
        return [order for order, _ in islice(groupby(orders), sizes.LISTED_SPREADS)]


def _orders(values: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """Its distinct orderings, highest first, each made only when it is wanted."""
    if not values:
        yield ()
    for first in sorted(set(values), reverse=True):
        at = values.index(first)
        yield from ((first, *rest) for rest in _orders(values[:at] + values[at + 1 :]))


def names(table: Mapping[str, Named | Condition]) -> dict[str, str]:
    return {key: entry.name for key, entry in table.items()}


def name_of(table: Mapping[str, Named | Condition], key: str) -> str:
    """History may speak of a rule that has since gone."""
    return table[key].name if key in table else key
