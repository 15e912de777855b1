"""/note, Add to the story, and narrating a move."""

import discord
from discord import app_commands

from bot.campaign import Campaign
from bot.cards.play import story
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.drawing import ideas_for
from bot.interaction.routing.errors import serve
from bot.interaction.routing.registry import COMMANDS, LongText, control, slash
from bot.store.tables import endings
from engine import Refused, actions
from engine.model.open_items import Move
from engine.queries import outdated, voice
from engine.sight import is_secret
from engine.text import fold


@slash()
async def note(context: Context, text: LongText, private: bool = False) -> None:
    """Keep a line of story, for the log and the recap

    Args:
        text: What happened, or what to remember
        private: Only for you and the GMs, in /log
    """
    await play(context, actions.AddNote(text, private))


async def _add_to_the_story(interaction: discord.Interaction, message: discord.Message) -> None:
    async def keep(context: Context) -> None:
        text = await context.read(message.clean_content)
        if not fold(text):
            raise Refused("That message has no text to keep. A move's card is in the story already.")
        author = "" if message.webhook_id else str(message.author.id)  # A proxy bot posts by webhook.
        await play(context, actions.AddNote(text, by=message.author.display_name, author=author))

    await serve(interaction, keep)


COMMANDS.append(app_commands.ContextMenu(name="Add to the story", callback=_add_to_the_story))


async def done_move(context: Context, key: str, *, gm: bool = False) -> tuple[Campaign, Move]:
    async with context.reading(gm=gm) as (db, campaign):
        ending = await endings.of(db, campaign, key)
    if (
        ending
        and ending.closed.how == "done"
        and isinstance(move := ending.closed.item, Move)
        and not campaign.state.item(key)
    ):
        return campaign, move
    raise Refused("That move has been reopened or taken back. /pending shows what is open.")


@control("narrate")
async def open_narration(context: Context, item: str) -> None:
    campaign, move = await done_move(context, item)
    voice(campaign.game, campaign.state, context.actor(campaign), move)  # Before anyone writes in vain.
    own = [words for words in move.words if words.band == move.band] + outdated(move)
    before = next((words.text for words in own if words.person == context.person), "")
    await context.reply.form(story.narration_form(campaign, move, before))


@control("narrated")
async def narrated(context: Context, item: str, band: int) -> None:
    (text,) = await context.boxes("text")
    campaign, move = await done_move(context, item)
    bands = campaign.game.bands
    if 0 <= band < len(bands) and bands[band].id != move.band:
        raise Refused("That move's result has changed since you began to write. Look at its card again.")
    on_its_card = f"{campaign.id}:narrate:{item}" in context.controls and (
        not context.on_private_message or is_secret(move.privacy)
    )
    await play(context, actions.Narrate(move, text), card=item if on_its_card else "")


@control("prompts")
async def prompts(context: Context, item: str) -> None:
    _, move = await done_move(context, "".join(context.values) or item, gm=True)
    await context.reply.private(await ideas_for(context, move))


@control("inflict")
async def inflict(context: Context, item: str) -> None:
    _, move = await done_move(context, item, gm=True)
    await play(
        context,
        actions.Inflict(move.roller or "", item=move.id),
        once=None if context.reply.home else context.message.message,
        privacy=move.privacy,
    )


@control("dismiss")
async def dismiss(context: Context, item: str) -> None:
    await play(
        context, actions.Dismiss(item), menu=context.interaction.id if context.on_private_message else None
    )
