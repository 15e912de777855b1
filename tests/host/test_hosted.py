"""A start catches up on the servers of its own shard, and no other's."""

import sqlite3
from contextlib import closing

from bot.host.hosted import Hosted
from bot.settings import HostSettings
from bot.store.forgetting import servers
from bot.store.tables import channels
from tests.kit.process import Process
from tests.kit.remote import RemoteTable, eventually
from tests.kit.room import Room


async def test_a_server_that_added_the_bot_again_while_it_was_down_is_cleared(address):
    room = Room(address)
    room.new_bot = lambda: Hosted(HostSettings("", address, shard_count=1))
    async with room.open():
        await room.spies()
        async with room.env.bot.services.database.writing() as db:
            await servers.note_gone(db, [room.guild.id], 1)
            assert await servers.departed(db) == {room.guild.id: 1}
        await room.restart()
        async with room.env.bot.services.database.reading() as db:
            assert await servers.departed(db) == {}


async def test_another_shards_servers_are_left_alone(address, discord, tmp_path):
    url = f"sqlite:///{address.file}"
    async with Process(discord, tmp_path, DATABASE_URL=url):
        for server in (1 << 22, 2 << 22):
            await RemoteTable(discord, guild=server).set_up()
    async with Process(discord, tmp_path, DATABASE_URL=url, SHARD_COUNT="2", SHARD_IDS="1") as bot:
        with closing(sqlite3.connect(address.file)) as db:
            await eventually(lambda: db.execute("SELECT 1 FROM departures").fetchall())
            assert await bot.stop() == 0
            assert db.execute("SELECT guild_id FROM departures").fetchall() == [(1 << 22,)]


async def test_a_channel_deleted_while_the_bot_was_down_is_unlinked(address):
    room = Room(address)
    room.new_bot = lambda: Hosted(HostSettings("", address, shard_count=1))
    async with room.open():
        await room.spies()
        campaign = await room.stored()
        async with room.env.bot.services.database.writing() as db:
            await channels.link(db, 404, campaign.id)
        await room.restart()
        async with room.env.bot.services.database.reading() as db:
            assert await channels.of(db, campaign.id) == [room.channel.id]
