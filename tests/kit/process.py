"""The bot as a real process, which can reach nothing but the stand-in."""

import asyncio
import os
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

from tests.kit.forked import Forked
from tests.kit.standin import TOKEN

BOT = (sys.executable, "-m", "bot")
_SETTINGS = (
    "DISCORD_TOKEN",
    "DATABASE_URL",
    "LOG_LEVEL",
    "SHARD_COUNT",
    "SHARD_IDS",
    "PYTHONDONTWRITEBYTECODE",
)
_logs = count()


def environment(stand_in, home, **settings):
    """None of the developer's own settings or folders."""
    folders = dict.fromkeys(
        ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(home)
    )
    loopback = {"PYTHONPATH": str(Path(__file__).with_name("loopback")), "STAND_IN_PORT": str(stand_in.port)}
    inherited = {name: value for name, value in os.environ.items() if name not in _SETTINGS}
    return inherited | folders | loopback | {"DISCORD_TOKEN": TOKEN} | settings


class Process:
    forks = False  # Whether a plain start may skip its imports. Benchmarks start afresh.

    def __init__(self, stand_in, home, command=BOT, cwd=None, **settings):
        self.stand_in, self.command, self.cwd = stand_in, command, cwd or home
        self.environment = environment(stand_in, home, **settings)
        self.shard = int(settings.get("SHARD_IDS", 0))
        self.log_file = Path(home, f"process-{next(_logs)}.log")
        self.child = None

    @property
    def log(self):
        return self.log_file.read_text("utf-8")

    async def spawn(self, *arguments, stdin=asyncio.subprocess.DEVNULL):
        with self.log_file.open("ab") as log:
            plain = self.command == BOT and stdin == asyncio.subprocess.DEVNULL
            if self.forks and plain and self.environment["PYTHONPATH"]:
                self.child = Forked(list(map(str, arguments)), self.environment, self.cwd, self.log_file)
                return self
            self.child = await asyncio.create_subprocess_exec(
                *self.command,
                *map(str, arguments),
                env=self.environment,
                cwd=self.cwd,
                stdin=stdin,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    async def run(self, *arguments):
        """A host command, to its end. Returns its exit status."""
        await self.spawn(*arguments)
        try:
            return await asyncio.wait_for(self.child.wait(), 120)
        finally:
            await self.kill()

    async def start(self):
        self.stand_in.gateway.sessions.pop(self.shard, None)
        await self.spawn()
        waits = [
            asyncio.create_task(self.stand_in.gateway.connected(self.shard)),
            asyncio.create_task(self.child.wait()),
        ]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        assert self.shard in self.stand_in.gateway.sessions, self.log
        return self

    async def says(self, text):
        async with asyncio.timeout(60):
            while text not in self.log:
                assert self.child.returncode is None, self.log
                await asyncio.sleep(0.02)

    async def kill(self):
        if self.child:
            with suppress(ProcessLookupError):
                self.child.kill()
            await self.child.wait()

    async def stop(self):
        self.child.terminate()
        return await asyncio.wait_for(self.child.wait(), 60)

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.kill()
