"""Private word of what would otherwise fail in silence: a place where the bot can't post, a stuck board."""

import discord

from bot.cards.kit.card import Card
from bot.cards.kit.markup import prose
from bot.delivery import channels, reach
from bot.interaction.context import Context

_THREADS_KEPT = 10_000


async def out_of_reach(context: Context, channel: int) -> str:
    """A warning that the bot can't post in a channel, with its cure, as Markdown. Empty if it can."""
    checked = context.services.checked_threads
    uninvited = channels.uninvited(context.interaction)
    if channel == context.channel and (uninvited or isinstance(context.interaction.channel, discord.Thread)):
        checked[channel] = None
        if len(checked) > _THREADS_KEPT:
            del checked[next(iter(checked))]
    if uninvited:
        link = channels.invite_link(context.interaction.application_id)
        return (
            "I was added to this server without my bot user, so the X-card, the board and reminders can't "
            f"work. A server admin can [invite me in full](<{link}>), and your campaigns stay as they are."
        )
    obstacle = await reach.obstacle_in(context.interaction, channel)
    if not obstacle:
        return ""
    where = "here" if channel == context.channel else f"in <#{channel}>"
    return f"I can't post by myself {where}, as the X-card, the board and reminders need. {prose(obstacle)}"


async def check_reach(context: Context, channel: int) -> None:
    if warning := await out_of_reach(context, channel):
        await context.reply.private(Card(content=warning))


async def after_answering(context: Context) -> None:
    interaction, checked = context.interaction, context.services.checked_threads
    if channels.uninvited(interaction):  # Said once in each channel, and to whoever needed the X-card.
        due = context.channel not in checked or (interaction.command and interaction.command.name == "x-card")
    else:
        due = (
            context.saved
            and isinstance(interaction.channel, discord.Thread)
            and context.channel not in checked
        )
    if due:
        await check_reach(context, context.channel)
    for warning in context.services.boards.warnings(context.interaction.guild_id, context.is_gm):
        await context.reply.private(warning)
