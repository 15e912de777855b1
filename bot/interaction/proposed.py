"""A move that can't be made yet, because it waits for a GM's approval."""

from bot.campaign import Campaign
from bot.store.db.connections import Db
from bot.store.tables import menus
from engine import Refused, actions
from engine.rulebook.schema.parts import names
from engine.text import find, starting


async def check_not_proposed(db: Db, campaign: Campaign, person: str, deed: actions.Deed) -> None:
    """Refuse a move that waits for approval. Only its writer and the GMs are told of it."""
    if not isinstance(deed, actions.StartMove | actions.Learn) or find(deed.move, names(campaign.game.moves)):
        return
    proposed = await menus.proposed(db, campaign.id, None if campaign.viewer.gm else person)
    waiting = {name: name for name in proposed.values()}
    if found := starting(deed.move, waiting):
        raise Refused(
            f"{found[0]} waits for a GM's approval, so it can't be used yet. /pending has its card."
        )
