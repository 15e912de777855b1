"""Posting and editing with the bot's own permissions, and saying which one is missing."""

import secrets
from typing import TypeGuard

import aiohttp
import discord

from bot.campaign import Posted
from bot.cards.kit.card import Card
from bot.delivery.mentions import known_to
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
NOT_IN_THREAD = "I am not in this private thread. Mention me in a message here, which adds me."
NOT_INVITED = "I was added to this server without my bot user. Ask a server admin to invite me in full."
_MISSING_ACCESS, _NO_MORE_PINS, ARCHIVED, LOCKED = 50001, 30003, 50083, 160005
_CAUSES = {  # By Discord's code, for refusals that no permission or second try would cure.
    _NO_MORE_PINS: "This channel has the 250 pins that Discord allows. Unpin one, and then pin the board.",
    ARCHIVED: "This thread is closed. Post in it, which opens it again.",
    LOCKED: "This thread is locked. Ask a moderator to unlock it.",
}
INVITE_PERMISSIONS = discord.Permissions(**dict.fromkeys(NEEDED, True))


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=INVITE_PERMISSIONS)


def uninvited(interaction: discord.Interaction) -> bool:
    """Whether this server has the app's commands, but not its bot user. Only replies work there."""
    return interaction.is_guild_integration() and not interaction.client.get_guild(interaction.guild_id or 0)


def refused(error: Exception) -> bool:
    """Whether Discord said no. After any other failure, it may have done what was asked."""
    return isinstance(error, discord.RateLimited) or (
        isinstance(error, discord.HTTPException) and error.status < 500
    )


def describe(error: Exception) -> str:
    """A failure, for the log. Never the error's own text: a request's URL may hold an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}: {error.text}"
    return type(error).__name__


async def post(client: discord.Client, channel: int, card: Card, nonce: str = "") -> Posted:
    """Post a card, with one retry. That is safe, as Discord makes one message of all with one nonce."""
    place, nonce = client.get_partial_messageable(channel), nonce or secrets.token_hex(8)
    try:
        message = await place.send(nonce=nonce, **to_send(card, 0, known_to(client)))
    except FAILURES as error:
        if refused(error):
            raise
        message = await place.send(nonce=nonce, **to_send(card, 0, known_to(client)))
    return Posted(channel, message.id)


def message_at(client: discord.Client, posted: Posted) -> discord.PartialMessage:
    return client.get_partial_messageable(posted.channel).get_partial_message(posted.message)


async def edit(client: discord.Client, posted: Posted, card: Card) -> None:
    await message_at(client, posted).edit(**to_edit(card, 0, known_to(client)))


def lacking(allowed: discord.Permissions, *needs: str, thread: bool = False) -> list[str]:
    """The names of those of `needs` that aren't allowed. Without View Channel, no other counts."""
    if not allowed.view_channel:
        return [NEEDED["view_channel"]]
    if thread:
        needs = tuple("send_messages_in_threads" if need == "send_messages" else need for need in needs)
    return [NEEDED[need] for need in needs if not getattr(allowed, need)]


def missing(interaction: discord.Interaction, *needs: str) -> list[str]:
    thread = isinstance(interaction.channel, discord.Thread)
    return lacking(interaction.app_permissions, *needs, thread=thread)


def ask_for(names: list[str]) -> str:
    if len(names) > 1:
        return f"I am missing the {listed(names)} permissions. Ask a server admin to give them to me."
    return f"I am missing the {names[0]} permission. Ask a server admin to give it to me."


def why(error: Exception, interaction: discord.Interaction, *needs: str) -> str:
    """Why a call failed, and what to do. `needs` are its permissions, likeliest first."""
    if isinstance(error, discord.HTTPException) and error.code in _CAUSES:
        return _CAUSES[error.code]
    if isinstance(error, discord.Forbidden | discord.NotFound) and uninvited(interaction):
        return NOT_INVITED
    if not isinstance(error, discord.Forbidden):
        return "Discord didn't take it. Try again in a moment."
    if names := missing(interaction, *needs):
        return ask_for(names)
    place = interaction.channel
    if is_private_thread(place) and error.code == _MISSING_ACCESS:
        return NOT_IN_THREAD
    if isinstance(place, discord.Thread) and place.locked:
        return _CAUSES[LOCKED]
    return ask_for([NEEDED[needs[0]]])


def is_private_thread(place: object) -> TypeGuard[discord.Thread]:
    return isinstance(place, discord.Thread) and place.is_private()
