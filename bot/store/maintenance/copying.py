"""Copies every row of one database into an empty one, of either kind, and proves that it did."""

import hashlib
from collections.abc import Callable, Iterator, Sequence

from sqlalchemy import Connection, MetaData, Row, Table, func, select

from bot.store.address import Address
from bot.store.db.errors import StoreError
from bot.store.maintenance.revisions import SCRIPTS, plainly, revision_of, upgrade

OnProgress = Callable[[int, int], object]  # Rows done, of how many.

_BATCH = 500


async def copy(
    source: Address, target: Address, progress: OnProgress | None = None, scripts: str = SCRIPTS
) -> int:
    """The number of rows copied. The target gets all of them or none."""
    async with plainly(source, any_encoding=True) as reading:
        if source.file:  # Every read must see one moment.
            await reading.exec_driver_sql("BEGIN")
        else:
            await reading.execution_options(isolation_level="REPEATABLE READ")
        revision = await reading.run_sync(revision_of, source, scripts)
        if revision is None:
            raise StoreError("is empty", "There is nothing to copy. Check DATABASE_URL.", source)
        if target.file is None or target.file.exists():
            async with plainly(target) as db:
                await db.run_sync(_check_empty, target)
        await upgrade(target, scripts, to=revision)
        async with plainly(target) as writing:
            if target.file:
                await writing.exec_driver_sql("BEGIN IMMEDIATE")
            assert writing.sync_connection
            rows = await reading.run_sync(_copy_rows, writing.sync_connection, target, progress)
            await writing.commit()
            return rows


def _tables(connection: Connection) -> list[Table]:
    """A database's tables, parents first. They are reflected, so that any release's can be copied."""
    metadata = MetaData()
    metadata.reflect(connection)
    return [table for table in metadata.sorted_tables if table.name != "alembic_version"]


def _check_empty(connection: Connection, address: Address) -> None:
    if any(connection.execute(select(table).limit(1)).first() for table in _tables(connection)):
        raise StoreError("already holds data", "Nothing was copied. Give an empty database.", address)


def _copy_rows(source: Connection, target: Connection, address: Address, progress: OnProgress | None) -> int:
    _check_empty(target, address)
    tables, targets = _tables(source), {table.name: table for table in _tables(target)}
    total = sum(source.scalar(select(func.count()).select_from(table)) or 0 for table in tables)
    done = 0
    for table in tables:
        written = 0
        for batch in _batches(source, table):
            target.execute(targets[table.name].insert(), [row._asdict() for row in batch])
            written += _digest(batch)
            done += len(batch)
            if progress:
                progress(done, total)
        if written != sum(_digest(batch) for batch in _batches(target, targets[table.name])):
            raise StoreError(f"read back wrong in its {table.name} table", "Nothing was copied.", address)
    return total


def _batches(connection: Connection, table: Table) -> Iterator[Sequence[Row[*tuple[object, ...]]]]:
    with connection.execute(select(table).execution_options(yield_per=_BATCH)) as result:
        yield from result.partitions()


def _digest(rows: Sequence[Row[*tuple[object, ...]]]) -> int:
    """A checksum of rows that ignores their order, which differs between the two databases."""
    return sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in rows)
