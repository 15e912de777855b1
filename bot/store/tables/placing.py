"""Changing where a campaign plays, with all that follows: which places are private, its cards, its board.

Each takes the campaign as loaded under its lock, and saves it.
"""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.store.db.connections import Db
from bot.store.tables import campaigns, cards, channels
from engine.queries import sealed


async def _save(db: Db, campaign: Campaign, **changes: object) -> Campaign:
    after = replace(campaign, settings=replace(campaign.settings, **changes))
    await campaigns.update(db, after)
    return after


async def link(db: Db, campaign: Campaign, channel: int, *, private: bool) -> Campaign:
    """Play the campaign in a channel. If it does already, only change whether that is private."""
    if channel not in await channels.of(db, campaign.id):
        await channels.link(db, channel, campaign.id)
    others = tuple(other for other in campaign.settings.private if other != channel)
    return await _save(db, campaign, private=(*others, channel) if private else others)


async def leave(db: Db, campaign: Campaign, places: Collection[int]) -> Campaign:
    """Cards in these channels and threads will have dead buttons, so /pending must post new ones."""
    for channel in set(places) & set(await channels.of(db, campaign.id)):
        await channels.unlink(db, channel)
    await cards.forget(db, campaign.id, list(places))
    board = campaign.settings.board
    return await _save(
        db,
        campaign,
        private=tuple(channel for channel in campaign.settings.private if channel not in places),
        board=None if board and board.channel in places else board,
    )


async def seal(db: Db, campaign: Campaign, tables: Sequence[int]) -> Campaign:
    """Keep all that has been played to the place where it was. Any still linked is private from now on."""
    state = sealed(campaign.state, campaign.revision, str(tables[0]) if tables else "")
    private = {*campaign.settings.private, *await channels.of(db, campaign.id)}
    return await _save(db, replace(campaign, state=state), private=tuple(sorted(private)))


async def shelve(db: Db, campaign: Campaign) -> None:
    """Its cards are kept, in case it is resumed where they are."""
    await channels.unlink_all(db, campaign.id)
    await _save(db, campaign, private=(), board=None)


async def shown_in(db: Db, campaign: Campaign) -> set[int]:
    """The channels and threads that have one of its cards, or its board."""
    places, board = set(await cards.channels_of(db, campaign.id)), campaign.settings.board
    return places | {board.channel} if board else places
