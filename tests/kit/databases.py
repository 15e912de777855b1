"""Throwaway databases. TEST_POSTGRES_URL names a server on which the tests may create and drop their own."""

import asyncio
import os
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import asyncpg
from sqlalchemy import make_url

from bot.store.db.prepared import write
from bot.store.tables import snapshots, states

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


def on_server(statement, url=None):
    async def run():
        connection = await asyncpg.connect(url or POSTGRES)
        try:
            return await connection.fetch(statement)
        finally:
            await connection.close()

    with ThreadPoolExecutor(1) as thread:  # The caller may have a loop running.
        return thread.submit(asyncio.run, run()).result()


def cut_connections(url):
    """All at once. The server only signals each to end, so this then waits until they have."""
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    for row in on_server(f"SELECT pid, pg_terminate_backend(pid) {others}", url):
        on_server(f"SELECT pg_terminate_backend({row['pid']}, 30000)", url)


@contextmanager
def postgres_database():
    name = f"test_{uuid.uuid4().hex}"
    on_server(f"CREATE DATABASE {name}")
    try:
        yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    finally:
        on_server(f"DROP DATABASE {name} WITH (FORCE)")


async def push_snapshot(db, campaign):
    await write(db, [snapshots.pushing(campaign, await states.write(db, campaign.id, campaign.state))])
