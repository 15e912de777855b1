"""Where were we? One card for a player who has been away."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.campaign import Campaign
from bot.cards.kit import markup
from bot.cards.kit.card import Card, Field, control
from bot.cards.kit.direction import isolate
from bot.cards.kit.markup import bold, escape, glimpse
from bot.cards.phrases.changes import happened
from bot.cards.phrases.narrator import Narrator
from bot.cards.phrases.next_steps import at_the_brink
from bot.cards.sheets.board import clocks, scenes, waiting
from bot.cards.story.chapters import Chapter, mission_line
from bot.cards.story.recap import Retelling
from bot.store.tables.entries import JournalEntry
from engine import events as ev
from engine.grammar import a
from engine.model.changes import Delta
from engine.model.open_items import Move
from engine.queries import level, track_of
from engine.text import signed

ENTRIES = 60  # All that it reads, however long the campaign.
_SAID, _LENGTH, _LINES = 5, 160, 5


def previously_card(campaign: Campaign, chapter: Chapter, entries: Sequence[JournalEntry]) -> Card:
    story, current = Retelling(entries[-ENTRIES:]), chapter.is_current(campaign)
    body = []
    for mission in chapter.missions:
        body.append(mission_line(campaign, mission))
        body += [f"> {glimpse(mission.briefing, 2 * _LENGTH)}"] if mission.briefing else []
    fields = [
        Field("Last said", _said(campaign, story)[-_SAID:]),
        Field("What it came to", list(_outcomes(campaign, story))[-_LINES:]),
        Field("Between people", _few(list(_between(campaign, story, current)))),
    ]
    if current:
        body += scenes(campaign)
        fields += [
            Field("On the edge", _few(list(_on_the_edge(campaign)))),
            Field("Clocks", _few(clocks(campaign))),
            Field("Still open", _few([f"• {line}" for line in waiting(campaign)])),
        ]
    elif entries:
        body.append(f"Played until <t:{entries[-1].at}:D>")
    source = control(campaign.id, "page", "previously", f"{chapter.first}-{chapter.last}")
    return Card(
        "Previously", body, fields, colour=campaign.game.colour, header=isolate(campaign.name), source=source
    )


def _few(lines: list[str]) -> list[str]:
    return lines if len(lines) <= _LINES + 1 else [*lines[:_LINES], f"…and {len(lines) - _LINES} more"]


def _said(campaign: Campaign, story: Retelling) -> list[str]:
    """A line for each note and narrated move, placed by its latest words: an answer may come days late."""
    said: dict[object, str] = {}
    for entry in story.entries:
        narrator, where = (
            Narrator(campaign.game, entry.names),
            f"*{escape(entry.scene)}* · " if entry.scene else "",
        )
        for event in entry.events:
            if isinstance(event, ev.Noted) and event.text:
                by = f"{bold(event.by)}: " if event.by else ""
                said[len(said)] = f"• {where}{by}{glimpse(event.text, _LENGTH)}"
            elif isinstance(event, ev.Narrated) and event.item in said:
                said[event.item] = said.pop(event.item)
            elif isinstance(event, ev.Narrated) and story.is_orphan(event) and event.words.text:
                said[len(said)] = f"• {where}{escape(event.move)}: {glimpse(event.words.text, _LENGTH)}"
            elif (
                isinstance(event, ev.Closed)
                and story.stands(event)
                and event.how == "done"
                and isinstance(move := event.item, Move)
            ):
                texts = [
                    glimpse(text, _LENGTH)
                    for text in (move.note, *(words.text for words in story.words(move)))
                    if text
                ]
                band = f", {narrator.band(move)}" if move.band else ""
                if texts:
                    said[move.id] = f"• {where}{narrator.title(move)}{band}: {' → '.join(texts)}"
    return list(said.values())


def _between(campaign: Campaign, story: Retelling, current: bool) -> Iterator[str]:
    names, words = campaign.state.names, campaign.game.words
    hooks: Counter[tuple[str, str]] = Counter()
    tags = []
    for event in (event for entry in story.entries for event in entry.events):
        if (
            isinstance(event, Delta)
            and event.kind == "hooks"
            and {event.character, event.key} <= names.keys()
        ):
            hooks[event.character, event.key] += event.after - event.before
        elif isinstance(event, Delta) and event.kind == "tag" and event.by > 0:
            tags.append((event.character, event.key))
    for (holder, subject), by in sorted(hooks.items(), key=lambda pair: -abs(pair[1])):
        if by:
            now = campaign.state.character(holder).hooks.get(subject, 0)
            held = f"{escape(words.hooks)} in {escape(names[subject])}"
            yield f"{bold(names[holder])}: {held} {signed(by)}" + (f", now {now}" if current else "")
    for sheet in campaign.state.in_play:
        yield from (
            f"{bold(sheet.name)}: {markup.story(tag.in_full)}"
            for tag in sheet.tags
            if (sheet.id, tag.text) in tags and tag.lasts != "scene"
        )


def _on_the_edge(campaign: Campaign) -> Iterator[str]:
    game, words = campaign.game, campaign.game.words
    for sheet in campaign.state.in_play:
        for key in game.tracks:
            track, now = (
                track_of(game, campaign.state, sheet.id, key),
                level(game, campaign.state, sheet.id, key),
            )
            if track.crisis and abs(track.brink - now) <= 1:
                yield f"{bold(sheet.name)}: {escape(track.name)} {now}/{track.top}"
        if sheet.villain:
            yield f"{bold(sheet.name)} is {a(escape(words.villain))}"
        elif at_the_brink(game, len(sheet.conditions)) or at_the_brink(game, len(sheet.conditions) + 1):
            yield f"{bold(sheet.name)}: {len(sheet.conditions)} of {len(game.conditions)} conditions marked"


def _outcomes(campaign: Campaign, story: Retelling) -> Iterator[str]:
    """Crises faced, and changes to who is in the story and on whose side."""
    for entry in story.entries:
        narrator = Narrator(campaign.game, entry.names)
        reopened = any(isinstance(event, ev.Reopened) for event in entry.events)
        closed = {event.item.id: event for event in entry.events if isinstance(event, ev.Closed)}
        for event in entry.events:
            if (
                isinstance(event, ev.Closed)
                and event.how == "done"
                and isinstance(move := event.item, Move)
                and move.crisis
            ):
                yield f"{narrator.title(move)}: {narrator.band(move)}"
            elif isinstance(event, Delta) and event.kind in ("villain", "retired"):
                # Neither what was later taken back, nor the taking back.
                stands = story.stands(closed[event.item]) if event.item in closed else not reopened
                yield from [happened(narrator, event)] if stands else []
