import pytest

from tests.kit.process import Process
from tests.kit.remote import RemoteTable
from tests.kit.standin import TOKEN


@pytest.fixture
def url(address):
    return f"sqlite:///{address.file}"


@pytest.fixture
async def bot(discord, url, tmp_path):
    async with Process(discord, tmp_path, DATABASE_URL=url, LOG_LEVEL="DEBUG") as process:
        yield process
    assert [mark for mark in (TOKEN, "token-", "Traceback") if mark in process.log] == [], process.log


@pytest.fixture
async def table(discord, bot):
    return await RemoteTable(discord).set_up()
