import shutil
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text

import migrations
from bot.store.address import Address
from bot.store.db.database import Database
from bot.store.db.errors import StoreError
from bot.store.maintenance.migrate import migrate
from bot.store.maintenance.opening import open_database
from bot.store.maintenance.revisions import plainly
from bot.store.tables import schema
from tests.kit.room import Room

NEXT = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "next", "{head}"
def upgrade():
    with op.batch_alter_table("campaigns", recreate="{recreate}") as table:
        table.add_column(sa.Column("motto", sa.Text))
    {ending}
"""


def scripts_with_another(folder, address, ending):
    shutil.copytree(Path(migrations.__file__).parent, folder / "scripts")
    source = NEXT.format(head=schema.REVISION, ending=ending, recreate="always" if address.file else "auto")
    (folder / "scripts/versions/next.py").write_text(source)
    return str(folder / "scripts")


async def contents(address):
    async with plainly(address) as db:
        columns = await db.run_sync(
            lambda connection: [c["name"] for c in inspect(connection).get_columns("campaigns")]
        )
        revision, entries = [
            await db.scalar(text(f"SELECT {what}"))
            for what in ("version_num FROM alembic_version", "count(*) FROM journal")
        ]
    return revision, entries, "motto" in columns


@pytest.fixture
async def played(either):
    async with Room(either).open() as room:
        await room.spies()
    return either


async def test_the_migrations_make_the_schema(either):
    await migrate(either)
    async with plainly(either) as db:
        assert (
            await db.run_sync(lambda c: compare_metadata(MigrationContext.configure(c), schema.metadata))
            == []
        )
    assert await contents(either) == (schema.REVISION, 0, False)


async def test_sqlite_is_private_and_durable(tmp_path):
    database = Database(Address.of_file(tmp_path / "new folder/100% mine?.db"))
    await open_database(database)
    async with database.writing() as db:
        pragmas = [
            await db.scalar(text(f"PRAGMA {name}"))
            for name in ("journal_mode", "synchronous", "foreign_keys")
        ]
    await database.close()
    assert (pragmas, database.address.file.stat().st_mode & 0o077) == (["wal", 2, 1], 0)


async def test_a_migration_backs_up_first_and_keeps_child_rows(played, tmp_path):
    await migrate(played, scripts_with_another(tmp_path, played, "pass"))
    (backup,) = tmp_path.glob("*.before-migration-*.db")
    assert await contents(played) == ("next", 3, True)
    assert await contents(Address.of_file(backup)) == (schema.REVISION, 3, False)


async def test_a_failed_migration_leaves_the_old_data_whole(played, tmp_path):
    with pytest.raises(StoreError, match="It is as it was"):
        await migrate(
            played, scripts_with_another(tmp_path, played, "op.execute('DELETE FROM journal'); 1 / 0")
        )
    assert await contents(played) == (schema.REVISION, 3, False)


async def test_a_database_from_a_newer_release_is_refused_untouched(played, tmp_path):
    await migrate(played, scripts_with_another(tmp_path, played, "pass"))
    before = played.file and played.file.read_bytes()
    with pytest.raises(StoreError, match="newer release"):
        await open_database(Database(played))
    assert (await contents(played), played.file and played.file.read_bytes()) == (("next", 3, True), before)


async def test_another_programs_database_is_refused(either):
    if either.file:
        either.file.touch()
    async with plainly(either) as db:
        await db.execute(text("CREATE TABLE recipes (name TEXT)"))
        await db.commit()
    with pytest.raises(StoreError, match="another program's"):
        await open_database(Database(either))
