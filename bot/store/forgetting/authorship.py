"""Who wrote the words that formats 1 and 2 stored with no author, worked out from the journal.

It goes by where words were put, and by whom. What the journal can't settle stays unsigned.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from bot.store.tables.entries import JournalEntry, Record
from engine.model import events as ev
from engine.model.open_items import Bribe, Move, OpenItem, SessionZero
from engine.model.sheets import Character
from engine.model.state import State
from engine.model.story import Tie

ItemT = TypeVar("ItemT", bound=OpenItem)
EventT = TypeVar("EventT", bound=ev.Event)


class Authored(NamedTuple):
    words: str = ""
    author: str = ""


class Moment(NamedTuple):
    """The words that a later action can replace, as they stood at one time."""

    briefing: Authored = Authored()
    proposed: Mapping[tuple[str, str], Authored] = {}  # In the latest session zero, by holder and subject.
    ties: Mapping[tuple[str, str], Authored] = {}  # On the sheets.


def _author(said: Authored | None, words: str) -> str:
    return said.author if said and words and said.words == words else ""


def _only(people: set[str]) -> str:
    return next(iter(people)) if len(people) == 1 else ""


class Authorship:
    """Works out who wrote unsigned words. Give it every record, oldest first, before signing states."""

    def __init__(self) -> None:
        self._now = Moment()
        self._moments = [(0, self._now)]  # Each with the revision that brought it about.
        self._undone: list[
            tuple[JournalEntry, Moment]
        ] = []  # Waiting for their undo, with what it returns to.
        self._openers: dict[str, str] = {}  # By item.
        self._edits: dict[str, list[tuple[int, str]]] = defaultdict(list)  # By character: when, and who.
        self._players: dict[str, set[str | None]] = defaultdict(set)  # By character. None is the GMs.
        self._gms: set[str] = set()

    def entry(self, record: Record) -> JournalEntry:
        """The record's entry, signed."""
        entry, events = record.entry, []
        if record.undone:
            self._undone.append((entry, self._now))
        if entry.actor.gm:
            self._gms.add(entry.actor.person)
        for event in entry.events:
            self._learn(event, record)
            events.append(self._undo(event) if isinstance(event, ev.Undone) else self._event(event, entry))
        if self._now is not self._moments[-1][1]:
            self._moments.append((record.revision, self._now))
        return replace(entry, events=tuple(events))

    def _learn(self, event: ev.Event, record: Record) -> None:
        person, now = record.entry.actor.person, self._now
        match event:
            case ev.Opened(item=Move(note=words, id=key) | Bribe(request=words, id=key)) if words:
                self._openers.setdefault(key, person)  # A GM may open it again, to reveal it.
            case ev.Opened(item=SessionZero()):
                self._now = now._replace(proposed={})
            case ev.Tied():
                proposed = dict(now.proposed)
                for tie in event.ties:
                    pair = tie.holder, tie.subject
                    # The form comes filled in, and to send those words back is not to write them.
                    earlier = _author(proposed.get(pair) or now.ties.get(pair), tie.words)
                    proposed[pair] = Authored(tie.words, tie.author or earlier or person)
                self._now = now._replace(proposed=proposed)
            case ev.Closed(item=SessionZero(ties=ties), how="done"):
                pairs = now.proposed.keys() & {(tie.holder, tie.subject) for tie in ties}
                self._now = now._replace(ties={**now.ties, **{pair: now.proposed[pair] for pair in pairs}})
            case ev.MissionStarted():
                self._now = now._replace(briefing=Authored(event.briefing, person))
            case ev.Edited() if not record.undone:
                self._edits[event.character].append((record.revision, person))
            case ev.Joined() | ev.Assigned():
                self._players[event.character].add(event.player)

    def _undo(self, undo: ev.Undone) -> ev.Undone:
        """An undo with its events signed, as the words of whoever made the entry that it took back."""
        if not self._undone:
            return undo
        entry, before = self._undone.pop()
        undo = replace(undo, events=tuple(self._event(event, entry) for event in undo.events))
        self._now = before
        return undo

    def _event(self, event: EventT, entry: JournalEntry) -> EventT:
        match event:
            case ev.Opened(item=item) | ev.Closed(item=item):
                return replace(event, item=self._item(item, self._now))
            case ev.Tied(ties=ties):
                return replace(event, ties=self._ties(ties, self._now))
            case (
                ev.Noted(text=words, by="", author="")
                | ev.MissionStarted(briefing=words, author="")
                | ev.Ruled(reason=words, author="")
            ) if words and entry.deed != "end-fight":  # That reason is the bot's own.
                return replace(event, author=entry.actor.person)
        return event

    def _item(self, item: ItemT, moment: Moment) -> ItemT:
        if isinstance(item, SessionZero):
            return replace(item, ties=self._ties(item.ties, moment))
        if isinstance(item, Move | Bribe) and not item.author:
            return replace(item, author=self._openers.get(item.id, ""))
        return item

    def _ties(self, ties: tuple[Tie, ...], moment: Moment) -> tuple[Tie, ...]:
        return tuple(
            replace(
                tie, author=tie.author or _author(moment.proposed.get((tie.holder, tie.subject)), tie.words)
            )
            for tie in ties
        )

    def state(self, state: State, revision: int, casts: Mapping[int, Mapping[str, Character]]) -> State:
        """The state before this revision, signed. `casts` are those of every stored state, by revision."""
        moment = next(moment for since, moment in reversed(self._moments) if since < revision)
        return replace(
            state,
            characters=tuple(self._sheet(sheet, moment, revision, casts) for sheet in state.characters),
            open=tuple(self._item(item, moment) for item in state.open),
            recent=tuple(replace(each, move=self._item(each.move, moment)) for each in state.recent),
            unnarrated=tuple(self._item(move, moment) for move in state.unnarrated),
            briefing_by=state.briefing_by or _author(moment.briefing, state.briefing),
        )

    def _sheet(
        self, sheet: Character, moment: Moment, revision: int, casts: Mapping[int, Mapping[str, Character]]
    ) -> Character:
        def editor(field: str) -> str:
            """Who last edited a field: the journal says who edited, and the stored states what changed."""
            suspects = set()
            for edit, person in reversed(self._edits[sheet.id] if getattr(sheet, field) else []):
                if edit >= revision:
                    continue
                if sheet.id not in casts.get(edit, ()):
                    suspects.add(person)
                elif getattr(casts[edit][sheet.id], field) != getattr(sheet, field):
                    return person
            return _only(suspects)

        ties = {key: _author(moment.ties.get((sheet.id, key)), words) for key, words in sheet.ties.items()}
        return replace(
            sheet,
            look_by=sheet.look_by or editor("look"),
            portrait_by=sheet.portrait_by or editor("portrait"),
            ties_by={key: author for key, author in ties.items() if author} | sheet.ties_by,
        )

    def secret(self, character: str) -> str:
        """Who wrote a character's secret: its player, if there was only ever one. The journal has none."""
        players = self._players[character]
        return _only({player for player in players if player} | (self._gms if None in players else set()))
