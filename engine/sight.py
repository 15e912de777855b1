"""Who may see what. A thing's `Privacy` is fixed when it is played, and only this module weighs one."""

from collections.abc import Container, Iterable, Sequence, Set
from operator import attrgetter
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from engine.model.actions import Actor
from engine.model.changes import AimedKey, Delta
from engine.model.draws import NO_PLAN, Plan
from engine.model.events import ChangedInPrivate, Closed, Event, InPrivate, Opened, Undone
from engine.model.involved import involved
from engine.model.open_items import OpenItem, parties
from engine.model.privacy import Privacy
from engine.model.sheets import Character
from engine.model.state import State
from engine.model.written import NOTHING
from engine.text import fold
from engine.values import Value, rebuilt

T = TypeVar("T")
_OWN = "loyalty"  # The kind of slot that only its player and the GMs see.


class Viewer(Value):
    """Whom something is shown to: one person, or with no person, everyone who can read a place."""

    person: str = ""
    gm: bool = False
    place: str = ""
    within: str = ""  # The channel that the place is a thread of. Whoever reads one can read the other.

    def sees(self, privacy: Privacy | None) -> bool:
        if privacy is None or self.gm:
            return True
        people, places = {privacy.by, *privacy.shown_to}, {privacy.place, *privacy.shown_in}
        return self.person in people - {""} or not (places - {""}).isdisjoint((self.place, self.within))

    def knows(self, character: Character) -> bool:
        """Whether they may know of a character. To have made a hidden one is not enough."""
        privacy = character.privacy
        return not privacy or character.player == self.person or self.sees(gms_own(privacy))


def is_secret(privacy: Privacy | None) -> bool:
    """Whether it has no place, and so is only ever shown in a private message."""
    return privacy is not None and not privacy.place


def gms_own(privacy: Privacy | None) -> Privacy | None:
    """The privacy of what only a GM can make, with no person in it: formats 1 and 2 name one."""
    return privacy and replace(privacy, by="")


def as_hidden(character: Character) -> Privacy | None:
    """The privacy of what happens to a character, which those later shown the sheet don't share."""
    privacy = character.privacy
    return privacy and replace(privacy, by=character.player or "", shown_to=(), shown_in=())


def audience(privacy: Privacy | None) -> Viewer:
    """Those who read the card of something with this privacy."""
    if privacy is None:
        return Viewer()
    if privacy.place:
        return Viewer(place=privacy.place, within=privacy.within)
    return Viewer(privacy.by, gm=not privacy.by)


def attends(privacy: Privacy | None, character: Character) -> bool:
    """Whether something with this privacy may wait for, or ping, this character's own player."""
    if not audience(privacy).knows(character):
        return False
    if privacy is None:
        return True
    return character.player in (privacy.by, *privacy.present) or (
        character.player is None and bool(privacy.place)
    )


def view(state: State, viewer: Viewer, *, showing: OpenItem | None = None) -> State:
    """The campaign as this viewer may know it: for reading, never for saving. `showing` keeps an item's
    cast in.
    """
    if viewer.gm or not _has_secrets(state):
        return state
    shown = parties(showing) if showing else []
    known = {c.id for c in state.characters if viewer.knows(c) or c.id in shown}
    hers = {c.id for c in state.characters if c.player == viewer.person}

    def visible(item: OpenItem) -> bool:
        return viewer.sees(item.privacy) and known.issuperset(parties(item))

    kept = [seal.privacy for seal in state.seals if seal.missions == state.missions][:1]
    return replace(
        state,
        mission=mission_for(state, viewer),
        briefing=state.briefing if all(map(viewer.sees, kept)) else "",
        characters=tuple(_sheet(state, c, viewer, known) for c in state.characters if c.id in known),
        active={person: key for person, key in state.active.items() if key in known},
        open=tuple(filter(visible, state.open)),
        recent=tuple(finished for finished in state.recent if visible(finished.move)),
        scenes={place: scene for place, scene in state.scenes.items() if viewer.sees(gms_own(scene.privacy))},
        clocks={key: clock for key, clock in state.clocks.items() if viewer.sees(gms_own(clock.privacy))},
        strangers=tuple(replace(s, truth=NOTHING) for s in state.strangers if viewer.sees(s.privacy)),
        plan=Plan(orders={key: order for key, order in state.plan.orders.items() if key in hers}),
        unnarrated=tuple(filter(visible, state.unnarrated)),
    )


def mission_for(state: State, viewer: Viewer) -> str:
    """The name of the mission under way, or only its number if it was named at a private table."""
    named = max((fix.last for fix in state.corrections if fix.what == "mission"), default=0)
    kept = [seal.privacy for seal in state.seals if seal.missions == state.missions and seal.until >= named]
    return state.mission if not state.mission or all(map(viewer.sees, kept[:1])) else f"#{state.missions}"


def stranger_in(state: State, key: str) -> Privacy | None:
    """The privacy of the stranger whom a slot is kept for, if only some have met them."""
    name = AimedKey.of(key).stranger
    met = [s.privacy for s in state.strangers if fold(s.name) == fold(name)] if name else []
    return met[-1] if met and all(met) else None


