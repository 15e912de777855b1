"""Everything that can be open and wait for an answer."""

from typing import Literal, NamedTuple, assert_never

from engine.model.changes import NO_TRACE, Slot, Sum, Trace, aimed_at
from engine.model.privacy import Privacy
from engine.model.story import Narration, Tie
from engine.model.written import NOTHING, Written
from engine.rulebook.schema.standing import Change
from engine.rulebook.schema.steps import Effect, Say, Step
from engine.values import Tagged, Value


class Roll(Value):
    dice: tuple[int, ...]
    modifiers: tuple[tuple[str, int], ...] = ()
    real: bool = False  # Thrown at the player's own table.
    advantage: int = 0
    spare: int = 0  # The die that advantage adds.
    real_spare: bool = False
    pool: str = ""  # Dice other than the game's, such as 4d6kh3. They land in no band.
    unkept: tuple[int, ...] = ()  # Those of the pool that don't count.
    within: tuple[int, ...] = ()  # The least and the most that may be added to the dice.

    @property
    def dropped(self) -> int:
        if self.pool or not self.advantage:  # A pool has left its own out already.
            return 0
        return (min if self.advantage > 0 else max)((*self.dice, self.spare))

    @property
    def added(self) -> int:
        return sum(amount for _, amount in self.modifiers)

    @property
    def total(self) -> int:
        return self.total_with(0)

    def total_with(self, more: int) -> int:
        faces = sum(self.dice) + (self.spare - self.dropped if self.advantage else 0)
        return faces + self.kept(self.added + more)

    def kept(self, added: int) -> int:
        return min(max(added, self.within[0]), self.within[-1]) if self.within else added


class SpentHook(Value):
    holder: str
    subject: str
    by: int
    left: int
    by_gm: bool = False
    unnamed: bool = False  # Its holder is hidden from the card's readers, who are told of "someone".


class Pick(Tagged):
    """An answer that was given."""

    who: str | None  # None for the GM.
    labels: tuple[str, ...]  # As the game's file had them. Empty for one of the bot's own answers.
    by_gm: bool = False
    keys: tuple[str, ...] = ()
    written: Written | None = None

    @property
    def is_the_bots(self) -> bool:
        return bool(self.keys) and not (self.labels or self.written)


class Roles(NamedTuple):
    """Who is who in a move's steps."""

    roller: str | None
    target: str | None = None
    stranger: str = ""  # The name of a target with no sheet.
    privacy: Privacy | None = None  # Of the card. What its readers can't see isn't counted on it.

    def other_end(self, character: str | None) -> str:
        """Whom this character's counter or lock is about, if it is kept for each target."""
        return aimed_at(self.target, self.stranger) if character == self.roller else aimed_at(self.roller)


class Gathered(Value):
    """An effect that waits for its move's last answer."""

    effect: Effect
    character: str  # Empty for someone with no sheet.
    subject: str | None = None
    times: int = 1  # What its `per` came to.
    sum: Sum | None = None  # In place of `times`, for an amount that has dice, or more to it.
    same_throw: bool = False  # As the one before it: one step that lands on several is thrown once.
    written: Written | None = None  # For a tag to keep.
    aim: str = ""  # Whom it is about, for a counter that is kept for each target.


class Sequel(Value):
    """A move that starts when this one is done."""

    rule: str  # "any" until one of the lender's is picked.
    roller: str | None  # None for someone with no sheet.
    target: str | None = None
    stranger: str = ""
    stat: str = ""
    modifier: int = 0
    lender: str | None = None
    aim: bool = False  # Its target is asked for, even if it needs none.
    ready: bool = False  # Nothing is left to ask.


class Stake(Value):
    """Hooks that could be spent on a roll. With a count of 0, only something to claim."""

    holder: str
    subject: str
    count: int
    awaited: bool


class Offer(Value):
    """A bonus or a standing move that bears on one move."""

    name: str
    owner: str
    change: Change
    by: int = 0  # What it adds to the roll.
    better: int = 0  # And what its other stat would.
    bonus: str = ""
    use: str = ""  # Its key in `Character.used`.
    taken: bool = False
    by_gm: bool = False
    move: str = ""  # Claiming it makes this move, whose result decides `by`.

    @property
    def is_used_by_picking(self) -> bool:
        """It only adds options, so it is used up when one of those is picked."""
        change = self.change
        return bool(self.use and change.options) and not (change.then or change.picks or self._on_the_roll)

    @property
    def is_used_by_result(self) -> bool:
        """It applies by itself, and only the result shows whether it did anything."""
        return bool(self.use) and not (self.change.claimed or self._on_the_roll or self.is_used_by_picking)

    @property
    def _on_the_roll(self) -> bool:
        change = self.change
        return bool(self.by or change.advantage or change.roll or change.reroll or change.counts is not None)


class MaybePrivate(Tagged, kw_only=True):
    privacy: Privacy | None = None


class Open(MaybePrivate):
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
    first: tuple[Step, ...] = ()  # Costs that need a choice. They run in any band.
    offers: tuple[Offer, ...] = ()
    interrupts: bool = False  # It plays on, and holders may cut in.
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
        """In a standing move, "roller" is its owner, and "target" whoever is at this move's other end."""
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


class Foe(Value):
    """An enemy's part in one fight. Its health is on its sheet."""

    character: str
    threat: Written = NOTHING  # What it will do if nobody stops it.
    hurt: int = 0  # How it looks to the players, from 0 to `DOWN`.
    passing: bool = False  # It has a sheet only for this fight.
    own_top: int = 0  # Of the bar on a player's sheet, to put back afterwards.


class Fight(Open):
    """It asks nothing and blocks nobody. The bars and tolls are on the sheets."""

    name: str = ""
    side: tuple[str, ...] = ()  # Everyone who has faced the enemies, those who withdrew too.
    withdrawn: tuple[str, ...] = ()
    enemies: tuple[Foe, ...] = ()
    round: int = 1
    acted: tuple[str, ...] = ()  # In this round.
    tolls: dict[str, tuple[str, ...]] = {}  # Once it has ended: what it cost whom.

    @property
    def cast(self) -> tuple[str, ...]:
        return (*self.side, *(foe.character for foe in self.enemies))


class SessionZero(Open):
    """Starting relationships, gathered until a GM confirms them all."""

    ties: tuple[Tie, ...] = ()


Item = Move | Bribe | Crisis | Debt | Recovery | Call | Fight | SessionZero


def parties(item: Item) -> list[str]:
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
