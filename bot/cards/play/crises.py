"""What a Crisis's card says of its stakes, and of its turn."""

from collections.abc import Sequence

from bot.campaign import Campaign
from bot.cards.kit.markup import bold, escape
from bot.cards.phrases.names import between
from bot.cards.phrases.narrator import Narrator
from bot.cards.phrases.previews import phrases
from engine.model.open_items import Crisis
from engine.queries import Question, crisis_roll
from engine.rulebook.schema.steps import Retire, Say, Step


def crisis_status(campaign: Campaign, crisis: Crisis) -> str:
    """Why a Crisis is waiting for nobody."""
    if not crisis.called:
        return "Due when the scene ends."
    return "Being rolled." if crisis_roll(campaign.state, crisis) else "Comes after the earlier one."


def crisis_stakes(campaign: Campaign, narrator: Narrator, crisis: Crisis, asked: Question) -> list[str]:
    game, roll = campaign.game, between(crisis.character)
    outcomes = game.moves[game.tracks[crisis.track].crisis or ""].outcomes
    stakes = {band: _stakes_of(outcomes.get(band.id, ())) for band in reversed(game.bands)}
    lines = [
        f"• {bold(band.name)}: {' '.join(phrases(narrator, roll, steps))}"
        for band, steps in stakes.items()
        if steps
    ]
    if any(choice.key.startswith("help-") for choice in asked.choices):
        lines.append(f"Being helped rolls your {escape(game.words.hooks)} in the helper, and costs one.")
    return [*lines, "For real dice, use `/move`."] if campaign.settings.style.own_dice else lines


def _stakes_of(steps: Sequence[Step]) -> list[Step]:
    """The steps that show what a band risks: an ending's own words, or else what it changes."""
    if any(isinstance(step, Retire) for step in steps):
        return [step for step in steps if isinstance(step, Say)] or list(steps)
    return [step for step in steps if not isinstance(step, Say)]
