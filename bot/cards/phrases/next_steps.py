"""Changes that alter how someone plays, and what they should do next."""

from collections.abc import Sequence

from bot.campaign import Campaign
from bot.cards.kit.card import Field
from bot.cards.kit.markup import escape
from engine.grammar import a
from engine.model.changes import Delta
from engine.model.events import Event
from engine.rulebook.schema.rules import Game


def next_steps(campaign: Campaign, events: Sequence[Event], item: str) -> list[Field]:
    """What to do next, after a change that alters how someone plays."""
    game, fields = campaign.game, {}
    for event in events:
        if not (
            isinstance(event, Delta)
            and event.by > 0
            and event.item == item
            and event.character in campaign.state.names
        ):
            continue
        character = campaign.state.character(event.character)
        if event.kind == "villain":
            fields[f"The {escape(game.words.villain)} phase"] = villain_phase(game)
        elif event.kind == "retired" and character.player:
            fields["A story ends"] = [f"Make a new {escape(game.words.character)} with `/character create`."]
        elif (
            event.kind == "condition"
            and at_the_brink(game, len(character.conditions))
            and not character.villain
        ):
            fields["On the brink"] = [
                f"Every condition is marked. One more makes {a(escape(game.words.villain))}: "
                "`/recover` clears one."
            ]
    return [Field(name, lines) for name, lines in fields.items()]


def at_the_brink(game: Game, marked: int) -> bool:
    return game.villain is not None and marked == len(game.conditions)


def villain_phase(game: Game) -> list[str]:
    villain = escape(game.words.villain)
    beats = [f"{n}. {escape(beat)}" for n, beat in enumerate(game.villain.beats if game.villain else (), 1)]
    return [
        "Play on the GM's side, through these beats:",
        *beats,
        "",
        f"`/move` now offers {a(villain)}'s moves. The GM ends it with `/gm redeem`.",
    ]
