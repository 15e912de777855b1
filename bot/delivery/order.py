"""Edits to one card reach Discord in the order that their actions were saved."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager


class CardOrder:
    def __init__(self) -> None:
        self._last: dict[tuple[int, str], asyncio.Event] = {}

    @asynccontextmanager
    async def hold(self, campaign: int, items: Iterable[str]) -> AsyncIterator[None]:
        """Hold these cards for editing. It queues for all at once, so two holders can't deadlock."""
        keys, done = [(campaign, item) for item in items], asyncio.Event()
        ahead = [self._last[key] for key in keys if key in self._last]
        self._last.update(dict.fromkeys(keys, done))
        try:
            for earlier in ahead:
                await earlier.wait()
            yield
        finally:
            done.set()
            for key in keys:
                if self._last.get(key) is done:
                    del self._last[key]
