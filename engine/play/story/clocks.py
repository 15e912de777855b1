"""Clocks: shared tracks that a GM makes in play."""

from msgspec.structs import replace

from engine import limits
from engine.model.actions import AddClock, EditClock, RemoveClock, RevealClock, TickClock
from engine.model.events import Clocked, Renamed
from engine.model.state import State
from engine.model.story import Clock, Correction
from engine.play.core.privacy import confirm_leaving
from engine.play.core.turn import Turn
from engine.play.moves.known import table_pools
from engine.play.story.amending import keep
from engine.play.who.lookups import choose
from engine.refusals import Refused
from engine.rulebook.schema.rules import Game
from engine.sheet.kind import with_count
from engine.sheet.kinds.track import level
from engine.sight import gms_own
from engine.text import plain, tidy


def shared_tracks(game: Game, state: State) -> list[tuple[str, int, int]]:
    """The name, level and top of each track that the table shares, clocks included."""
    tracks = {key: game.tracks[key] for key in table_pools(game, state)}
    pools = [(track.name, level(game, state, "", key), track.top) for key, track in tracks.items()]
    return pools + [(clock.name, state.shared.get(key, 0), clock.top) for key, clock in state.clocks.items()]


def add(turn: Turn, deed: AddClock) -> None:
    name, clocks = tidy(deed.name, limits.TITLE, "clock's name", required=True), turn.state.clocks
    _check(turn, name, deed.size)
    if len(clocks) >= limits.CLOCKS:
        raise Refused(f"A campaign holds {limits.CLOCKS} clocks. /clock remove makes room.")
    if deed.hidden:
        turn.privacy = turn.secret
    turn.state = replace(
        turn.state, clocks={**clocks, f"#{turn.mint()}": Clock(name, deed.size, turn.privacy)}
    )
    turn.emit(Clocked(name, deed.size, None, 0))


def _check(turn: Turn, name: str, size: int, own_key: str = "") -> None:
    if not 1 <= size <= limits.CLOCK_SIZE:
        raise Refused(f"A clock's size is from 1 to {limits.CLOCK_SIZE}.")
    if any(plain(clock.name) == plain(name) for key, clock in turn.state.clocks.items() if key != own_key):
        raise Refused(f"There is a clock called “{name}” already. Pick another name, or /clock remove it.")


def _named(turn: Turn) -> tuple[str, Clock, int]:
    """The clock that the deed names, with its key and ticks. The action becomes as private as it is."""
    if not turn.state.clocks:
        raise Refused("There is no clock yet. /clock add makes one.")
    key = choose(turn, "name", {key: clock.name for key, clock in turn.state.clocks.items()}, "clock")
    turn.privacy = gms_own(turn.state.clocks[key].privacy)
    return key, turn.state.clocks[key], turn.state.shared.get(key, 0)


def tick(turn: Turn, deed: TickClock) -> None:
    key, clock, before = _named(turn)
    after = min(max(before + deed.by, 0), clock.top)
    if after == before:
        raise Refused(f"“{clock.name}” is at {before} of {clock.top}, so that would change nothing.")
    turn.state = replace(turn.state, shared=with_count(turn.state.shared, key, after))
    turn.emit(Clocked(clock.name, clock.top, before, after))


def edit(turn: Turn, deed: EditClock) -> None:
    key, clock, now = _named(turn)
    name = tidy(deed.rename, limits.TITLE, "clock's name") or clock.name
    size = clock.top if deed.size is None else deed.size
    if (name, size) == (clock.name, clock.top):
        raise Refused(f"“{clock.name}” has {clock.top} ticks already. Give it a new name, or another size.")
    _check(turn, name, size, key)
    if size < now:
        raise Refused(f"“{clock.name}” is at {now}, so it can't be smaller than that. Move it back first.")
    if name != clock.name:
        if not clock.privacy:
            turn.privacy = turn.action.privacy
            confirm_leaving(turn, "the whole table will see that clock's new name.")
            turn.privacy = None
        first, last = deed.added.get(key, turn.action.revision), turn.action.revision
        keep(turn, Correction("clock", first, last, name, clock.name, privacy=turn.privacy))
        turn.emit(Renamed("clock", name))
    turn.state = replace(turn.state, clocks={**turn.state.clocks, key: replace(clock, name=name, top=size)})
    if size != clock.top:
        turn.emit(Clocked(name, size, now, now))


def remove(turn: Turn, _: RemoveClock) -> None:
    key, clock, before = _named(turn)
    _take_away(turn, key)
    turn.emit(Clocked(clock.name, clock.top, before, None))


def end(turn: Turn, keys: tuple[str, ...]) -> None:
    """Remove these clocks as their mission ends. That is public, so a private one goes unannounced."""
    for key, clock in turn.state.clocks.items():
        if key in keys:
            if not clock.privacy:
                turn.emit(Clocked(clock.name, clock.top, turn.state.shared.get(key, 0), None))
            _take_away(turn, key)


def _take_away(turn: Turn, key: str) -> None:
    clocks = {other: each for other, each in turn.state.clocks.items() if other != key}
    turn.state = replace(turn.state, clocks=clocks, shared=with_count(turn.state.shared, key, 0))


def reveal(turn: Turn, _: RevealClock) -> None:
    confirm_leaving(turn, "the whole table will see that clock.")
    key, clock, now = _named(turn)
    if not clock.privacy:
        raise Refused(f"“{clock.name}” isn't hidden.")
    turn.privacy = None
    turn.state = replace(turn.state, clocks={**turn.state.clocks, key: replace(clock, privacy=None)})
    turn.emit(Clocked(clock.name, clock.top, None, now))
