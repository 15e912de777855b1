"""/x-card and /lines.

A reply names who ran the command. So these answer in private, and the bot posts to the table by itself.
They never touch the journal.
"""

import hashlib

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.notices import say
from bot.cards.safety import X_CARD, lines_card, new_line_card
from bot.commands.options import autocomplete
from bot.commands.options.names import named
from bot.delivery import channels
from bot.interaction.context import Context
from bot.interaction.registry import Note, group, slash, source
from bot.store import lines
from bot.store.db.connections import Db
from bot.store.lines import Kind
from engine import Refused, limits
from engine.text import fold, tidy

lines_group = group("lines", "Subjects to keep out of the game, or off screen")


async def _post_anonymously(context: Context, card: Card, thanks: str, failure: str) -> None:
    await context.reply.private(say(thanks))
    # Plain text needs one permission fewer, and this message matters more than its look.
    if not context.interaction.app_permissions.embed_links:
        card = Card(content="\n".join([f"**{card.title}**", *card.body]))
    nonce = hashlib.blake2b(str(context.interaction.id).encode(), digest_size=8).hexdigest()
    try:
        await channels.post(context.interaction.client, context.channel, card, nonce)
    except channels.FAILURES as error:
        await context.reply.amend(
            say(f"{failure} {channels.why(error, context.interaction, 'send_messages')}")
        )


@slash(None, "x-card")
async def x_card(context: Context) -> None:
    """Anonymously ask the table to pause"""
    # It needs no campaign and no database, only a server's channel.
    _ = context.guild
    failure = "I couldn't post the X-card, so the table has NOT seen it. You could message a GM."
    await _post_anonymously(context, X_CARD, "Posting the X-card. Nobody is told that it was you.", failure)


@slash(lines_group)
async def add(context: Context, text: Note, kind: Kind = "line") -> None:
    """Anonymously add a line or a veil

    Args:
        text: The subject
        kind: A line never comes up. A veil happens only off screen
    """
    subject = tidy(text, limits.NOTE, "subject", required=True)
    async with context.writing() as (db, campaign):
        listed = await lines.of(db, campaign.id)
        subject = next((known for known in listed if fold(known) == fold(subject)), subject)
        if listed.get(subject) in ("line", kind):
            raise Refused(f"That is a {listed[subject]} here already. /lines list shows them all.")
        if subject not in listed and len(listed) >= limits.LINES:
            raise Refused(
                f"A campaign holds {limits.LINES} lines and veils. A GM can merge some with /lines remove."
            )
        await lines.put(db, campaign.id, subject, kind)
    failure = "It is on the list, but I couldn't tell the table."
    await _post_anonymously(
        context, new_line_card(subject, kind), "Added. Nobody is told that it was you.", failure
    )


@source("lines")
async def list_again(_: Context, db: Db, campaign: Campaign, __: str = "") -> Card:
    return lines_card(campaign.id, await lines.of(db, campaign.id))


@slash(lines_group, "list")
async def list_lines(context: Context) -> None:
    """Show this campaign's lines and veils"""
    async with context.reading() as (db, campaign):
        card = await list_again(context, db, campaign)
    await context.reply.private(card)


async def _subjects(context: Context, typed: str) -> list[tuple[str, str]]:
    async with context.reading() as (db, campaign):
        return autocomplete.matching(typed, {subject: subject for subject in await lines.of(db, campaign.id)})


@slash(lines_group, text=_subjects)
async def remove(context: Context, text: Note) -> None:
    """For GMs: strike a line or a veil

    Args:
        text: The subject
    """
    async with context.writing(gm=True) as (db, campaign):
        listed = await lines.of(db, campaign.id)
        subject = named(
            text, {subject: subject for subject in listed}, "line or veil", "This campaign has none."
        )
        await lines.put(db, campaign.id, subject, None)
    await context.reply.public(
        say(f"The {listed[subject]} “{subject}” is struck. Anyone can put it back with /lines add.")
    )
