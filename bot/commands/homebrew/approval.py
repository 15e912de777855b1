"""The public card on which a GM approves or declines a player's move."""

import dataclasses

from msgspec.structs import replace

from bot.cards.drafts import declined_card
from bot.commands.homebrew import drafts
from bot.commands.homebrew.saving import changed
from bot.interaction.context import Context
from bot.interaction.registry import control
from bot.store import menus
from bot.store.menus import Draft
from engine import Refused
from engine.reducer import GM_ONLY


def _check_waiting(draft: Draft) -> None:
    if not draft.proposed:
        raise Refused("That move no longer waits for a GM: it is back with its writer.")


@control("approve")
async def approve(context: Context, key: int) -> None:
    async with context.reading(gm=True) as (db, campaign):
        _, draft = await drafts.stored(db, campaign, key)
    _check_waiting(draft)
    if draft.deed:
        draft = replace(draft, deed=replace(draft.deed, confirmed=True))
    before, saved = await drafts.commit(
        context, draft, await drafts.checked(context, campaign.game, draft), key
    )
    card = drafts.written_card(before, saved, draft)
    await context.reply.update(dataclasses.replace(card, content=f"Approved. {card.content}"))
    await changed(context, before, saved.revision)


@control("decline")
async def decline(context: Context, key: int) -> None:
    async with context.writing() as (db, campaign):
        writer, draft = await drafts.stored(db, campaign, key)
        if writer != context.person and not context.is_gm(campaign.settings):
            raise Refused(GM_ONLY)
        _check_waiting(draft)
        await menus.keep_draft(db, campaign.id, writer, key, replace(draft, proposed=False))
    name = draft.typed.get("name", "").strip().partition("\n")[0]
    await context.reply.update(declined_card(campaign, key, name, writer, context.person))
