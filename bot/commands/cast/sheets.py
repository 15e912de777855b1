"""/sheet, the same on a member's context menu, and the controls that only a sheet has."""

import discord
from discord import app_commands

from bot.campaign import Campaign
from bot.cards.kit.card import SELECT_OPTIONS, Box, Card, Dropdown, SelectOption
from bot.cards.kit.home import as_home, way_to
from bot.cards.play.items import open_card
from bot.cards.sheets.controls import bribable, controls
from bot.cards.sheets.sheet import more_card, posted_card, sheet_card
from bot.commands.homebrew import writing
from bot.commands.options import autocomplete
from bot.commands.options.names import character_named
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.home import Blank, form, whole_number
from bot.interaction.routing.errors import serve
from bot.interaction.routing.registry import COMMANDS, Typed, control, slash, source
from bot.interaction.routing.router import UnknownControl
from bot.store.db.connections import Db
from bot.store.tables import secrets
from engine import Refused, actions, limits
from engine.grammar import a
from engine.model.sheets import Character
from engine.queries import speaks_for, stat_label
from engine.text import counted

_NO_STAT = "?"  # An option needs a value, and no stat has this key.


async def _secret(context: Context, db: Db, campaign: Campaign, character: Character) -> str:
    entitled = campaign.viewer.gm or character.player == context.person
    return (await secrets.of(db, campaign.id)).get(character.id, "") if entitled else ""


async def _sheet(context: Context, db: Db, campaign: Campaign, character: Character) -> Card:
    own = speaks_for(context.actor(campaign), character) and not character.retired
    secret = await _secret(context, db, campaign, character) if own else ""
    rows, buttons = controls(campaign, character, secret) if own else ([], [])
    refresh = way_to(campaign.id, f"sheet/{character.id}", "Refresh")
    return as_home(sheet_card(campaign, character, rows, [*buttons, refresh], secret))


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
    await context.reply.public(
        posted_card(campaign, campaign.state.character(shown.id), int(context.services.clock()), own=own)
    )


@source("sheet")
async def sheet_again(context: Context, db: Db, campaign: Campaign, character: str) -> Card:
    return await _sheet(context, db, campaign, character_named(context, campaign, character))


@source("more")
async def more(context: Context, db: Db, campaign: Campaign, key: str) -> Card:
    character = character_named(context, campaign, key)
    return more_card(campaign, character, await _secret(context, db, campaign, character))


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


@control("waits")
async def show_what_waits(context: Context, key: str) -> None:
    campaign = await context.campaign()
    if (item := campaign.state.item(key)) is None:
        raise Refused("That is over now. /log tells how it ended.")
    await context.look_up(open_card(campaign, item))


@control("mark")
async def mark(context: Context, character: str, slot: str, by: int) -> None:
    await play(context, actions.AdjustOwn(by, slot, character=character))


@control("recover")
async def recover(context: Context, character: str) -> None:
    await play(context, actions.Recover("", character=character))


@control("learn-one")
async def learn(context: Context, character: str) -> None:
    await play(context, actions.Learn("", character=character))


@control("write-move")
async def write_move(context: Context) -> None:
    await writing.add(context)


@control("switch")
async def switch(context: Context, character: str) -> None:
    await play(context, actions.SwitchCharacter(character=character))


def _whose(campaign: Campaign, key: str) -> Character:
    if key not in campaign.state.names:
        raise UnknownControl
    return campaign.state.character(key)


def _roll_form(campaign: Campaign, key: str) -> Blank:
    game, roller = campaign.game, _whose(campaign, key)
    stats = [SelectOption(stat_label(game, roller, stat), stat) for stat in game.stats]
    ways = [("Neither", "0"), ("Advantage", "1"), ("Disadvantage", "-1")]
    return "Roll the dice", [
        Dropdown("stat", "Add", [SelectOption("Nothing", _NO_STAT, ticked=True), *stats][:SELECT_OPTIONS]),
        Box("modifier", "Anything else to add", 3, hint="1, or -2"),
        Dropdown("advantage", "One more die?", [SelectOption(*way, ticked=way[1] == "0") for way in ways]),
        Box("dice", "Other dice than the game's", 100, hint="1d20+3, or 4d6kh3"),
        Box("note", "What it is for", limits.NOTE),
    ]


@form("roll", _roll_form, gm=False)
async def roll(context: Context, character: str, typed: dict[str, str]) -> None:
    modifier, sway = (whole_number(typed[box].strip() or "0") for box in ("modifier", "advantage"))
    stat, dice = typed["stat"].removeprefix(_NO_STAT), typed["dice"].strip()
    if abs(sway) > 1:
        raise UnknownControl
    await play(
        context, actions.PlainRoll(stat, modifier, typed["note"], False, sway, dice, character=character)
    )


def _bribe_form(campaign: Campaign, key: str) -> Blank:
    briber, words = _whose(campaign, key), campaign.game.words
    if not (targets := bribable(campaign, briber)):
        raise Refused(f"{briber.name} holds no {words.hook} to spend now.")
    options = [
        SelectOption(c.name, c.id, f"You hold {counted(briber.hooks[c.id], words.hook)}", len(targets) == 1)
        for c in targets[:SELECT_OPTIONS]
    ]
    request = Box("request", "What you want done", limits.NOTE, long=True, required=True)
    return f"Offer {a(words.bribe)}", [
        Dropdown("target", f"To whom? It costs {a(words.hook)}", options),
        request,
    ]


@form("bribe", _bribe_form, gm=False)
async def bribe(context: Context, character: str, typed: dict[str, str]) -> None:
    await play(context, actions.OfferBribe(typed["target"], typed["request"], character=character))
