"""A game's rulebook, as its TOML file gives it."""

from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from engine.rulebook.standing import Change, Reaction
from engine.rulebook.steps import Amount, Count, Effect, Key, Lasts, Name, Span, Step, Test, Text, walk
from engine.text import fold
from engine.values import Value

HOOKS = "hooks"
NO_ROLL = "none"
FLAT = "flat"  # A roll on no stat.
THEN = "then"
CRITICAL = "critical"

Part = Literal[
    "Hooks",
    "tracks",
    "Experience",
    "missions",
    "Advances",
    "conditions",
    "fights",
    "villains",
    "Hook spends",
    "bribes",
]


class Words(Value):
    character: Name = "character"
    characters: Name = "characters"
    pronouns: Name = "they/them"
    stat: Name = "stat"
    track: Name = "track"
    playbook: Name = "Playbook"
    own_move: Name = "custom move"
    hook: Name = "Hook"
    hooks: Name = "Hooks"
    bribe: Name = "bribe"
    experience: Name = "Experience"
    advance: Name = "Advance"
    crisis: Name = "Crisis"
    mission: Name = "mission"
    villain: Name = "villain"


class Band(Value):
    id: Key
    name: Name
    least: int = 0  # The first band has no floor.
    colour: int = 0x99AAB5
    mark: str = ""
    gm: Text = ""  # What the GM owes whenever a roll lands here.
    then: tuple[Step, ...] = ()  # What every move that lands here does, after its own steps.
    prompts: tuple[Text, ...] = ()  # Ideas for the GM, for when a roll lands here.


class Named(Value):
    name: Name
    about: Text = ""


class Track(Named):
    top: Annotated[int, Meta(ge=1, le=20)] = 5
    crisis: Key | None = None
    start: Annotated[int, Meta(ge=0, le=20)] = 0
    resets: Span | None = None  # Back to `start`.
    down: bool = False  # Its Crisis comes at 0, not at the top.
    counter: bool = False  # Only on the sheets of those whose moves use it, and never picked among tracks.
    shared: bool = False  # One counter for the whole table.

    @property
    def brink(self) -> int:
        """Where its Crisis comes."""
        return 0 if self.down else self.top

    @property
    def on_every_sheet(self) -> bool:
        return not self.counter and not self.shared


class Bonus(Named):
    lasts: Lasts = "scene"
    by: Amount = 1
    uses: Annotated[int, Meta(ge=0, le=10)] = 1  # With 0 it is ongoing, until it lapses.
    automatic: bool = False  # Otherwise its owner claims it.
    move: tuple[Key, ...] = ()  # Only on these moves.
    stat: Key | None = None  # Only on rolls with this.
    advantage: Literal[-1, 0, 1] = 0


class Condition(Value):
    name: Name
    stat: Key | None = None
    penalty: int = 0
    mood: Text = ""
    first: Text = ""
    ally: Text = ""
    move: tuple[Key, ...] = ()  # Moves that take the penalty, whatever they roll.


class Advance(Named):
    gives: Literal["stat", "move", "relief", "steps"] = "stat"
    limit: int | None = None
    then: tuple[Step, ...] = ()  # What "steps" gives.


class Experience(Value):
    advance: int = 5
    mission: tuple[int, ...] = ()  # The awards that a mission may end with.


class HookRules(Value):
    spends: bool = False  # One may be spent to shift a roll.
    roll_costs: bool = False  # Rolling with them costs one.
    most: Count | None = None  # With 1, a tie that is there or not.
    bribe: tuple[Effect, ...] = ()  # What a bribe gives once it is done. The briber is the "roller".


class Playbook(Named):
    moves: tuple[Key, ...] = ()  # These come with it.
    choose: tuple[Key, ...] = ()  # And `picks` of these.
    picks: Count = 1
    spreads: tuple[tuple[int, ...], ...] = ()  # Its own, each in the sheet's order.
    then: tuple[Step, ...] = ()  # Its starting effects.


class Villain(Value):
    beats: tuple[Text, ...] = ()


class OwnMoves(Value):
    free: int = 2  # How many a player may learn without an Advance or the GM.
    most: int | None = None


class Topic(Named):
    rulings: tuple[Text, ...] = ()


