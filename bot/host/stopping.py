"""Running until the host says stop."""

import asyncio
import signal
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any


@asynccontextmanager
async def until_stopped(work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """Runs `work` until it ends, or Ctrl+C or SIGTERM comes. It is cancelled after the block."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows.
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    working = asyncio.create_task(work)
    working.add_done_callback(lambda _: stop.set())
    await stop.wait()
    # Once the host has said stop, work that is closed under it may end in any error.
    expected = () if working.done() else (Exception,)
    try:
        yield
    finally:
        working.cancel()
        with suppress(asyncio.CancelledError, *expected):
            await working
