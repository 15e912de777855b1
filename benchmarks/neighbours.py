"""What one table's heaviest commands cost another that is playing, and the host's memory."""

import asyncio
import json
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from itertools import cycle, islice
from statistics import median

import psutil
import tomli_w

from benchmarks import seeding
from benchmarks.rig import PAUSE, Rig, running
from benchmarks.rows import Row, Run
from engine import limits
from tests.kit import exports
from tests.kit.attachments import upload
from tests.kit.remote import ANGE, CAST, GM, RemoteTable, eventually, is_private, text_of
from tests.kit.standin import payloads

SLOWEST, GROWTH_MB, REFUSAL_SECONDS = 25, 150, 1
_SAMPLE_SECONDS = 0.03
# Actions and characters: the usual, and the limit.
SIZES = (2_000, 4), (limits.EXPORT_ENTRIES, limits.CHARACTERS)
BOMBS = {
    "1.3 million tiny entries": exports.tiny_entries,
    "1,000 entries of 1,500 names": exports.many_names,
    "an entry of 5 million events": exports.many_events,
    "a state of 5 million values": exports.wide_state,
}


class Neighbour:
    """A table on another server, which plays throughout."""

    def __init__(self, bot: Rig, table: RemoteTable) -> None:
        self._bot, self._table, self._quiet, self._megabytes = bot, table, 0.0, 0.0

    async def settle(self) -> None:
        self._quiet = median([await self._act() for _ in range(200)])
        self._megabytes = self._bot.megabytes()

    async def _act(self) -> float:
        await asyncio.sleep(PAUSE)
        return (await self._table.play())[1].delay

    async def during(self, name: str, job: Awaitable[object], within: float | None = None) -> Row:
        async def timed() -> float:
            start = time.perf_counter()
            await job
            return time.perf_counter() - start

        task, slowest, peak, sampled = asyncio.create_task(timed()), 0.0, self._megabytes, 0.0
        try:
            while not task.done():
                slowest = max(slowest, await self._act())
                if time.perf_counter() - sampled > _SAMPLE_SECONDS:
                    peak, sampled = max(peak, self._bot.megabytes()), time.perf_counter()
        finally:
            task.cancel()
        seconds, ratio, growth = task.result(), slowest / self._quiet, peak - self._megabytes
        return Row(
            f"beside {name}",
            f"{slowest * 1000:.0f} ms against {self._quiet * 1000:.1f} ms; done in {seconds:.1f} s",
            f"{ratio:.1f}×, +{growth:.0f} MB",
            f"at most {SLOWEST}×, +{GROWTH_MB} MB" + (f", {within} s" if within else ""),
            ratio <= SLOWEST and growth <= GROWTH_MB and seconds <= (within or seconds),
        )


async def _shows(
    table: RemoteTable, text: str, send: Callable[[], Awaitable[object]], times: int = 1
) -> None:
    """Send something, and wait for its result in the table's channel."""
    messages = table.stand_in.messages
    earlier = set(messages)
    for _ in range(times):
        await send()
    shown: list[str] = []
    try:
        async with asyncio.timeout(300):
            while sum(text in message for message in shown) < times:
                await asyncio.sleep(0.02)
                latest = islice(reversed(messages.values()), len(messages) - len(earlier) + times + 5)
                here = [m for m in latest if m["channel_id"] == table.place["id"] and m["id"] not in earlier]
                shown = list(map(text_of, here))
    except TimeoutError:
        raise AssertionError(f"No “{text}” in {shown}") from None


def _import(table: RemoteTable, file: bytes, outcome: str) -> Awaitable[None]:
    return _shows(table, outcome, lambda: upload(table, GM, "campaign import", file))


def _run(table: RemoteTable, name: str, outcome: str, times: int = 1) -> Awaitable[None]:
    return _shows(table, outcome, lambda: table.command(GM, name), times)


async def _forget(table: RemoteTable) -> None:
    card = await table.said(table.click(ANGE, await table.say(ANGE, "privacy"), "Forget me"))
    exchange = await table.click(ANGE, card, "Forget me for good")
    await eventually(lambda: exchange.original and "You are forgotten" in text_of(exchange.original), 300)


