"""Finds the last mission or sitting in a journal, reading back no further than it must."""

from collections.abc import AsyncIterator
from typing import Literal

from bot.campaign import Campaign, Pace
from bot.store import journal
from bot.store.db.connections import Db
from bot.store.journal import Entry
from engine import limits
from engine.events import MissionEnded, MissionStarted

# A pause this long ends a sitting.
_BREAK: dict[Pace, int] = {"live": 6 * 3600, "post": 7 * 86400}
_BATCH = 200


async def _backwards(db: Db, campaign: Campaign) -> AsyncIterator[Entry]:
    start = campaign.revision
    for _ in range(limits.RECAP_ENTRIES // _BATCH):
        records = await journal.page(db, campaign, start, _BATCH)
        if not records:
            return
        for record in records:
            if not record.undone:
                yield record.entry
        start = records[-1].revision - 1


async def last_span(db: Db, campaign: Campaign, span: Literal["mission", "sitting"] | None) -> list[Entry]:
    """From its start until now, oldest first. With no `span`, a mission if one reaches into the sitting."""
    entries: list[Entry] = []
    in_mission = span == "mission" or (span is None and bool(campaign.state.mission))
    async for entry in _backwards(db, campaign):
        if not in_mission and entries and entries[-1].at - entry.at >= _BREAK[campaign.settings.style.pace]:
            break
        entries.append(entry)
        kinds = {type(event) for event in entry.events}
        in_mission |= span is None and MissionEnded in kinds
        if in_mission and MissionStarted in kinds:
            return entries[::-1]
    return [] if span == "mission" and not campaign.state.mission else entries[::-1]
