"""The host's commands `forget` and `prune`. Each lists what it would erase, and asks."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager

from bot.cards.setup.privacy import summary
from bot.host.maintenance import existing_store
from bot.store.db.connections import Db
from bot.store.db.database import Database
from bot.store.forgetting import people, servers
from bot.store.forgetting.held import held_about
from bot.store.maintenance.opening import open_database
from engine.text import counted

_DAY = 86400
_IN_FLIGHT = 60  # Seconds in which an action may still be saved after the bot is removed.


class _Unhurried(Database):
    """A database that rests after each write, so that a running bot gets its turn at SQLite's lock."""

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Db]:
        async with super().writing() as db:
            began = time.perf_counter()
            yield db
        await asyncio.sleep(time.perf_counter() - began)


def forget_person(person: int, *, asked: bool) -> int:
    async def find(database: Database) -> dict[int, list[str]]:
        found: dict[int, list[str]] = {}
        for held in await held_about(database.reading, str(person)):
            found.setdefault(held.server, []).append(f"“{held.name}”: their {summary(held)}")
        return found

    async def erase(database: Database, server: int) -> None:
        await people.forget_person(database, str(person), server)

    return _list_and_erase(find, erase, f"Nothing is stored about person {person}.", asked)


def forget_server(server: int, *, asked: bool) -> int:
    async def find(database: Database) -> dict[int, list[str]]:
        lines = await _campaigns(database, server)
        return {server: lines} if lines else {}

    return _list_and_erase(find, servers.forget_server, f"Nothing is stored about server {server}.", asked)


def prune(days: int, *, asked: bool) -> int:
    async def ages(database: Database) -> dict[int, int]:
        found = {}
        async with database.reading() as db:
            for server, at in (await servers.departed(db)).items():
                age = int(time.time() - at) // _DAY
                # One that has played since has the app without its bot user, and never left.
                if age >= days and not at + _IN_FLIGHT < await servers.last_played(db, server) <= time.time():
                    found[server] = age
        return found

    async def find(database: Database) -> dict[int, list[str]]:
        return {
            server: [f"It removed the bot {counted(age, 'day')} ago.", *await _campaigns(database, server)]
            for server, age in (await ages(database)).items()
        }

    async def erase(database: Database, server: int) -> None:
        if server in await ages(database):
            await servers.forget_server(database, server)
        else:
            print(f"Server {server} has just added the bot again, so it is kept.")

    nothing = f"No server with campaigns removed the bot {counted(days, 'day')} ago or more."
    return _list_and_erase(find, erase, nothing, asked)


async def _campaigns(database: Database, server: int) -> list[str]:
    async with database.reading() as db:
        stored = await servers.campaigns_on(db, server)
    return [
        f"“{each.name}”: the whole campaign, with {counted(each.entries, 'logged action')}" for each in stored
    ]


def _list_and_erase(
    find: Callable[[Database], Awaitable[dict[int, list[str]]]],
    erase: Callable[[Database, int], Awaitable[None]],
    nothing: str,
    asked: bool,
) -> int:
    """List what `find` gives, by server, ask, and then `erase` it. Returns the exit code."""

    async def look() -> dict[int, list[str]]:
        async with _opened() as database:
            return await find(database)

    async def erase_all(keys: Sequence[int]) -> None:
        async with _opened() as database:
            for server in keys:
                await erase(database, server)

    found = asyncio.run(look())
    if not found:
        print(nothing)
        return 0
    for server, lines in found.items():
        print(f"Server {server}", *lines, sep="\n  ")
    if asked and not _agreed():
        print("Nothing was erased.")
        return 1
    asyncio.run(erase_all(list(found)))
    print("Erased. Backups made before now still hold it: delete or replace them.")
    return 0


def _agreed() -> bool:
    try:
        return input("Erase all that, for good? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        print("\nThere is nobody to ask. In a script, add --yes.")
        return False


@asynccontextmanager
async def _opened() -> AsyncIterator[Database]:
    database = _Unhurried(existing_store())
    try:
        await open_database(database)
        yield database
    finally:
        await database.close()
