"""/sheet, and the same on a member's context menu."""

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.kit.home import as_home
from bot.cards.screen.dossier import marking
from bot.cards.sheets.sheet import sheet_card
from bot.commands.options import autocomplete
from bot.commands.options.names import character_named
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.errors import serve
from bot.interaction.registry import COMMANDS, Typed, control, slash, source
from bot.store.db.connections import Db
from engine import Refused, actions
from engine.model.sheets import Character
from engine.queries import speaks_for


def _sheet(context: Context, campaign: Campaign, character: Character) -> Card:
    own = speaks_for(context.actor(campaign), character)
    card = sheet_card(campaign, character, own=own)
    if not own or character.retired or not campaign.viewer.person:
        return card
    return as_home(replace(card, rows=[*card.rows, *marking(campaign, character)]))


@control("mark")
async def mark(context: Context, character: str, slot: str, by: int) -> None:
    await play(context, actions.Mark(by, slot, character=character))


@slash(character=autocomplete.anyone)
async def sheet(context: Context, character: Typed = "", share: bool = False) -> None:
    """Show a character sheet

    Args:
        character: Whose, if not your active character's
        share: Show it to the whole table
    """
    campaign = await context.campaign()
    shown = character_named(context, campaign, character)
    if not share:
        await context.reply.private(_sheet(context, campaign, shown))
        return
    if not context.table.knows(shown):
        raise Refused(
            f"{shown.name} is hidden, so that sheet can't be shared here until a GM uses /gm reveal."
        )
    campaign = campaign.seen_by(context.table)
    await context.reply.public(_sheet(context, campaign, campaign.state.character(shown.id)))


@source("sheet")
async def sheet_again(context: Context, _: Db, campaign: Campaign, character: str) -> Card:
    return _sheet(context, campaign, character_named(context, campaign, character))


async def _members_sheet(interaction: discord.Interaction, member: discord.User) -> None:
    async def show(context: Context) -> None:
        campaign = await context.campaign()
        character = campaign.state.played_by(str(member.id))
        if character is None:
            raise Refused("They have nobody in play here. /campaign info lists the cast.")
        await context.reply.private(_sheet(context, campaign, character))

    await serve(interaction, show)


COMMANDS.append(app_commands.ContextMenu(name="Sheet", callback=_members_sheet))
