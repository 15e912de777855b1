"""/x-card and /lines.

A reply names who ran the command. So these answer in private, and the bot posts to the table by itself.
They never touch the journal.
"""

from bot.cards.card import Card
from bot.cards.notices import say
from bot.cards.safety import X_CARD, lines_card, new_line_card
from bot.commands import suggest
from bot.commands.naming import named
from bot.commands.registry import Note, group, slash, source
from bot.delivery import channels
from bot.store import confidences
from bot.store.campaign import Campaign
from bot.store.confidences import Kind
from bot.store.connections import Db
from bot.visit import Visit
from engine import Refused, limits
from engine.text import fold, tidy

lines_group = group("lines", "Subjects to keep out of the game, or off screen")


async def _post_anonymously(visit: Visit, card: Card, thanks: str, failure: str) -> None:
    await visit.reply.private(say(thanks))
    if visit.reply.repeated:
        return
    # Plain text needs one permission fewer, and this message matters more than its look.
    if not visit.interaction.app_permissions.embed_links:
        card = Card(content="\n".join([f"**{card.title}**", *card.body]))
    try:
        await channels.post(visit.interaction.client, visit.channel, card)
    except channels.FAILURES as error:
        await visit.reply.amend(say(f"{failure} {channels.why(error, visit.interaction, 'send_messages')}"))


@slash(None, "x-card")
async def x_card(visit: Visit) -> None:
    """Anonymously ask the table to pause"""
    # It needs no campaign and no database, only a server's channel.
    _ = visit.guild
    failure = "I couldn't post the X-card, so the table has NOT seen it. You could message a GM."
    await _post_anonymously(visit, X_CARD, "Posting the X-card. Nobody is told that it was you.", failure)


@slash(lines_group)
async def add(visit: Visit, text: Note, kind: Kind = "line") -> None:
    """Anonymously add a line or a veil

    Args:
        text: The subject
        kind: A line never comes up. A veil happens only off screen
    """
    subject = tidy(text, limits.NOTE, "subject", required=True)
    async with visit.writing() as (db, campaign):
        lines = await confidences.all_lines(db, campaign.id)
        subject = next((known for known in lines if fold(known) == fold(subject)), subject)
        if lines.get(subject) in ("line", kind):
            raise Refused(f"That is a {lines[subject]} here already. /lines list shows them all.")
        if subject not in lines and len(lines) >= limits.LINES:
            raise Refused(
                f"A campaign holds {limits.LINES} lines and veils. A GM can merge some with /lines remove."
            )
        await confidences.set_line(db, campaign.id, subject, kind)
    failure = "It is on the list, but I couldn't tell the table."
    await _post_anonymously(
        visit, new_line_card(subject, kind), "Added. Nobody is told that it was you.", failure
    )


@source("lines")
async def list_again(_: Visit, db: Db, campaign: Campaign, __: str = "") -> Card:
    return lines_card(campaign.id, await confidences.all_lines(db, campaign.id))


@slash(lines_group, "list")
async def list_lines(visit: Visit) -> None:
    """Show this campaign's lines and veils"""
    async with visit.reading() as (db, campaign):
        card = await list_again(visit, db, campaign)
    await visit.reply.private(card)


async def _subjects(visit: Visit, typed: str) -> list[tuple[str, str]]:
    async with visit.reading() as (db, campaign):
        return suggest.matching(
            typed, {subject: subject for subject in await confidences.all_lines(db, campaign.id)}
        )


@slash(lines_group, text=_subjects)
async def remove(visit: Visit, text: Note) -> None:
    """For GMs: strike a line or a veil

    Args:
        text: The subject
    """
    async with visit.writing(gm=True) as (db, campaign):
        lines = await confidences.all_lines(db, campaign.id)
        subject = named(
            text, {subject: subject for subject in lines}, "line or veil", "This campaign has none."
        )
        await confidences.set_line(db, campaign.id, subject, None)
    await visit.reply.public(
        say(f"The {lines[subject]} “{subject}” is struck. Anyone can put it back with /lines add.")
    )
