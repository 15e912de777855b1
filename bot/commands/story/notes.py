"""/notes."""

from typing import Literal

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Box, Card, Form
from bot.cards.kit.card import control as control_id
from bot.cards.screen.notes import PAGE, notes_card, revealing_card
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.routing.registry import control, slash, source
from bot.interaction.routing.router import revision
from bot.store.db.connections import Db
from bot.store.tables import journal
from bot.store.tables import notes as stored
from engine import Refused, limits
from engine.model.actions import ChangeNote
from engine.sight import privacy_at


@slash()
async def notes(context: Context) -> None:
    """Your own notes and the table's, to correct, strike or reveal"""
    await context.show(notes_again)


@source("notes")
async def notes_again(_: Context, db: Db, campaign: Campaign, start: str) -> Card:
    return notes_card(
        campaign, await stored.latest(db, campaign, PAGE + 1, revision(start) if start else None), start
    )


async def _found(db: Db, campaign: Campaign, mark: str | int) -> ChangeNote:
    record = await journal.record(db, campaign, revision(mark))
    if not record or record.undone or record.entry.deed == "undo" or not (note := stored.note_in(record)):
        raise Refused("That note has been struck, revealed or undone. /notes lists those that stand.")
    entry = record.entry
    return ChangeNote("corrected", record.revision, entry.actor.person, note, privacy_at(entry.events, note))


async def _change(
    context: Context, mark: int, how: Literal["corrected", "struck", "revealed"], text: str = ""
) -> None:
    async with context.reading() as (db, campaign):
        deed = await _found(db, campaign, mark)
    await play(context, replace(deed, how=how, text=text))


@control("correct-note")
async def correct(context: Context, mark: int) -> None:
    async with context.reading() as (db, campaign):
        text = (await _found(db, campaign, mark)).note.text
    box = Box("text", "The note, as it should read", limits.STORY, text, long=True, required=True)
    await context.reply.form(Form(control_id(campaign.id, "note-corrected", mark), "Correct a note", [box]))


@control("note-corrected")
async def corrected(context: Context, mark: int) -> None:
    await _change(context, mark, "corrected", *await context.boxes("text"))


@control("strike-note")
async def strike(context: Context, mark: int) -> None:
    await _change(context, mark, "struck")


@source("revealing")
async def revealing(_: Context, db: Db, campaign: Campaign, mark: str) -> Card:
    deed = await _found(db, campaign, mark)
    return revealing_card(campaign, deed.revision, deed.note.text)


@control("note-revealed")
async def revealed(context: Context, mark: int) -> None:
    await _change(context, mark, "revealed")
