"""Gathers a campaign from the tables for an export, and spreads an import back over them."""

from bot.store import campaigns, confidences, journal
from bot.store.campaign import Campaign
from bot.store.database import Db
from bot.store.exports import PRODUCT, Export, Past, placed
from engine import Refused, limits, saves
from engine.actions import Actor

# Small enough that other tables' play gets its turn on the event loop between batches.
_BATCH = 500


async def gather(db: Db, campaign: Campaign, gm: Actor) -> Export:
    if campaign.revision > limits.EXPORT_ENTRIES:
        raise Refused(
            "This campaign's history is too long for a file in Discord. Ask your host for a backup."
        )
    history: list[Past] = []
    for start in range(1, campaign.revision + 1, _BATCH):
        lines = await journal.page(db, campaign.id, gm, start, _BATCH, newer=True)
        history += [Past(line.entry, line.undone) for line in lines]
    secrets = await confidences.all_secrets(db, campaign.id)
    return Export(
        product=PRODUCT,
        format=saves.FORMAT,
        name=campaign.name,
        game=campaign.game.id,
        settings=campaign.settings.style,
        state=placed(campaign.state, ""),
        homebrew=campaign.game.homebrew,
        secrets={key: secret for key, secret in secrets.items() if key in campaign.state.names},
        lines=await confidences.all_lines(db, campaign.id),
        history=tuple(history),
    )


async def spread(db: Db, campaign: int, export: Export) -> None:
    """Everything but the campaign's own row."""
    if export.homebrew:
        await campaigns.set_homebrew(db, campaign, export.homebrew)
    for key, secret in export.secrets.items():
        await confidences.set_secret(db, campaign, key, secret)
    for subject, kind in export.lines.items():
        await confidences.set_line(db, campaign, subject, kind)
    for start in range(0, len(export.history), _BATCH):
        batch = enumerate(export.history[start : start + _BATCH], start + 1)
        await journal.add(db, campaign, [journal.Line(n, past.entry, past.undone) for n, past in batch])
