"""Each measure yields rows: what it is, the figures, and the ratio that a target is set on."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from copy import copy
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import seeding
from benchmarks.rig import Rig, Step, asking, bare, latencies, mixed, rate, running
from tests.kit.audit import audit
from tests.kit.remote import ANGE, CAST, GM, RemoteTable, eventually, text_of
from tests.kit.standin.server import Exchange


class Row(NamedTuple):
    measure: str
    figures: str
    result: str
    target: str = ""
    met: bool = True


def _times(measure: str, ours: float, other: float, most: float | None) -> Row:
    figures = f"{ours * 1000:.2f} ms against {other * 1000:.2f} ms"
    return Row(
        measure,
        figures,
        f"{ours / other:.2f}×",
        f"at most {most}×" if most else "",
        not most or ours / other <= most,
    )


async def one_table(folder: Path, url: str) -> AsyncIterator[Row]:
    async with running(folder, url) as bot, running(folder, None) as baseline:
        (table,) = await bot.tables(1)
        found = await latencies({"": mixed(table), "bare": bare(baseline.table())}, 1500)
    for kind, most in (("move", 5), ("press", 5), ("autocomplete", 2.5), ("sheet", 2.5)):
        yield _times(f"first reply, one table: {kind}", found[kind], found["bare baseline"], most)


async def many_tables(folder: Path, url: str) -> AsyncIterator[Row]:
    async with running(folder, url) as bot, running(folder, None) as baseline:
        tables, others = await bot.tables(50), [bare(baseline.table()) for _ in range(50)]
        plays: list[list[Step]] = [
            [table.play for table in tables],
            [mixed(table) for table in tables],
            others,
        ]
        runs = [[await rate(steps, 3) for steps in plays] for _ in range(3)]
    saved, mix, theirs = map(median, zip(*runs, strict=True))
    against = f"a second against {theirs:.0f}"
    yield Row(
        "saved moves and presses, 50 tables",
        f"{saved:.0f} {against}",
        f"{saved / theirs:.0%}",
        "at least 20%",
        saved >= theirs / 5,
    )
    yield Row("the whole mix, 50 tables", f"{mix:.0f} {against}", f"{mix / theirs:.0%}")


async def burst(folder: Path, url: str) -> AsyncIterator[Row]:
    async with running(folder, url) as bot:
        tables = await bot.tables(200)
        sent = [
            await t.command(person, "move", name="Resort to Violence")
            for person in CAST.values()
            for t in tables
        ]
        sent += [await table.command(GM, "gm heat", character="Ange") for table in tables]
        with suppress(TimeoutError):  # A late one is refused, and counted below.
            await eventually(
                lambda: all(e.followups or (e.callback and e.callback["type"] == 4) for e in sent), 60
            )
        await bot.process.stop()
    lost = len({exchange.id for exchange in sent} - (await audit(url))[1])
    slowest, deferred = (
        max(e.delay or math.inf for e in sent),
        sum(bool(e.callback) and e.callback["type"] == 5 for e in sent),
    )
    figures = f"slowest {slowest:.2f} s; {deferred} deferred"
    yield Row(
        "burst of 1,000 over 200 tables",
        figures,
        f"{lost} lost",
        "inside 3 s, none lost",
        slowest < 3 and not lost,
    )


async def starting(folder: Path, url: str) -> AsyncIterator[Row]:
    async def to_first_reply(rig: Rig) -> float:
        await rig.process.kill()
        start = time.perf_counter()
        await rig.process.start()
        await bare(rig.table())()
        return time.perf_counter() - start

    async with running(folder, url) as bot, running(folder, None) as baseline:
        runs = [[await to_first_reply(rig) for rig in (bot, baseline)] for _ in range(7)]
    ours, theirs = map(median, zip(*runs, strict=True))
    yield _times("start to first reply", ours, theirs, 3)


async def long_play(folder: Path, url: str) -> AsyncIterator[Row]:
    """20,000 saved actions at one table, and then what its size costs. On SQLite."""
    file, memory = folder / "long.db", {}
    async with running(folder, f"sqlite:///{file}") as bot, running(folder, None) as baseline:
        (table,), saved = await bot.tables(1), 0
        step, theirs = mixed(table), bare(baseline.table())
        while saved < 20_000:
            saved += (await step())[0] in ("move", "press")
            if saved in (2_000, 20_000):
                memory[saved] = bot.megabytes()
        await table.finish()
        for _ in range(20_000):
            await theirs()
        least = baseline.megabytes()
        await bot.process.stop()
    early, late, disk = memory[2_000], memory[20_000], seeding.bytes_per_action(file)
    yield Row(
        "memory after 20,000 actions",
        f"{late:.0f} MB against {least:.0f} MB",
        f"{late / least:.2f}×",
        "at most 2.2×",
        late <= 2.2 * least,
    )
    yield Row(
        "memory, 20,000 against 2,000",
        f"{late:.1f} MB against {early:.1f} MB",
        f"{late / early:.2f}×",
        "flat",
        late <= 1.05 * early,
    )
    yield Row("disk", "beside the 50 snapshots", f"{disk:.0f} bytes an action", "under 1 KB", disk < 1000)

    short = folder / "short.db"
    urls = seeding.trimmed(file, folder / "whole.db", None), seeding.trimmed(file, short, 20)
    crowds = [seeding.crowded(short, folder / f"{count}.db", count) for count in (10_000, 10)]
    found = await _compare(folder, table, *urls)
    for kind in ("move", "log", "character's log", "undo", "board"):
        yield _times(
            f"{kind}, 20,000 actions of history against 20",
            found[f"large {kind}"],
            found[f"small {kind}"],
            1.2,
        )
    found = await _compare(folder, table, *crowds)
    yield _times("move, 10,000 campaigns against 10", found["large move"], found["small move"], 1.2)


async def _compare(folder: Path, played: RemoteTable, large: str, small: str) -> dict[str, float]:
    async with running(folder, large) as one, running(folder, small) as other:
        tables = {"large": copy(played), "small": copy(played)}
        for table, rig in zip(tables.values(), (one, other), strict=True):
            table.stand_in, table.chance, table.card = rig.stand_in, rig.table().chance, None
        found: dict[str, float] = {}
        for make in (_log, _characters_log, _move_and_undo, _board):
            found |= await latencies(
                {name: make(table) for name, table in tables.items()}, 600 if make is _move_and_undo else 200
            )
        return found


def _log(table: RemoteTable) -> Step:
    return asking("log", lambda: table.command(ANGE, "log"))


def _characters_log(table: RemoteTable) -> Step:
    return asking("character's log", lambda: table.command(ANGE, "log", character="Dorothy"))


def _board(table: RemoteTable) -> Step:
    return asking("board", lambda: table.command(ANGE, "board"))


def _move_and_undo(table: RemoteTable) -> Step:
    """Each move is taken back, so that both databases stay at the same point of play."""
    moved = False

    async def undo() -> Exchange:
        preview = await table.say(GM, "undo")
        await asyncio.sleep(0.005)
        assert "latest change" in text_of(preview)
        return await table.click(GM, preview, "Undo")

    async def step() -> tuple[str, Exchange]:
        nonlocal moved
        moved = not moved
        return await (asking("move", table.move) if moved else asking("undo", undo))()

    return step


MEASURES = {"latency": one_table, "rate": many_tables, "burst": burst, "start": starting, "size": long_play}
