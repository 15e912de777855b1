"""Opening a database that an earlier run saved."""

import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bot.store.address import Address
from tests.kit.room import Room


@asynccontextmanager
async def room_on_a_copy(fixture, folder):
    file = shutil.copy(fixture, folder)
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("DELETE FROM cards")  # Its messages are not in this simulation.
    async with Room(Address.of_file(Path(file))).open() as room:
        await room.env.advance_time(1)  # Past the ids that the fixture used.
        yield room
