"""/character."""

from bot.cards import forms
from bot.commands import suggest
from bot.commands.naming import own_character
from bot.commands.registry import Name, Typed, control, group, slash
from bot.delivery.messages import typed_boxes
from bot.road import play
from bot.visit import Visit
from engine import actions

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


@control("created")
async def created(visit: Visit) -> None:
    await play(
        visit,
        actions.CreateCharacter(*typed_boxes(visit.interaction, "name", "stats", "playbook", "pronouns")),
    )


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
    boxes = typed_boxes(visit.interaction, "name", "pronouns", "playbook", "look", "portrait")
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
