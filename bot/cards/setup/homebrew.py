"""What a table has written for itself."""

from collections.abc import Mapping

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, Field, Row, control
from bot.cards.kit.markup import bold, escape
from bot.cards.reference.move_rules import rolls
from engine.grammar import a, capital, plural
from engine.queries import knows
from engine.rulebook.schema.moves import MoveRule
from engine.rulebook.schema.parts import name_of
from engine.rulebook.schema.rules import Game, Library
from engine.text import counted, listed


def kinds(game: Game) -> dict[str, str]:
    """What one of each kind of thing in a library is called."""
    return {
        "moves": "move",
        "tracks": "counter",
        "bonuses": "bonus",
        "playbooks": game.words.playbook,
        "tables": "table",
    }


def _who(campaign: Campaign, key: str) -> str:
    game, rule = campaign.game, campaign.game.moves[key]
    if rule.villain:
        return f"only for {a(escape(game.words.villain))}"
    if rule.everyone:
        return "anyone"
    if rule.part_of:
        return f"comes with {escape(name_of(game.moves, rule.part_of))}"
    knowers = listed(escape(c.name) for c in campaign.state.characters if knows(c, key))
    return f"known by {knowers or 'nobody yet'}"


def homebrew_card(campaign: Campaign) -> Card:
    game = campaign.game
    body = [
        f"{bold(rule.name)} ({escape(rolls(game, rule))}{', unofficial' if rule.unofficial else ''}): "
        + _who(campaign, key)
        for key, rule in game.homebrew.items()
    ]
    how = "`/rules` shows one, and `/homebrew learn` learns it."
    fields = [
        Field(escape(capital(plural(kinds(game)[kind]))), [escape(", ".join(e.name for e in table.values()))])
        for kind, table in game.library.tables().items()
        if kind != "moves"
    ]
    return Card(
        f"This table's {escape(plural(game.words.own_move))}",
        [*body, "", how if body else "None yet. Write one with `/homebrew add`."],
        fields,
        colour=game.colour,
        rows=_learn_row(campaign, {k: m for k, m in game.moves.items() if game.must_learn(k)}),
        source=control(campaign.id, "page", "homebrew", ""),
    )


def added_card(campaign: Campaign, verb: str, added: Library, note: str = "") -> Card:
    """Lists what was added to the library. `campaign` is as it was before."""
    game, before = campaign.game, campaign.game.library.tables()
    counts, body = [], []
    for kind, table in added.tables().items():
        noun = kinds(game)[kind]
        if table:
            counts.append(counted(1, noun) if len(table) == 1 else f"{len(table)} {plural(noun)}")
        for key, entry in table.items():
            marks = [] if kind == "moves" else [escape(noun)]
            marks += ["unofficial"] if getattr(entry, "unofficial", False) else []
            marks += ["replaced"] if key in before[kind] else []
            body.append(bold(entry.name) + (f" ({', '.join(marks)})" if marks else ""))
    return Card(
        f"{verb} {escape(listed(counts))}",
        [*body, "", note, "`/rules` shows one, and `/homebrew learn` learns it."],
        colour=game.colour,
        rows=_learn_row(campaign, added.moves),
        source=control(campaign.id, "page", "homebrew", ""),
    )


def _learn_row(campaign: Campaign, moves: Mapping[str, MoveRule]) -> list[Row]:
    learnable = any(rule.learnable for rule in moves.values())
    return [[Button("Learn a move", control(campaign.id, "learn"), "primary")]] if learnable else []
