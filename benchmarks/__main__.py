import argparse
import asyncio
import gc
import os
import platform
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measures import MEASURES
from tests.kit.databases import postgres_database


async def measure(names: list[str], *, postgres: bool) -> None:
    store = "PostgreSQL" if postgres else "SQLite"
    print(f"{store}; Python {platform.python_version()}; {platform.system()}; {os.cpu_count()} cores\n")
    print("| measure | figures | result | target |\n|---|---|---|---|")
    for name in names:
        # Here, not in the system's temporary folder: that may be in memory, where a sync costs nothing.
        with (
            TemporaryDirectory(dir=Path.cwd(), prefix=".benchmark-") as folder,
            postgres_database() if postgres else nullcontext(f"sqlite:///{folder}/bot.db") as url,
        ):
            async for row in MEASURES[name](Path(folder), url):
                print(f"| {' | '.join(row[:4])}{'' if row.met else ': **missed**'} |", flush=True)
        gc.collect()


parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("only", nargs="*", help=f"some of: {', '.join(MEASURES)}")
parser.add_argument("--postgres", action="store_true", help="use the server at TEST_POSTGRES_URL")
arguments = parser.parse_args()
if unknown := set(arguments.only) - set(MEASURES):
    parser.error(f"no such measure: {', '.join(unknown)}")
gc.disable()  # A pause in the driver would be charged to the bot.
every = [name for name in MEASURES if not (arguments.postgres and name == "size")]
asyncio.run(measure(arguments.only or every, postgres=arguments.postgres))
