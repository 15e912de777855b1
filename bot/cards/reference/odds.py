"""A character's exact chances."""

from collections.abc import Iterable

from bot.campaign import Campaign
from bot.cards.kit.card import Card, Field, control
from bot.cards.kit.direction import isolate
from bot.cards.kit.markup import escape
from bot.cards.reference.move_rules import labelled
from engine import odds
from engine.model.sheets import Character
from engine.rulebook.schema.moves import HOOKS
from engine.rulebook.schema.rules import Game
from engine.text import signed


def _share(throws: int, total: int, exact: bool) -> str:
    percent = f"{100 * throws / total:.1f}".removesuffix(".0") + "%"
    return f"{throws}/{total} ({percent})" if exact else f"{throws}/{total}"


def _lines(game: Game, chances: odds.Chances, exact: bool) -> list[str]:
    way = ", ".join(f"{escape(name)} {signed(by)}" for name, by in chances.modifiers) or "The dice alone"
    if chances.held_at is not None:
        way += f", held to {signed(chances.held_at)}"
    if chances.advantage:
        way += ", with advantage" if chances.advantage > 0 else ", with disadvantage"
    if chances.fixed_by:
        way = f"No dice: {escape(chances.fixed_by)}"
    total = sum(chances.throws)
    percentages = [
        f"{escape(b.name)} {_share(n, total, exact)}" for b, n in zip(game.bands, chances.throws, strict=True)
    ]
    return [f"**{way}**", *percentages] if exact else [way, " · ".join(percentages)]


def odds_card(
    campaign: Campaign,
    roller: Character,
    moves: Iterable[str],
    target: str | None,
    *,
    one: bool,
    advantage: int = 0,
) -> Card:
    game, keys = campaign.game, list(moves)
    alike: dict[tuple[str, ...], list[str]] = {}  # Moves with the same chances are told once.
    for key in keys:
        ways = odds.chances(game, roller, key, target, bonuses=one, state=campaign.state, advantage=advantage)
        lines = [line for chances in ways for line in _lines(game, chances, one)]
        if game.moves[key].roll == HOOKS and target is None:
            lines.append(f"*Name a `target` to count {escape(game.words.hooks)}.*")
        if lines or one:
            alike.setdefault(tuple(lines or ["It has no roll."]), []).append(labelled(game.moves[key]))
    header = isolate(roller.name) + (f" → {isolate(campaign.state.names[target])}" if target else "")
    asked = f"{roller.id}/{target or ''}/{list(game.moves).index(keys[0]) if one else ''}/{advantage}"
    return Card(
        "The odds",
        [] if alike else ["None of these moves has a roll."],
        [_field(names, lines) for lines, names in alike.items()],
        colour=game.colour,
        header=header,
        footer=f"Before any {game.words.hooks} are spent." if game.has("Hook spends") else "",
        source=control(campaign.id, "page", "odds", asked),
        by_screen=True,
    )


def _field(moves: list[str], lines: tuple[str, ...]) -> Field:
    """A field headed by the moves' names. If they are too long for that, they go inside it."""
    names = escape(" · ".join(moves))
    return Field(names, lines) if len(names) <= 120 else Field(f"{len(moves)} moves", [names, *lines])
