"""A process under measurement, with a stand-in of its own."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

from tests.kit.process import BOT, Process
from tests.kit.remote import ANGE, RemoteTable
from tests.kit.standin import StandIn
from tests.kit.standin.server import Exchange

BASELINE = (sys.executable, str(Path(__file__).with_name("baseline.py")))

# One action, answered. It gives the action's kind, and its exchange.
Step = Callable[[], Awaitable[tuple[str, Exchange]]]


@dataclass
class Rig:
    stand_in: StandIn
    process: Process

    def table(self, seed: int = 0) -> RemoteTable:
        return RemoteTable(self.stand_in, seed)

    async def tables(self, count: int) -> list[RemoteTable]:
        return [await self.table(seed).set_up() for seed in range(count)]

    def megabytes(self) -> float:
        return psutil.Process(self.process.child.pid).memory_info().rss / 1024**2


@asynccontextmanager
async def running(folder: Path, url: str | None) -> AsyncIterator[Rig]:
    """The bot on the database at `url`, or with none, the baseline."""
    command = BOT if url else BASELINE
    async with (
        StandIn(strict=False).running() as stand_in,
        Process(stand_in, folder, command, DATABASE_URL=url or "") as process,
    ):
        yield Rig(stand_in, process)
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
    """Of ten interactions, five are moves or presses, four are autocomplete, and one is a sheet."""
    typing = asking(
        "autocomplete", lambda: table.type(ANGE, "move", name=table.chance.choice(["", "e", "fl"]))
    )
    sheet = asking("sheet", lambda: table.command(ANGE, "sheet"))
    return lambda: table.chance.choices([table.play, typing, sheet], [5, 4, 1])[0]()


async def latencies(steps: Mapping[str, Step], rounds: int) -> dict[str, float]:
    """Median seconds to the first reply, by step and kind. Steps take turns, to meet the same noise."""
    samples: dict[str, list[float]] = {}
    for _ in range(rounds):
        for name, step in steps.items():
            await asyncio.sleep(0.005)  # People pause.
            kind, exchange = await step()
            samples.setdefault(f"{name} {kind}".strip(), []).append(exchange.delay)
    return {kind: median(times[len(times) // 10 :]) for kind, times in samples.items()}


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
