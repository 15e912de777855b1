"""A mission or a sitting as a story, in a Markdown file."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import pairwise

from bot.campaign import Campaign
from bot.cards import history
from bot.cards.board import standing
from bot.cards.kit.markup import escape, quote
from bot.cards.phrases.narrator import Narrator
from bot.store.journal import Entry
from engine import events as ev
from engine.state import Bribe, Debt, Move, Recovery

# How a thing came to its end is the log's business. The story has the end itself.
_MECHANICS = (
    ev.Opened,
    ev.Spent,
    ev.Stood,
    ev.Settled,
    ev.Picked,
    ev.Edited,
    ev.Revealed,
    ev.Claimed,
    ev.Reopened,
    ev.InPrivate,
)


def recap(campaign: Campaign, entries: Sequence[Entry]) -> str:
    """`entries` are oldest first, with none that is secret or undone."""
    events = [event for entry in entries for event in entry.events]
    mission = next((event.name for event in events if isinstance(event, ev.MissionStarted)), "")
    days = dict.fromkeys(
        f"{datetime.fromtimestamp(entry.at, UTC):%d %B %Y}".lstrip("0") for entry in (entries[0], entries[-1])
    )
    ended = next((event for event in events if isinstance(event, ev.SceneEnded)), None)
    number, name = (ended.number, ended.name) if ended else (campaign.state.scene, campaign.state.scene_name)
    blocks = [
        f"# {escape(campaign.name)}" + (f": {escape(mission)}" if mission else ""),
        f"*{escape(campaign.game.name)}, {' to '.join(days)}*",
        _scene(number, name),
    ]
    for entry in entries:
        blocks += _blocks(Narrator(campaign.game, entry.names, campaign.settings.people), entry)
    blocks.append("## How everyone ended up")
    # A scene in which nothing was played gets no heading.
    blocks = [a for a, b in pairwise([*blocks, ""]) if not (a.startswith("## Scene") and b.startswith("## "))]
    for character in campaign.state.characters:
        lines = standing(campaign, character, in_full=True)
        blocks.append(f"**{escape(character.name)}**" + " (retired)" * character.retired + _bullets(lines))
    # A mention means nothing outside Discord. A typed one is escaped, so this can't match it.
    return re.sub(r"<@\d+>", "another player", "\n\n".join(blocks)) + "\n"


def _scene(number: int, name: str) -> str:
    return f"## Scene {number}" + (f": {escape(name)}" if name else "")


def _bullets(lines: Sequence[str]) -> str:
    return "\n" + "".join(f"\n- {line}" for line in lines) if lines else ""


def _blocks(narrator: Narrator, entry: Entry) -> Iterator[str]:
    if any(isinstance(event, ev.Undone) for event in entry.events):
        return
    loose: list[ev.Event] = []
    for event in entry.events:
        if isinstance(event, ev.Closed) and event.how in ("done", "declined"):
            yield from _told(narrator, event, entry)
        elif isinstance(event, ev.Changed | ev.Marked):
            played = entry.deed in (
                "start-move",
                "spend-hook",
                "offer-bribe",
                "switch-character",
                "end-scene",
            )
            loose += [event] if not event.item and not played else []
        elif not isinstance(event, (*_MECHANICS, ev.Closed, ev.SceneEnded)):
            loose.append(event)
    if told := history.lines(narrator, loose):
        yield told[0] + _bullets(told[1:])
    yield from (_scene(e.number + 1, e.next) for e in entry.events if isinstance(e, ev.SceneEnded))


def _told(narrator: Narrator, closed: ev.Closed, entry: Entry) -> Iterator[str]:
    item = closed.item
    if isinstance(item, Move):
        total = f" ({item.total})" if item.roll else ""
        heading = narrator.title(item) + (f": {narrator.band(item)}{total}" if item.band else "")
        said, told = item.note, [*map(narrator.spend, item.spends), *narrator.story(item)]
        if item.paid_from:
            told.insert(0, f"{narrator.name(item.roller)} pays a Hook")
    elif isinstance(item, Bribe | Debt | Recovery):
        heading, said = narrator.title(item), item.request if isinstance(item, Bribe) else ""
        told = [narrator.pick(pick) for pick in item.picks]
    else:
        return
    yield heading
    yield from filter(None, ["\n".join(quote(said)).strip(), " ".join(_sentence(line) for line in told)])
    yield from filter(None, [_bullets(narrator.changes(entry.events, item)).strip()])


def _sentence(line: str) -> str:
    return line if line.rstrip("”").endswith((".", "!", "?")) else f"{line}."
