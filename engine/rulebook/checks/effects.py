"""Whether an effect or a cost makes sense in its game: the sheets have what it changes."""

from collections.abc import Mapping
from typing import assert_never

from engine.rulebook.checks.tests import check_each, check_per, check_test, conditions_or
from engine.rulebook.checks.wording import check_text, check_who, known
from engine.rulebook.schema import sizes
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import (
    ALL,
    ANY,
    CHOSEN,
    OTHERS,
    ChangeHooks,
    ChangeStat,
    ChangeTrack,
    ClearCondition,
    Counted,
    Effect,
    GiveExperience,
    GrantBonus,
    GrantTag,
    LearnMove,
    RaiseTop,
    Reckoned,
    Relate,
    Retire,
    TakeCondition,
    Test,
    affected,
    is_rider,
)
from engine.rulebook.schema.throws import read_throw
from engine.rulebook.shapes import Flaw, Where, numbered
from engine.text import listed


def check_effect(game: Game, step: Effect, where: Where, *, aimed: bool, among: str | None) -> None:
    check_who(affected(step), where, aimed, among)
    if isinstance(step, Counted):
        _check_amount(game, step, where, aimed)
    match step:
        case RaiseTop():
            known("track", step.top, own_tracks(game), where)
            if read_throw(step.by, {}).sign < 0:
                raise Flaw(where, "a top can only be raised.")
            if step.per and step.per.stat and (step.per.least is None or step.per.least < 0):
                raise Flaw((*where, "per"), "a top can only be raised, so add least = 0.")
        case ChangeTrack():
            known("track", step.track, [*game.tracks, *([CHOSEN] if among == "tracks" else [])], where)
            check_each(game, step.track, where, aimed or among == "characters" or step.who != "roller")
        case ChangeHooks():
            if not game.hooks:
                raise Flaw(where, f"{game.name} has no Hooks.")
            check_who(step.subject, where, aimed, among)
            if step.subject == step.holder:
                hooks = game.words.hooks
                raise Flaw(where, f"nobody holds {hooks} in themselves. Make “holder” and “in” differ.")
        case GiveExperience() if not game.experience:
            raise Flaw(where, f"{game.name} has no Experience.")
        case TakeCondition():
            known("condition", step.condition, conditions_or(game, ANY), where)
        case ClearCondition():
            known("condition", step.clear, conditions_or(game, ANY, ALL), where)
        case GrantBonus():
            known("bonus", step.bonus, game.bonuses, where)
        case GrantTag():
            check_text(step.tag, where, aimed)
            if (step.move is None) != (step.band is None):
                raise Flaw(where, "a tag that fixes a move's result needs both “move” and “band”.")
            if step.band:
                known("band", step.band, game.band_ids, where)
        case ChangeStat():
            _check_stat_change(game, step, where, among)
            if step.otherwise and (step.swap or step.who not in ("roller", "target")):
                raise Flaw(
                    where, "“else” is for a stat of the roller's or the target's that moves “by” an amount."
                )
            for effect, here in numbered(step.otherwise, (*where, "else")):
                check_effect(game, effect, here, aimed=aimed, among=None)
        case Relate():
            known("question", step.relate, [key for book in game.playbooks for key in book.questions], where)
            check_who(step.subject, where, aimed, among)
        case Retire() if step.retire == OTHERS:
            raise Flaw(where, "this would end everyone else's story at once. Name the “target”, or ask.")
        case Reckoned() | GiveExperience() | LearnMove() | Retire():
            pass  # It names nothing in the game, or only a move: see `check_written`.
        case _:
            assert_never(step)


def own_tracks(game: Game) -> list[str]:
    """The tracks of which each sheet has one, and so may have its own top."""
    return [key for key, track in game.tracks.items() if not (track.shared or track.each)]


def _check_amount(game: Game, step: Counted, where: Where, aimed: bool) -> None:
    if bool(step.by) == (getattr(step, "to", None) is not None) and not is_rider(step):
        raise Flaw(where, "this changes either “by” an amount or “to” a value. Give one of them.")
    check_per(game, step.per, bool(step.by), "by", where, aimed)
    if isinstance(step.by, str):
        check_throw(step.by, game.throws, (*where, "by"))
        if step.per and read_throw(step.by, {}).best:
            raise Flaw(where, "the best or worst of some dice can't be multiplied by “per”.")
    for key, terms in (("plus", step.plus), ("less", step.less), ("pierce", step.pierce)):
        if terms and not (step.less if key == "pierce" else step.by) and not is_rider(step):
            raise Flaw(where, f"“{key}” changes “{'less' if key == 'pierce' else 'by'}”, so give that too.")
        for term in terms:
            if isinstance(term, Test):
                check_test(game, term, (*where, key), aimed)
            elif isinstance(term, str):
                check_throw(term, game.throws, (*where, key), signed=False)


def check_throw(text: str, named: Mapping[str, str], where: Where, *, signed: bool = True) -> None:
    throw = read_throw(text, named)
    if not throw.dice:
        names = f" The game's own throws are {listed(named)}." if named else ""
        raise Flaw(
            where,
            f'“{text}” isn\'t dice. Write a whole number with no quotes, or dice like "1d6" or "2d4+1": '
            f"up to {sizes.DICE}, of 2 to {sizes.SIDES} sides. In “by”, “best of 2d8” keeps one.{names}",
        )
    if throw.best and not signed:
        raise Flaw(where, "only the “by” of an effect can keep the best or worst of its dice.")
    if throw.sign < 0 and not signed:
        raise Flaw(where, "leave out the minus. The “by” of an effect says which way it goes.")


def _check_stat_change(game: Game, step: ChangeStat, where: Where, among: str | None) -> None:
    for stat in filter(None, (step.stat, step.swap)):
        if stat == CHOSEN and among != "stats":
            raise Flaw(where, "“chosen” only means a stat under a question among stats.")
        known("stat", stat, [*game.stats, CHOSEN] if among == "stats" else game.stats, where)
    if bool(step.by) == bool(step.swap):
        raise Flaw(where, "a stat changes either “by” an amount or by a “swap”. Give one of them.")
    if step.swap == step.stat:
        raise Flaw(where, "swapping a stat with itself does nothing.")


def check_cost(game: Game, cost: tuple[Effect, ...], where: Where, aimed: bool) -> None:
    if len(cost) > sizes.TESTS:
        raise Flaw((*where, "cost"), f"a cost may have {sizes.TESTS} effects, and this has more.")
    for effect, here in numbered(cost, (*where, "cost")):
        if isinstance(effect, Retire | LearnMove) or (isinstance(effect, GrantTag) and effect.band):
            raise Flaw(here, "a cost can't retire anyone, teach a move or fix a result. Make that a step.")
        check_effect(game, effect, here, aimed=aimed, among=None)
        if isinstance(effect, ChangeStat) and effect.otherwise:
            raise Flaw(here, "a cost is paid in full or not at all, so it has no “else”.")
        if is_rider(effect):
            raise Flaw(here, "a cost needs its own “by” or “to”.")
        if isinstance(effect, Counted) and any(isinstance(term, str) for term in (effect.by, *effect.plus)):
            raise Flaw(here, "a cost is known before it is paid, so it has no dice. Make that a step.")
