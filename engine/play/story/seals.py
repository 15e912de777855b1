"""Keeping what was played at a private table there, when its campaign moves or is exported."""

from msgspec.structs import replace

from engine.model.events import Closed, Event, InPrivate, Opened, Undone
from engine.model.open_items import Crisis, Open, SessionZero, parties
from engine.model.privacy import Privacy, Seal
from engine.model.sheets import Character, Tag
from engine.model.state import State
from engine.model.story import Clock, Scene, Stranger
from engine.sheet.kinds.one_off import ONE_OFF
from engine.values import rebuilt


def sealed(state: State, until: int, place: str = "") -> State:
    """`state`, as if all had been played in private. The players' sheets stay the table's."""
    privacy = Privacy(place=place, sealed=True)

    def with_owner(value: object, owner: str | None) -> object:
        def close(each: object) -> object:
            if isinstance(each, Tag | Open | Clock | Scene | Stranger) and _may_be_sealed(each):
                return replace(each, privacy=replace(privacy, by=owner or ""))
            return each

        return rebuilt(value, close)

    players = {character.id: character.player for character in state.characters}
    fields = {
        "scene_name": "",  # The board would show it, and so would the scene's end. The log keeps it.
        "characters": tuple(
            with_owner(_unnamed(c) if c.player or c.privacy else replace(c, privacy=privacy), c.player)
            for c in state.characters
        ),
        "open": tuple(with_owner(i, players.get(next(iter(parties(i)), ""))) for i in state.open),
        "recent": tuple(with_owner(done, players.get(done.move.roller or "")) for done in state.recent),
    }
    closed = with_owner(replace(state, **fields), None)
    assert isinstance(closed, State)
    return replace(closed, seals=(*state.seals, Seal(until, privacy, state.missions)))


def _unnamed(sheet: Character) -> Character:
    """The sheet with its one-off bonuses numbered, as their names were the private table's."""
    numbered = {f"#{number}": by for number, by in enumerate(sheet.held(ONE_OFF.name).values(), 1)}
    return replace(sheet, slots={**sheet.slots, ONE_OFF.name: numbered}) if numbered else sheet


def _may_be_sealed(thing: Tag | Open | Clock | Scene | Stranger) -> bool:
    """Whether a seal covers this. It skips what is private already, Crises and session zero."""
    return thing.privacy is None and not isinstance(thing, Crisis | SessionZero)


def unsealed(state: State) -> State:
    def lift(each: object) -> object:
        if isinstance(each, Character | Tag | Open | Clock | Scene | Stranger) and each.privacy:
            return replace(each, privacy=None) if each.privacy.sealed else each
        return each

    return replace(rebuilt(state, lift), seals=())


def under_seal(state: State, revision: int, by: str, events: tuple[Event, ...]) -> tuple[Event, ...]:
    """The events of that revision, marked as private if a seal covers it."""
    seal = next((seal for seal in state.seals if revision <= seal.until), None)
    if seal is None:
        return events
    privacy = replace(seal.privacy, by=by)

    def close(event: Event) -> Event:
        if isinstance(event, Opened | Closed) and not event.item.privacy:
            return replace(event, item=replace(event.item, privacy=privacy))
        if isinstance(event, Undone):
            return replace(event, events=under_seal(state, revision, by, event.events))
        return InPrivate(privacy) if event == InPrivate() else event

    start = () if events and isinstance(events[0], InPrivate) else (InPrivate(privacy),)
    return (*start, *map(close, events))
