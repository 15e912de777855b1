"""No line of the log names anyone."""

import asyncio
import gc
import logging

import pytest

from bot.host.logs import start_logging
from bot.interaction.workers.worker import Worker, WorkerFailed
from tests.kit.process import Process
from tests.kit.remote import RemoteTable

PERSON, NAME = 123456789012345678, "Philippa"


async def test_a_late_autocomplete_names_nobody(discord, tmp_path):
    table = RemoteTable(discord)
    discord.fail("POST /interactions/*", status=404, code=10062)
    async with Process(discord, tmp_path, LOG_LEVEL="DEBUG") as bot:
        await table.type(PERSON, "move", name=NAME)
        await bot.says("10062")
    assert [mark for mark in (PERSON, NAME, table.guild, "token-") if str(mark) in bot.log] == []


async def test_nor_does_a_librarys_line_or_an_errors_message(capsys, monkeypatch):
    async def bug():
        try:
            {}[NAME]
        except KeyError as error:
            raise RuntimeError(f"No member {PERSON}") from error

    async def stray():
        int(NAME)

    monkeypatch.setattr(logging.root, "handlers", [])
    start_logging(logging.WARNING)
    logging.getLogger("discord.http").warning("%s responded with 429.", f"/users/{PERSON}")
    worker = Worker()
    for failing in (bug(), worker.call(int, NAME)):
        with pytest.raises((RuntimeError, WorkerFailed)) as raised:
            await failing
        logging.getLogger("bot.test").error("Unexpected error.", exc_info=raised.value)
    await worker.stop()
    await asyncio.wait([asyncio.create_task(stray())])
    await asyncio.sleep(0)
    gc.collect()
    log = capsys.readouterr().err
    assert (str(PERSON) in log, NAME in log) == (False, False), log
    useful = ("with 429", "in bug", "KeyError", "RuntimeError: No member", "ValueError", "never retrieved")
    assert [words for words in useful if words not in log] == []
