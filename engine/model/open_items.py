"""Open items: everything that can be open and wait for an answer."""

from typing import Literal, assert_never

from engine.model.changes import NO_TRACE, Slot, Trace
from engine.model.playing import Gathered, Pick, Roles, Sequel
from engine.model.privacy import Privacy
from engine.model.rolls import Offer, Roll, SpentHook, Stake
from engine.model.story import Narration, Tie
from engine.model.written import NOTHING, Written
from engine.rulebook.schema.steps import Say, Step
from engine.values import Tagged, Value


class MaybePrivate(Tagged, kw_only=True):
    privacy: Privacy | None = None


class Open(MaybePrivate):
    """What every open item has."""

    id: str
    token: str  # Names the question being asked now, so that an old control can't answer a new one.
    since: int
    place: str


class Move(Open):
    """A move in play, from its start until it can no longer be cut in on."""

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
    first: tuple[Step, ...] = ()  # Costs that need a choice. They run in any band.
    offers: tuple[Offer, ...] = ()
    interrupts: bool = False  # It plays on, and holders may cut in.
    watched: bool = False  # It waits, but not for a hidden holder, who may cut in afterwards.
    held: tuple[Stake, ...] | None = None  # Once it has finished: the Hooks held before its effects.
    paid: Trace = NO_TRACE  # For the roll.
    charged: Trace = NO_TRACE  # For its answers.
    reaction: bool = False  # So it sets off no other.
    words: tuple[Narration, ...] = ()
    author: str = ""  # Of the note.
    sequels: tuple[Sequel, ...] = ()
    depth: int = 0  # How many moves in a row led to it.

    left_out: int = 0  # How many more offers there were than a roll holds.
    order: int = 0  # Among the moves that can be cut in on, by when each was last played.
    read: tuple[Slot, ...] | None = None  # What its band's steps have rested on, if that is known.
    # What later actions did for it: by the id of a debt that it opened, or by the GM's word on its result.
    followed: dict[str, Trace] = {}
    thrown: dict[str, tuple[int, ...]] = {}  # Its effects' dice, which stand if someone cuts in.

    @property
    def roles(self) -> Roles:
        return Roles(self.roller, self.target, self.stranger, self.privacy)

    def roles_for(self, owner: str) -> Roles:
        """The roles in `owner`'s standing move: she is "roller", and "target" is at this move's other end."""
        return self.roles if owner == self.roller else Roles(owner, self.roller, privacy=self.privacy)

    @property
    def provisional(self) -> bool:
        return self.roll is not None and self.band is None

    @property
    def total(self) -> int:
        return self.roll.total_with(self.spent) if self.roll else 0

    @property
    def hooks_paid(self) -> list[tuple[str, str]]:
        """Each Hook that was spent on it, or paid for its roll: whose it was, and in whom."""
        own = [(self.roller, self.target)] if self.paid_from and self.roller and self.target else []
        return [*((spend.holder, spend.subject) for spend in self.spends), *own]

    @property
    def spent(self) -> int:
        return sum(spend.by for spend in self.spends)


BY_THE_GM = "gm"  # A key of `Move.followed`.


class Finished(Value):
    """A move that has applied its effects, and can still be cut in on."""

    move: Move
    trace: Trace
    until: int


Lateness = Literal["time", "moved-on", "scene", "changed"]


class Bribe(Open):
    """A Hook spent to ask a deed of its subject."""

    briber: str
    target: str
    request: str
    by_gm: bool = False
    picks: tuple[Pick, ...] = ()
    author: str = ""  # Of the request.
    left: int | None = None  # The briber's Hooks in the target, once it was paid for.

    @property
    def accepted(self) -> bool:
        return bool(self.picks)


class Crisis(Open):
    """A full track's reckoning, which waits for its scene and then for its roll."""

    character: str
    track: str
    called: bool = False  # Its scene has come.


class Debt(Open):
    """Conditions that have fallen due and are not yet marked."""

    character: str
    count: int
    cause: str  # The name of a move. Empty for the GM's word.
    picks: tuple[Pick, ...] = ()
    tolls: tuple[str, ...] = ()  # Or else these, of a fight.


class Recovery(Open):
    """A scene in which a character may clear a condition."""

    character: str
    condition: str
    ally: str | None = None
    stranger: str = ""
    by_gm: bool = False
    picks: tuple[Pick, ...] = ()


class Call(Open):
    """A move that a GM has asked for."""

    character: str
    rule: str
    name: str
    note: str = ""
    author: str = ""  # Of the note.


DOWN = 4  # The most that an enemy can look hurt.


class Enemy(Value):
    """An enemy's part in one fight. Its health is on its sheet."""

    character: str
    threat: Written = NOTHING  # What it will do if nobody stops it.
    hurt: int = 0  # How it looks to the players, from 0 to `DOWN`.
    passing: bool = False  # It has a sheet only for this fight.
    own_top: int = 0  # Of the bar on a player's sheet, to put back afterwards.


class Fight(Open):
    """Who is in a fight, and whose turn it is. It holds nobody up. Bars and tolls are on the sheets."""

    name: str = ""
    side: tuple[str, ...] = ()  # Everyone who has faced the enemies, those who withdrew too.
    withdrawn: tuple[str, ...] = ()
    enemies: tuple[Enemy, ...] = ()
    round: int = 1
    acted: tuple[str, ...] = ()  # In this round.
    tolls: dict[str, tuple[str, ...]] = {}  # Once it has ended: what it cost whom.

    @property
    def cast(self) -> tuple[str, ...]:
        return (*self.side, *(enemy.character for enemy in self.enemies))


class SessionZero(Open):
    """Starting relationships, gathered until a GM confirms them all."""

    ties: tuple[Tie, ...] = ()


OpenItem = Move | Bribe | Crisis | Debt | Recovery | Call | Fight | SessionZero


def parties(item: OpenItem) -> list[str]:
    """The characters that an item is by or on."""
    match item:
        case Move():
            ids = [item.roller, item.target]
        case Bribe():
            ids = [item.briber, item.target]
        case Recovery():
            ids = [item.character, item.ally]
        case Fight() | SessionZero():
            ids = []
        case Crisis() | Debt() | Call():
            ids = [item.character]
        case _:
            assert_never(item)
    return [key for key in ids if key]
