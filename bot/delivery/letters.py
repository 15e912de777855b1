"""Direct messages, for news that no channel may carry to its person."""

import logging
from typing import NamedTuple

import discord
from msgspec.structs import replace

from bot.cards.kit.card import Card
from bot.cards.sheets.pending import dm_switch
from bot.delivery import channels

log = logging.getLogger(__name__)


class Letter(NamedTuple):
    person: str
    key: str  # The item that it is about. Empty if only the log has it.
    card: Card
    to_gm: bool = False


async def deliver(client: discord.Client, guild: discord.Guild | None, campaign: int, letter: Letter) -> bool:
    """Send it. False if it is still to be told: someone who has left the server never is."""
    if guild is None:
        return False
    try:
        place = await client.create_dm(await guild.fetch_member(int(letter.person)))
        await channels.post(client, place.id, replace(letter.card, rows=[[dm_switch(campaign, on=False)]]))
    except channels.FAILURES as error:
        log.info("A direct message couldn't be sent (%s).", type(error).__name__)
        return isinstance(error, discord.NotFound)
    return True
