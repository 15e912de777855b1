"""Whether a well-formed move makes sense in its game: all that it names exists, and it can finish."""

from engine import limits
from engine.grammar import a
from engine.rulebook.checks.effects import check_cost
from engine.rulebook.checks.links import check_answers, check_learning
from engine.rulebook.checks.standing import check_change, check_reaction
from engine.rulebook.checks.steps import check_payable, check_steps, check_written
from engine.rulebook.checks.tests import check_decides, check_per, check_tests
from engine.rulebook.checks.wording import check_line, known
from engine.rulebook.schema import sizes
from engine.rulebook.schema.moves import CRITICAL, FLAT, HOOKS, NO_ROLL, THEN, MoveRule
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import ANY
from engine.rulebook.shapes import Flaw, Where, numbered


def check_move(game: Game, move: MoveRule, where: Where) -> None:
    check_line(move.name, (*where, "name"))
    _check_size(move, where)
    _check_roll(game, move, where)
    _check_holders(game, move, where)
    check_learning(game, move, where)
    check_answers(game, move, where)
    aimed = move.target != "optional"
    if move.each and not (move.once and aimed):
        raise Flaw((*where, "each"), "this makes “once” count for each target. Give “once” and “target” too.")
    check_tests(game, move.needs, (*where, "needs"), aimed)
    check_decides(game, move.needs, (*where, "needs"))
    check_cost(game, move.cost, where, aimed)
    for band, steps in move.outcomes.items():
        _check_band(game, move, band, (*where, band))
        check_steps(game, steps, (*where, band), aimed=aimed)
    for change, here in numbered(move.changes, (*where, "changes")):
        check_change(game, change, here)
    for reaction, here in numbered(move.reacts, (*where, "reacts")):
        check_reaction(game, reaction, here)


def check_moves_named(game: Game, move: MoveRule, where: Where) -> None:
    """The moves that a move's steps name exist, and none of its steps is pointless."""
    check_payable(game, move.cost, where)
    for key, steps in move.outcomes.items():
        check_written(game, steps, (*where, key))


def _check_size(move: MoveRule, where: Where) -> None:
    for key, most in (
        ("rulings", limits.MOVE_OPTIONS),
        ("changes", sizes.CHANGES),
        ("reacts", sizes.CHANGES),
    ):
        if len(getattr(move, key)) > most:
            raise Flaw((*where, key), f"a move may have {most} of these.")
    if sum(1 for _ in move.every_step()) > limits.MOVE_STEPS:
        raise Flaw(where, f"a move may have {limits.MOVE_STEPS} steps in all, and this has more.")


def _check_roll(game: Game, move: MoveRule, where: Where) -> None:
    rolls = [*game.stats, *([ANY] if game.stats else []), NO_ROLL, FLAT, *([HOOKS] if game.hooks else [])]
    known("roll", move.roll, rolls, (*where, "roll"))
    if move.target == "optional" and (move.roll == HOOKS or move.intimate):
        raise Flaw(where, 'this move needs someone to aim at. Add target = "character".')
    for key in ("modifier", "per", "advantage", "critical_at"):
        if getattr(move, key) and move.roll == NO_ROLL:
            raise Flaw((*where, key), 'this move has no “roll”. Add one: roll = "flat" uses no stat.')
    check_per(game, move.per, move.modifier, "modifier", where, move.target != "optional")
    if move.critical_at and not move.outcomes.get(CRITICAL):
        raise Flaw((*where, "critical_at"), "add the steps that a critical gives, under “critical”.")
    if move.critical_at and move.critical_at < (top := game.bands[-1]).least:
        raise Flaw(
            (*where, "critical_at"), f"a critical is {a(top.name)} too, so this is {top.least} or more."
        )


def _check_holders(game: Game, move: MoveRule, where: Where) -> None:
    if move.fight and not game.bars:
        raise Flaw((*where, "fight"), f"{game.name} has no fights: no track has bar = true.")
    if move.fight in ("enemy", "ally") and move.target == "optional":
        raise Flaw(where, 'this move needs someone to aim at. Add target = "character".')
    if move.villain and not game.villain:
        raise Flaw((*where, "villain"), f"{game.name} has no villains.")
    for key, other in (("learned", "everyone"), ("learned", "villain"), ("part_of", "everyone")):
        if getattr(move, key) and getattr(move, other):
            raise Flaw(where, f"“{key}” and “{other}” disagree about who has this move. Keep one.")
    if move.part_of:
        known("move", move.part_of, game.moves, (*where, "part_of"))
        whole = game.moves[move.part_of]
        if whole.part_of:
            raise Flaw((*where, "part_of"), f"{whole.name} is itself part of a move. Name one that isn't.")
    for key in ("needs", "cost", "once"):
        if getattr(move, key) and move.standing_only:
            inner = "if" if key == "needs" else key
            raise Flaw((*where, key), f"this move is never made. Put “{inner}” in the change that it limits.")


def _check_band(game: Game, move: MoveRule, band: str, where: Where) -> None:
    if move.roll == NO_ROLL and band != THEN:
        raise Flaw(where, "this move has no “roll”. Add one, or put its steps under “then”.")
    if move.roll != NO_ROLL and band not in [*game.band_ids, CRITICAL]:
        raise Flaw(where, f"a move that rolls puts its steps under a band, like “{game.bands[-1].id}”.")
    if band == CRITICAL and not (game.critical or move.critical_at):
        example = game.bands[-1].least + 2
        raise Flaw(
            where, f"{game.name} has no criticals. Give this move its own, like critical_at = {example}."
        )
