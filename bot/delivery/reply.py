"""Answering one interaction: within Discord's three seconds, and always to the right eyes.

The first response fixes whether a reply is private, so a late command is deferred privately. Anything public
after the first response goes out as the bot's own post, whose nonce makes it safe to try again. A follow-up
has none, so it is only for a place where the bot may not post.
"""

import asyncio
import logging
from contextlib import suppress
from itertools import count

import aiohttp
import discord

from bot.campaign import Posted
from bot.cards.kit.card import Card, Form
from bot.cards.kit.home import away_from, carrying
from bot.cards.story.notices import say
from bot.delivery import channels
from bot.delivery.channels import FAILURES, refused
from bot.delivery.mentions import known_to
from bot.delivery.messages import files, in_plain_text, to_edit, to_modal, to_send

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5
_ALREADY_ACKNOWLEDGED = 40060


def _already_acknowledged(error: Exception) -> bool:
    """Discord has a first response: an earlier try got through, or the interaction came twice."""
    return isinstance(error, discord.HTTPException) and error.code == _ALREADY_ACKNOWLEDGED


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction, self._commands = interaction, known_to(interaction.client)
        self._turn = asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._run_late)
        self._posts = count()
        self._taken = False  # Discord has a first response, though discord.py doesn't know it.
        self._placeholder = False  # A private "thinking…" is up, to be filled or taken away.
        self._maybe_deferred = False  # Discord failed in a way that doesn't say whether it put one up.
        self._began_privately = interaction.message is not None and interaction.message.flags.ephemeral
        self.answered = False
        self.home, self.campaign = "", 0  # The private card to come back to, and whose it is.

    @property
    def _acknowledged(self) -> bool:
        return self._taken or self._interaction.response.is_done()

    async def finish(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        if self._placeholder and self.answered:
            await self._delete_original()

    def _run_late(self) -> None:
        async def defer() -> None:
            async with self._turn:
                await self._acknowledge()

        self._deferring = asyncio.create_task(defer())

    async def _acknowledge(self) -> None:
        if self._acknowledged:
            return
        thinking = self._interaction.message is None
        try:
            await self._interaction.response.defer(ephemeral=True, thinking=thinking)
        except FAILURES as error:
            self._failed("defer a reply", error)
            self._maybe_deferred = thinking and not refused(error)
        if thinking and self._acknowledged:
            self._placeholder = self._began_privately = True

    def _failed(self, doing: str, error: Exception) -> None:
        if _already_acknowledged(error):
            self._taken, self._placeholder = True, self._maybe_deferred
        log.warning("Couldn't %s (%s).", doing, channels.describe(error))

    async def private(self, card: Card, number: int = 0) -> None:
        """Reply to this person alone. If Discord won't take the card, a plainer one follows."""
        async with self._turn:
            error = await self._tell(card, number)
            if error and (_already_acknowledged(error) or not refused(error)):
                error = await self._tell(card, number)
            if error and card.upload and refused(error):
                reason = channels.why(error, self._interaction, "attach_files")
                error = await self._tell(say(f"I couldn't attach the file. {reason}"))
            elif error:
                error = await self._tell(in_plain_text(card, number))
            if error:
                await self._tell(say("Discord wouldn't take my reply. /log shows whether anything changed."))

    async def _tell(self, card: Card, number: int = 0) -> Exception | None:
        interaction, commands = self._interaction, self._commands
        try:
            if not self._acknowledged:
                await interaction.response.send_message(ephemeral=True, **to_send(card, number, commands))
                self._began_privately = True
            elif self._placeholder:
                edit = to_edit(card, number, commands)
                await interaction.edit_original_response(attachments=files(card), **edit)
            else:
                await interaction.followup.send(ephemeral=True, **to_send(card, number, commands))
        except FAILURES as error:
            self._failed("send a private reply", error)
            if isinstance(error, discord.NotFound):
                self._placeholder = False  # The person dismissed it.
            if self._placeholder or not _already_acknowledged(error):
                return error
            self._began_privately = True
        self.answered, self._placeholder = True, False
        return None

    async def public(self, card: Card) -> Posted | None:
        """Post a card for the table, and return where. None if no way of posting it worked."""
        interaction = self._interaction
        needs = ["send_messages", "embed_links"]
        if card.upload:
            needs.insert(0, "attach_files")
        async with self._turn:
            ways = [self._as_reply, self._as_own_post]
            if (self._began_privately or self._acknowledged) and not channels.missing(interaction, *needs):
                ways.reverse()
            for way in ways:
                try:
                    posted = Posted(interaction.channel_id or 0, await way(card))
                except FAILURES as error:
                    self._failed("post a result", error)
                    reason = channels.why(error, interaction, *needs)
                    if not refused(error) and (self._acknowledged or way == self._as_own_post):
                        break  # It may be there already, and another way would double it.
                else:
                    self.answered = True
                    return posted
        await self.private(
            say(f"That stands, but I couldn't post it here. {reason} /log and /pending have it.")
        )
        return None

    async def _as_own_post(self, card: Card) -> int:
        interaction = self._interaction
        await self._acknowledge()
        nonce = f"{interaction.id}-{next(self._posts)}"
        return (await channels.post(interaction.client, interaction.channel_id or 0, card, nonce)).message

    async def _as_reply(self, card: Card) -> int:
        interaction = self._interaction
        if self._placeholder:
            # Or the follow-up would fill it, in private.
            await interaction.edit_original_response(content="…")
        if self._acknowledged:
            return (await interaction.followup.send(wait=True, **to_send(card, 0, self._commands))).id
        try:
            return await self._as_first_response(card)
        except (aiohttp.ClientError, OSError):  # Discord takes only one, so a second try is safe.
            return await self._as_first_response(card)

    async def _as_first_response(self, card: Card) -> int:
        interaction = self._interaction
        try:
            return (
                await interaction.response.send_message(**to_send(card, 0, self._commands))
            ).message_id or 0
        except discord.HTTPException as error:
            if self._maybe_deferred or not _already_acknowledged(error):
                raise
            self._taken = True
            return (await interaction.original_response()).id

    async def update(self, card: Card, number: int = 0) -> bool:
        """Redraw the message whose control was used. False if that failed."""
        interaction = self._interaction
        if interaction.message is None:
            await self.private(card, number)
            return True
        card = away_from(card, self.campaign, self.home) if self.home else card
        async with self._turn:
            edit = to_edit(card, number, self._commands)
            try:
                if self._acknowledged:
                    await interaction.edit_original_response(**edit)
                else:
                    await interaction.response.edit_message(**edit)
            except FAILURES as error:
                self._failed("update a message", error)
                if not _already_acknowledged(error):
                    rejected = isinstance(error, discord.HTTPException) and error.status == 400
                    if not (rejected and interaction.message.flags.ephemeral):
                        return False
                    # Nothing else can redraw a private message.
                    return await self._tell(in_plain_text(card, number)) is None
            self.answered = True
            return True

    async def dismiss(self) -> None:
        """Take away the private message whose control was used, or answer with nothing."""
        message = self._interaction.message
        async with self._turn:
            await self._acknowledge()
            self.answered = self._acknowledged
            private = message.flags.ephemeral if message else self._began_privately
            if private and self._acknowledged and not self._placeholder:
                await self._delete_original()

    async def _delete_original(self) -> None:
        try:
            await self._interaction.delete_original_response()
        except FAILURES as error:
            self._failed("take a message away", error)

    async def amend(self, card: Card) -> None:
        """Redraw the private reply that this interaction has had."""
        with suppress(*FAILURES):
            await self._interaction.edit_original_response(**to_edit(card, 0, self._commands))

    async def form(self, form: Form) -> None:
        form = form._replace(id=carrying(form.id, self.home))
        async with self._turn:
            if not self._acknowledged:
                try:
                    await self._interaction.response.send_modal(to_modal(form))
                except FAILURES as error:
                    self._failed("open a form", error)
                    if not _already_acknowledged(error):
                        await self._tell(say("Discord wouldn't open the form. Please try again."))
                return
        await self.private(
            say("I was too slow for Discord to open the form. Nothing changed: please try again.")
        )
