"""A server can add the app's commands without its bot user. Discord then leaves it off the bot's list."""

import sqlite3
from contextlib import closing

from tests.kit.process import Process
from tests.kit.remote import ANGE, GM, RemoteTable, eventually, is_private, text_of
from tests.kit.standin import payloads


class Uninvited(RemoteTable):
    async def send(self, kind, data, person, source=None):
        payload = payloads.interaction(kind, data, person, self.place, self.stand_in.permissions, source)
        return await self.stand_in.deliver(
            payload | {"authorizing_integration_owners": {"0": str(self.guild)}}
        )


def offers(discord):
    return [
        m for m in discord.messages.values() if "oauth2/authorize?client_id=4242&scope=bot" in m["content"]
    ]


async def test_it_is_offered_the_invite_and_the_x_card_names_the_cause(discord, tmp_path):
    table = Uninvited(discord)
    discord.hidden.add(table.place["id"])
    async with Process(discord, tmp_path) as bot:
        await table.say(GM, "help")
        await eventually(lambda: offers(discord))
        await table.say(GM, "help")
        x_card = await table.command(ANGE, "x-card")
        await eventually(lambda: x_card.followups)
        told = text_of(x_card.messages[0])
        assert ("NOT seen" in told, "without my bot user" in told, "permission" in told) == (
            True,
            True,
            False,
        )

        discord.hidden.clear()
        await discord.gateway.dispatch(table.guild, "GUILD_CREATE", payloads.guild(table.guild, 0))
        assert "It is up" in text_of(await table.say(ANGE, "x-card"))
        assert await bot.stop() == 0
    assert [is_private(offer) for offer in offers(discord)] == [True, True]


async def test_it_never_counts_as_gone(discord, address, tmp_path):
    def sql(statement):
        with closing(sqlite3.connect(address.file, timeout=20)) as db, db:
            return {server for (server,) in db.execute(statement)}

    def departed():
        return sql("SELECT guild_id FROM departures")

    bot, host = (Process(discord, tmp_path, DATABASE_URL=f"sqlite:///{address.file}") for _ in range(2))
    async with bot:
        quiet, unanswered, typing, removed = tables = [await Uninvited(discord).set_up() for _ in range(4)]

    # As the first release left them: noted as gone, and played in since.
    sql("INSERT INTO departures SELECT guild_id, 1700000000 FROM campaigns")
    assert (await host.run("prune", 30, "--yes"), len(sql("SELECT guild_id FROM campaigns"))) == (0, 4)

    sql(f"DELETE FROM departures WHERE guild_id != {quiet.guild}")
    quiets, unanswereds = (f"/applications/4242/guilds/{table.guild}/commands" for table in tables[:2])
    discord.pages[quiets] = []
    discord.fail(f"GET {unanswereds}", hang_up=True, times=99)
    async with bot:
        await eventually(lambda: departed() == {typing.guild, removed.guild})
        await typing.type(ANGE, "move", name="Fl")
        await eventually(lambda: departed() == {removed.guild})
    assert await host.run("prune", 0, "--yes") == 0
    assert sql("SELECT guild_id FROM campaigns") == {quiet.guild, unanswered.guild, typing.guild}
