"""Notices that the bot posts by itself, as a reply would name who asked."""

import hashlib
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.campaign import Posted
from bot.cards.kit.card import Card
from bot.cards.play.safety import X_CARD
from bot.delivery import channels
from bot.delivery.messages import in_plain_text
from bot.delivery.order import CardOrder

# In seconds from a channel's last X-card. A use so soon shares it; a later one takes its place, at the
# foot of the channel, so that a flood can neither fill the channel nor bury someone's real need.
X_CARD_SHARED = 10
X_CARD_REPLACED = 120


async def post(interaction: discord.Interaction, card: Card) -> Posted:
    """Post it once, however often it is tried or the interaction is delivered."""
    client, channel = interaction.client, interaction.channel_id or 0
    # Others' clients are sent the nonce, so it is a digest.
    nonce = hashlib.blake2b(str(interaction.id).encode(), digest_size=8).hexdigest()
    if interaction.app_permissions.embed_links:
        try:
            return await channels.post(client, channel, card, nonce)
        except discord.HTTPException as error:
            if not channels.refused(error):
                raise
    # Plain text needs one permission fewer, and this message matters more than its look.
    return await channels.post(client, channel, in_plain_text(card), nonce)


class XCards:
    """Posts X-cards. It keeps when each channel's last was posted, and never who asked or how many did."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._order = clock, CardOrder()
        self._latest: dict[int, tuple[float, Posted]] = {}

    async def show(self, interaction: discord.Interaction) -> None:
        channel = interaction.channel_id or 0
        async with self._order.hold(channel, ["x-card"]):
            now = self._clock()
            self._latest = {
                key: last for key, last in self._latest.items() if now - last[0] < X_CARD_REPLACED
            }
            at, earlier = self._latest.get(channel, (0, None))
            if earlier and now - at < X_CARD_SHARED:
                return
            posted = await post(interaction, X_CARD)
            if earlier and posted.message <= earlier.message:
                return  # Delivered again, and Discord answered with the message that it made then.
            self._latest[channel] = (self._clock(), posted)
        if earlier:
            with suppress(*channels.FAILURES):
                await channels.message_at(interaction.client, earlier).delete()