def discreet(state: State, event: Event) -> Event:
    """The event, made as private as any stranger whom its slot is kept for."""
    privacy = stranger_in(state, event.key) if isinstance(event, Delta) else None
    return replace(event, privacy=privacy) if privacy else event


def _sheet(state: State, character: Character, viewer: Viewer, known: set[str]) -> Character:
    def shown(slots: dict[str, T]) -> dict[str, T]:
        return {
            key: value
            for key, value in slots.items()
            if AimedKey.of(key).character in ("", *known) and viewer.sees(stranger_in(state, key))
        }

    return replace(
        character,
        used=shown(character.used),
        truth=NOTHING,
        tracks={key: level for key, level in character.tracks.items() if key not in character.veiled},
        tops={key: top for key, top in character.tops.items() if key not in character.veiled},
        hooks={key: count for key, count in character.hooks.items() if key in known},
        ties={key: words for key, words in character.ties.items() if key in known},
        tags=tuple(tag for tag in character.tags if viewer.sees(tag.privacy)),
        moves=tuple(move for move in character.moves if viewer.sees(move.privacy)),
        slots={
            kind: shown(held)
            for kind, held in character.slots.items()
            if kind != _OWN or character.player == viewer.person
        },
    )


def _has_secrets(state: State) -> bool:
    things = [
        *state.characters,
        *state.open,
        *state.unnarrated,
        *state.strangers,
        *state.scenes.values(),
        *state.clocks.values(),
        *state.seals,
    ]
    things += [finished.move for finished in state.recent]
    marks = [mark for character in state.characters for mark in (*character.tags, *character.moves)]
    truths = (person.truth for person in state.everyone)
    if any(_OWN in character.slots or character.veiled for character in state.characters):
        return True
    return any(map(attrgetter("privacy"), (*things, *marks))) or any(truths) or state.plan != NO_PLAN


def as_reader(viewer: Viewer, state: State, actor: Actor, cast: Container[str]) -> Viewer:
    """The viewer of a past action. What she did as a GM, not as her own character, went with the role."""
    if viewer.gm or not actor.gm or actor.person != viewer.person:
        return viewer
    hers = any(c.player == viewer.person and c.id in cast for c in state.characters)
    return viewer if hers else replace(viewer, person="")


def privacy_of(events: Sequence[Event]) -> Privacy | None:
    """The privacy of the action that these events came from."""
    return events[0].privacy if events and isinstance(events[0], InPrivate) else None


def privacy_at(events: Sequence[Event], event: Event) -> Privacy | None:
    """The privacy of one of an action's events, which may be more private than the action."""
    marks = [each.privacy for each in events[: events.index(event)] if isinstance(each, InPrivate)]
    return marks[-1] if marks else None


def seen(
    events: Iterable[Event], viewer: Viewer, hidden: Set[str], sheets: Container[str] | None = None
) -> tuple[Event, ...]:
    """What this viewer may be told. Of private play, that is only which of the `sheets` changed."""
    if viewer.gm:
        return tuple(events)
    told: list[Event] = []
    privacy = None
    for event in events:
        privacy = event.privacy if isinstance(event, InPrivate) else privacy
        if isinstance(event, Undone):
            undone = seen(event.events, viewer, hidden, sheets)
            told += [Undone(tuple(each for each in undone if not isinstance(each, Undone)))] if undone else []
        elif hidden and hidden & involved([event]):
            continue
        elif viewer.sees(privacy) and viewer.sees(_own_privacy(event)):
            told.append(event)
        elif (
            isinstance(event, Delta)
            and _shows_on_sheet(event)
            and (sheets is None or event.character in sheets)
            and ChangedInPrivate(event.character) not in told
        ):
            told.append(ChangedInPrivate(event.character))
    return tuple(told) if any(not isinstance(event, InPrivate) for event in told) else ()


def _own_privacy(event: Event) -> Privacy | None:
    if isinstance(event, Opened | Closed):
        return event.item.privacy
    return event.privacy if isinstance(event, Delta) else None


def _shows_on_sheet(event: Delta) -> bool:
    return bool(event.character and event.by) and event.kind not in (
        "tag",
        "move",
        "active",
        "used",
        "aside",
        _OWN,
    )


def placeless(value: T) -> T:
    """A state or events for an export, which holds no channel's id. What was private stays with its doer,
    the people who were shown it, and the GMs.
    """

    def without_place(each: Any) -> Any:
        if isinstance(each, Privacy):
            return Privacy(each.by, shown_to=each.shown_to, sealed=each.sealed)
        if isinstance(each, State):
            return replace(each, scenes={}, characters=tuple(replace(c, gained={}) for c in each.characters))
        return replace(each, place="") if "place" in each.__struct_fields__ else each

    return rebuilt(value, without_place)


def placeless_events(events: tuple[Event, ...]) -> tuple[Event, ...]:
    """`placeless`, made quick for the many entries that have nothing private in them."""
    return placeless(events) if b'"privacy"' in msgspec.json.encode(events) else events
