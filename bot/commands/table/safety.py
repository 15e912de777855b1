"""/x-card and /lines.

A reply names who ran the command. So these answer in private, and the bot posts to the table by itself.
They never touch the journal.
"""

import hashlib
from collections.abc import Awaitable

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.kit.card import control as control_id
from bot.cards.play.safety import lines_card, new_line_card, strike_question, struck_notice
from bot.cards.story.notices import say
from bot.commands.options.names import named
from bot.commands.options.suggesting import as_themselves, matching
from bot.delivery import anonymous, channels
from bot.interaction.context import Context
from bot.interaction.routing.registry import Note, control, group, slash, source
from bot.store.db.connections import Db
from bot.store.tables import lines
from bot.store.tables.line_kinds import LineKind
from engine import Refused, limits
from engine.text import plain, tidy

lines_group = group("lines", "Subjects to keep out of the game, or off screen")


async def _post_then_tell(context: Context, posting: Awaitable[object], done: str, failed: str) -> None:
    """Post a notice, and only then tell its asker, so that no reply promises a notice that failed."""
    try:
        await posting
    except channels.FAILURES as error:
        unseen = "has NOT seen it" if channels.refused(error) else "may NOT have seen it"
        reason = channels.why(error, context.interaction, "send_messages")
        await context.reply.private(say(f"{failed}, so the table {unseen}. You could message a GM. {reason}"))
    else:
        await context.reply.private(say(done))


@slash(None, "x-card")
async def x_card(context: Context) -> None:
    """Anonymously ask the table to pause"""
    # It needs no campaign and no database, only a server's channel.
    _ = context.guild
    await _post_then_tell(
        context,
        context.services.x_cards.show(context.interaction),
        "It is up. Posting the X-card tells nobody that it was you.",
        "I couldn't post the X-card",
    )


@slash(lines_group)
async def add(context: Context, text: Note, kind: LineKind = "line") -> None:
    """Anonymously add a line or a veil

    Args:
        text: The subject
        kind: A line never comes up. A veil happens only off screen
    """
    subject = tidy(text, limits.NOTE, "subject", required=True)
    async with context.writing() as (db, campaign):
        listed = await lines.of(db, campaign.id)
        subject = next((known for known in listed if plain(known) == plain(subject)), subject)
        if listed.get(subject) in ("line", kind):
            raise Refused(f"That is a {listed[subject]} here already. /lines list shows them all.")
        if subject not in listed and len(listed) >= limits.LINES:
            raise Refused(
                f"A campaign holds {limits.LINES} lines and veils. A GM can merge some with /lines remove."
            )
        await lines.put(db, campaign.id, subject, kind)
    await _post_then_tell(
        context,
        anonymous.post(context.interaction, new_line_card(subject, kind)),
        "Added. Nobody is told that it was you.",
        "It is on the list, but I couldn't post it",
    )


@source("lines")
async def list_again(_: Context, db: Db, campaign: Campaign, __: str = "") -> Card:
    return lines_card(campaign.id, await lines.of(db, campaign.id))


@slash(lines_group, "list")
async def list_lines(context: Context) -> None:
    """Show this campaign's lines and veils"""
    await context.show(list_again)


async def _subjects(context: Context, typed: str) -> list[tuple[str, str]]:
    async with context.reading() as (db, campaign):
        return matching(typed, as_themselves(await lines.of(db, campaign.id)))


@slash(lines_group, text=_subjects)
async def remove(context: Context, text: Note) -> None:
    """For GMs: strike a line or a veil

    Args:
        text: The subject
    """
    async with context.reading(gm=True) as (db, campaign):
        listed = await lines.of(db, campaign.id)
    subject = named(text, {subject: subject for subject in listed}, "line or veil", "This campaign has none.")
    kind = listed[subject]
    button = control_id(campaign.id, "strike", _digest(subject, kind))
    await context.reply.private(strike_question(subject, kind, button))


def _digest(subject: str, kind: LineKind) -> str:
    """A short id for a line or veil, whose subject is too long for a control's id."""
    return hashlib.blake2b(f"{kind}:{subject}".encode(), digest_size=8).hexdigest()


@control("strike")
async def strike(context: Context, digest: str) -> None:
    async with context.writing(gm=True) as (db, campaign):
        listed = await lines.of(db, campaign.id)
        subject = next((each for each, kind in listed.items() if _digest(each, kind) == digest), None)
        if subject is None:
            raise Refused("That has been struck or changed since. /lines list shows them as they are.")
        await lines.put(db, campaign.id, subject, None)
    await context.scrub()
    await context.put_away()
    await context.reply.public(struck_notice(subject, listed[subject]))
