"""/character and /sheet."""

import discord
from discord import app_commands

from bot.cards import forms
from bot.cards.card import Card
from bot.cards.notices import say
from bot.cards.sheet import sheet_card
from bot.commands import suggest
from bot.commands.naming import character_named, own_character
from bot.commands.registry import COMMANDS, Name, Typed, control, group, slash, source
from bot.delivery.messages import typed_in
from bot.road import play
from bot.serving import serve
from bot.store import confidences
from bot.store.campaign import Campaign
from bot.store.database import Db
from bot.visit import Visit
from engine import Refused, actions, limits
from engine.play.lookups import speaks_for
from engine.state import Character
from engine.text import tidy

character_group = group("character", "Make and keep your characters")


@slash(character_group, stats=suggest.spreads, playbook=suggest.playbooks)
async def create(
    visit: Visit, name: Name, stats: Typed = "", playbook: Name = "", pronouns: Name = ""
) -> None:
    """Make a character, and play as them

    Args:
        name: Their name
        stats: A spread from the list, or your own, like 2 1 1
        playbook: Their Classification or playbook
        pronouns: Such as she/her
    """
    await play(visit, actions.CreateCharacter(name, stats, playbook, pronouns))


@control("create")
async def open_new_character(visit: Visit) -> None:
    await visit.reply.form(forms.new_character_form(await visit.campaign()))


def _boxes(visit: Visit, *keys: str) -> list[str]:
    typed = typed_in(visit.interaction)
    return [typed.get(key, "") for key in keys]


@control("created")
async def created(visit: Visit) -> None:
    await play(visit, actions.CreateCharacter(*_boxes(visit, "name", "stats", "playbook", "pronouns")))


@slash(character_group, character=suggest.playable)
async def edit(visit: Visit, character: Typed = "") -> None:
    """Change a name, pronouns, playbook, look or portrait

    Args:
        character: Whose, if not your active character's
    """
    campaign = await visit.campaign()
    await visit.reply.form(forms.edit_form(campaign, own_character(visit, campaign, character)))


@control("edited")
async def edited(visit: Visit, character: str) -> None:
    boxes = _boxes(visit, "name", "pronouns", "playbook", "look", "portrait")
    await play(visit, actions.EditCharacter(*boxes, character=character))


@slash(character_group, name=suggest.own)
async def switch(visit: Visit, name: Typed) -> None:
    """Choose which of your characters your commands act as

    Args:
        name: One of your characters
    """
    await play(visit, actions.SwitchCharacter(character=name))


@slash(character_group, name=suggest.playable)
async def retire(visit: Visit, name: Typed = "") -> None:
    """Take a character out of play. The sheet stays readable

    Args:
        name: Who, if not your active character
    """
    await play(visit, actions.RetireCharacter(character=name))


@slash(character_group, character=suggest.playable)
async def secret(visit: Visit, character: Typed = "") -> None:
    """Read or write true loyalties, which only their player and the GMs see

    Args:
        character: Whose, if not your active character's
    """
    async with visit.reading() as (db, campaign):
        owner = own_character(visit, campaign, character)
        secrets = await confidences.all_secrets(db, campaign.id)
    await visit.reply.form(forms.secret_form(campaign, owner, secrets.get(owner.id, "")))


@control("confided")
async def confided(visit: Visit, character: str) -> None:
    text = tidy(_boxes(visit, "secret")[0], limits.SECRET, "secret", lines=True)
    async with visit.writing() as (db, campaign):
        owner = own_character(visit, campaign, character)
        await confidences.set_secret(db, campaign.id, owner.id, text)
    kept = (
        f"{owner.name}'s secret is kept. Only their player and the GMs can read it, with /character secret."
    )
    await visit.reply.private(say(kept if text else f"{owner.name} has no secret now."))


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
