"""Many tables at once."""

import math
from collections.abc import AsyncIterator
from contextlib import suppress
from statistics import median

from benchmarks.rig import Step, bare, mixed, rate, running
from benchmarks.rows import Row, Run
from tests.kit.audit import audit
from tests.kit.remote import CAST, GM, eventually


async def many_tables(run: Run) -> AsyncIterator[Row]:
    async with running(run.folder, run.url) as bot, running(run.folder, None) as baseline:
        tables, others = await bot.tables(50), [bare(baseline.table()) for _ in range(50)]
        plays: list[list[Step]] = [
            [table.play for table in tables],
            [mixed(table) for table in tables],
            [table.play for table in await bot.tables(50, "wait")],
            others,
        ]
        runs = [[await rate(steps, run.count(2, 1)) for steps in plays] for _ in range(3)]
    saved, mix, waiting, theirs = map(median, zip(*runs, strict=True))
    least = 0.33 if run.url.startswith("sqlite") else 0.2
    against = f"a second against {theirs:.0f}"
    yield Row(
        "saved moves and presses, 50 tables",
        f"{saved:.0f} {against}",
        f"{saved / theirs:.0%}",
        f"at least {least:.0%}",
        saved >= theirs * least,
    )
    yield Row("the same, with `spends: wait`", f"{waiting:.0f} {against}", f"{waiting / theirs:.0%}")
    yield Row("the whole mix, 50 tables", f"{mix:.0f} {against}", f"{mix / theirs:.0%}")


async def burst(run: Run) -> AsyncIterator[Row]:
    async with running(run.folder, run.url) as bot:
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
    lost = len({exchange.id for exchange in sent} - (await audit(run.url))[1])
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
