"""/gm session-zero, and the controls on its card."""

import re
import unicodedata
import zlib
from collections.abc import Iterable

from bot.campaign import Campaign
from bot.cards.play import session_zero as cards
from bot.commands.gm_group import gm
from bot.commands.table import safety
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.routing.registry import control, slash
from bot.store.tables import menus
from bot.store.tables.menus import Unsent
from engine import Refused, actions
from engine.model.open_items import SessionZero
from engine.model.story import Tie
from engine.queries import speaks_for
from engine.refusals import Stale
from engine.text import counted


@slash(gm, "session-zero")
async def session_zero(context: Context) -> None:
    """Have each player say what the others are to their character, then confirm it all at once"""
    await play(context, actions.OpenSessionZero())


def _session(campaign: Campaign, item: str) -> SessionZero:
    session = campaign.state.item(item)
    if not isinstance(session, SessionZero):
        raise Stale(still_open=False)
    return session


def _key(item: str, holder: str, subjects: Iterable[str]) -> int:
    """What one form's unsent words are kept under."""
    return zlib.crc32(" ".join([item, holder, *subjects]).encode())


@control("ties")
async def add_mine(context: Context, item: str, token: str) -> None:
    await open_ties(context, item, token, "".join(context.values))


@control("retie")
async def open_ties(context: Context, item: str, _: str, chosen: str) -> None:
    campaign = await context.campaign()
    session, actor, cast = _session(campaign, item), context.actor(campaign), campaign.state.player_characters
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
    chosen = chosen or (next(iter(forms)) if len(forms) == 1 else "")
    if chosen not in forms:
        await context.look_up(cards.which_card(campaign, session, holders))
        return
    holder, others = forms[chosen]
    async with context.services.database.reading() as db:
        key = _key(item, holder.id, (other.id for other in others))
        unsent = await menus.find_unsent(db, campaign.id, context.person, key)
    await context.reply.form(
        cards.ties_form(campaign, session, holder, others, unsent.typed if unsent else {})
    )


@control("tied")
async def tied(context: Context, item: str, token: str, holder: str) -> None:
    form = await context.form()
    words = {key.removeprefix("to-"): text for key, text in form.items() if key.startswith("to-")}
    try:
        counts = _counts(form.get("hooks", ""), len(words))
        ties = tuple(
            Tie(holder, key, text, count) for (key, text), count in zip(words.items(), counts, strict=True)
        )
        card = "" if context.on_private_message else item
        await play(context, actions.SayTies(ties, item=item, token=token), card=card)
    except Refused as refusal:
        await _keep_unsent(context, item, holder, list(words), form, refusal)
    else:
        async with context.writing(incidental=True) as (db, campaign):
            await menus.drop_unsent(db, campaign.id, context.person, _key(item, holder, words))


async def _keep_unsent(
    context: Context, item: str, holder: str, subjects: list[str], form: dict[str, str], refusal: Refused
) -> None:
    """Store a refused form's words behind a button, as Discord can't answer a form with a form."""
    async with context.writing(incidental=True) as (db, campaign):
        session = _session(campaign, item)
        sheet = next((sheet for sheet in campaign.state.player_characters if sheet.id == holder), None)
        groups = (
            [[other.id for other in group] for group in cards.groups(campaign.state, sheet)] if sheet else []
        )
        if (
            sheet is None
            or subjects not in groups
            or not (context.is_gm(campaign.settings) or sheet.player == context.person)
        ):
            raise refusal
        # Only what she changed: the rest may be someone else's words.
        before = cards.filled(session, sheet, subjects)
        typed = {box: text for box, text in form.items() if text != before.get(box)}
        await menus.keep_unsent(db, campaign.id, context.person, _key(item, holder, subjects), Unsent(typed))
    which = f"{holder}/{groups.index(subjects)}"
    await context.reply.private(cards.refused_card(campaign, session, str(refusal), which))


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
