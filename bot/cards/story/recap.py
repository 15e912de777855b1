"""A mission or a sitting as a story, in a Markdown file. The words come first, and the dice are asides."""

import re
from collections.abc import Iterator, Mapping, Sequence

from bot.campaign import Campaign
from bot.cards.kit import markup
from bot.cards.kit.files import for_a_file
from bot.cards.kit.markup import bold, escape, quote
from bot.cards.phrases.narrator import Narrator
from bot.cards.play import fights
from bot.cards.play.session_zero import tie_line
from bot.cards.sheets.board import clocks, standing, waiting
from bot.cards.story import event_lines
from bot.cards.story.chapters import Chapter, day, mission_line
from bot.store.tables.entries import JournalEntry
from engine import events as ev
from engine.grammar import a
from engine.model.changes import Delta, Reacted
from engine.model.open_items import Bribe, Debt, Fight, Move, Recovery, SessionZero
from engine.model.story import Narration
from engine.queries import with_words
from engine.text import listed

# How a thing came to its end is the log's business. The story has the end itself.
_MECHANICS = (
    ev.Opened,
    ev.Closed,
    ev.Spent,
    ev.Stood,
    ev.Settled,
    ev.Picked,
    ev.Edited,
    ev.Revealed,
    ev.Claimed,
    ev.Reopened,
    ev.InPrivate,
    ev.ChangedInPrivate,
    ev.Narrated,
    ev.Dismissed,
    ev.NoteChanged,
    ev.Renamed,
    ev.Absent,
    ev.Tied,
    ev.SceneStarted,
    ev.SceneEnded,
    Reacted,
)
# What these change on their way is a payment, a taking back or a lapse.
_IN_PASSING = (
    "start-move",
    "spend-hook",
    "claim",
    "answer",
    "wave-off",
    "cancel",
    "offer-bribe",
    "switch-character",
    "end-scene",
)


class Retelling:
    """The entries that a recap tells, less results that were cut in on and words that were corrected."""

    def __init__(self, entries: Sequence[JournalEntry]) -> None:
        self.entries = [e for e in entries if not any(isinstance(event, ev.Undone) for event in e.events)]
        self._last: dict[str, ev.Closed | None] = {}
        self._words: dict[tuple[str, str | None], tuple[Narration, ...]] = {}
        for event in (event for entry in self.entries for event in entry.events):
            if isinstance(event, ev.Closed):
                self._last[event.item.id] = event
            elif isinstance(event, ev.Reopened):
                self._last[event.item] = None
            elif isinstance(event, ev.Narrated):
                self._words[event.item, event.words.band] = with_words(
                    self._words.get((event.item, event.words.band), ()), event.words
                )

    def stands(self, closed: ev.Closed) -> bool:
        return self._last[closed.item.id] is closed

    def words(self, move: Move) -> list[Narration]:
        return [words for words in self._words.get((move.id, move.band), ()) if words.text]

    def is_orphan(self, narrated: ev.Narrated) -> bool:
        """Whether these words are for a move that was made before the entries begin."""
        return (
            narrated.item not in self._last
            and narrated.words in self._words[narrated.item, narrated.words.band]
        )


def recap(campaign: Campaign, chapter: Chapter, entries: Sequence[JournalEntry]) -> str:
    """The recap's Markdown. `entries` are oldest first, as its viewer may read them, and none undone."""
    names = listed(escape(mission.name) for mission in chapter.missions)
    days = dict.fromkeys(day(entry.at) for entry in (entries[0], entries[-1]))
    blocks = [
        f"# {escape(campaign.name)}" + (f": {names}" if names else ""),
        f"*{escape(campaign.game.name)}, {' to '.join(days)} (UTC)*",
    ]
    for mission in chapter.missions:
        blocks += [mission_line(campaign, mission), "\n".join(quote(mission.briefing)).strip()]
    for heading, told in _scenes(campaign, chapter, Retelling(entries)).items():
        blocks += [heading, *told]
    if chapter.is_current(campaign):
        blocks += _as_things_stand(campaign)
    return for_a_file("\n\n".join(filter(None, blocks))) + "\n"


def _as_things_stand(campaign: Campaign) -> Iterator[str]:
    yield "## How everyone ended up"
    for character in campaign.state.characters:
        retired = " (retired)" if character.retired else ""
        yield bold(character.name) + retired + _bullets(standing(campaign, character, in_full=True))
    if left := [*clocks(campaign, full=False), *waiting(campaign)]:
        yield "## Still open" + _bullets(left)


def _scenes(campaign: Campaign, chapter: Chapter, story: Retelling) -> Mapping[str, list[str]]:
    """What each scene tells, by its heading. Scenes that ran side by side are each told whole."""
    ends = [e for entry in story.entries for e in entry.events if isinstance(e, ev.SceneEnded) and not e.own]
    now = _scene(campaign.state.scene, campaign.state.scene_name) if chapter.is_current(campaign) else ""
    shared = _scene(ends[0].number, ends[0].name) if ends else now
    scenes: dict[str, list[str]] = {}
    for entry in story.entries:
        told = list(_blocks(Narrator(campaign.game, entry.names, campaign.settings.people), story, entry))
        if told:
            scenes.setdefault(_own_scene(entry) or shared, []).extend(told)
        for event in entry.events:
            if isinstance(event, ev.SceneEnded) and not event.own:
                shared = _scene(event.number + 1, event.next)
    return scenes


