"""The stretch of play that a recap tells, and the missions in it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from bot.campaign import Campaign
from bot.cards.kit.markup import bold, escape
from bot.store.tables.entries import Record
from engine.grammar import capital
from engine.model.events import MissionEnded, MissionStarted
from engine.text import plain

NOW = 2**31 - 2  # As a last revision: the story so far.


class Mission(NamedTuple):
    name: str
    briefing: str
    first: int
    last: int = NOW
    experience: int = 0


class Chapter(NamedTuple):
    """A stretch of history from one revision to another, with the missions that reach into it."""

    first: int = 1
    last: int = NOW
    missions: Sequence[Mission] = ()

    def is_current(self, campaign: Campaign) -> bool:
        """Whether the sheets still stand as it left them."""
        return self.last >= campaign.revision


def missions_in(campaign: Campaign, records: Iterable[Record], first: int, last: int) -> list[Mission]:
    """The missions in the records between two revisions. One begun earlier counts from `first`."""
    found: list[Mission] = []
    for record in records:
        for event in record.entry.events:
            if isinstance(event, MissionStarted):
                found.append(Mission(event.name, event.briefing, record.revision))
            elif isinstance(event, MissionEnded):
                begun = found.pop() if found and found[-1].last == NOW else Mission(event.name, "", first)
                found.append(begun._replace(last=record.revision, experience=event.experience))
    if campaign.state.mission and not found and last >= campaign.revision:
        found.append(Mission(campaign.state.mission, campaign.state.briefing, first))
    return found


def chapter(first: int, last: int, missions: Iterable[Mission]) -> Chapter:
    reaching = [each for each in missions if each.first <= last and each.last >= first]
    return Chapter(first, last, [each if each.last <= last else each._replace(last=NOW) for each in reaching])


def by_title(missions: Sequence[Mission], sittings: Mapping[int, int]) -> dict[str, Chapter]:
    """Every mission and sitting, the latest first. A title that comes again gets a number."""
    ends = [*(first - 1 for first in list(sittings)[1:]), NOW]
    spans = [
        (first, end, f"Sitting of {day(sittings[first])}") for first, end in zip(sittings, ends, strict=False)
    ]
    spans += [(mission.first, mission.last, mission.name) for mission in missions]
    titled, seen = {}, Counter[str]()
    for first, last, name in sorted(spans):
        title = name
        while seen[plain(title)]:
            seen[plain(name)] += 1
            title = f"{name} ({seen[plain(name)]})"
        seen[plain(title)] = 1
        titled[title] = chapter(first, last, missions)
    return dict(reversed(titled.items()))


def day(at: int) -> str:
    """A moment's date in UTC, such as 5 March 2026."""
    return f"{datetime.fromtimestamp(at, UTC):%d %B %Y}".lstrip("0")


def mission_line(campaign: Campaign, mission: Mission) -> str:
    words = campaign.game.words
    award = f", for {mission.experience} {escape(words.experience)}" if mission.experience else ""
    ending = "under way" if mission.last == NOW else f"over{award}"
    return f"{escape(capital(words.mission))}: {bold(mission.name)} · {ending}"
