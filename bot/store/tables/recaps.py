"""Finds the last mission or sitting in a journal, reading back no further than it must."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager

from bot.campaign import Campaign, Pace
from bot.store.db.connections import Db
from bot.store.tables import journal
from bot.store.tables.entries import Entry
from engine import Refused, limits, save
from engine.model.events import MissionEnded, MissionStarted

# A pause this long ends a sitting.
_BREAK: dict[Pace, int] = {"live": 6 * 3600, "post": 7 * 86400}
_BATCH = 101


OpenReader = Callable[[], AbstractAsyncContextManager[Db]]


async def _backwards(reading: OpenReader, campaign: Campaign, most: int) -> AsyncIterator[Entry]:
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


async def latest_first(
    reading: OpenReader, campaign: Campaign, span: str | None, most: int = limits.RECAP_ENTRIES
) -> AsyncIterator[Entry]:
    """From now back to its start. With no `span`, a mission if one reaches into the sitting."""
    count, later = 0, None
    in_mission = span == "mission" or (span is None and bool(campaign.state.mission))
    async for entry in _backwards(reading, campaign, most):
        if not in_mission and later and later.at - entry.at >= _BREAK[campaign.settings.style.pace]:
            return
        yield entry
        count, later, kinds = count + 1, entry, {type(event) for event in entry.events}
        in_mission |= span is None and MissionEnded in kinds
        if in_mission and MissionStarted in kinds:
            return
    if span == "mission" and not campaign.state.mission and count < most:
        raise Refused(f"There is no {campaign.game.words.mission} to tell of yet. /mission start begins one.")
    if not count:
        raise Refused("There is no play to tell of yet. Make a /move, and ask again.")


async def last_span(reading: OpenReader, campaign: Campaign, span: str | None, most: int) -> list[Entry]:
    """Oldest first."""
    return [entry async for entry in latest_first(reading, campaign, span, most)][::-1]
