"""Finds the last mission or sitting in a journal, reading back no further than it must."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager

from bot.campaign import Campaign, Pace
from bot.store import journal
from bot.store.db.connections import Db
from bot.store.entries import Entry
from engine import limits, save
from engine.events import MissionEnded, MissionStarted

# A pause this long ends a sitting.
_BREAK: dict[Pace, int] = {"live": 6 * 3600, "post": 7 * 86400}
_BATCH = 101


Reading = Callable[[], AbstractAsyncContextManager[Db]]


async def _backwards(reading: Reading, campaign: Campaign, most: int) -> AsyncIterator[Entry]:
    """A page at a time, so that no reader is held for long. It stops early if the pages run very large."""
    start, words = campaign.revision, 0
    while most > 0 and words < limits.RECAP_TEXT:
        async with reading() as db:
            records = await journal.page(db, campaign, start, min(most, _BATCH))
        if not records:
            return
        standing = [record.entry for record in records if not record.undone][:most]
        for entry in standing:
            yield entry
        start, most, words = (
            records[-1].revision - 1,
            most - max(len(standing), 1),
            words + len(save(standing)),
        )


async def last_span(
    reading: Reading, campaign: Campaign, span: str | None, most: int = limits.RECAP_ENTRIES
) -> list[Entry]:
    """From its start until now, oldest first. With no `span`, a mission if one reaches into the sitting."""
    entries: list[Entry] = []
    in_mission = span == "mission" or (span is None and bool(campaign.state.mission))
    async for entry in _backwards(reading, campaign, most):
        if not in_mission and entries and entries[-1].at - entry.at >= _BREAK[campaign.settings.style.pace]:
            break
        entries.append(entry)
        kinds = {type(event) for event in entry.events}
        in_mission |= span is None and MissionEnded in kinds
        if in_mission and MissionStarted in kinds:
            return entries[::-1]
    return [] if span == "mission" and not campaign.state.mission and len(entries) < most else entries[::-1]
