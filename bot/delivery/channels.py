"""Posting and editing with the bot's own permissions, and saying which one is missing."""

import aiohttp
import discord

from bot.campaign import Posted
from bot.cards.kit.card import Card
from bot.delivery.messages import to_edit, to_send
from engine.text import listed

# Everything that a call to Discord can fail with, once discord.py has done its retrying.
FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "pin_messages": "Pin Messages",
}
INVITE_PERMISSIONS = discord.Permissions(**dict.fromkeys(NEEDED, True))


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=INVITE_PERMISSIONS)


async def post(client: discord.Client, channel: int, card: Card) -> Posted:
    message = await client.get_partial_messageable(channel).send(**to_send(card))
    return Posted(channel, message.id)


def message_at(client: discord.Client, posted: Posted) -> discord.PartialMessage:
    return client.get_partial_messageable(posted.channel).get_partial_message(posted.message)


async def edit(client: discord.Client, posted: Posted, card: Card) -> None:
    await message_at(client, posted).edit(**to_edit(card))


def why(error: Exception, interaction: discord.Interaction, *needs: str) -> str:
    """Why a call failed, and what to do. `needs` are its permissions, likeliest first."""
    if not isinstance(error, discord.Forbidden):
        return "Discord didn't take it. Try again in a moment."
    if isinstance(interaction.channel, discord.Thread):
        needs = tuple("send_messages_in_threads" if need == "send_messages" else need for need in needs)
    missing = [need for need in (*needs, "view_channel") if not getattr(interaction.app_permissions, need)]
    named = listed(NEEDED[need] for need in dict.fromkeys(missing or needs[:1]))
    return f"I am missing the {named} permission. Ask a server admin to give it to me."
