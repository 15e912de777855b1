"""What a draft means at this table, who may save it, and saving it."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.kit.markup import prose
from bot.cards.reference import rules
from bot.cards.setup import drafts
from bot.commands.homebrew.saving import RulesChanged, on_library, store
from bot.interaction.actions import write_and_play
from bot.interaction.context import Context
from bot.store.db.connections import Db
from bot.store.tables import menus
from bot.store.tables.menus import Draft
from engine import Refused, actions, apply
from engine.grammar import a
from engine.queries import knows
from engine.reducer import GM_ONLY
from engine.rulebook.form import moves as form
from engine.rulebook.form.moves import Reading
from engine.rulebook.library.revision import Revision, adding
from engine.rulebook.schema.rules import Game, Library

# Undo leaves a move in the library, so without this one player could fill it.
UNKNOWN_MOVES = 5


async def stored(db: Db, campaign: Campaign, key: int) -> tuple[str, Draft]:
    """A stored draft's writer, and the draft."""
    found = await menus.find_draft(db, campaign.id, key)
    if found is None:
        raise Refused(
            "That move has been saved or changed since, or is very old. /homebrew list has the table's."
        )
    return found


def check_fits(game: Game, key: str) -> None:
    if key in game.homebrew and not form.fits(game, key):
        raise Refused(
            f"{game.homebrew[key].name} has effects that a form would lose. "
            "Edit the file from /homebrew export, and import it."
        )


def understood(game: Game, draft: Draft) -> Reading:
    """A draft read as a move. A rewritten one keeps its key, and so its place on sheets, if renamed."""
    old = draft.rewriting if draft.rewriting in game.homebrew else ""
    reading = form.read(game, draft.typed, rewriting=old, literal=draft.literal, villain=draft.villain)
    key = form.key_for(game, reading.move.name)
    namesake = game.moves.get(key) if key != draft.rewriting else None
    replaceable = not (old or draft.deed) and namesake and (key in game.homebrew or namesake.unofficial)
    if namesake and not replaceable:
        raise Refused(f"This table has a move called {namesake.name} already. Give yours another name.")
    return reading


def clashes(game: Game, draft: Draft, reading: Reading) -> bool:
    return reading.key in game.homebrew and reading.key != draft.rewriting


def needs_approval(context: Context, campaign: Campaign, draft: Draft, reading: Reading) -> bool:
    if context.is_gm(campaign.settings):
        return False
    if draft.deed is None and draft.rewriting not in campaign.game.homebrew:
        raise Refused(GM_ONLY)
    # Others may know a move that is being rewritten.
    return bool(draft.rewriting) or _changes_sheets(reading) or _unknown(campaign) > UNKNOWN_MOVES


def _changes_sheets(reading: Reading) -> bool:
    return any(map(form.changes_sheets, reading.library.moves.values()))


def _unknown(campaign: Campaign) -> int:
    """How many of the table's moves wait for anyone to learn them. Unofficial ones don't count."""
    game, sheets = campaign.game, campaign.state.in_play
    return sum(
        game.must_learn(key) and not move.unofficial and not any(knows(sheet, key) for sheet in sheets)
        for key, move in game.homebrew.items()
    )


def _taking(deed: actions.Learn | actions.TakeAdvance, key: str) -> actions.Deed:
    return replace(deed, move=key) if isinstance(deed, actions.Learn) else replace(deed, choice=key)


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


class Checked(NamedTuple):
    game: Game  # As it was then.
    reading: Reading
    revision: Revision


async def checked(context: Context, game: Game, draft: Draft) -> Checked:
    check_fits(game, draft.rewriting)  # A file may have changed it since the form was opened.
    reading = understood(game, draft)
    return Checked(game, reading, await on_library(context, adding, game, reading.library))


async def rehearsed(context: Context, campaign: Campaign, draft: Draft) -> Checked:
    """The draft checked, once it is certain that its writer's character could take the move."""
    ready = await checked(context, campaign.game, draft)
    if draft.deed:
        rehearse(context, campaign, ready.revision.library, draft.deed, ready.reading.key)
    return ready


def held_as_text(game: Game, draft: Draft, reading: Reading) -> bool:
    """Whether some of its text would otherwise be an effect or a choice."""
    with suppress(Refused):
        return understood(game, replace(draft, literal=())).move != reading.move
    return False


def preview(context: Context, campaign: Campaign, key: int, draft: Draft, reading: Reading) -> Card:
    if reading.doubts:
        return drafts.doubt_card(campaign, key, reading.doubts[0])
    return drafts.preview_card(
        campaign,
        key,
        reading,
        clash=clashes(campaign.game, draft, reading),
        for_gm=needs_approval(context, campaign, draft, reading),
        held_as_text=held_as_text(campaign.game, draft, reading),
    )


async def commit(
    context: Context, draft: Draft, ready: Checked, once: int, *, replacing: bool = False
) -> tuple[Campaign, Checked]:
    """Save a draft, and return the campaign as it was and what was saved. `once` may be the draft's key."""
    while True:
        if clashes(ready.game, draft, ready.reading) and not replacing:
            name = ready.reading.move.name
            raise Refused(f"Someone has just written another {name}. Go back to the form.")
        try:
            return replace(await _write(context, draft, ready, once), game=ready.game), ready
        except RulesChanged:  # A table often writes its moves all at once.
            game = (await context.campaign()).game
            if game.homebrew.get(draft.rewriting) != ready.game.homebrew.get(draft.rewriting):
                raise
            ready = await checked(context, game, draft)


async def _write(context: Context, draft: Draft, ready: Checked, once: int) -> Campaign:
    async def write(db: Db, campaign: Campaign) -> Game:
        await store(db, campaign, ready.game, ready.revision)
        await menus.drop_draft(db, campaign.id, once)
        return campaign.game.with_homebrew(ready.revision.library)

    if draft.deed:
        return await write_and_play(context, write, _taking(draft.deed, ready.reading.key), menu=once)
    async with context.writing(gm=True) as (db, campaign):
        await write(db, campaign)
    return campaign


def written_card(before: Campaign, saved: Checked, draft: Draft) -> Card:
    key = saved.reading.key
    game, old = before.game.with_homebrew(saved.revision.library), before.game.homebrew.get(key)
    move = game.moves[key]
    if old is None:
        how = "/homebrew learn teaches it" if game.must_learn(key) else "it needs no learning"
        text = f"The table has {a(game.words.own_move)}" + ("." if draft.deed else f", and {how}.")
    elif old == move:
        text = f"{move.name} is as it was."
    elif old.name != move.name:
        text = f"{old.name} is now {move.name}, on every sheet."
    else:
        text = f"{move.name} has been rewritten."
    if not _changes_sheets(saved.reading):
        text += " It is text, and changes no sheet by itself."
    return replace(rules.topic_card(replace(before, game=game), key), content=prose(text))
