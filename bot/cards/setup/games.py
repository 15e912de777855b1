"""Choosing a campaign's game, and replacing an uploaded one."""

from collections.abc import Iterable

from bot.campaign import Campaign, Pace
from bot.cards.kit.card import SELECT_OPTIONS, Button, Card, Select, SelectOption, control
from bot.cards.kit.markup import bold, clip, escape
from bot.store.tables.menus import NewGame
from engine.rulebook.schema.rules import Game

_TOLD_TO_THE_TABLE = 3000


def which_game_card(games: Iterable[Game], name: str, pace: Pace) -> Card:
    """Asks which game. Its control carries all that was typed, as no campaign can store a menu yet."""
    options = [SelectOption(game.name, f"{game.id}:{name}"[:100], game.about) for game in games]
    return Card(
        content="Which game? To play your own, use `/campaign start` again, with its file as `rules`.",
        rows=[Select(control(0, "begin", pace), "Pick a game", options[:SELECT_OPTIONS])],
    )


def _changes(waiting: NewGame) -> list[str]:
    return [f"• {escape(line)}" for line in waiting.changes] or ["No rule changes: only comments or layout."]


def replacing_card(campaign: Campaign, waiting: NewGame) -> Card:
    return Card(
        "What this file changes",
        _changes(waiting),
        rows=[[Button("Replace the game", control(campaign.id, "replace-game", waiting.shown), "danger")]],
        colour=campaign.game.colour,
        content="Nothing has changed yet. If you replace the game, undo starts afresh, "
        "and open menus and unsaved moves are dropped. You get the old file back.",
        source=control(campaign.id, "page", "new-game", waiting.shown),
    )


def replaced_card(campaign: Campaign, waiting: NewGame) -> Card:
    return Card(
        body=[clip("\n".join(_changes(waiting)), _TOLD_TO_THE_TABLE)],
        colour=campaign.game.colour,
        content=f"{bold(campaign.game.name)} has new rules. Undo starts afresh from here.",
    )
