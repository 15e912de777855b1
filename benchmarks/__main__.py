import argparse
import asyncio
import gc
import os
import platform
import signal
import sys
import time
from contextlib import aclosing, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import crowds, neighbours, replies, sizes
from benchmarks.rows import Run
from tests.kit.databases import POSTGRES, postgres_database

MEASURES = {
    "latency": replies.one_table,
    "against": replies.against,
    "standing": replies.standing_moves,
    "game": replies.large_game,
    "rate": crowds.many_tables,
    "burst": crowds.burst,
    "start": replies.starting,
    "size": sizes.long_play,
    "neighbours": neighbours.heavy_commands,
    "longest": neighbours.longest_moves,
    "refusals": neighbours.refusals,
}


async def measure(names: list[str], arguments: argparse.Namespace) -> None:
    store = "PostgreSQL" if arguments.postgres else "SQLite"
    print(f"{store}; Python {platform.python_version()}; {platform.system()}; {os.cpu_count()} cores\n")
    print("| measure | figures | result | target |\n|---|---|---|---|")
    start = time.perf_counter()
    for name in names:
        # Here, not in the system's temporary folder: that may be in memory, where a sync costs nothing.
        with (
            TemporaryDirectory(dir=Path.cwd(), prefix=".benchmark-") as folder,
            postgres_database() if arguments.postgres else nullcontext(f"sqlite:///{folder}/bot.db") as url,
        ):
            run = Run(Path(folder), url, arguments.quick, arguments.against)
            async with aclosing(MEASURES[name](run)) as rows:
                async for row in rows:
                    print(row, flush=True)
        gc.collect()
    print(f"\nThat took {time.perf_counter() - start:.0f} seconds.")


async def main(names: list[str], arguments: argparse.Namespace) -> None:
    """Run the measures. Being stopped ends their processes and removes their databases."""
    task = asyncio.current_task()
    if sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    await measure(names, arguments)


parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("only", nargs="*", help=f"some of: {', '.join(MEASURES)}")
parser.add_argument("--postgres", action="store_true", help="use the server at TEST_POSTGRES_URL")
parser.add_argument("--quick", action="store_true", help="fewer rounds, the usual size only, no long play")
parser.add_argument("--against", type=Path, metavar="PATH", help="compare a move with another checkout's")
arguments = parser.parse_args()
if unknown := set(arguments.only) - set(MEASURES):
    parser.error(f"no such measure: {', '.join(unknown)}")
if arguments.postgres and (not POSTGRES or "size" in arguments.only):
    parser.error("--postgres needs TEST_POSTGRES_URL, and the size measure is for SQLite")
if (arguments.against or "against" in arguments.only) and not Path(arguments.against or "?", "bot").is_dir():
    parser.error("--against needs the folder of another checkout")
left_out = {"size": arguments.postgres or arguments.quick, "against": not arguments.against}
gc.disable()  # A pause in the driver would be charged to the bot.
try:
    asyncio.run(main(arguments.only or [name for name in MEASURES if not left_out.get(name)], arguments))
except (asyncio.CancelledError, KeyboardInterrupt):
    sys.exit("Stopped.")
