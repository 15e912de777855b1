import discord
import pytest

from bot.campaign import Settings
from bot.commands.campaign.quotas import free_name
from bot.store.tables.channels import Listed
from tests.kit.room import Room


@pytest.fixture
async def small(address, logged_errors):
    async with Room(address, campaigns_per_server=10).open() as room:
        yield room


def manager(room):
    role = room.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    return room.seat("Admin", roles=[role])


async def start(seat):
    """Whether a campaign was made, and the reply."""
    channel = seat.channel.guild.create_text_channel("another")
    reply = await seat.at(channel).say("campaign start", game="sealed-pacts")
    return await seat.room.stored(channel) is not None, reply


async def test_one_person_gets_a_share_and_the_last_share_is_the_managers(small):
    for seat in (small.gm, small.ann, small.bea, small.cho):
        tries = [await start(seat) for _ in range(3)]
        assert [made for made, _ in tries] == [True, True, False]
        assert "as one person may: 2" in tries[-1][1]
    assert "only its managers" in (await start(small.seat("Dot")))[1]
    admin = manager(small)
    tries = [await start(admin) for _ in range(3)]
    assert [made for made, _ in tries] == [True, True, False]
    assert (tries[-1][1].private, "/campaign delete" in tries[-1][1]) == (True, True)
    elsewhere = small.env.create_guild("Other").create_text_channel("table")
    assert (await start(small.seat("Eve", channel=elsewhere)))[0]


async def test_campaigns_past_a_lowered_bound_stay_usable(spies):
    await start(spies.ann)
    spies.options["campaigns_per_server"] = 1
    await spies.restart()
    assert not (await start(spies.bea))[0]
    await spies.gm.say("campaign end")
    await spies.gm.say("campaign resume", name="Cold Hearts")
    assert "Heat 0 → 1" in await spies.gm.say("gm heat", character="Ange")


async def test_a_manager_deletes_a_campaign_in_its_tables_sight_and_sees_no_secret(spies):
    await spies.ann.say("character secret")
    await spies.ann.fill(secret="a mole")
    admin = manager(spies).at(spies.guild.create_text_channel("staff"))
    assert "GM of none" in await spies.ann.say("campaign delete", name="Cold")
    assert await admin.suggestions("campaign delete", "name") == ["Cold Hearts"]
    question = await admin.say("campaign delete", name="Cold")
    notice = await admin.press(question, "Delete for good")
    assert ("mole" in question, "/campaign export" in question, await spies.stored()) == (False, False, None)
    assert notice.text == spies.public()[-1].text == f"Cold Hearts has been erased by <@{admin.id}>."


@pytest.mark.parametrize(
    ("wanted", "taken", "free"),
    [
        ("Starfall 2", ["Starfall"], "Starfall 2"),
        ("Starfall", ["starfall", "Starfall 2"], "Starfall 3"),
        ("Starfall 2", ["Starfall", "Starfall 2"], "Starfall 3"),
        ("Starfall 2", ["Starfall 2", "Starfall 3"], "Starfall 4"),
        ("Berlin 1962", ["Berlin 1962"], "Berlin 1962 2"),
        ("x" * 60, ["x" * 60], "x" * 55 + " 2"),
    ],
)
def test_a_copy_gets_the_next_number(wanted, taken, free):
    assert free_name(wanted, [Listed(0, name, Settings(()), False) for name in taken]) == free
