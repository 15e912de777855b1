"""Room for one more campaign: a free channel, a free name, and the server's quota."""

import re
from collections.abc import Iterable
from itertools import count

from bot.interaction.context import Context
from bot.store.db.connections import Db
from bot.store.tables import channels
from bot.store.tables.channels import Listed
from engine import Refused, limits
from engine.text import fold

_SHARES = 5  # A server's quota of campaigns is cut into this many equal parts.


async def check_free(db: Db, context: Context, channel: int) -> None:
    if playing := await context.services.campaigns.at(db, context.guild, channel, None):
        raise Refused(
            f"“{playing.name}” plays there already. Use another channel, or have a GM use /campaign end."
        )


async def check_campaign_quota(db: Db, context: Context) -> None:
    """Refuse one more campaign, if need be. In a write, call it under `on_server`'s lock.

    A person may be first GM of one share. As campaigns can be handed on, the last is kept for managers.
    """
    most = context.services.campaigns_per_server
    share, existing = max(most // _SHARES, 1), await channels.on_server(db, context.guild)
    if len(existing) >= most:
        raise Refused(
            f"This server has all the campaigns that it may: {most}, shelved ones included. "
            "A GM or a server manager can make room with /campaign delete."
        )
    if context.manages_server:
        return
    if sum(other.settings.gms[:1] == (context.person,) for other in existing) >= share:
        raise Refused(
            f"You run as many campaigns on this server as one person may: {share}, shelved ones included. "
            "Keep a copy of one with /campaign export, and make room with /campaign delete."
        )
    if len(existing) >= most - most // _SHARES:
        raise Refused(
            "This server is nearly out of room for campaigns, so only its managers can add one. "
            "Ask one to start it, or to make room with /campaign delete."
        )


def free_name(wanted: str, taken: Iterable[Listed]) -> str:
    """`wanted`, numbered if it is taken: "Starfall 2" gives "Starfall 3". A year is part of the name."""
    used = {fold(other.name) for other in taken}
    if fold(wanted) not in used:
        return wanted
    numbered = re.fullmatch(r"(.+) ([1-9][0-9]?)", wanted)
    stem, last = (numbered[1], int(numbered[2])) if numbered else (wanted, 1)
    names = (f"{stem[: limits.TITLE - 5].rstrip()} {n}" for n in count(last + 1))
    return next(name for name in names if fold(name) not in used)
