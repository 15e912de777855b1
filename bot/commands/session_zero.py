"""/gm session-zero, and the controls on its card."""

import re
import unicodedata

from bot.cards.play import session_zero as cards
from bot.commands import safety
from bot.commands.gm import gm
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.registry import control, slash
from engine import Refused, actions
from engine.model.items import SessionZero
from engine.model.story import Tie
from engine.play.core.lookups import speaks_for
from engine.play.story.session_zero import cast_of
from engine.refusals import Stale
from engine.text import counted


@slash(gm, "session-zero")
async def session_zero(context: Context) -> None:
    """Have each player say what the others are to their character, then confirm it all at once"""
    await play(context, actions.OpenSessionZero())


@control("ties")
async def open_ties(context: Context, item: str, _: str) -> None:
    campaign = await context.campaign()
    session, actor, cast = campaign.state.item(item), context.actor(campaign), cast_of(campaign.state)
    if not isinstance(session, SessionZero):
        raise Stale(still_open=False)
    holders = [sheet for sheet in cast if speaks_for(actor, sheet)] or (cast if actor.gm else [])
    forms = {
        f"{sheet.id}/{n}": (sheet, group)
        for sheet in holders
        for n, group in enumerate(cards.groups(campaign.state, sheet))
    }
    if not forms:
        raise Refused(
            f"You have no {campaign.game.words.character} with others to speak of. "
            "/character create makes one."
        )
    chosen = "".join(context.values) or (next(iter(forms)) if len(forms) == 1 else "")
    if chosen in forms:
        await context.reply.form(cards.ties_form(campaign, session, *forms[chosen]))
    else:
        await context.look_up(cards.which_card(campaign, session, holders))


@control("tied")
async def tied(context: Context, item: str, token: str, holder: str) -> None:
    form = await context.form()
    words = {key.removeprefix("to-"): text for key, text in form.items() if key.startswith("to-")}
    counts = _counts(form.get("hooks", ""), len(words))
    ties = tuple(
        Tie(holder, key, text, count) for (key, text), count in zip(words.items(), counts, strict=True)
    )
    card = "" if context.on_private_message else item
    await play(context, actions.SayTies(ties, item=item, token=token), card=card)


def _counts(typed: str, wanted: int) -> list[int]:
    words = re.findall(r"[^\s,;/]+", unicodedata.normalize("NFKC", typed)) or ["0"] * wanted
    if len(words) != wanted or not all(re.fullmatch(r"\+?[0-9]{1,3}", word) for word in words):
        raise Refused(
            f"I can't read “{typed}” as {counted(wanted, 'number')}. "
            f"Give one for each, like {' '.join('1020'[:wanted])}."
        )
    return [int(word) for word in words]


@control("line")
async def open_line(context: Context) -> None:
    await context.reply.form(cards.line_form(await context.campaign()))


@control("lined")
async def lined(context: Context) -> None:
    text, kind = await context.boxes("text", "kind")
    await safety.add(context, text, "veil" if kind == "veil" else "line")
