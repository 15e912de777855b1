"""/campaign: its settings and its GMs. These stand outside undo."""

from typing import Literal

import discord
from msgspec.structs import replace

from bot.campaign import LONGEST_WAIT, Campaign
from bot.cards.kit.card import Button, Card
from bot.cards.kit.card import control as control_id
from bot.cards.kit.markup import mention
from bot.cards.setup.guides import settings_field
from bot.cards.story.notices import say
from bot.commands.campaign.starting import campaign_group
from bot.commands.options.times import read_seconds
from bot.interaction.context import Context
from bot.interaction.routing.registry import Typed, control, slash
from bot.store.db.connections import Db
from bot.store.tables import campaigns, private_play, secrets
from engine import Refused, limits
from engine.sight import Viewer
from engine.text import numerals


def read_span(typed: str, option: str, nothing: str) -> int | None:
    """Seconds, from `90s` or `1h 30m`. None for the word `nothing`."""
    if numerals(typed) == nothing:
        return None
    if (seconds := read_seconds(typed)) is None:
        raise Refused(f"I can't read “{typed}” as a time for “{option}”. Try 90s, 15m, 2h, 1d or {nothing}.")
    if seconds > LONGEST_WAIT:
        raise Refused(f"“{option}” can be {LONGEST_WAIT // 86400} days at most.")
    return seconds


@slash(campaign_group)
async def settings(
    context: Context,
    pace: Literal["live", "post"] | None = None,
    grace: Typed = "",
    own_dice: bool | None = None,
    gm_role: discord.Role | None = None,
    remind_after: Typed = "",
    no_gm_role: bool = False,
    spends: Literal["interrupt", "wait"] | None = None,
    unofficial: bool | None = None,
    direct_messages: bool | None = None,
) -> None:
    """For GMs: change how this table plays

    Args:
        pace: live, or post for play by post. It resets the grace time
        grace: How long others have to change a roll: 90s, 2h or default
        own_dice: Let players type in real dice
        gm_role: A role whose members are GMs. @everyone, for a table without one
        remind_after: Remind whoever must answer, once, after this long: 12h, 2d or off
        no_gm_role: Stop using a GM role
        spends: interrupt: play goes on, and a holder cuts in. wait: each roll waits for its holders
        unofficial: False hides every move, playbook and table that isn't the author's. No sheet loses any
        direct_messages: For you alone: a direct message when something private waits for the GMs
    """
    async with context.writing(gm=True) as (db, campaign):
        style, role = campaign.settings.style, campaign.settings.gm_role
        if pace and pace != style.pace:
            style = replace(style, pace=pace, grace=None)
        if grace:
            style = replace(style, grace=read_span(grace, "grace", "default"))
        if spends:
            style = replace(style, spends=spends)
        if own_dice is not None:
            style = replace(style, own_dice=own_dice)
        if unofficial is not None:
            style = replace(style, unofficial=unofficial)
        if remind_after:
            style = replace(style, remind_after=read_span(remind_after, "remind_after", "off") or None)
        new_role = gm_role.id if gm_role and gm_role.id != role and not no_gm_role else None
        asking = new_role and await _has_secrets(db, campaign)
        role = None if no_gm_role else role if asking else new_role or role
        after = replace(campaign, settings=replace(campaign.settings, style=style, gm_role=role))
        changed = after.settings != campaign.settings
        if direct_messages is not None:
            own = context.introduced(after.settings).with_dms(context.person, on=direct_messages)
            after = replace(after, settings=own)
        await campaigns.update(db, after)
    card = Card(fields=[settings_field(after)], colour=campaign.game.colour)
    if changed or not asking:
        await (context.reply.public(card) if changed else context.reply.private(card))
    if direct_messages is not None:
        await context.reply.private(say(f"Your direct messages are {'on' if direct_messages else 'off'}."))
    if asking:
        who = "Everyone on this server" if new_role == campaign.guild else f"Everyone with <@&{new_role}>"
        yes = Button("Make them GMs", control_id(campaign.id, "gm-role", new_role), "danger")
        warning = f"{who} would read all of this campaign's secrets and private play, past and to come."
        await context.reply.private(Card(content=warning, rows=[[yes]]))


async def _has_secrets(db: Db, campaign: Campaign) -> bool:
    return (
        campaign.seen_by(Viewer()).state != campaign.state
        or bool(await secrets.of(db, campaign.id))
        or await private_play.exists(db, campaign.id)
    )


@control("gm-role")
async def confirm_gm_role(context: Context, role: int) -> None:
    async with context.writing(gm=True) as (db, campaign):
        after = replace(campaign, settings=replace(campaign.settings, gm_role=role))
        await campaigns.update(db, after)
    await context.reply.dismiss()
    await context.reply.public(Card(fields=[settings_field(after)], colour=campaign.game.colour))


@slash(campaign_group, "add-gm")
async def add_gm(context: Context, member: discord.Member) -> None:
    """For GMs: make someone a GM of this campaign

    Args:
        member: The new GM, who will see its secrets
    """
    person = str(member.id)
    async with context.writing(gm=not context.manages_server) as (db, campaign):
        gms = campaign.settings.gms
        if member.bot or person in gms:
            raise Refused(
                "A bot can't be a GM. Name a person." if member.bot else "They are a GM here already."
            )
        if len(gms) >= limits.GMS:
            raise Refused(
                f"A campaign names {limits.GMS} GMs at most. For more, set “gm_role” in /campaign settings."
            )
        added = context.introduced(replace(campaign.settings, gms=(*gms, person)))
        await campaigns.update(db, replace(campaign, settings=added))
    await context.reply.public(
        Card(content=f"{mention(person)} is now a GM here. `/help` shows what that adds.")
    )


@slash(campaign_group, "remove-gm")
async def remove_gm(context: Context, member: discord.User) -> None:
    """For GMs: stop someone being a GM of this campaign

    Args:
        member: The GM
    """
    person = str(member.id)
    async with context.writing(gm=True) as (db, campaign):
        gms = tuple(other for other in campaign.settings.gms if other != person)
        if gms == campaign.settings.gms:
            raise Refused("They aren't one of this campaign's named GMs. /campaign info lists them.")
        if not gms:
            raise Refused("That is the last GM. Add another first, with /campaign add-gm.")
        await campaigns.update(db, replace(campaign, settings=replace(campaign.settings, gms=gms)))
    await context.reply.public(Card(content=f"{mention(person)} is no longer a GM here."))
