import pytest
import simcord

from bot.cards.kit.card import Card, Select, SelectOption
from bot.delivery.messages import to_edit
from bot.interaction.routing.sync import definitions
from tests.kit import limits


def registrations(room):
    return [request.method for request in room.env.http_requests].count("PUT")


async def test_commands_are_not_offered_in_a_dm(room):
    with pytest.raises(simcord.SetupError, match="context"):
        await room.ann.member.user.slash("help")


@pytest.mark.parametrize("stale", [{"contexts": None}, {"contexts": [0, 1]}, {"integration_types": [0, 1]}])
async def test_commands_are_registered_again_when_only_their_places_differ(room, stale):
    room.env.backend.commands[None]["help", 1].update(stale)
    await room.restart()
    assert registrations(room) == 2


async def test_the_kit_refuses_what_discord_may(room):
    (move,) = (command for command in definitions(room.env.bot.tree) if command["name"] == "move")
    limits.check_command(move)
    for change in (
        {"contexts": None},
        {"options": [move["options"][0] | {"required": True, "min_length": 1}]},
    ):
        with pytest.raises(AssertionError):
            limits.check_command(move | change)

    rows = to_edit(Card(rows=[Select("id", "Pick", [SelectOption("A", "a")], least=0)]))[
        "view"
    ].to_components()
    limits.check_message({"components": rows})
    rows[0]["components"][0]["required"] = True
    with pytest.raises(AssertionError):
        limits.check_message({"components": rows})
