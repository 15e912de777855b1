"""Answering one interaction: within Discord's three seconds, and always to the right eyes.

The first response fixes whether a reply is private. So a late command is deferred privately, and a
public result follows as a message of its own.
"""

import asyncio
import logging
from contextlib import suppress
from typing import Literal

import discord

from bot.campaign import Posted
from bot.cards.kit.card import Card, Form
from bot.cards.notices import say
from bot.delivery import channels
from bot.delivery.channels import FAILURES
from bot.delivery.messages import files, to_edit, to_modal, to_send

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5
_ALREADY_ACKNOWLEDGED = 40060


def _describe(error: Exception) -> str:
    """Never the error's own text: a failed request's URL holds the interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}: {error.text}"
    return type(error).__name__


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._stage: Literal["new", "placeholder", "held", "answered"] = "new"
        self._turn = asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._run_late)
        self.repeated = False  # Discord had an answer already: from a retry, or before a redelivery.

    @property
    def answered(self) -> bool:
        return self._stage == "answered"

    @property
    def _acknowledged(self) -> bool:
        return self.repeated or self._interaction.response.is_done()

    async def finish(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    def _run_late(self) -> None:
        if self._stage == "new":
            self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        async with self._turn:
            if self._stage != "new":
                return
            on_message = self._interaction.message is not None
            self._stage = "held" if on_message else "placeholder"
            try:
                await self._interaction.response.defer(ephemeral=True, thinking=not on_message)
            except FAILURES as error:
                self._failed("defer a reply", error)
                self._stage = self._stage if self._acknowledged else "new"

    def _advance(self) -> str:
        self._timer.cancel()
        stage, self._stage = self._stage, "answered"
        return stage

    def _failed(self, doing: str, error: Exception) -> None:
        self.repeated |= isinstance(error, discord.HTTPException) and error.code == _ALREADY_ACKNOWLEDGED
        log.warning("Couldn't %s (%s).", doing, _describe(error))

    async def private(self, card: Card, number: int = 0) -> None:
        """For this person alone. If Discord won't take it, it is shown to nobody else."""
        async with self._turn:
            stage, interaction = self._advance(), self._interaction
            try:
                if stage == "new":
                    await interaction.response.send_message(ephemeral=True, **to_send(card, number))
                elif stage == "placeholder":
                    await interaction.edit_original_response(attachments=files(card), **to_edit(card, number))
                else:
                    await interaction.followup.send(ephemeral=True, **to_send(card, number))
                return
            except FAILURES as error:
                self._failed("send a private reply", error)
                if not card.upload or not isinstance(error, discord.HTTPException):
                    return
                self._stage = "answered" if self._acknowledged else "new"
                reason = channels.why(error, interaction, "attach_files")
        await self.private(say(f"I couldn't attach the file. {reason}"))

    async def public(self, card: Card) -> Posted | None:
        """For the table. None if no way of posting it worked."""
        async with self._turn:
            stage, interaction = self._advance(), self._interaction
            assert interaction.channel_id
            try:
                return Posted(interaction.channel_id, await self._post(stage, card))
            except FAILURES as error:
                self._failed("send a reply", error)
            if self.repeated and stage == "new":
                # A retry that Discord refused because the first try had got through.
                with suppress(*FAILURES):
                    return Posted(interaction.channel_id, (await interaction.original_response()).id)
            try:
                return await channels.post(interaction.client, interaction.channel_id, card)
            except FAILURES as error:
                self._failed("post in the channel either", error)
                needs = ("attach_files",) * bool(card.upload) + ("send_messages", "embed_links")
                self._stage = "answered" if self._acknowledged else "new"
                reason = channels.why(error, interaction, *needs)
        await self.private(
            say(f"That stands, but I couldn't post it here. {reason} /log and /pending have it.")
        )
        return None

    async def _post(self, stage: str, card: Card) -> int:
        interaction = self._interaction
        if stage == "new":
            return (await interaction.response.send_message(**to_send(card))).message_id or 0
        if stage == "placeholder":
            await interaction.edit_original_response(content="Done. Sorry for the wait.")
        return (await interaction.followup.send(wait=True, **to_send(card))).id

    async def update(self, card: Card, number: int = 0) -> bool:
        """Redraw the message whose control was used. False if that failed."""
        interaction = self._interaction
        if interaction.message is None:
            await self.private(card, number)
            return True
        async with self._turn:
            try:
                if self._advance() == "new":
                    await interaction.response.edit_message(**to_edit(card, number))
                else:
                    await interaction.edit_original_response(**to_edit(card, number))
                return True
            except FAILURES as error:
                self._failed("update a message", error)
                self._stage = "answered" if self._acknowledged else "new"
                return False

    async def dismiss(self) -> None:
        """Take away the private message whose control was used, or answer with nothing."""
        interaction = self._interaction
        async with self._turn:
            try:
                if self._advance() == "new":
                    await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)
                if interaction.message is None or interaction.message.flags.ephemeral:
                    await interaction.delete_original_response()
            except FAILURES as error:
                self._failed("dismiss a message", error)
                self._stage = "answered" if self._acknowledged else "new"

    async def amend(self, card: Card) -> None:
        """Redraw the private reply that this interaction has had."""
        with suppress(*FAILURES):
            await self._interaction.edit_original_response(**to_edit(card))

    async def form(self, form: Form) -> None:
        async with self._turn:
            if self._stage == "new":
                self._advance()
                try:
                    await self._interaction.response.send_modal(to_modal(form))
                except FAILURES as error:
                    self._failed("open a form", error)
                return
        await self.private(
            say("I was too slow for Discord to open the form. Nothing changed: please try again.")
        )
