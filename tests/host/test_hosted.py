"""A start catches up on the servers of its own shard, and no other's."""

from sqlalchemy import select

from bot.host.hosted import Hosted
from bot.settings import HostSettings
from bot.store.forgetting import servers
from bot.store.tables import channels, schema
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


async def test_another_shards_servers_are_left_alone(address):
    async with Room(address).open() as room:
        await room.spies()
    own = (room.guild.id >> 22) % 2
    for shard, gone in ((1 - own, []), (own, [room.guild.id])):
        bot = Hosted(HostSettings("", address, shard_count=2, shard_ids=[shard]))
        await bot.on_shard_ready(shard)
        async with bot.services.database.reading() as db:
            assert list(await db.scalars(select(schema.departures.c.guild_id))) == gone
        await bot.services.database.close()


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
