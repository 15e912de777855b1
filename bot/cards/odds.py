"""A character's exact chances."""

from collections.abc import Iterable

from bot.campaign import Campaign
from bot.cards.kit.card import Card, Field, control
from bot.cards.kit.markup import escape, isolate
from engine import odds
from engine.rulebook.rules import HOOKS, Game
from engine.state import Character
from engine.text import signed


def _share(game: Game, throws: int, exact: bool) -> str:
    total = odds.outcomes_of(game)
    percent = f"{100 * throws / total:.1f}".removesuffix(".0") + "%"
    return f"{throws}/{total} ({percent})" if exact else f"{throws}/{total}"


def _lines(game: Game, chances: odds.Chances, exact: bool) -> list[str]:
    way = (
        ", ".join(f"{escape(name)} {signed(by)}" for name, by in chances.modifiers)
        or f"No dice: {escape(chances.fixed_by)}"
    )
    shares = [
        f"{escape(b.name)} {_share(game, n, exact)}" for b, n in zip(game.bands, chances.throws, strict=True)
    ]
    return [f"**{way}**", *shares] if exact else [way, " · ".join(shares)]


def odds_card(
    campaign: Campaign, roller: Character, moves: Iterable[str], target: str | None, *, one: bool
) -> Card:
    game, fields = campaign.game, []
    for key in moves:
        ways = odds.chances(game, roller, key, target, bonuses=one)
        lines = [line for chances in ways for line in _lines(game, chances, one)] or ["It has no roll."]
        unaimed = game.moves[key].roll == HOOKS and target is None
        fields.append(
            Field(escape(game.moves[key].name), lines + ["*Name a `target` to count Hooks.*"] * unaimed)
        )
    header = isolate(roller.name) + (f" → {isolate(campaign.state.names[target])}" if target else "")
    return Card(
        "The odds",
        fields=fields,
        colour=game.colour,
        header=header,
        footer="Before any Hooks are spent." if game.hooks else "",
        source=control(campaign.id, "page", "odds", f"{roller.id}/{target or ''}"),
    )
