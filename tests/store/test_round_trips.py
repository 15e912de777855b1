"""An action's two trips to the database, and what happens when another process writes between them."""

import asyncio
from contextlib import asynccontextmanager, closing

import pytest
from msgspec.structs import replace
from sqlalchemy import make_url

from bot.campaign import Campaign, Settings
from bot.store.address import Address
from bot.store.db.batches import Batches
from bot.store.db.database import Database
from bot.store.maintenance.opening import open_database
from bot.store.tables import campaigns, journal
from bot.store.tables.entries import Entry, Record
from engine import Actor, built_in_games

LOADER = campaigns.Campaigns(built_in_games())
ENTRY = Entry(0, Actor("1"), "test", (), {"a": "Ange", "b": "Beatrice"})


@asynccontextmanager
async def with_a_campaign(address):
    database = Database(address)
    await open_database(database)
    async with database.writing() as db:
        await campaigns.create(db, Campaign(1, 1, "One", LOADER.games["sealed-pacts"], Settings(())))
    yield database
    await database.close()


async def act(db, once=None, meanwhile=None):
    campaign = await LOADER.by_id(db, 1, lock=True)
    if meanwhile:
        await meanwhile.pop()
    campaign = replace(campaign, revision=campaign.revision + 1)
    if once:
        await journal.add(db, 1, [Record(campaign.revision, ENTRY)], once)
    await campaigns.update(db, campaign)
    return campaign.revision


async def test_a_write_between_the_two_trips_is_not_lost(postgres_url, tmp_path):
    async with with_a_campaign(Address.parse(postgres_url, tmp_path)) as database:
        meanwhile = [Batches(database).run(1, act)]
        assert await Batches(database).run(1, lambda db: act(db, meanwhile=meanwhile)) == 2


async def test_a_repeat_is_refused_and_spares_the_rest_of_its_batch(either):
    async with with_a_campaign(either) as database:
        batches = Batches(database)
        assert await batches.run(1, lambda db: act(db, once=5)) == 1
        repeat, other = (
            batches.run(1, lambda db: act(db, once=5)),
            batches.run(2, lambda db: asyncio.sleep(0)),
        )
        results = await asyncio.gather(repeat, other, return_exceptions=True)
        assert [type(result) for result in results] == [journal.AlreadyDone, type(None)]
        assert await batches.run(1, lambda db: act(db, once=6)) == 2


@pytest.mark.parametrize("reads_again", [True, False])
async def test_a_job_may_read_its_own_writes_and_change_a_row_twice(either, reads_again):
    async def twice(db):
        campaign = await LOADER.by_id(db, 1, lock=True)
        await campaigns.update(db, replace(campaign, revision=1))
        await (act(db) if reads_again else campaigns.update(db, replace(campaign, revision=2)))

    async with with_a_campaign(either) as database:
        await Batches(database).run(1, twice)
        async with database.reading() as db:
            assert (await LOADER.by_id(db, 1)).revision == 2


async def test_an_action_takes_two_round_trips_to_postgres(postgres_url, tmp_path):
    server, senders, pipes = make_url(postgres_url), [], []

    async def pipe(source, sink, sender):
        with closing(sink):
            while data := await source.read(65536):
                senders.append(sender)
                sink.write(data)

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(server.host, server.port)
        pipes.append(asyncio.gather(pipe(reader, far_writer, "bot"), pipe(far_reader, writer, "server")))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as proxy:
        url = server.set(host="127.0.0.1", port=proxy.sockets[0].getsockname()[1])
        async with with_a_campaign(Address.parse(url.render_as_string(False), tmp_path)) as database:
            await Batches(database).run(1, lambda db: act(db, once=1))
            senders.clear()
            await Batches(database).run(1, lambda db: act(db, once=2))
            assert senders.count("bot") == 2
        await asyncio.gather(*pipes, return_exceptions=True)
