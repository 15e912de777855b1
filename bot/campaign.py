"""A campaign as the bot holds it: the game's state, and what stands outside undo."""

from collections.abc import Container, Iterable
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from engine.model.actions import HouseRules
from engine.model.events import Event
from engine.model.open_items import OpenItem
from engine.model.privacy import Privacy
from engine.model.state import State
from engine.queries import answers_for_self, question
from engine.rulebook.schema.rules import Game
from engine.sight import Viewer, seen, view
from engine.values import Value

Pace = Literal["live", "post"]
Spends = Literal["interrupt", "wait"]
GRACE: dict[Pace, int] = {"live": 30, "post": 12 * 3600}
LONGEST_WAIT = 30 * 86400
_NAMES_KEPT = 150
UNHEARD_KEPT = 5  # For each person. The log has the rest.
Seconds = Annotated[int, Meta(ge=0, le=LONGEST_WAIT)]


class Posted(Value):
    channel: int
    message: int


class Style(Value):
    """The settings that mean the same on any server, and so travel in an export."""

    pace: Pace = "live"
    grace: Seconds | None = None
    own_dice: bool = False
    remind_after: Seconds | None = None
    spends: Spends = "wait"  # What a campaign stored without it has always done.
    unofficial: bool = True  # Whether the game's unofficial moves, playbooks and tables are in play.

    @property
    def house(self) -> HouseRules:
        return HouseRules(
            GRACE[self.pace] if self.grace is None else self.grace,
            self.own_dice,
            self.spends == "interrupt",
            self.pace == "post",
        )


class Settings(Value):
    gms: tuple[str, ...]
    gm_role: int | None = None
    style: Style = Style()
    board: Posted | None = None
    reminded: tuple[str, ...] = ()  # The tokens of questions that have had their reminder.
    # Display names, by id: a mention in an embed is a bare number to a client that hasn't met the person.
    people: dict[str, str] = {}
    private: tuple[int, ...] = ()  # The linked channels whose play is hidden from the rest.
    no_dms: tuple[str, ...] = ()  # The people who have turned direct messages off.
    # By person: the ids of the private items whose news no direct message could bring her.
    unheard: dict[str, tuple[str, ...]] = {}

    def knowing(self, person: str, name: str) -> "Settings":
        if self.people.get(person) == name:
            return self
        others = [(key, known) for key, known in self.people.items() if key != person]
        return replace(self, people=dict([*others, (person, name)][-_NAMES_KEPT:]))

    def with_dms(self, person: str, *, on: bool) -> "Settings":
        others = tuple(other for other in self.no_dms if other != person)
        # Only for someone who has played here, so that a forged button can't fill the list.
        known = person in self.people or person in self.gms
        return replace(self, no_dms=others if on or not known else (*others, person)[-_NAMES_KEPT:])

    def with_unheard(self, person: str, key: str) -> "Settings":
        keys = tuple(dict.fromkeys((*self.unheard.get(person, ()), key)))[-UNHEARD_KEPT:]
        return replace(self, unheard=self.unheard | {person: keys})

    def having_heard(self, person: str, keys: Container[str]) -> "Settings":
        left = tuple(key for key in self.unheard.get(person, ()) if key not in keys)
        return replace(
            self, unheard={who: rest for who, rest in (self.unheard | {person: left}).items() if rest}
        )

    def is_gm(self, person: str, roles: Container[int]) -> bool:
        return person in self.gms or (self.gm_role is not None and self.gm_role in roles)


class Campaign(Value):
    id: int
    guild: int
    name: str
    game: Game  # With the table's own moves.
    settings: Settings
    state: State = State()
    revision: int = 0
    depth: int = 0
    viewer: Viewer = Viewer()  # Whom history is told to.
    unseen: frozenset[str] = frozenset()  # The characters that `seen_by` has left out.

    def seen_by(self, viewer: Viewer, *, showing: OpenItem | None = None) -> "Campaign":
        """As much of it as this viewer may know. For reading, never for saving."""
        state = view(self.state, viewer, showing=showing)
        if state is self.state:
            return self if viewer == self.viewer else replace(self, viewer=viewer)
        return replace(
            self, state=state, viewer=viewer, unseen=self.unseen | (self.state.names.keys() - state.names)
        )

    def tells(self, events: Iterable[Event]) -> tuple[Event, ...]:
        """The events as this campaign's viewer may be told them."""
        hidden = {c.id for c in self.state.characters if c.privacy and not self.viewer.knows(c)}
        return seen(events, self.viewer, self.unseen | hidden, self.state.names)

    def answerers(self, characters: Iterable[str | None], privacy: Privacy | None) -> list[str | None]:
        """The player of each character. None is the GMs, who also answer for one who can't."""
        sheets = [self.state.character(key) if key else None for key in characters]
        return [c.player if c and answers_for_self(self.state, privacy, c) else None for c in sheets]

    def people_for(self, characters: Iterable[str | None], privacy: Privacy | None = None) -> list[str]:
        """Those who answer for these characters, and can be pinged where the card is."""
        players = self.answerers(characters, privacy)
        people = dict.fromkeys(p for player in players for p in ([player] if player else self.settings.gms))
        return [person for person in self.here(people) if privacy is None or person in privacy.present]

    def to_tell(self, characters: Iterable[str | None], privacy: Privacy | None = None) -> list[str]:
        """For news that asks no answer, so that no GM gets it in the place of someone who is away."""
        away = {c.id for c in self.state.characters if c.player in self.state.away}
        return self.people_for((key for key in characters if key not in away), privacy)

    def here(self, people: Iterable[str]) -> list[str]:
        """Those who aren't away."""
        return [person for person in people if person not in self.state.away]

    def takes_letters(self, person: str) -> bool:
        """Whether this person may be sent a direct message."""
        return person not in self.settings.no_dms and person not in self.state.away

    def to_narrate(self, key: str) -> bool:
        """Whether this finished move waits for a GM's words."""
        return any(move.id == key for move in self.state.unnarrated)

    def next_timer(self) -> int | None:
        """When the clock next has something to do here."""
        return min(
            (*(due for due, _ in self.reminders()), *filter(None, self.state.away.values())), default=None
        )

    def reminders(self) -> list[tuple[int, OpenItem]]:
        """When each question that has had no reminder is due one, and each finished move's buttons are to
        go.
        """
        due: list[tuple[int, OpenItem]] = [(finished.until, finished.move) for finished in self.state.recent]
        if (wait := self.settings.style.remind_after) is not None:
            waiting = (item for item in self.state.open if item.token not in self.settings.reminded)
            due += [(item.since + wait, item) for item in waiting if question(self.game, self.state, item)]
        return due
