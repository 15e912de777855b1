"""Shows the table a change that has been saved. Whatever fails here, the change stands."""

import logging
from collections.abc import Sequence
from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.campaign import Campaign, Posted
from bot.cards.kit.card import Card
from bot.cards.kit.markup import mention
from bot.cards.play import items
from bot.cards.sheets.board import moved_card
from bot.cards.story import notices
from bot.cards.story.news import for_player
from bot.cards.story.notices import nudge, say
from bot.delivery import channels, news, private_places, reach
from bot.delivery.letters import Letter
from bot.delivery.redraws import Redraw, Saved, redraws
from bot.interaction import places
from bot.interaction.context import Context
from bot.interaction.telling import direct
from bot.interaction.telling.current import ended_card
from bot.store.db.errors import StoreError
from bot.store.tables import cards, endings, journal
from bot.store.tables.entries import as_told
from engine.model.actions import AddNote, EditCharacter, Reveal
from engine.model.events import Narrated, NoteChanged, Noted, Undone
from engine.model.open_items import Crisis, Fight, OpenItem
from engine.sight import Viewer, audience, privacy_of

log = logging.getLogger(__name__)


async def announce(context: Context, change: Saved, *, over_menu: bool, card: str) -> None:
    campaign, reply, drawn = change.after, context.reply, _redraws(context, change)
    notice = _notice_key(change.undone or change.record.revision)
    keys = [redraw.item.id for redraw in drawn]
    narrated = [key for key in _narrated(change) if key not in keys]
    async with context.services.order.hold(campaign.id, [notice, *keys, *narrated]):
        for key in narrated:
            drawn += await _with_its_words(context, campaign, key)
        drawn = [news.with_news(change, redraw) for redraw in drawn]
        letters = [*news.letters(change, drawn), *_revealed(change)]
        shown: dict[str, Posted] = {}
        pressed = next((redraw for redraw in drawn if redraw.item.id == card), None)
        if over_menu:
            await reply.dismiss()
        elif pressed and await reply.update(pressed.card):
            if not context.on_private_message:
                shown[card] = context.message
            elif is_secret(pressed.item):
                drawn.remove(pressed)
        fresh = await _give_notice(context, change)
        await show(context, campaign, drawn, shown, fresh)
        if change.undone:
            await _strike_notice(context, change)
        await _retell_notes(context, change)
    if not reply.answered:
        await reply.dismiss()
    await direct.send(context, campaign, letters)
    await direct.catch_up(context, campaign)


def _redraws(context: Context, change: Saved) -> list[Redraw]:
    allowance, now = context.services.tidying, context.services.clock()
    drawn = redraws(change, tidy=allowance.get_tokens(now) > 0)
    if quiet := sum(redraw.quiet for redraw in drawn):
        allowance.update_rate_limit(now, tokens=quiet)
    return drawn


def _narrated(change: Saved) -> list[str]:
    events = change.record.entry.events
    undone = [each for event in events if isinstance(event, Undone) for each in event.events]
    return [event.item for event in (*events, *undone) if isinstance(event, Narrated)]


async def _with_its_words(context: Context, campaign: Campaign, key: str) -> list[Redraw]:
    """The card of a move that only the journal still has."""
    async with context.services.database.reading() as db:
        ending = await endings.of(db, campaign.seen_by(context.viewer(campaign)), key)
    return [Redraw(ending.closed.item, ended_card(campaign, *ending))] if ending else []


def _notice_key(revision: int) -> str:
    """A notice is remembered as an item's card is, so that an undo can strike it."""
    return f"#{revision}"


def is_secret(item: OpenItem) -> bool:
    """Its card is only ever a private message."""
    return item.privacy is not None and not item.privacy.place


