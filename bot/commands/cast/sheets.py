"""/sheet, and the same on a member's context menu."""

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.kit.home import as_home
from bot.cards.screen.dossier import marking
from bot.cards.sheets import playbook
from bot.cards.sheets.sheet import sheet_card
from bot.commands.options import autocomplete
from bot.commands.options.names import character_named
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.routing.errors import serve
from bot.interaction.routing.registry import COMMANDS, Typed, control, slash, source
from bot.store.db.connections import Db
from bot.store.tables import secrets
from engine import Refused, actions
from engine.model.sheets import Character
from engine.queries import speaks_for


async def _sheet(context: Context, db: Db, campaign: Campaign, character: Character) -> Card:
    own = speaks_for(context.actor(campaign), character)
    card = sheet_card(campaign, character, own=own)
    if not own or character.retired or not campaign.viewer.person:
        return card
    secret = (await secrets.of(db, campaign.id)).get(character.id, "")
    fields = [*card.fields, playbook.secret_field(campaign.game, character, secret)]
    rows = [*card.rows, *marking(campaign, character), *playbook.buttons(campaign, character)]
    return as_home(replace(card, fields=fields, rows=rows))


@control("mark")
async def mark(context: Context, character: str, slot: str, by: int) -> None:
    await play(context, actions.AdjustOwn(by, slot, character=character))


@slash(character=autocomplete.anyone)
async def sheet(context: Context, character: Typed = "", share: bool = False) -> None:
    """Show a character sheet

    Args:
        character: Whose, if not your active character's
        share: Show it to the whole table
    """
    async with context.reading() as (db, campaign):
        shown = character_named(context, campaign, character)
        card = await _sheet(context, db, campaign, shown)
    if not share:
        await context.reply.private(card)
        return
    if not context.table.knows(shown):
        raise Refused(
            f"{shown.name} is hidden, so that sheet can't be shared here until a GM uses /gm reveal."
        )
    campaign = campaign.seen_by(context.table)
    own = speaks_for(context.actor(campaign), shown)
    await context.reply.public(sheet_card(campaign, campaign.state.character(shown.id), own=own))


@source("sheet")
async def sheet_again(context: Context, db: Db, campaign: Campaign, character: str) -> Card:
    return await _sheet(context, db, campaign, character_named(context, campaign, character))


async def _members_sheet(interaction: discord.Interaction, member: discord.User) -> None:
    async def show(context: Context) -> None:
        async with context.reading() as (db, campaign):
            character = campaign.state.played_by(str(member.id))
            if character is None:
                raise Refused("They have nobody in play here. /campaign info lists the cast.")
            card = await _sheet(context, db, campaign, character)
        await context.reply.private(card)

    await serve(interaction, show)


COMMANDS.append(app_commands.ContextMenu(name="Sheet", callback=_members_sheet))
