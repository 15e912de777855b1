"""Starts the bot's command by forking a process that has done its imports, which are most of a start."""

import asyncio
import multiprocessing
import os
import runpy
import sys
from pathlib import Path


def _become_the_bot(arguments, environment, cwd, log):
    os.setsid()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("ab") as file:
        for output in (1, 2):
            os.dup2(file.fileno(), output)
    runpy.run_path(Path(__file__).with_name("loopback") / "sitecustomize.py")
    sys.argv[1:] = arguments
    runpy.run_module("bot", run_name="__main__")


class Forked:
    """As much of asyncio's `Process` as the tests use."""

    def __init__(self, arguments, environment, cwd, log):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["pytest", "tests.kit.preloaded"])
        self._process = context.Process(target=_become_the_bot, args=(arguments, environment, cwd, log))
        self._process.start()
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110 (it watches another process)
            await asyncio.sleep(0.005)
        return self.returncode
