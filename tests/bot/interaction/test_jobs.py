"""Heavy work waits its turn, in a process that leaves nothing behind."""

import asyncio
import os
import sys

import psutil
import pytest

from bot.interaction.workers.queue import JOBS_PER_SERVER, Queue
from bot.interaction.workers.worker import WorkerFailed
from engine import Refused
from engine.files import read_text


async def silently():
    pass


async def test_servers_take_turns_and_the_worker_ends_with_the_last_job():
    queue, order, told = Queue(), [], []

    async def job(name):
        async def queued():
            told.append(name)

        async with queue.turn(ord(name[0]), queued) as worker:
            order.append(name)
            return await worker.call(os.getpid)

    (pid,) = set(await asyncio.gather(*map(job, ["a1", "a2", "a3", "b1", "c1"])))
    assert (order, told) == (["a1", "b1", "c1", "a2", "a3"], ["a2", "a3", "b1", "c1"])
    assert not psutil.pid_exists(pid)


async def test_one_server_cannot_fill_the_queue():
    queue = Queue()

    async def job(server):
        async with queue.turn(server, silently):
            await asyncio.sleep(0)

    results = await asyncio.gather(*map(job, [1] * (JOBS_PER_SERVER + 1) + [2]), return_exceptions=True)
    assert [n for n, result in enumerate(results) if isinstance(result, Refused)] == [JOBS_PER_SERVER]


async def test_a_refusal_a_bug_or_a_death_spoils_no_later_call(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    async with Queue().turn(1, silently) as worker:
        with pytest.raises(Refused, match="isn't valid text"):
            await worker.call(read_text, b"\x80")
        with pytest.raises(WorkerFailed, match="ZeroDivisionError"):
            await worker.call(divmod, 1, 0)
        with pytest.raises(WorkerFailed, match="died"):
            await worker.call(os._exit, 1)
        assert await worker.call(os.getenv, "DISCORD_TOKEN") is None


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
async def test_a_job_that_wants_too_much_memory_is_refused():
    async with Queue().turn(1, silently) as worker:
        with pytest.raises(Refused, match="more memory"):
            await worker.call(bytearray, 300 * 1024**2)
