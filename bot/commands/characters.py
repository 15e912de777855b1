"""/character."""

from bot.cards import forms
from bot.commands.options import autocomplete
from bot.commands.options.names import own_character
from bot.delivery.messages import typed_boxes
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.registry import Name, Typed, control, group, slash
from engine import actions

character_group = group("character", "Make and keep your characters")


@slash(character_group, stats=autocomplete.spreads, playbook=autocomplete.playbooks)
async def create(
    context: Context, name: Name, stats: Typed = "", playbook: Name = "", pronouns: Name = ""
) -> None:
    """Make a character, and play as them

    Args:
        name: Their name
        stats: A spread from the list, or your own, like 2 1 1
        playbook: Their Classification or playbook
        pronouns: Such as she/her
    """
    await play(context, actions.CreateCharacter(name, stats, playbook, pronouns))


@control("create")
async def open_new_character(context: Context) -> None:
    await context.reply.form(forms.new_character_form(await context.campaign()))


@control("created")
async def created(context: Context) -> None:
    await play(
        context,
        actions.CreateCharacter(*typed_boxes(context.interaction, "name", "stats", "playbook", "pronouns")),
    )


@slash(character_group, character=autocomplete.playable)
async def edit(context: Context, character: Typed = "") -> None:
    """Change a name, pronouns, playbook, look or portrait

    Args:
        character: Whose, if not your active character's
    """
    campaign = await context.campaign()
    await context.reply.form(forms.edit_form(campaign, own_character(context, campaign, character)))


@control("edited")
async def edited(context: Context, character: str) -> None:
    boxes = typed_boxes(context.interaction, "name", "pronouns", "playbook", "look", "portrait")
    await play(context, actions.EditCharacter(*boxes, character=character))


@slash(character_group, name=autocomplete.own)
async def switch(context: Context, name: Typed) -> None:
    """Choose which of your characters your commands act as

    Args:
        name: One of your characters
    """
    await play(context, actions.SwitchCharacter(character=name))


@slash(character_group, name=autocomplete.playable)
async def retire(context: Context, name: Typed = "") -> None:
    """Take a character out of play. The sheet stays readable

    Args:
        name: Who, if not your active character
    """
    await play(context, actions.RetireCharacter(character=name))
