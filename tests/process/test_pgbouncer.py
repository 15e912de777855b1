"""A real PgBouncer in transaction mode, which gives each transaction whichever session is free."""

import asyncio
import os
import shutil
import socket
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from sqlalchemy import make_url

from tests.kit.audit import audit
from tests.kit.process import Process
from tests.kit.remote import GM, RemoteTable, eventually, text_of

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
SETTINGS = """
[databases]
pooled = host={url.host} port={port} dbname={url.database} user={url.username} {password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {listen}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
"""


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
async def pooled_url(postgres_url):
    if not PGBOUNCER:
        pytest.skip("PgBouncer is not installed")
    url = make_url(postgres_url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with TemporaryDirectory() as folder:
        file, password = Path(folder, "pgbouncer.ini"), f"password={url.password}" if url.password else ""
        file.write_text(SETTINGS.format(url=url, port=url.port or 5432, password=password, listen=port))  # noqa: ASYNC240
        user = ["-u", "nobody"] if os.getuid() == 0 else []  # It refuses to run as root.
        pooler = await asyncio.create_subprocess_exec(PGBOUNCER, *user, file, stderr=subprocess.DEVNULL)
        try:
            await eventually(lambda: listening(port))
            yield f"postgresql://{url.username}@127.0.0.1:{port}/pooled"
        finally:
            pooler.kill()
            await pooler.wait()


async def test_the_bot_starts_plays_and_is_backed_up_behind_it(discord, pooled_url, tmp_path):
    async def play(table):
        await table.set_up()
        for experience in range(5):
            assert f"→ {experience + 1}" in text_of(await table.say(GM, "gm xp", character="Ange", by=1))
            assert "Ange" in text_of(await table.say(GM, "log"))

    async with Process(discord, tmp_path, DATABASE_URL=pooled_url) as bot:
        await asyncio.gather(*(play(RemoteTable(discord, seed)) for seed in range(6)))
        backup = Process(discord, tmp_path, DATABASE_URL=pooled_url)
        assert await backup.run("backup", tmp_path / "copy.db") == 0, backup.log
        assert "ERROR" not in bot.log, bot.log
    campaigns, _ = await audit(pooled_url)
    assert [campaign.state.characters[0].experience for campaign in campaigns] == [5] * 6
    assert (await audit(f"sqlite:///{tmp_path}/copy.db"))[0] == campaigns