async def _give_notice(context: Context, change: Saved) -> dict[str, Posted]:
    """To those whose business it is, wherever they are. If that isn't here, this person is told privately."""
    redrawn = context.reply.home and isinstance(change.deed, EditCharacter)  # Its notice is the sheet.
    if redrawn or isinstance(change.deed, notices.HAVE_CARDS):
        return {}
    privacy = privacy_of(change.record.entry.events)
    if notices.is_private(change.record, change.deed) or (privacy and not privacy.place):
        channel = None
    elif privacy:
        channel = int(privacy.place)
    else:
        channel = (context.privacy and await places.home(context, change.after)) or context.channel
    posted, told = None, False
    if channel and (notice := _notice(change, audience(privacy), public=True)):
        posted = await _send(context, notice, channel)
        told = channel == context.channel
    if not told and (notice := _notice(change, context.viewer(change.after), public=posted is not None)):
        await context.reply.private(replace(notice, ping=()))
    return {_notice_key(change.record.revision): posted} if posted and change.deed else {}


def _notice(change: Saved, viewer: Viewer, *, public: bool) -> Card | None:
    campaign = change.after.seen_by(viewer)
    record = as_told(campaign, change.record)
    return notices.notice(campaign, record, change.deed, public=public) if record else None


def _revealed(change: Saved) -> list[Letter]:
    """A character who is revealed to one player alone."""
    privacy = privacy_of(change.record.entry.events)
    if not isinstance(change.deed, Reveal) or not privacy or privacy.place:
        return []
    elsewhere = privacy.by not in ("", change.record.entry.actor.person)
    card = _notice(change, Viewer(privacy.by), public=False) if elsewhere else None
    return [Letter(privacy.by, "", for_player(change.after, card))] if card else []


async def _strike_notice(context: Context, change: Saved) -> None:
    for posted in (await find(context, change.after, [_notice_key(change.undone)])).values():
        with suppress(*channels.FAILURES):
            await channels.edit(context.interaction.client, posted, items.UNDONE)


async def _retell_notes(context: Context, change: Saved) -> None:
    """A note's card follows its corrections, and their undoing."""
    events = change.record.entry.events
    undone = [each for event in events if isinstance(event, Undone) for each in event.events]
    for revision in (event.revision for event in (*events, *undone) if isinstance(event, NoteChanged)):
        for posted in (await find(context, change.after, [_notice_key(revision)])).values():
            async with context.services.database.reading() as db:
                record = await journal.record(db, change.after.seen_by(Viewer(gm=True)), revision)
            # The card is its readers', and a drawn mission's has none of the notes kept with it.
            seen = change.after.seen_by(audience(privacy_of(record.entry.events) if record else None))
            record = record and as_told(seen, record)
            noted = record and any(isinstance(event, Noted) for event in record.entry.events)
            if record and noted and (card := notices.notice(seen, record, AddNote(""))):
                with suppress(*channels.FAILURES):
                    await channels.edit(context.interaction.client, posted, card)


async def show(
    context: Context,
    campaign: Campaign,
    drawn: Sequence[Redraw],
    shown: dict[str, Posted],
    fresh: dict[str, Posted] | None = None,
) -> dict[str, Posted]:
    """Edit each card that isn't `shown` yet, and post the new and the lost. Returns the new messages."""
    fresh, moving = fresh or {}, [redraw.item.id for redraw in drawn if redraw.moves]
    left = await find(context, campaign, moving) if moving else {}
    for redraw in drawn:
        if is_secret(redraw.item):
            if redraw.live and context.viewer(campaign).sees(redraw.item.privacy):
                await context.reply.private(redraw.card)
        elif redraw.new:
            await _post(context, campaign, redraw, fresh)
    for key in left.keys() & fresh.keys():
        with suppress(*channels.FAILURES):
            await channels.edit(context.interaction.client, left[key], moved_card(campaign, fresh[key]))
    old = [r for r in drawn if not r.new and r.item.id not in shown and not is_secret(r.item)]
    known = await find(context, campaign, [redraw.item.id for redraw in old]) if old else {}
    for redraw in old:
        posted = known.get(redraw.item.id)
        if posted and await _edit(context, posted, redraw):
            shown[redraw.item.id] = posted
        elif redraw.live:
            await _post(context, campaign, redraw, fresh)
    for redraw in drawn:
        if redraw.ping and (posted := shown.get(redraw.item.id)):
            channel = (
                posted.channel if redraw.item.privacy or context.privacy or redraw.news else context.channel
            )
            if people := await _in_sight(context, campaign, channel, redraw.ping):
                await _send(context, nudge(campaign, redraw.item, people, posted, redraw.news), channel)
    if fresh:
        try:
            await context.commit(cards.remembering(campaign.id, fresh))
        except StoreError as error:
            log.error("%s A card's place wasn't saved; /pending will post it again.", error)
    return fresh


