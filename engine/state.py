"""A campaign as it stands: its cast, and whatever waits for an answer. History is not here."""

from typing import Literal

from engine.rulebook.steps import Effect, Say, Step
from engine.values import Tagged, Value


class Tag(Value):
    text: str
    lasts: Literal["scene", "removed"] = "removed"
    move: str | None = None
    band: str | None = None


class Known(Value):
    """One of the table's own moves, on a sheet."""

    move: str
    source: Literal["start", "advance", "gm"] = "start"


class Character(Value):
    id: str
    name: str
    player: str | None  # None for one whom the GMs play.
    stats: dict[str, int]
    pronouns: str = ""
    playbook: str = ""
    look: str = ""
    portrait: str = ""
    tracks: dict[str, int] = {}  # A track or a Hook count at 0 is left out.
    hooks: dict[str, int] = {}  # By the id of the one they are held in.
    experience: int = 0
    advances: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    bonuses: tuple[str, ...] = ()
    tags: tuple[Tag, ...] = ()
    moves: tuple[Known, ...] = ()
    aside: bool = False  # Rolls don't wait for this holder until the scene ends.
    villain: bool = False
    retired: bool = False


class Roll(Value):
    dice: tuple[int, ...]
    modifiers: tuple[tuple[str, int], ...] = ()
    real: bool = False  # Thrown at the player's own table.

    @property
    def total(self) -> int:
        return sum(self.dice) + sum(amount for _, amount in self.modifiers)


class SpentHook(Value):
    holder: str
    subject: str
    by: int
    left: int
    by_gm: bool = False


class Pick(Tagged):
    who: str | None  # None for the GM.
    labels: tuple[str, ...]
    by_gm: bool = False


class Gathered(Value):
    """An effect that waits for its move's last answer."""

    effect: Effect
    character: str
    subject: str | None = None


class Open(Tagged):
    id: str
    token: str  # Names the question being asked now, so that an old control can't answer a new one.
    since: int
    place: str


class Move(Open):
    rule: str  # Empty for a plain roll.
    name: str
    roller: str | None
    target: str | None = None
    stranger: str = ""  # A target with no sheet.
    note: str = ""
    by_gm: bool = False
    intimate: bool = False
    crisis: str | None = None
    roll: Roll | None = None
    fixed_by: str = ""  # The tag that stood in for the dice.
    paid_from: int = 0  # The Hooks that the roller held before paying one.
    spends: tuple[SpentHook, ...] = ()
    stood: tuple[str, ...] = ()
    band: str | None = None
    story: tuple[Say | Pick, ...] = ()
    # Its own copy of the rule, so that no edit or upgrade can strand it.
    outcomes: dict[str, tuple[Step, ...]] = {}
    steps: tuple[Step, ...] = ()
    effects: tuple[Gathered, ...] = ()

    @property
    def provisional(self) -> bool:
        return self.roll is not None and self.band is None

    @property
    def total(self) -> int:
        return (self.roll.total if self.roll else 0) + sum(spend.by for spend in self.spends)


class Bribe(Open):
    briber: str
    target: str
    request: str
    by_gm: bool = False
    picks: tuple[Pick, ...] = ()

    @property
    def accepted(self) -> bool:
        return bool(self.picks)


class Crisis(Open):
    character: str
    track: str
    called: bool = False  # Its scene has come.


class Debt(Open):
    """Conditions that have fallen due and are not yet marked."""

    character: str
    count: int
    cause: str
    picks: tuple[Pick, ...] = ()


class Recovery(Open):
    character: str
    condition: str
    ally: str | None = None
    stranger: str = ""
    by_gm: bool = False
    picks: tuple[Pick, ...] = ()


Item = Move | Bribe | Crisis | Debt | Recovery


class State(Value):
    characters: tuple[Character, ...] = ()
    active: dict[str, str] = {}  # Each person's chosen character.
    open: tuple[Item, ...] = ()  # Oldest first.
    scene: int = 1
    scene_name: str = ""
    mission: str = ""
    waved_off: tuple[str, ...] = ()  # Moves that no undo may bring back.

    def character(self, key: str) -> Character:
        return next(character for character in self.characters if character.id == key)

    def item(self, key: str) -> Item | None:
        return next((item for item in self.open if item.id == key), None)

    @property
    def in_play(self) -> list[Character]:
        return [character for character in self.characters if not character.retired]

    @property
    def names(self) -> dict[str, str]:
        return {character.id: character.name for character in self.characters}

    def played_by(self, person: str, *, gm: bool = False) -> Character | None:
        """The character that this person's commands act as. A GM may have switched to one with no player."""
        theirs = [c for c in self.in_play if c.player == person]
        unplayed = [c for c in self.in_play if gm and c.player is None]
        chosen = [c for c in (*theirs, *unplayed) if c.id == self.active.get(person)]
        return next(iter(chosen or theirs), None)


def parties(item: Item) -> list[str]:
    """The characters that an item is by or on."""
    match item:
        case Move():
            ids = [item.roller, item.target]
        case Bribe():
            ids = [item.briber, item.target]
        case Recovery():
            ids = [item.character, item.ally]
        case _:
            ids = [item.character]
    return [key for key in ids if key]
