"""A campaign as it stands: its cast, and whatever waits for an answer. History is not here."""

from typing import Annotated

from msgspec import Meta

from engine.model.changes import Touch
from engine.model.draws import NO_PLAN, Memory, Plan
from engine.model.open_items import Fight, Finished, Lateness, Move, OpenItem
from engine.model.privacy import Seal
from engine.model.sheets import Character
from engine.model.story import Clock, Correction, Scene, Stranger
from engine.values import Value


class State(Value):
    characters: tuple[Character, ...] = ()
    active: dict[str, str] = {}  # Each person's chosen character.
    open: tuple[OpenItem, ...] = ()  # Oldest first.
    scene: int = 1
    scene_name: str = ""
    mission: str = ""
    waved_off: tuple[str, ...] = ()  # Moves that no undo may bring back.
    recent: tuple[Finished, ...] = ()
    late: dict[str, Lateness] = {}  # Why the last few can be cut in on no longer.
    shared: dict[str, int] = {}  # The tracks that belong to the whole table.
    scenes: dict[str, Scene] = {}  # By place.
    missions: int = 0  # How many have begun.
    briefing: str = ""
    clocks: dict[str, Clock] = {}  # By their key in `shared`.
    strangers: tuple[Stranger, ...] = ()  # Everyone met who has no sheet, the latest last.
    unnarrated: tuple[Move, ...] = ()  # By post: finished moves that left the GM to speak.
    briefing_by: str = ""  # Who wrote it.
    seals: tuple[Seal, ...] = ()  # Oldest first.
    trail: tuple[Touch, ...] = ()  # What play has done since each move that can still be cut in on.
    away: dict[str, Annotated[int, Meta(ge=0, lt=2**40)]] = {}  # By person: until when, or 0 for no end.
    drawn: Memory = {}  # So that nothing repeats. It stands outside undo.
    tested: tuple[str, ...] = ()  # The characters whose secret a draw has tested.
    plan: Plan = NO_PLAN
    corrections: tuple[Correction, ...] = ()  # Oldest first.
    trail_end: tuple[Touch, ...] = ()  # The latest touches, not yet merged into `trail`.

    def character(self, key: str) -> Character:
        for character in self.characters:
            if character.id == key:
                return character
        raise KeyError(key)

    def item(self, key: str) -> OpenItem | None:
        for item in self.open:
            if item.id == key:
                return item
        return None

    def finished(self, key: str) -> Finished | None:
        for finished in self.recent:
            if finished.move.id == key:
                return finished
        return None

    def move(self, key: str) -> Move | None:
        """The move with this id, if it is open, or has finished and can still be cut in on."""
        return next((move for move in self.moves if move.id == key), None)

    @property
    def moves(self) -> list[Move]:
        return [item for item in self.open if isinstance(item, Move)] + [each.move for each in self.recent]

    @property
    def fights(self) -> list[Fight]:
        return [item for item in self.open if isinstance(item, Fight)]

    def fight_of(self, character: str) -> Fight | None:
        return next((fight for fight in self.fights if character in fight.cast), None)

    @property
    def in_play(self) -> list[Character]:
        return [character for character in self.characters if not character.retired]

    @property
    def playing(self) -> set[str]:
        """The ids of those in play."""
        return {character.id for character in self.in_play}

    @property
    def player_characters(self) -> list[Character]:
        """Those in play who have a player, and whom the whole table knows."""
        return [character for character in self.in_play if character.player and not character.privacy]

    @property
    def everyone(self) -> list[Character | Stranger]:
        return [*self.characters, *self.strangers]

    @property
    def names(self) -> dict[str, str]:
        return {character.id: character.name for character in self.characters}

    def played_by(self, person: str, *, gm: bool = False) -> Character | None:
        """The character that this person's commands act as. A GM may have switched to one with no player."""
        theirs = [c for c in self.in_play if c.player == person]
        unplayed = [c for c in self.in_play if gm and c.player is None]
        chosen = [c for c in (*theirs, *unplayed) if c.id == self.active.get(person)]
        return next(iter(chosen or theirs), None)
