"""The one road: load, apply, save and journal in one transaction, and only then tell Discord."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bot.cards.card import Card
from bot.cards.items import secret_roll_card
from bot.cards.menus import menu_card
from bot.delivery.announce import announce
from bot.delivery.redraws import Change
from bot.store import campaigns, journal, menus, snapshots
from bot.store.campaign import Campaign
from bot.store.connections import Db
from bot.store.journal import Entry, Line
from bot.store.menus import Menu
from bot.visit import Visit
from engine import Refused, apply, undo
from engine.actions import Deed, PlainRoll
from engine.events import Event, involved
from engine.prompts import Needs, NeedsPicks
from engine.rulebook.homebrew import Moves
from engine.rulebook.rules import Game
from engine.state import State


async def play(visit: Visit, deed: Deed) -> None:
    """Take an action, or ask for what it lacks."""

    async def take(db: Db) -> Change | tuple[Campaign, Menu]:
        campaign = await visit.load(db, lock=True)
        try:
            return await _apply(db, visit, campaign, deed)
        except (Needs, NeedsPicks) as asked:
            return campaign, Menu.of(visit.menu or visit.interaction.id, asked)

    outcome = await visit.services.batches.run(visit.guild, take)
    if isinstance(outcome, Change):
        await _publish(visit, outcome)
        return
    campaign, menu = outcome
    async with visit.services.database.writing() as db:
        await menus.keep(db, campaign.id, visit.person, visit.interaction.id, menu)
    await _show_privately(visit, menu_card(campaign.id, visit.interaction.id, menu))


async def write_and_play(visit: Visit, write: Callable[[Game], tuple[Moves, Deed]]) -> Campaign:
    """Add to the table's own moves and take an action that uses them: both, or neither."""
    async with visit.writing() as (db, campaign):
        moves, deed = write(campaign.game)
        await campaigns.set_homebrew(db, campaign.id, moves)
        change = await _apply(db, visit, replace(campaign, game=campaign.game.with_homebrew(moves)), deed)
    await _publish(visit, change)
    return change.after


async def _apply(db: Db, visit: Visit, campaign: Campaign, deed: Deed) -> Change:
    state, events = apply(campaign.game, campaign.state, visit.action(campaign, deed), visit.services.dice)
    after, line = await record(db, visit, campaign, state, events, deed, steps=undo.undoable(deed))
    if undo.undoable(deed):
        await snapshots.push(db, campaign)
    return Change(campaign, after, line, deed)


async def record(
    db: Db,
    visit: Visit,
    before: Campaign,
    state: State,
    events: Sequence[Event],
    deed: Deed | str,
    *,
    steps: int = 0,
) -> tuple[Campaign, Line]:
    """Save a new state with its journal entry. `steps` is how it changes the depth of undo."""
    after = replace(before, state=state, revision=before.revision + 1, depth=before.depth + steps)
    after = replace(after, settings=visit.introduced(before.settings))
    cast = involved(events)
    names = {key: name for key, name in (before.state.names | state.names).items() if key in cast}
    kind = deed if isinstance(deed, str) else str(deed.__struct_config__.tag)
    secret = isinstance(deed, PlainRoll) and deed.secret
    line = Line(
        after.revision,
        Entry(int(visit.services.clock()), visit.actor(before), kind, tuple(events), names, secret),
    )
    # First, as it is what refuses a repeat.
    await journal.add(db, after.id, [line], once=visit.menu or visit.interaction.id)
    await campaigns.update(db, after)
    return after, line


async def _publish(visit: Visit, change: Change) -> None:
    visit.saved = True
    if change.line.entry.secret:
        await _show_privately(visit, secret_roll_card(change.after, change.line))
        return
    try:
        await announce(visit, change)
    finally:
        visit.services.boards.touch(change.after)


async def _show_privately(visit: Visit, card: Card) -> None:
    await (visit.reply.update(card) if visit.menu else visit.reply.private(card))


async def latest_change(db: Db, visit: Visit, campaign: Campaign) -> tuple[State, Line]:
    """The state that an undo would return to, and the change that it would take back."""
    snapshot = await snapshots.latest(db, campaign)
    line = await journal.line(db, campaign.id, None, snapshot.revision) if snapshot else None
    if snapshot is None or line is None:
        raise Refused("There is nothing left to undo. A GM can mend an older mistake with /gm.")
    return snapshot.state, line


async def take_back(visit: Visit, revision: int) -> None:
    async with visit.writing() as (db, campaign):
        before, undone = await latest_change(db, visit, campaign)
        if undone.revision != revision:
            raise Refused("Play has moved on since that was shown, so nothing was undone. Use /undo again.")
        action = visit.action(campaign, Deed())
        undo.check_may_undo(action.actor, undone.entry.actor, undone.entry.events)
        state, events = undo.undo(
            campaign.game, campaign.state, before, undone.entry.events, action, visit.services.dice
        )
        await snapshots.pop(db, campaign)
        await journal.flag_undone(db, campaign.id, revision)
        after, line = await record(db, visit, campaign, state, events, "undo", steps=-1)
    await _publish(visit, Change(campaign, after, line, None))
