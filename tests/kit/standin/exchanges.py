"""What the stand-in keeps of an interaction, and the ways that it can be told to fail."""

import asyncio
import time
from dataclasses import dataclass, field


class Failure(Exception):
    def __init__(self, status, code=0):
        self.status, self.code = status, code


@dataclass
class Fault:
    request: str  # Such as "POST /interactions/*".
    status: int = 0
    code: int = 0
    delay: float = 0
    times: int = 1
    after: bool = False  # Do what was asked, and then fail.
    hang_up: bool = False  # Fail by closing the connection.


@dataclass
class Exchange:
    """An interaction, and what became of it."""

    payload: dict
    sent: float = field(default_factory=time.perf_counter)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    delay: float | None = None
    callback: dict | None = None
    original: dict | None = None
    edited: bool = False  # Whether the original was, after the callback.
    followups: list = field(default_factory=list)  # With the results that the bot posted by itself.

    @property
    def id(self):
        return int(self.payload["id"])

    @property
    def messages(self):
        return [message for message in (self.original, *self.followups) if message]
