"""The controls for what a playbook gives: relationships, a loyalty and levels."""

from bot.campaign import Campaign
from bot.cards.kit.card import Box, Form
from bot.cards.kit.card import control as control_id
from bot.cards.sheets import playbook as cards
from bot.cards.story.notices import say
from bot.commands.gm_group import gm
from bot.commands.options import autocomplete
from bot.commands.options.names import own_character
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.routing.registry import Typed, control, slash
from bot.interaction.routing.router import UnknownControl
from bot.store.tables import secrets
from engine import Refused, actions, limits
from engine.model.sheets import Character
from engine.queries import ASKED, loyal_to, loyalty
from engine.rulebook.schema.parts import Playbook
from engine.text import tidy


async def _play_over_card(context: Context, deed: actions.Deed) -> None:
    """Play a deed, and put its result in place of the private card that was pressed."""
    if not context.on_private_message:
        raise UnknownControl
    await play(context, deed, menu=context.interaction.id)


@control("questions")
async def questions(context: Context, character: str) -> None:
    campaign = await context.campaign()
    sheet = own_character(context, campaign, character)
    done = say(f"{sheet.name} has no question to answer now. /sheet shows the relationships.")
    await context.look_up(cards.question_card(campaign, sheet) or done)


@control("relate")
async def relate(context: Context, character: str, question: str, other: str) -> None:
    await _play_over_card(context, actions.AnswerQuestion(question, other, character=character))


@control("later")
async def later(context: Context) -> None:
    await context.look_up(say("It will keep. “Relationships”, on your /sheet, brings this back."))


def _loyal(context: Context, campaign: Campaign, character: str) -> tuple[Character, Playbook]:
    sheet = own_character(context, campaign, character)
    if (book := loyal_to(campaign.game, sheet)) is None:
        word = campaign.game.words.playbook
        raise Refused(f"{sheet.name} has no {word} with loyalties. /character secret keeps any secret.")
    return sheet, book


async def _kept(context: Context, character: str) -> tuple[Campaign, Character, Playbook, str]:
    async with context.reading() as (db, campaign):
        sheet, book = _loyal(context, campaign, character)
        return campaign, sheet, book, (await secrets.of(db, campaign.id)).get(sheet.id, "")


@control("loyalty")
async def show_loyalty(context: Context, character: str) -> None:
    campaign, sheet, book, secret = await _kept(context, character)
    await context.look_up(
        cards.loyalty_card(campaign, sheet, book, secret)
        if secret
        else cards.choice_card(campaign, sheet, book)
    )


@control("loyal")
async def pick_loyalty(context: Context, character: str, number: int) -> None:
    async with context.writing() as (db, campaign):
        sheet, book = _loyal(context, campaign, character)
        if not 0 <= number < len(book.loyalties):
            raise UnknownControl
        if sheet.id in await secrets.of(db, campaign.id):
            raise Refused(f"{sheet.name} has a secret already. /character secret changes it.")
        await secrets.put(db, campaign.id, sheet.id, book.loyalties[number], context.person)
    await _go_on(context, character)


@control("own-loyalty")
async def write_loyalty(context: Context, character: str) -> None:
    campaign, sheet, _, secret = await _kept(context, character)
    hint = "Only you and the GMs see it."
    box = Box("secret", "Whom or what do you really serve?", limits.SECRET, secret, hint, True, True)
    await context.reply.form(Form(control_id(campaign.id, "own-loyalty!", sheet.id), sheet.name, [box]))


@control("own-loyalty!")
async def loyalty_written(context: Context, character: str) -> None:
    text = tidy((await context.boxes("secret"))[0], limits.SECRET, "loyalty", lines=True, required=True)
    async with context.writing() as (db, campaign):
        sheet, _ = _loyal(context, campaign, character)
        erased = await secrets.put(db, campaign.id, sheet.id, text, context.person)
    if erased:
        await context.scrub()
    await _go_on(context, character)


async def _go_on(context: Context, character: str) -> None:
    campaign, sheet, book, secret = await _kept(context, character)
    question = None if loyalty(sheet, ASKED) else cards.question_card(campaign, sheet)
    await context.look_up(question or cards.loyalty_card(campaign, sheet, book, secret))


@control("weigh")
async def weigh(context: Context, character: str, served: int) -> None:
    await _play_over_card(context, actions.WeighLoyalty(bool(served), character=character))


@control("declare")
async def declare(context: Context, character: str, shown: str) -> None:
    async with context.reading() as (db, campaign):
        sheet, _ = _loyal(context, campaign, character)
        text = (await secrets.of(db, campaign.id)).get(sheet.id, "")
        author = (await secrets.authors(db, campaign.id)).get(sheet.id, "")
    if cards.checksum(text) != shown:
        raise Refused("Those words have changed since that card, so nothing was declared. See /sheet.")
    await _play_over_card(context, actions.DeclareLoyalty(text, author, character=sheet.id))


@control("level")
@slash(gm, character=autocomplete.in_play)
async def level(context: Context, character: Typed = "") -> None:
    """Grant a level, which its player spends with /advance

    Args:
        character: To whom, if not to every player's character
    """
    await play(context, actions.GrantLevel(character))


@control("level-all")
async def level_all(context: Context) -> None:
    await play(context, actions.GrantLevel(), once=context.message.message)


@control("take-level")
async def take_level(context: Context, character: str) -> None:
    await play(context, actions.TakeAdvance(character=character))
