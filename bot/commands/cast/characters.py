"""/character."""

from bot.cards.kit.card import Button, Card
from bot.cards.kit.card import control as control_id
from bot.cards.kit.markup import bold
from bot.cards.setup import forms
from bot.commands.options import autocomplete
from bot.commands.options.names import asked_which, own_character
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.routing.registry import Name, Typed, control, group, slash
from bot.interaction.routing.router import UnknownControl
from engine import Refused, actions

character_group = group("character", "Make and keep your characters")


@slash(character_group, stats=autocomplete.spreads, playbook=autocomplete.playbooks)
async def create(
    context: Context, name: Name, stats: Typed = "", playbook: Typed = "", pronouns: Name = ""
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
    boxes = await context.boxes("name", "stats", "playbook", "pronouns")
    await play(context, actions.CreateCharacter(*boxes))


@control("edit")
@slash(character_group, character=autocomplete.playable)
async def edit(context: Context, character: Typed = "") -> None:
    """Change a name, pronouns, playbook, look or portrait

    Args:
        character: Whose, if not your active character's
    """
    campaign = await context.campaign()
    sheet = own_character(context, campaign, character)
    if not await asked_which(context, campaign, character, sheet, "edit"):
        await context.reply.form(forms.edit_form(campaign, sheet))


@control("edited")
async def edited(context: Context, character: str) -> None:
    name, pronouns, playbook, look, portrait = await context.boxes(
        "name", "pronouns", "playbook", "look", "portrait"
    )
    await play(context, actions.EditCharacter(name, pronouns, playbook, look, portrait, character=character))


@control("playbook")
async def playbook_chosen(context: Context, character: str) -> None:
    campaign = await context.campaign()
    sheet = own_character(context, campaign, character)
    if sheet.playbook:
        word = campaign.game.words.playbook
        raise Refused(f"{sheet.name}'s {word} is {sheet.playbook} already. /character edit changes it.")
    playbook = "".join(context.values)
    await play(
        context, actions.EditCharacter(sheet.name, sheet.pronouns, playbook, None, None, character=sheet.id)
    )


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
    if not name:
        campaign = await context.campaign()
        if active := context.character(campaign):
            yes = Button(f"Yes, retire {active.name}", control_id(campaign.id, "retire", active.id), "danger")
            warning = f"Take {bold(active.name)} out of play? Anything of theirs that is open is dropped."
            await context.reply.private(Card(content=warning, rows=[[yes]]))
            return
    await play(context, actions.RetireCharacter(character=name))


@control("retire")
async def retire_confirmed(context: Context, character: str) -> None:
    if not context.on_private_message:
        raise UnknownControl
    await play(context, actions.RetireCharacter(character=character), menu=context.message.message)
