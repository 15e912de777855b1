"""Every action's path: load, apply, save and journal in one transaction, and only then tell Discord.

An action holds no lock in the database while it is worked out. Its UPDATE checks that the campaign is still
the version that it read; if not, nothing is saved, and it is worked out again.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.play.items import secret_roll_card
from bot.cards.play.menus import menu_card
from bot.delivery.redraws import Saved
from bot.interaction import places
from bot.interaction.context import Context
from bot.interaction.home import come_home
from bot.interaction.proposed import check_not_proposed
from bot.interaction.telling.announce import Drawing, announce
from bot.interaction.telling.onward import lead_on
from bot.store.db.connections import Db
from bot.store.db.errors import StoreError
from bot.store.db.prepared import Commit, Duplicate, Overtaken, Write, write
from bot.store.tables import campaigns, journal, lines, menus, snapshots, states
from bot.store.tables.campaigns import Stored
from bot.store.tables.entries import JournalEntry, Record
from bot.store.tables.menus import Menu
from engine import Refused, apply, undo
from engine.model.actions import Deed, PlainRoll
from engine.model.events import Event
from engine.model.involved import involved
from engine.model.privacy import Privacy
from engine.model.prompts import Needs, NeedsPicks
from engine.model.state import State
from engine.rulebook.schema.rules import Game
from engine.sight import audience, privacy_of


async def play(
    context: Context,
    deed: Deed,
    *,
    menu: int | None = None,
    back: int = 0,
    card: str = "",
    once: int | None = None,
    privacy: Privacy | None = None,
) -> None:
    """Take an action, or ask for what it lacks.

    `menu` is the interaction that began the private menu being answered, and `back` is that menu's own key.
    `card` is the item pressed.
    A second action with the same `once` is refused. `privacy` is for one that follows from a private move.
    """
    key = once or menu or context.interaction.id
    try:
        drawing = await _take(context, deed, key, privacy)
    except (Needs, NeedsPicks) as asked:
        question = replace(Menu.of(key, asked), back=back)
        async with context.writing(incidental=True) as (db, campaign):
            await check_not_proposed(db, campaign, context.person, deed)
            await menus.keep(db, campaign.id, context.person, context.interaction.id, question)
        await _show_privately(
            context,
            menu_card(campaign.id, context.interaction.id, question),
            over_menu=bool(menu or context.reply.home),
        )
    else:
        await _publish(context, drawing, over_menu=bool(menu), card=card)


async def _take(context: Context, deed: Deed, once: int, privacy: Privacy | None) -> Drawing:
    placed = False
    while True:
        # A server's actions take turns, so only another process or another kind of write overtakes one.
        async with context.services.turns.setdefault(context.guild, asyncio.Lock()):
            stored = await context.stored()
            if placed or not places.may_be_private(context, stored.campaign):
                await _read_lines(context, stored.campaign)
                change, writes = _apply(context, stored, deed, once, privacy)
                drawing = Drawing(context, change)
                with suppress(Overtaken), _only_once():
                    await context.commit(Commit(writes, meanwhile=drawing.ahead))
                    return drawing
                continue
        # Who can see this place must be asked of Discord, and the other actions don't wait for that.
        context.privacy, placed = await places.privacy(context, stored.campaign), True


async def _read_lines(context: Context, campaign: Campaign) -> None:
    if campaign.game.draws_in_moves:
        async with context.services.database.reading() as db:
            context.lines = tuple(await lines.of(db, campaign.id))


@contextmanager
def _only_once() -> Iterator[None]:
    try:
        yield
    except Duplicate:
        raise journal.AlreadyDone from None


async def write_and_play(
    context: Context, add: Callable[[Db, Campaign], Awaitable[Game]], deed: Deed, *, menu: int
) -> Campaign:
    """Add to the table's own moves and take an action that uses them: both, or neither."""
    context.privacy = await places.privacy(context, await context.campaign())
    async with context.writing() as (db, campaign):
        stored = await campaigns.locked(db, replace(campaign, game=await add(db, campaign)))
        change, writes = _apply(context, stored, deed, menu)
        with _only_once():
            await write(db, writes)
    await _publish(context, Drawing(context, change), over_menu=True)
    return change.after


