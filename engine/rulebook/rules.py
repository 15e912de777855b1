"""A game's rulebook, as its TOML file gives it."""

from collections.abc import Mapping
from itertools import permutations
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from engine.rulebook.steps import Key, Name, Step, Text
from engine.values import Value

HOOKS = "hooks"
NO_ROLL = "none"
THEN = "then"

Part = Literal["Hooks", "tracks", "Experience", "missions", "Advances", "conditions", "fights", "villains"]


class Words(Value):
    character: Name = "character"
    characters: Name = "characters"
    pronouns: Name = "they/them"
    stat: Name = "stat"
    track: Name = "track"
    playbook: Name = "Playbook"
    own_move: Name = "custom move"


class Band(Value):
    id: Key
    name: Name
    least: int = 0  # The first band has no floor.
    colour: int = 0x99AAB5
    mark: str = ""
    gm: Text = ""  # What the GM owes whenever a roll lands here.


class Named(Value):
    name: Name
    about: Text = ""


class Track(Named):
    top: Annotated[int, Meta(ge=1, le=20)] = 5
    crisis: Key | None = None


class Bonus(Named):
    lasts: Literal["scene", "mission"] = "scene"


class Condition(Value):
    name: Name
    stat: Key
    penalty: int
    mood: Text
    first: Text
    ally: Text


class Advance(Named):
    gives: Literal["stat", "move", "relief"] = "stat"
    limit: int | None = None


class Experience(Value):
    advance: int = 5
    mission: tuple[int, ...] = ()  # The awards that a mission may end with.


class Villain(Value):
    beats: tuple[Text, ...] = ()


class OwnMoves(Value):
    free: int = 2  # How many a player may learn without an Advance or the GM.
    most: int | None = None


class Topic(Named):
    rulings: tuple[Text, ...] = ()


class MoveRule(Topic):
    roll: Key = NO_ROLL  # A stat, "any" stat, "hooks" or "none".
    target: Literal["optional", "character", "anyone"] = "optional"
    group: Annotated[str, Meta(max_length=40)] = ""
    intimate: bool = False  # Its target may wave it off.
    villain: bool = False
    everyone: bool = False  # One of the table's own that needs no learning.
    outcomes: dict[str, tuple[Step, ...]] = {}  # By band, or under "then" with no roll.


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
    playbooks: tuple[Named, ...] = ()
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

    def with_homebrew(self, moves: Mapping[str, MoveRule]) -> "Game":
        """This game as one table plays it."""
        return replace(self, moves={**self.moves, **moves}, homebrew=dict(moves))

    def has(self, part: str) -> bool:
        parts = {
            "Hooks": self.hooks,
            "tracks": self.tracks,
            "Experience": self.experience,
            "missions": self.experience and self.experience.mission,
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
