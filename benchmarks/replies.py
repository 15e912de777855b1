"""How soon one table is answered."""

import time
from collections.abc import AsyncIterator
from contextlib import nullcontext
from statistics import median

import tomli_w

from benchmarks import seeding
from benchmarks.rig import Rig, Step, back_to_back, bare, latencies, mixed, rate, running
from benchmarks.rows import Row, Run, times
from tests.kit.attachments import upload
from tests.kit.databases import postgres_database
from tests.kit.remote import ANGE, CAST, GM, RemoteTable, awaited, is_private, text_of
from tests.kit.standin.server import Exchange

_CHANGED = ("flirt", "read-her", "rescue-her", "open-up", "push-her-away", "resort-to-violence")


async def one_table(run: Run) -> AsyncIterator[Row]:
    async with running(run.folder, run.url) as bot, running(run.folder, None) as baseline:
        (table,), theirs = await bot.tables(1), bare(baseline.table())
        paced = await latencies({"": mixed(table), "bare": theirs}, run.count(1200, 300))
        hurried = await back_to_back({"": table.play, "bare": theirs}, run.count(1000, 300))
    for kind, most in (("move", 5), ("press", 5), ("autocomplete", 2.5), ("sheet", 2.5)):
        yield times(f"first reply, one table: {kind}", paced[kind], paced["bare baseline"], most)
    for kind in ("move", "press"):
        most = 4 if run.url.startswith("sqlite") else None
        yield times(f"first reply, back to back: {kind}", hurried[kind], hurried["bare baseline"], most)


async def against(run: Run) -> AsyncIterator[Row]:
    other = nullcontext(f"{run.url}.other") if run.url.startswith("sqlite") else postgres_database()
    with other as url:
        async with running(run.folder, run.url) as ours, running(run.folder, url, run.against) as theirs:
            for name, spends in (("rolls wait", "wait"), ("holders cut in", None)):
                async for row in _beside(run, ours, theirs, spends):
                    yield row._replace(measure=f"against the other checkout, {name}: {row.measure}")


async def _beside(run: Run, ours: Rig, theirs: Rig, spends: str | None) -> AsyncIterator[Row]:
    one, two = await ours.tables(50, spends), await theirs.tables(50, spends)
    for name, measure in (("paced", latencies), ("back to back", back_to_back)):
        found = await measure({"ours": one[0].play, "theirs": two[0].play}, run.count(500, 200))
        yield times(f"move, {name}", found["ours move"], found["theirs move"], 1.15)
    runs = [[*await _crowded(ours, one), *await _crowded(theirs, two)] for _ in range(run.count(5, 3))]
    our_rate, our_cpu, their_rate, their_cpu = map(median, zip(*runs, strict=True))
    figures, ratio = f"{our_rate:.0f} a second against {their_rate:.0f}", our_rate / their_rate
    yield Row("saved actions, 50 tables", figures, f"{ratio:.2f}×", "at least 0.9×", ratio >= 0.9)
    yield times("processor time for each", our_cpu, their_cpu)


async def _crowded(rig: Rig, tables: list[RemoteTable]) -> tuple[float, float]:
    """Actions a second, and the processor's seconds for each."""
    start, used = time.perf_counter(), rig.cpu_seconds()
    each_second = await rate([table.play for table in tables], 1)
    return each_second, (rig.cpu_seconds() - used) / (each_second * (time.perf_counter() - start))


async def standing_moves(run: Run) -> AsyncIterator[Row]:
    """Measure what twelve standing moves cost a move. The two that bear on it cancel out."""
    moves = {
        f"knack-{n}": {
            "name": f"Knack {n}",
            "changes": [{"move": _CHANGED[n // 2], "modifier": -1 if n % 2 else 1}],
        }
        for n in range(12)
    }
    async with running(run.folder, run.url) as bot:
        learned, plain = await bot.tables(2)
        await learned.said(upload(learned, GM, "homebrew import", tomli_w.dumps({"moves": moves}).encode()))
        for key, move in moves.items():
            reply = text_of(await learned.say(GM, "homebrew learn", name=key, character="Ange"))
            assert move["name"] in reply, reply
        found = await latencies({"twelve": _flirt(learned), "none": _flirt(plain)}, run.count(600, 200))
        sheet = text_of(await learned.say(ANGE, "sheet"))
        assert "Knack 0" in sheet, sheet
    yield times("move, twelve standing moves against none", found["twelve move"], found["none move"], 1.15)


async def large_game(run: Run) -> AsyncIterator[Row]:
    async with running(run.folder, run.url) as bot:
        large, (usual,) = bot.table(), await bot.tables(1)
        started = await large.said(
            upload(large, GM, "campaign start", seeding.large_game(250, 30), "large.toml", "rules")
        )
        assert not is_private(started), text_of(started)
        for name, person in CAST.items():
            await large.say(person, "character create", name=name, stats="2 1 1")
        found = await latencies({"large": large.play, "usual": usual.play}, run.count(600, 200))
    name = "move, a game of 250 moves and 30 playbooks against In Love And War"
    yield times(name, found["large move"], found["usual move"], 1.15)


def _flirt(table: RemoteTable) -> Step:
    async def step() -> tuple[str, Exchange]:
        if awaited(table.card):
            return await table.play()
        exchange = await table.command(ANGE, "move", name="Flirt", target="Beatrice", bonus="none")
        await exchange.answered.wait()
        table.follow(exchange)
        assert table.card, text_of(exchange.original)
        return "move", exchange

    return step


async def starting(run: Run) -> AsyncIterator[Row]:
    async def to_first_reply(rig: Rig) -> float:
        await rig.process.kill()
        start = time.perf_counter()
        await rig.process.start()
        await bare(rig.table())()
        return time.perf_counter() - start

    async with running(run.folder, run.url) as bot, running(run.folder, None) as baseline:
        runs = [[await to_first_reply(rig) for rig in (bot, baseline)] for _ in range(run.count(7, 3))]
    ours, theirs = map(median, zip(*runs, strict=True))
    yield times("start to first reply", ours, theirs, 3)