def _own_scene(entry: JournalEntry) -> str:
    """The heading of an entry's scene. A Crisis has one of its own, wherever it is rolled."""
    for event in entry.events:
        if isinstance(event, ev.Closed) and isinstance(move := event.item, Move) and move.crisis:
            return f"## {escape(entry.names.get(move.roller or '', ''))}: {escape(move.name)}"
    return f"## {escape(entry.scene)}" if entry.scene else ""


def _scene(number: int, name: str) -> str:
    return f"## Scene {number}" + (f": {escape(name)}" if name else "")


def _bullets(lines: Sequence[str]) -> str:
    return "\n" + "".join(f"\n- {line}" for line in lines) if lines else ""


def _paragraphs(text: str, speaker: str = "") -> str:
    return (f"{speaker}: " if speaker else "") + re.sub(r"\n+", "\n\n", markup.story(text)) if text else ""


def _blocks(narrator: Narrator, story: Retelling, entry: JournalEntry) -> Iterator[str]:
    loose: list[ev.Event] = []
    closed = {event.item.id: event for event in entry.events if isinstance(event, ev.Closed)}
    for event in entry.events:
        if isinstance(event, ev.Closed) and story.stands(event) and event.how in ("done", "declined"):
            yield from filter(None, _told(narrator, story, event, entry))
        elif isinstance(event, ev.Noted):
            yield from filter(None, [_paragraphs(event.text, bold(event.by) if event.by else "")])
        elif isinstance(event, ev.Narrated) and story.is_orphan(event):
            yield from filter(None, [_paragraphs(event.words.text, narrator.name(event.words.who, "The GM"))])
        elif isinstance(event, Delta):
            loose += (
                [event]
                if event.item not in closed and not event.item and entry.deed not in _IN_PASSING
                else []
            )
        elif isinstance(event, ev.MissionStarted):
            loose.append(ev.MissionStarted(event.name))  # Its briefing is at the top.
        elif isinstance(event, ev.Described):
            loose += [event] if event.new else []
        elif isinstance(event, ev.Clocked):
            loose += [event] if event.after == event.top else []
        elif not isinstance(event, _MECHANICS):
            loose.append(event)
    if told := event_lines.lines(narrator, loose):
        yield told[0] + _bullets(told[1:])


def _told(narrator: Narrator, story: Retelling, closed: ev.Closed, entry: JournalEntry) -> Iterator[str]:
    item = closed.item
    aside = narrator.changes(entry.events, item)
    if isinstance(item, Move):
        yield narrator.title(item)
        yield "\n".join(quote(item.note)).strip()
        yield " ".join(map(_sentence, narrator.story(item)))
        yield from (
            _paragraphs(words.text, narrator.name(words.who, "The GM")) for words in story.words(item)
        )
        paid = (
            [f"{narrator.name(item.roller)} pays {a(escape(narrator.game.words.hook))}"]
            if item.paid_from
            else []
        )
        result = [narrator.band(item) + (f" ({item.total})" if item.roll else "")] if item.band else []
        result += [narrator.dice(item)] if item.roll and item.roll.pool else []
        aside = [*result, *paid, *map(narrator.spend, item.spends), *aside]
    elif isinstance(item, Fight):
        ended, *results = fights.outcome(narrator, item)
        yield ended + _bullets(results)
        return
    elif isinstance(item, SessionZero):
        yield "At the start:" + _bullets(
            [f"To {narrator.name(t.holder)}, {line}" for t in item.ties if (line := tie_line(narrator, t))]
        )
        return
    elif isinstance(item, Bribe | Debt | Recovery):
        ally = f", with {narrator.name(item.ally, item.stranger)}" if isinstance(item, Recovery) else ""
        yield narrator.title(item) + ally
        yield "\n".join(quote(item.request)).strip() if isinstance(item, Bribe) else ""
        yield " ".join(_sentence(narrator.pick(pick)) for pick in item.picks)
    else:
        return
    yield f"*({'; '.join(re.sub(_EMPHASIS, '', line) for line in aside)})*" if aside else ""


_EMPHASIS = r"(?<!\\)\*+"


def _sentence(line: str) -> str:
    return line if line.rstrip("”").endswith((".", "!", "?")) else f"{line}."


class LongRecap:
    """A recap that a worker writes. It is handed its entries in parts, the latest first."""

    def __init__(self, campaign: Campaign, chapter: Chapter) -> None:
        self._campaign, self._chapter = campaign, chapter
        self._entries: list[JournalEntry] = []

    def add(self, earlier: Sequence[JournalEntry]) -> None:
        self._entries += earlier

    def text(self) -> str:
        return recap(self._campaign, self._chapter, self._entries[::-1])
