"""What the client keeps for looking after servers and channels, as `Services` is for playing."""

from dataclasses import dataclass, field
from typing import Any, cast

from bot.delivery.anonymous import XCards
from bot.delivery.deleted_channels import DeletedChannels
from bot.interaction.context import Context


@dataclass
class Upkeep:
    x_cards: XCards
    deleted_channels: DeletedChannels
    campaigns_per_server: int
    checked_threads: dict[int, None] = field(default_factory=dict)  # Oldest first.


def upkeep(context: Context) -> Upkeep:
    return cast(Upkeep, cast(Any, context.interaction.client).upkeep)
