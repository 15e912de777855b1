"""What a game's sheets are made of: tracks, bonuses, conditions, Advances and playbooks."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from engine import limits
from engine.rulebook.schema import sizes
from engine.rulebook.schema.steps import (
    Amount,
    Count,
    DiceText,
    Effect,
    Key,
    Keys,
    Lasts,
    Name,
    Span,
    Step,
    Text,
)
from engine.values import Value

Word = Annotated[str, Meta(min_length=1, max_length=sizes.WORD)]
Line = Annotated[str, Meta(min_length=1, max_length=limits.NOTE)]
Total = Annotated[int, Meta(ge=1, le=100)]
StatValue = Annotated[int, Meta(ge=-sizes.STAT_VALUE, le=sizes.STAT_VALUE)]
Spreads = Annotated[tuple[tuple[StatValue, ...], ...], Meta(max_length=sizes.SPREADS)]
Top = Annotated[int, Meta(ge=1, le=sizes.TOP)]
NamedThrows = Annotated[dict[str, DiceText], Meta(max_length=sizes.THROWS)]
Texts = Annotated[tuple[Text, ...], Meta(max_length=sizes.PROMPTS)]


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
        """This track with one sheet's own top. If it starts at its top, it starts at the new one."""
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
    rises: Count = 0

    def price(self, taken: int) -> int:
        """The cost of the next Advance, for someone who has `taken` so many."""
        return self.advance + self.rises * taken


class HookRules(Value):
    spends: bool = False  # One may be spent to shift a roll.
    roll_costs: bool = False  # Rolling with them costs one.
    most: Total | None = None  # With 1, a tie that is there or not.
    # What a bribe gives once it is done. The briber is the "roller".
    bribe: Annotated[tuple[Effect, ...], Meta(max_length=sizes.TESTS)] = ()


class LeadingQuestion(Value):
    """A playbook's question. It is answered by picking another character, who is the "target"."""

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
    throws: NamedThrows = {}  # In place of the game's.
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


def names(table: Mapping[str, Named | Condition]) -> dict[str, str]:
    return {key: entry.name for key, entry in table.items()}


def name_of(table: Mapping[str, Named | Condition], key: str) -> str:
    """An entry's name, or else its key: history may speak of a rule that has since gone."""
    return table[key].name if key in table else key
