"""What every autocomplete is made of: matching what is typed, and reading the command's other options."""

from collections.abc import Callable, Iterable, Mapping

from bot.campaign import Campaign
from bot.commands.options.names import characters_meant
from bot.interaction.context import Context
from bot.interaction.routing.suggestions import Suggester
from engine.model.sheets import Character
from engine.text import fold, nearest

Labels = Mapping[str, str]  # By the value that picking one sends.


def matching(typed: str, labels: Labels) -> list[tuple[str, str]]:
    return [(labels[value], value) for value in (nearest(typed, labels) if fold(typed) else labels)]


def from_campaign(offer: Callable[[Context, Campaign], Labels]) -> Suggester:
    async def suggester(context: Context, typed: str) -> list[tuple[str, str]]:
        return matching(typed, offer(context, await context.campaign()))

    return suggester


def from_cast(offer: Callable[[Context, Campaign], Labels]) -> Suggester:
    """A suggester of characters' names. Typing a member's name suggests their character."""

    async def suggester(context: Context, typed: str) -> list[tuple[str, str]]:
        campaign = await context.campaign()
        labels = offer(context, campaign)
        meant = [
            (labels[c.name], c.name) for c in characters_meant(context, campaign, typed) if c.name in labels
        ]
        return list(dict.fromkeys([*meant, *matching(typed, labels)]))

    return suggester


def as_themselves(texts: Iterable[str]) -> Labels:
    return {text: text for text in texts}


def filled(context: Context, option: str) -> str:
    return str(getattr(context.interaction.namespace, option, None) or "")


def subject(context: Context, campaign: Campaign) -> Character | None:
    """The character that the command being typed is about."""
    found = characters_meant(context, campaign, filled(context, "character") or filled(context, "holder"))
    return found[0] if len(found) == 1 else context.character(campaign)