async def _played(bot: Rig) -> tuple[Neighbour, bytes]:
    """The neighbour, warmed up, and an export of its play."""
    (table,) = await bot.tables(1)
    neighbour = Neighbour(bot, table)
    await neighbour.settle()
    await table.finish()
    # Until the bot knows that the channel is open to all, it exports the history as private.
    server = payloads.guild(table.guild, bot.stand_in.permissions)
    await bot.stand_in.gateway.dispatch(table.guild, "GUILD_CREATE", server)
    await table.command(GM, "campaign export")
    (export,) = await eventually(lambda: bot.stand_in.received)
    assert "seals" not in json.loads(export)["state"]
    await neighbour.settle()
    return neighbour, export


async def heavy_commands(run: Run) -> AsyncIterator[Row]:
    async with running(run.folder, run.url) as bot:
        neighbour, export = await _played(bot)
        for actions, characters in SIZES[: run.count(2, 1)]:
            table, file = bot.table(), seeding.large_export(export, actions, characters)
            size, at_once = f"{actions:,} actions", 1 if actions == limits.EXPORT_ENTRIES else 3
            yield await neighbour.during(f"an import of {size}", _import(table, file, "Imported"))
            name = f"{at_once} exports" if at_once > 1 else "an export"
            job = _run(table, "campaign export", "secrets included", at_once)
            yield await neighbour.during(f"{name} of {size}", job)
            job = _run(table, "map", "Who holds Hooks", 10)
            yield await neighbour.during(f"10 maps of {characters} spies", job)
            job = _run(table, "recap", "everyone here may see", 3)
            yield await neighbour.during(f"3 recaps of {size}", job)
            for n in range(limits.UNDO_STEPS):  # Each leaves a snapshot to be cleaned.
                await table.say(GM, "gm heat", character="Ange", by=1 if n % 2 else -1)
            job = _run(table, "privacy", "logged action", 10)
            yield await neighbour.during(f"10 looks at /privacy in {size}", job)
            yield await neighbour.during(f"forgetting a player in {size}", _forget(table))
            asked = await table.say(GM, "campaign delete", name=json.loads(export)["name"])
            job = _shows(table, "erased", lambda: table.click(GM, asked, "Delete for good"))  # noqa: B023
            yield await neighbour.during(f"deleting {size}", job)


async def longest_moves(run: Run) -> AsyncIterator[Row]:
    """Measure a neighbour's replies while another table opens as much as it may."""

    async def fill(table: RemoteTable) -> None:
        for person in cycle(CAST.values()):
            if is_private(card := await table.say(person, "move", name="Epic")):
                assert "Finish some" in text_of(card), text_of(card)
                return

    async with running(run.folder, run.url) as bot:
        neighbour, _ = await _played(bot)
        for name, letter in (("letters", "x"), ("emoji", "😀")):
            steps = [{"ask": "gm", "options": [{"label": "Yes"}, {"label": "No"}]}]
            steps += [{"say": letter * limits.MOVE_TEXT}] * (limits.MOVE_STEPS - 1)
            file = tomli_w.dumps({"moves": {"epic": {"name": "Epic", "everyone": True, "then": steps}}})
            (table,) = await bot.tables(1)
            await _shows(table, "Imported", lambda: upload(table, GM, "homebrew import", file.encode()))  # noqa: B023
            yield await neighbour.during(f"opening the longest moves until refused, in {name}", fill(table))


async def refusals(run: Run) -> AsyncIterator[Row]:
    async with running(run.folder, run.url) as bot:
        neighbour, export = await _played(bot)
        if sys.platform == "linux":  # Its workers inherit the cap.
            process = psutil.Process(bot.process.child.pid)
            cap = process.memory_info().data + GROWTH_MB * 1024**2
            process.rlimit(psutil.RLIMIT_DATA, (cap, cap))
        for name, make in BOMBS.items():
            job = _import(bot.table(), make(export), "Nothing was imported")
            yield await neighbour.during(f"refusing {name}", job, REFUSAL_SECONDS)
