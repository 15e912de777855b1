"""A roll, and what may change it: the Hooks spent on it or held, and the offers that bear on it."""

from engine.rulebook.schema.standing import Change
from engine.values import Value


class Roll(Value):
    """Dice as they fell, and what is added to them."""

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
        """What is added to the dice, held within the game's range."""
        return min(max(added, self.within[0]), self.within[-1]) if self.within else added


class SpentHook(Value):
    """A Hook that was spent to move a roll `by` 1, up or down."""

    holder: str
    subject: str
    by: int
    left: int
    by_gm: bool = False
    unnamed: bool = False  # Its holder is hidden from the card's readers, who are told of "someone".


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
        """Whether it only adds options, and so is used up when one of those is picked."""
        change = self.change
        return bool(self.use and change.options) and not (change.then or change.picks or self._on_the_roll)

    @property
    def is_used_by_result(self) -> bool:
        """Whether it applies by itself, and is used up only if the result shows that it mattered."""
        return bool(self.use) and not (self.change.claimed or self._on_the_roll or self.is_used_by_picking)

    @property
    def _on_the_roll(self) -> bool:
        change = self.change
        return bool(self.by or change.advantage or change.roll or change.reroll or change.counts is not None)
