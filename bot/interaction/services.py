"""What a running bot has to hand. Dice and clock are passed in, so a test can load and stop them."""

from asyncio import Lock
from collections.abc import Callable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from discord.app_commands import Cooldown

from bot.delivery.anonymous import XCards
from bot.delivery.boards import Boards
from bot.delivery.deleted_channels import DeletedChannels
from bot.delivery.order import CardOrder
from bot.interaction.workers.queue import Jobs
from bot.store.db.database import Database
from bot.store.exports.quota import HISTORY_BYTES
from bot.store.tables.campaigns import Campaigns
from engine.typed.dice import Dice

# Discord allows a bot 50 requests a second beside its replies. Edits that only take away a finished move's
# buttons must leave most of those for X-cards, boards and open cards. A late press redraws its card anyway.
TIDYING_A_SECOND = 20


@dataclass
class Services:
    database: Database
    campaigns: Campaigns
    boards: Boards
    dice: Dice
    clock: Callable[[], float]
    x_cards: XCards
    deleted_channels: DeletedChannels
    campaigns_per_server: int
    turns: WeakValueDictionary[int, Lock] = field(default_factory=WeakValueDictionary)  # By server.
    order: CardOrder = field(default_factory=CardOrder)
    tidying: Cooldown = field(default_factory=lambda: Cooldown(TIDYING_A_SECOND, 1))
    in_flight: set[int] = field(default_factory=set)  # Interactions being served.
    closing: bool = False
    jobs: Jobs = field(default_factory=Jobs)
    history_quota: int = HISTORY_BYTES  # For each server.
    checked_threads: dict[int, None] = field(default_factory=dict)  # For the bot's reach. Oldest first.
