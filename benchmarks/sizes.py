"""What a long history, or many campaigns, cost."""

import asyncio
from collections.abc import AsyncIterator, Callable
from copy import copy
from pathlib import Path

from benchmarks import seeding
from benchmarks.rig import Rig, Step, asking, bare, latencies, mixed, running
from benchmarks.rows import Row, Run, times
from tests.kit.remote import ANGE, GM, RemoteTable, text_of
from tests.kit.standin.server import Exchange


async def long_play(run: Run) -> AsyncIterator[Row]:
    """20,000 saved actions at one table, and then what its size costs. On SQLite."""
    folder = run.folder
    file = folder / "long.db"
    async with running(folder, f"sqlite:///{file}") as bot, running(folder, None) as baseline:
        (table,) = await bot.tables(1)
        memory, _ = await asyncio.gather(_play_long(bot, table), _answer_long(baseline))
        await table.finish()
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
    found = await _compare(folder, table, *urls, _log, _characters_log, _board, _recap_card, _move_and_undo)
    for kind in ("move", "log", "character's log", "undo", "board", "recap card"):
        yield times(
            f"{kind}, 20,000 actions of history against 20",
            found[f"large {kind}"],
            found[f"small {kind}"],
            1.2,
        )
    found = await _compare(folder, table, *crowds, _move_and_undo)
    yield times("move, 10,000 campaigns against 10", found["large move"], found["small move"], 1.2)


async def _play_long(bot: Rig, table: RemoteTable) -> dict[int, float]:
    step, saved, memory = mixed(table), 0, {}
    while saved < 20_000:
        saved += (await step())[0] in ("move", "press")
        if saved in (2_000, 20_000):
            memory[saved] = bot.megabytes()
    return memory


async def _answer_long(baseline: Rig) -> None:
    step = bare(baseline.table())
    for _ in range(20_000):
        await step()


async def _compare(
    folder: Path, played: RemoteTable, large: str, small: str, *makers: Callable[[RemoteTable], Step]
) -> dict[str, float]:
    async with running(folder, large) as one, running(folder, small) as other:
        tables = {"large": copy(played), "small": copy(played)}
        for table, rig in zip(tables.values(), (one, other), strict=True):
            table.stand_in, table.chance, table.card = rig.stand_in, rig.table().chance, None
        found: dict[str, float] = {}
        for make in makers:
            found |= await latencies(
                {name: make(table) for name, table in tables.items()}, 400 if make is _move_and_undo else 120
            )
        return found


def _log(table: RemoteTable) -> Step:
    return asking("log", lambda: table.command(ANGE, "log"))


def _characters_log(table: RemoteTable) -> Step:
    return asking("character's log", lambda: table.command(ANGE, "log", character="Dorothy"))


def _board(table: RemoteTable) -> Step:
    return asking("board", lambda: table.command(ANGE, "board"))


def _recap_card(table: RemoteTable) -> Step:
    shown: list[object] = []

    async def step() -> tuple[str, Exchange]:
        if not shown:
            shown.append(await table.say(ANGE, "recap"))
        return await asking("recap card", lambda: table.click(ANGE, shown[0], "Post the card"))()

    return step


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
