"""/sheet, and the same on a member's context menu."""

import discord
from discord import app_commands

from bot.cards.card import Card
from bot.cards.sheet import sheet_card
from bot.commands import suggest
from bot.commands.naming import character_named
from bot.commands.registry import COMMANDS, Typed, slash, source
from bot.serving import serve
from bot.store.campaign import Campaign
from bot.store.connections import Db
from bot.visit import Visit
from engine import Refused
from engine.play.lookups import speaks_for
from engine.state import Character


def _sheet(visit: Visit, campaign: Campaign, character: Character) -> Card:
    return sheet_card(campaign, character, own=speaks_for(visit.actor(campaign), character))


@slash(character=suggest.anyone)
async def sheet(visit: Visit, character: Typed = "", share: bool = False) -> None:
    """Show a character sheet

    Args:
        character: Whose, if not your active character's
        share: Show it to the whole table
    """
    campaign = await visit.campaign()
    card = _sheet(visit, campaign, character_named(visit, campaign, character))
    await (visit.reply.public(card) if share else visit.reply.private(card))


@source("sheet")
async def sheet_again(visit: Visit, _: Db, campaign: Campaign, character: str) -> Card:
    return _sheet(visit, campaign, character_named(visit, campaign, character))


async def _members_sheet(interaction: discord.Interaction, member: discord.User) -> None:
    async def show(visit: Visit) -> None:
        campaign = await visit.campaign()
        character = campaign.state.played_by(str(member.id))
        if character is None:
            raise Refused("They have nobody in play here. /campaign info lists the cast.")
        await visit.reply.private(_sheet(visit, campaign, character))

    await serve(interaction, show)


COMMANDS.append(app_commands.ContextMenu(name="Sheet", callback=_members_sheet))