async def find(context: Context, campaign: Campaign, keys: Sequence[str]) -> dict[str, Posted]:
    try:
        async with context.services.database.reading() as db:
            return await cards.find(db, campaign.id, keys)
    except StoreError as error:
        log.error("%s", error)
        return {}


async def _post(context: Context, campaign: Campaign, redraw: Redraw, fresh: dict[str, Posted]) -> None:
    item, channel = redraw.item, context.channel
    if item.privacy:
        channel = int(item.privacy.place)
    elif isinstance(item, Crisis | Fight) and redraw.new and not redraw.here and item.place.isdigit():
        channel = int(item.place)  # Its scene's, unless that has since become private.
        if not await places.is_ordinary(context, campaign, channel):
            channel = await places.home(context, campaign) or channel
    elif context.privacy:
        channel = await places.home(context, campaign) or channel
    people = await _in_sight(context, campaign, channel, redraw.ping)
    why = f", {redraw.news}" if people and redraw.news else ""
    card = replace(redraw.card, content=" ".join(map(mention, people)) + why, ping=people)
    posted = await _send(context, card, channel)
    if posted is None and channel != context.channel and not item.privacy and not context.privacy:
        posted = await context.reply.public(card)
    if posted:
        fresh[item.id] = posted


async def _in_sight(
    context: Context, campaign: Campaign, channel: int, people: Sequence[str]
) -> Sequence[str]:
    place: object = context.interaction.channel
    people = campaign.here(people)
    if people and channel != context.channel:
        place = await private_places.find(context.interaction.client, channel)
    return await reach.may_ping(place, campaign.settings, people)


async def _send(context: Context, card: Card, channel: int) -> Posted | None:
    if channel == context.channel:
        return await context.reply.public(card)
    try:
        return await channels.post(context.interaction.client, channel, card)
    except channels.FAILURES as error:
        log.warning("A card couldn't be posted in its own place (%s). /pending has it.", type(error).__name__)
        return None


async def _edit(context: Context, posted: Posted, redraw: Redraw) -> bool:
    try:
        await channels.edit(context.interaction.client, posted, redraw.card)
    except discord.Forbidden as error:
        if not redraw.quiet and context.table.sees(redraw.item.privacy):
            reason = channels.why(error, context.interaction, "view_channel", "embed_links")
            await context.reply.private(say(f"That stands, but I couldn't edit its earlier card. {reason}"))
    except channels.FAILURES:
        pass  # Deleted, in an archived thread, or Discord is down: a new card serves for each.
    else:
        return True
    return False


async def show_again(context: Context, campaign: Campaign, wanted: Sequence[OpenItem]) -> dict[str, Posted]:
    """Bring open items' cards in line with the store, posting any that are lost."""
    keys = [item.id for item in wanted if items.has_card(item) and not is_secret(item)]
    context.privacy = await places.privacy(context, campaign) if keys else None
    async with context.services.order.hold(campaign.id, keys):
        # Read again, now that nothing else can draw these cards: play may have moved on.
        async with context.services.database.reading() as db:
            campaign = await context.load(db)
        drawn = [
            Redraw(item, items.open_card(campaign, item)) for item in campaign.state.open if item.id in keys
        ]
        return await show(context, campaign, drawn, {})
