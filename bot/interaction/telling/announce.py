"""Shows the table a change that has been saved. Whatever fails here, the change stands."""

from contextlib import suppress

from msgspec.structs import replace

from bot.campaign import Campaign, Posted
from bot.cards.kit.card import Card
from bot.cards.play import items
from bot.cards.story import notices
from bot.cards.story.news import for_player
from bot.delivery import channels, news
from bot.delivery.letters import Letter
from bot.delivery.redraws import Redraw, Saved, redraws
from bot.interaction import places
from bot.interaction.context import Context
from bot.interaction.telling import direct
from bot.interaction.telling.current import ended_card
from bot.interaction.telling.posting import find, send, show
from bot.store.tables import endings, journal
from bot.store.tables.entries import as_told
from engine.model.actions import AddNote, EditCharacter, Reveal
from engine.model.events import Narrated, NoteChanged, Noted, Undone
from engine.sight import Viewer, audience, is_secret, privacy_of


class Drawing:
    """The cards that a change affects. They are drawn once, which can be while it is still being saved."""

    def __init__(self, context: Context, change: Saved) -> None:
        self._services, self.change = context.services, change
        self._drawn: list[Redraw] | None = None

    def ahead(self) -> None:
        if not self.change.record.entry.secret:  # A secret roll is never announced.
            with suppress(Exception):  # It is tried again, and reported, once the change stands.
                self.redraws()

    def redraws(self) -> list[Redraw]:
        if self._drawn is None:
            allowance, now = self._services.tidying, self._services.clock()
            self._drawn = redraws(self.change, tidy=allowance.get_tokens(now) > 0)
            if quiet := sum(redraw.quiet for redraw in self._drawn):
                allowance.update_rate_limit(now, tokens=quiet)
        return self._drawn


async def announce(context: Context, drawing: Drawing, *, over_menu: bool, card: str) -> None:
    change, drawn = drawing.change, drawing.redraws()
    campaign, reply = change.after, context.reply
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
            elif is_secret(pressed.item.privacy):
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
    """The key under which a notice is stored, as an item's card is, so that an undo can strike it."""
    return f"#{revision}"


async def _give_notice(context: Context, change: Saved) -> dict[str, Posted]:
    """Post an action's notice where those it concerns are. If that isn't here, tell this person privately."""
    redrawn = context.reply.home and isinstance(change.deed, EditCharacter)  # Its notice is the sheet.
    if redrawn or isinstance(change.deed, notices.HAVE_CARDS):
        return {}
    privacy = privacy_of(change.record.entry.events)
    if notices.is_private(change.record, change.deed) or is_secret(privacy):
        channel = None
    elif privacy:
        channel = int(privacy.place)
    else:
        channel = (context.privacy and await places.home(context, change.after)) or context.channel
    posted, told = None, False
    if channel and (notice := _notice(change, audience(privacy), public=True)):
        posted = await send(context, notice, channel)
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
