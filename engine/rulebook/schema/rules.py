"""A game's rulebook, as its TOML file gives it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from heapq import merge
from itertools import groupby, islice
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import asdict, replace

from engine.rulebook.schema import sizes
from engine.rulebook.schema.mentions import mentions
from engine.rulebook.schema.moves import MoveRule, Topic
from engine.rulebook.schema.parts import (
    Advance,
    Bonus,
    Condition,
    Experience,
    HookRules,
    Named,
    NamedThrows,
    OwnMoves,
    Playbook,
    Spreads,
    StatValue,
    Texts,
    Toll,
    Total,
    Track,
    Villain,
    Word,
)
from engine.rulebook.schema.steps import (
    Key,
    Name,
    Say,
    Span,
    Step,
    Text,
)
from engine.rulebook.schema.tables import TABLES, DrawTable, combined
from engine.text import fold
from engine.values import Value

Colour = Annotated[int, Meta(ge=0, le=0xFFFFFF)]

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


class Game(Value, dict=True, gc=True):  # Its dict holds its index, which holds it.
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
    throws: NamedThrows = {}  # Dice that an amount can name, such as "damage".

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
            for kind in ("moves", "tracks", "bonuses", "topics")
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
        for band in reversed(self.bands):
            if total >= band.least:
                return band
        return self.bands[0]

    def band_called(self, key: str) -> Band:
        return next((band for band in self.bands if band.id == key), None) or Band(key, key)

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
