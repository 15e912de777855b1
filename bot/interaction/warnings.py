"""Private word of what would otherwise fail in silence: a place where the bot can't post, a stuck board."""

import discord

from bot.cards.kit.card import Card
from bot.cards.kit.markup import prose
from bot.delivery import reach
from bot.interaction.context import Context

_THREADS_KEPT = 10_000


async def out_of_reach(context: Context, channel: int) -> str:
    """A warning with its cure, as Markdown, or nothing."""
    checked = context.services.checked_threads
    if channel == context.channel and isinstance(context.interaction.channel, discord.Thread):
        checked[channel] = None
        if len(checked) > _THREADS_KEPT:
            del checked[next(iter(checked))]
    obstacle = await reach.obstacle_in(context.interaction, channel)
    if not obstacle:
        return ""
    where = "here" if channel == context.channel else f"in <#{channel}>"
    return f"I can't post by myself {where}, as the X-card, the board and reminders need. {prose(obstacle)}"


async def check_reach(context: Context, channel: int) -> None:
    if warning := await out_of_reach(context, channel):
        await context.reply.private(Card(content=warning))


async def after_answering(context: Context) -> None:
    in_thread = isinstance(context.interaction.channel, discord.Thread)
    if context.saved and in_thread and context.channel not in context.services.checked_threads:
        await check_reach(context, context.channel)
    for warning in context.services.boards.warnings(context.interaction.guild_id, context.is_gm):
        await context.reply.private(warning)
