"""The practice table opens in the middle of play."""

import pytest

from bot.host.practice.table import open_table
from bot.store.tables.campaigns import Campaigns
from tests.kit.table import PACTS, SPIES


@pytest.mark.parametrize("game", [SPIES, PACTS], ids=lambda game: game.id)
async def test_it_opens_on_a_drawn_mission_with_playbooks_chosen(game, tmp_path):
    async with open_table(game, tmp_path) as page:
        services, channel = page.env.bot.services, page.channel
        async with services.database.reading() as db:
            campaign = await Campaigns({game.id: game}).at(db, channel.guild.id, channel.id, None)
    state = campaign.state
    assert state.mission
    assert [c.playbook for c in state.characters] == [book.name for book in game.playbooks[:3]]
    assert state.open == ()
    assert state.plan.enemies if game is PACTS else state.plan.orders
