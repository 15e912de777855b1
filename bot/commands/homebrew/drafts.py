"""What a draft means at this table, who may save it, and saving it."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from bot.campaign import Campaign
from bot.cards import drafts, rules
from bot.cards.kit.card import Card
from bot.cards.kit.markup import prose
from bot.cards.phrases.grammar import a
from bot.interaction.actions import write_and_play
from bot.interaction.context import Context
from bot.store import campaigns, menus
from bot.store.db.connections import Db
from bot.store.menus import Draft
from engine import Refused, actions, apply
from engine.reducer import GM_ONLY
from engine.rulebook import form, homebrew
from engine.rulebook.form import Reading
from engine.rulebook.rules import Game, Library


async def stored(db: Db, campaign: Campaign, key: int) -> tuple[str, Draft]:
    """With its writer."""
    found = await menus.find_draft(db, campaign.id, key)
    if found is None:
        raise Refused(
            "That move has been saved or changed since, or is very old. /homebrew list has the table's."
        )
    return found


def understood(game: Game, draft: Draft) -> Reading:
    """A rewritten move keeps its key, and so its place on every sheet, whatever its name becomes."""
    old = game.homebrew.get(draft.rewriting)
    reading = form.read(game, draft.typed, old=old, literal=draft.literal, villain=draft.villain)
    namesake = game.moves.get(reading.key) if reading.key != draft.rewriting else None
    replaceable = (
        not (old or draft.deed) and namesake and (reading.key in game.homebrew or namesake.unofficial)
    )
    if namesake and not replaceable:
        raise Refused(f"This table has a move called {namesake.name} already. Give yours another name.")
    return structs.replace(reading, key=draft.rewriting) if old else reading


def clashes(game: Game, draft: Draft, reading: Reading) -> bool:
    return reading.key in game.homebrew and reading.key != draft.rewriting


def needs_approval(context: Context, campaign: Campaign, draft: Draft, reading: Reading) -> bool:
    if context.is_gm(campaign.settings):
        return False
    if draft.deed is None and draft.rewriting not in campaign.game.homebrew:
        raise Refused(GM_ONLY)
    # Others may know a move that is being rewritten.
    return bool(draft.rewriting) or form.changes_sheets(reading.move)


def _taking(deed: actions.Learn | actions.TakeAdvance, key: str) -> actions.Deed:
    return (
        structs.replace(deed, move=key)
        if isinstance(deed, actions.Learn)
        else structs.replace(deed, choice=key)
    )


def rehearse(
    context: Context,
    campaign: Campaign,
    library: Library,
    deed: actions.Learn | actions.TakeAdvance,
    key: str,
) -> None:
    """Refuses whatever taking this move would, and changes nothing."""
    action = context.action(campaign, _taking(deed, key))
    apply(campaign.game.with_homebrew(library), campaign.state, action, context.services.dice)


async def checked(context: Context, campaign: Campaign, draft: Draft) -> Reading:
    reading = understood(campaign.game, draft)
    library = await asyncio.to_thread(homebrew.merged, campaign.game, {reading.key: reading.move})
    if draft.deed:
        rehearse(context, campaign, library, draft.deed, reading.key)
    return reading


def held_as_text(game: Game, draft: Draft, reading: Reading) -> bool:
    """Whether some of its text would otherwise be an effect or a choice."""
    with suppress(Refused):
        return understood(game, structs.replace(draft, literal=())).move != reading.move
    return False


def preview(context: Context, campaign: Campaign, key: int, draft: Draft, reading: Reading) -> Card:
    if reading.doubts:
        return drafts.doubt_card(campaign, key, reading.doubts[0])
    return drafts.preview_card(
        campaign,
        key,
        reading.key,
        reading.move,
        clash=clashes(campaign.game, draft, reading),
        for_gm=needs_approval(context, campaign, draft, reading),
        held_as_text=held_as_text(campaign.game, draft, reading),
    )


async def commit(
    context: Context, draft: Draft, once: int, *, replacing: bool = False
) -> tuple[Campaign, Library, str]:
    """Returns the campaign as it was, its new library, and the move's key. `once` may be the draft's key."""
    saved: list[tuple[Game, Library, str]] = []

    def write(game: Game) -> tuple[Library, str]:
        reading = understood(game, draft)
        if clashes(game, draft, reading) and not replacing:
            raise Refused(f"Someone has just written another {reading.move.name}. Go back to the form.")
        library = homebrew.merged(game, {reading.key: reading.move})
        saved.append((game, library, reading.key))
        return library, reading.key

    def write_and_take(game: Game) -> tuple[Library, actions.Deed]:
        assert draft.deed
        library, key = write(game)
        return library, _taking(draft.deed, key)

    if draft.deed:
        campaign = await write_and_play(context, write_and_take, menu=once)
        async with context.transaction() as db:
            await menus.drop_draft(db, campaign.id, once)
    else:
        async with context.writing(gm=True) as (db, campaign):
            await campaigns.set_homebrew(db, campaign.id, (await asyncio.to_thread(write, campaign.game))[0])
            await menus.drop_draft(db, campaign.id, once)
    game, library, key = saved[-1]
    return structs.replace(campaign, game=game), library, key


def written_card(before: Campaign, library: Library, key: str, draft: Draft) -> Card:
    game, old = before.game.with_homebrew(library), before.game.homebrew.get(key)
    move = game.moves[key]
    if old is None:
        how = "/homebrew learn teaches it" if game.must_learn(key) else "it needs no learning"
        text = f"The table has {a(game.words.own_move)}" + ("." if draft.deed else f", and {how}.")
    elif old.name != move.name:
        text = f"{old.name} is now {move.name}, on every sheet."
    else:
        text = f"{move.name} has been rewritten."
    if not form.changes_sheets(move):
        text += " It is text, and changes no sheet by itself."
    return replace(rules.topic_card(structs.replace(before, game=game), key), content=prose(text))