def _apply(
    context: Context, stored: Stored, deed: Deed, once: int, privacy: Privacy | None = None
) -> tuple[Saved, list[Write]]:
    campaign = stored.campaign
    action = context.action(campaign, deed)
    action = replace(action, privacy=privacy) if privacy else action
    state, events = apply(campaign.game, campaign.state, action, context.services.dice)
    after, record, writes = _saving(context, stored, state, events, deed, once, undo.undoable(deed))
    return Saved(campaign, after, record, deed), writes


async def save(
    db: Db,
    context: Context,
    before: Campaign,
    state: State,
    events: Sequence[Event],
    deed: Deed | str,
    *,
    once: int,
    steps: int = 0,
) -> tuple[Campaign, Record]:
    """Save a new state with its journal entry, for a campaign that `db` has locked.

    A second save with the same `once` is refused. `steps` is how it changes the depth of undo.
    """
    stored = await campaigns.locked(db, before)
    after, record, writes = _saving(context, stored, state, events, deed, once, steps)
    with _only_once():
        await write(db, writes)
    return after, record


def _saving(
    context: Context,
    stored: Stored,
    state: State,
    events: Sequence[Event],
    deed: Deed | str,
    once: int,
    steps: int,
) -> tuple[Campaign, Record, list[Write]]:
    """The campaign as it will be, its journal's new record, and the writes that save both."""
    before = stored.campaign
    after = replace(before, state=state, revision=before.revision + 1, depth=before.depth + steps)
    after = replace(after, settings=context.introduced(before.settings))
    cast = involved(events)
    names = {key: name for key, name in (before.state.names | state.names).items() if key in cast}
    kind = deed if isinstance(deed, str) else str(deed.__struct_config__.tag)
    secret = isinstance(deed, PlainRoll) and deed.secret
    own = before.state.scenes.get(str(context.channel)) or state.scenes.get(str(context.channel))
    scene = own.name if own and audience(privacy_of(events)).sees(own.privacy) else ""
    record = Record(
        after.revision,
        JournalEntry(
            int(context.services.clock()), context.actor(before), kind, tuple(events), names, secret, scene
        ),
    )
    writes = context.services.campaigns.saving(stored, after)  # First, as it takes the campaign's lock.
    if steps > 0:
        writes.append(snapshots.pushing(before, stored.state.text))
    return after, record, writes + journal.adding(after.id, record, once)


async def _publish(context: Context, drawing: Drawing, *, over_menu: bool, card: str = "") -> None:
    change = drawing.change
    if context.reply.home:
        over_menu, card = False, ""
        with suppress(StoreError):  # The table is told all the same.
            await come_home(context)
    if change.record.entry.secret:
        await _show_privately(context, secret_roll_card(change.after, change.record), over_menu=over_menu)
    else:
        try:
            await announce(context, drawing, over_menu=over_menu, card=card)
        finally:
            context.services.boards.touch(change.after)
        await lead_on(context, change)
    if change.after.revision % states.SWEEP_EVERY == 0:
        with suppress(StoreError):  # The next sweep will do.
            async with context.transaction() as db:
                await states.sweep(db, change.after.id)


async def _show_privately(context: Context, card: Card, *, over_menu: bool) -> None:
    await (context.reply.update(card) if over_menu else context.reply.private(card))


async def latest_change(db: Db, context: Context, campaign: Campaign) -> tuple[State, Record]:
    """The state that an undo would return to, and the change that it would take back."""
    snapshot = await snapshots.latest(db, campaign)
    record = await journal.whole(db, campaign.id, snapshot.revision) if snapshot else None
    if snapshot is None or record is None:
        raise Refused("There is nothing left to undo. A GM can mend an older mistake with /gm.")
    return snapshot.state, record


async def take_back(context: Context, revision: int) -> None:
    context.privacy = await places.privacy(context, await context.campaign())
    async with context.writing() as (db, campaign):
        before, undone = await latest_change(db, context, campaign)
        if undone.revision != revision:
            raise Refused("Play has moved on since that was shown, so nothing was undone. Use /undo again.")
        action = context.action(campaign, Deed())
        undo.check_may_undo(action.actor, undone.entry.actor, undone.entry.events)
        state, events = undo.undo(
            campaign.game, campaign.state, before, undone.entry.events, action, context.services.dice
        )
        await snapshots.pop(db, campaign)
        await journal.flag_undone(db, campaign.id, revision)
        after, record = await save(
            db, context, campaign, state, events, "undo", once=context.interaction.id, steps=-1
        )
    drawing = Drawing(context, Saved(campaign, after, record, None, revision))
    await _publish(context, drawing, over_menu=context.on_private_message)
