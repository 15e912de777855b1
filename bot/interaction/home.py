"""Coming back to a home card, and the forms that its controls open."""

import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence

from bot.campaign import Campaign
from bot.cards.kit.card import Box, Dropdown, Form
from bot.cards.kit.card import control as control_id
from bot.cards.story.notices import say
from bot.interaction.context import Context
from bot.interaction.routing.registry import control
from bot.interaction.routing.router import redraw_home
from engine import Refused
from engine.text import numerals

Blank = tuple[str, Sequence[Box | Dropdown]]  # A form's title and parts.
Filled = Callable[[Context, str, dict[str, str]], Awaitable[None]]


async def come_home(context: Context) -> None:
    """Redraw the home after an action, or say that what it showed has gone."""
    try:
        await redraw_home(context)
    except Refused:
        context.reply.home = ""
        await context.reply.update(say("That is done, and what this card showed has gone."))


def form(
    verb: str, blank: Callable[[Campaign, str], Blank], *, gm: bool = True
) -> Callable[[Filled], Filled]:
    """Register a form that the control `verb:word` opens. Its handler gets that word, and what was typed."""

    def register(handler: Filled) -> Filled:
        @control(verb)
        async def opened(context: Context, word: str) -> None:
            campaign = await context.campaign(gm=gm)
            title, parts = blank(campaign, word)
            await context.reply.form(Form(control_id(campaign.id, f"{verb}!", word), title, parts))

        @control(f"{verb}!")
        async def sent(context: Context, word: str) -> None:
            if not (typed := await context.form()):
                raise Refused("That form came back empty, so nothing changed. Open it again.")
            await handler(context, word, defaultdict(str, typed))

        return handler

    return register


def whole_number(typed: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text := numerals(typed).replace("−", "-").replace(" ", "")):
        raise Refused(f"“{typed[:30]}” isn't a whole number, so nothing changed. Type one like 4 or -2.")
    return int(text)