class MoveRule(Topic):
    roll: Key = NO_ROLL  # A stat, "any" stat, "hooks", "flat" or "none".
    target: Literal["optional", "character", "anyone"] = "optional"
    group: Annotated[str, Meta(max_length=40)] = ""
    intimate: bool = False  # Its target may wave it off.
    villain: bool = False
    everyone: bool = False  # One of the table's own that needs no learning.
    outcomes: dict[str, tuple[Step, ...]] = {}  # By band, "critical", or "then" with no roll.
    needs: tuple[Test, ...] = ()
    cost: tuple[Effect, ...] = ()
    once: Span | None = None
    modifier: Amount = 0
    per: Test | None = None  # `modifier` is multiplied by this.
    advantage: Literal[-1, 0, 1] = 0
    critical_at: Annotated[int, Meta(ge=1, le=100)] | None = None  # If not the game's.
    changes: tuple[Change, ...] = ()
    reacts: tuple[Reaction, ...] = ()
    learned: bool = False  # One of the game's own that only those who learn it have.
    part_of: Key | None = None  # Whoever has that move has this one too.
    unofficial: bool = False  # Ours, and not the game's author's.

    @property
    def standing_only(self) -> bool:
        """It is never made: it only changes other moves, or reacts."""
        return bool(self.changes or self.reacts) and self.roll == NO_ROLL and not any(self.outcomes.values())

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


class Library(dict[str, MoveRule]):
    """A table's own moves by key, with its other parts."""

    def __init__(self, moves: Mapping[str, MoveRule] | None = None, parts: Parts | None = None) -> None:
        super().__init__(moves or {})
        self.parts = parts or Parts()


class Game(Value):
    id: Key
    name: Name
    dice: tuple[int, ...]  # The sides of each die.
    bands: tuple[Band, ...]
    stats: dict[str, Named]
    stat_range: tuple[int, ...]
    spreads: tuple[tuple[int, ...], ...]
    about: Text = ""
    credit: Text = ""
    link: Text = ""
    colour: int = 0x5865F2
    words: Words = Words()
    critical: int | None = None
    playbooks: tuple[Playbook, ...] = ()
    hooks: bool = False
    tracks: dict[str, Track] = {}
    bonuses: dict[str, Bonus] = {}
    experience: Experience | None = None
    advances: dict[str, Advance] = {}
    conditions: dict[str, Condition] = {}
    tolls: dict[str, Named] = {}
    villain: Villain | None = None
    own_moves: OwnMoves = OwnMoves()
    topics: dict[str, Topic] = {}
    moves: dict[str, MoveRule] = {}
    homebrew: dict[str, MoveRule] = {}  # Never in a game's file: see `with_homebrew`.
    parts: Parts = Parts()  # Nor these.
    base: "Game | None" = None  # Nor this: the game before the table added to it.
    hook_rules: HookRules = HookRules()
    missions: bool = False  # Also true of any game whose missions give Experience.

    def with_homebrew(self, moves: Mapping[str, MoveRule]) -> "Game":
        """This game as one table plays it. Where a key or a name is in both, the table's own wins."""
        base = self.base or self
        parts = moves.parts if isinstance(moves, Library) else self.parts
        taken = {fold(move.name) for move in moves.values()}
        playbooks = {fold(book.name): book for book in (*base.playbooks, *parts.playbooks.values())}
        return replace(
            base,
            moves={**{k: m for k, m in base.moves.items() if fold(m.name) not in taken}, **moves},
            tracks=base.tracks | {key: replace(track, counter=True) for key, track in parts.tracks.items()},
            bonuses=base.bonuses | parts.bonuses,
            playbooks=tuple(playbooks.values()),
            homebrew=dict(moves),
            parts=parts,
            base=base,
        )

    def must_learn(self, key: str) -> bool:
        """Whether a move is only for those who have it on their sheet."""
        rule = self.moves[key]
        return (rule.learned or key in self.homebrew) and not (rule.villain or rule.everyone or rule.part_of)

    def has(self, part: str) -> bool:
        parts = {
            "Hooks": self.hooks,
            "tracks": self.tracks,
            "Experience": self.experience,
            "missions": self.missions or (self.experience and self.experience.mission),
            "Hook spends": self.hook_rules.spends,
            "bribes": self.hook_rules.bribe,
            "Advances": self.advances,
            "conditions": self.conditions,
            "fights": self.tolls,
            "villains": self.villain,
        }
        return bool(parts.get(part))

    def band(self, total: int) -> Band:
        return next((band for band in self.bands[:0:-1] if total >= band.least), self.bands[0])

    def band_called(self, key: str) -> Band:
        return next((band for band in self.bands if band.id == key), Band(key, key))

    def crisis_track(self, move: str) -> str | None:
        return next((key for key, track in self.tracks.items() if track.crisis == move), None)

    def standard_spreads(self) -> list[tuple[int, ...]]:
        return sorted({order for spread in self.spreads for order in permutations(spread)}, reverse=True)


def names(table: Mapping[str, Named | Condition]) -> dict[str, str]:
    return {key: entry.name for key, entry in table.items()}


def name_of(table: Mapping[str, Named | Condition], key: str) -> str:
    """History may speak of a rule that has since gone."""
    return table[key].name if key in table else key
