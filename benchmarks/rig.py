"""A process under measurement, with a stand-in of its own."""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

from tests.kit.attachments import StandInWithFiles
from tests.kit.process import BOT, Process
from tests.kit.remote import ANGE, RemoteTable
from tests.kit.seen import controls_of
from tests.kit.standin.server import Exchange

BASELINE = (sys.executable, str(Path(__file__).with_name("baseline.py")))
PAUSE = 0.005  # People pause.

# One action, answered. It gives the action's kind, and its exchange.
Step = Callable[[], Awaitable[tuple[str, Exchange]]]


class Players(RemoteTable):
    """A table whose players never cut in on a roll that has played on: most presses would be refused."""

    async def answer(self, card: dict) -> Exchange:
        if any(control.get("label") == "Let it stand" for control in controls_of(card)):
            return await super().answer(card)
        rows = [
            row | {"components": [c for c in row["components"] if ":spend:" not in c["custom_id"]]}
            for row in card["components"]
        ]
        return await super().answer(card | {"components": [row for row in rows if row["components"]]})


@dataclass
class Rig:
    stand_in: StandInWithFiles
    process: Process

    def table(self, seed: int = 0) -> RemoteTable:
        return Players(self.stand_in, seed)

    async def tables(self, count: int, spends: str | None = None) -> list[RemoteTable]:
        return [await self.table(seed).set_up(spends) for seed in range(count)]

    def cpu_seconds(self) -> float:
        """Processor time used so far, which other work on the machine changes less than the clock."""
        return sum(psutil.Process(self.process.child.pid).cpu_times()[:2])

    def megabytes(self) -> float:
        """Resident memory, with any workers'."""
        bot, total = psutil.Process(self.process.child.pid), 0
        for process in (bot, *bot.children()):
            # Until a new worker has started its own program, it reports the bot's memory as its own.
            with suppress(psutil.Error):
                if process is bot or process.cmdline() != bot.cmdline():
                    total += process.memory_info().rss
        return total / 1024**2


@asynccontextmanager
async def running(folder: Path, url: str | None, checkout: Path | None = None) -> AsyncIterator[Rig]:
    """The bot on the database at `url`, or with none, the baseline."""
    command = BOT if url else BASELINE
    async with StandInWithFiles(strict=False).running() as stand_in:
        process = Process(stand_in, folder, command, DATABASE_URL=url or "")
        if checkout:
            process.environment["PYTHONPATH"] += f"{os.pathsep}{checkout.resolve()}"  # noqa: ASYNC240
            process.environment["PYTHONDONTWRITEBYTECODE"] = "1"
        try:
            yield Rig(stand_in, await process.start())
        finally:
            await process.kill()
        assert "Traceback" not in process.log, process.log[:3000]


def asking(kind: str, send: Callable[[], Awaitable[Exchange]]) -> Step:
    async def step() -> tuple[str, Exchange]:
        exchange = await send()
        await exchange.answered.wait()
        return kind, exchange

    return step


def bare(table: RemoteTable) -> Step:
    return asking("baseline", lambda: table.command(ANGE, "move", name="Flirt"))


def mixed(table: RemoteTable) -> Step:
    """A step of mixed play: of ten, five are moves or presses, four autocomplete, and one a sheet."""
    typing = asking(
        "autocomplete", lambda: table.type(ANGE, "move", name=table.chance.choice(["", "e", "fl"]))
    )
    sheet = asking("sheet", lambda: table.command(ANGE, "sheet"))
    return lambda: table.chance.choices([table.play, typing, sheet], [5, 4, 1])[0]()


async def latencies(steps: Mapping[str, Step], rounds: int, in_a_row: int = 1) -> dict[str, float]:
    """Median seconds to the first reply, by step and kind. Steps take turns, to meet the same noise."""
    samples: dict[str, list[float]] = {}
    for _ in range(rounds // in_a_row):
        for name, step in steps.items():
            await asyncio.sleep(PAUSE)
            for _ in range(in_a_row):
                kind, exchange = await step()
                samples.setdefault(f"{name} {kind}".strip(), []).append(exchange.delay)
    return {kind: median(times[len(times) // 10 :]) for kind, times in samples.items()}


async def back_to_back(steps: Mapping[str, Step], rounds: int) -> dict[str, float]:
    return await latencies(steps, rounds, in_a_row=50)


async def rate(steps: list[Step], seconds: float) -> float:
    """Replies a second, with each step repeated as soon as it is answered."""
    start, done = time.perf_counter(), 0

    async def repeat(step: Step) -> None:
        nonlocal done
        while time.perf_counter() < start + seconds:
            await step()
            done += 1

    await asyncio.gather(*map(repeat, steps))
    return done / (time.perf_counter() - start)
