"""A worker that needs no process. Starting a real one takes longer than most whole tests."""

import asyncio
import pickle

from bot.interaction.workers.child import answer_to
from bot.interaction.workers.worker import Worker


class InProcessWorker(Worker):
    """Calls and answers are still pickled, and still go through the real worker's code."""

    def __init__(self):
        super().__init__()
        self._kept = []

    async def _exchange(self, call):
        await asyncio.sleep(0)
        return pickle.loads(answer_to(self._kept, *pickle.loads(call)))

    async def stop(self):
        self._kept.clear()
