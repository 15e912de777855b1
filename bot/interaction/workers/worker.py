"""The bot's side of a worker. Functions, arguments and results are pickled, so name top-level functions.

A worker imports the function's module, so one that needs neither discord.py nor the store starts soonest.
"""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar, TypeVarTuple, cast

from bot.interaction.workers.child import SIZE_BYTES, Request
from engine import Refused

T = TypeVar("T")
R = TypeVar("R")
Arguments = TypeVarTuple("Arguments")

_START = "import sys; sys.path[:] = sys.argv[1:]; from bot.interaction.workers.child import serve; serve()"
# It reads strangers' files, and needs no password. Its path is handed to it whole.
_WITHHELD = ("DISCORD_TOKEN", "DATABASE_URL", "PGPASSWORD", "PYTHONPATH")
_LONGEST_CALL_SECONDS = 120


class WorkerFailed(RuntimeError):
    """A bug in a job, or a worker that died or took too long."""


class Worker:
    """A second process that runs functions for the bot. It starts at the first call."""

    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None

    async def call(self, function: Callable[[*Arguments], R], *arguments: *Arguments) -> R:
        """Run a function in the worker. A refusal comes back as a plain `Refused`."""
        return cast(R, await self.ask("call", function, arguments))

    async def keep(self, make: Callable[[*Arguments], T], *arguments: *Arguments) -> "Remote[T]":
        """Make an object that stays in the worker until the next `call` or `keep`, for work done in parts."""
        await self.ask("keep", make, arguments)
        return Remote(self)

    async def ask(self, kind: Request, function: object, arguments: tuple[object, ...]) -> Any:
        try:
            async with asyncio.timeout(_LONGEST_CALL_SECONDS):
                outcome, result = await self._exchange(pickle.dumps((kind, function, arguments)))
        except BaseException as error:
            await self.stop()  # Or its late answer would go to the next call.
            if isinstance(error, OSError | EOFError | RuntimeError):  # The last is uvloop's closed pipe.
                raise WorkerFailed("A worker didn't start, died or took too long.") from error
            raise
        if outcome == "done":
            return result
        raise Refused(result) if outcome == "refused" else WorkerFailed(result)

    async def _exchange(self, call: bytes) -> Any:
        self._process = process = self._process or await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", _START, *sys.path),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            start_new_session=True,  # Out of reach of Ctrl+C even while it starts.
            env={name: value for name, value in os.environ.items() if name not in _WITHHELD},
        )
        assert process.stdin
        assert process.stdout
        process.stdin.write(call)
        del call
        await process.stdin.drain()
        size = int.from_bytes(await process.stdout.readexactly(SIZE_BYTES))
        return pickle.loads(await process.stdout.readexactly(size))

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()


class Remote(Generic[T]):
    """An object that lives in a worker, whose methods can be called from here."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    async def call(self, method: Callable[[T, *Arguments], R], *arguments: *Arguments) -> R:
        return cast(R, await self._worker.ask("use", method, arguments))
