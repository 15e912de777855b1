"""Harm and healing by hand, and the size of the bars."""

import re

from msgspec.structs import replace

from engine.model.actions import Harm, SizeBars
from engine.model.changes import Edit, Slot, Sum
from engine.model.events import Fought, Ruled
from engine.play.core.changes import commit
from engine.play.core.turn import Turn
from engine.play.who.authority import speaks_for
from engine.play.who.lookups import character_in, choose
from engine.play.who.sides import NO_FIGHT, enter, fight_meant, is_out, left_in, set_bar
from engine.refusals import Refused
from engine.rulebook.schema import sizes
from engine.sheet.kinds.track import TRACK, top, why_still
from engine.sheet.resolving import resolve_edit
from engine.text import numerals
from engine.typed.pools import is_pool, throw_pool


def harm(turn: Turn, deed: Harm) -> None:
    turn.require("fights")
    game, seen = turn.game, turn.seen
    if not seen.fights:
        raise Refused(NO_FIGHT)
    sheet = character_in(turn, "target", [c for c in seen.in_play if seen.fight_of(c.id)] or None)
    turn.deed = replace(deed, target=sheet.id)
    fight = turn.join(seen.fight_of(sheet.id) or fight_meant(turn, deed.fight))
    is_enemy = sheet.id in fight.cast and sheet.id not in fight.side
    if not (turn.actor.gm or is_enemy or speaks_for(turn.actor, sheet)):
        raise Refused(
            f"Only a GM can harm {sheet.name}. You may harm an enemy, or your own {game.words.character}."
        )
    bar = _bar(turn) if deed.bar else game.bars[0]
    if is_enemy and bar != game.bars[0]:
        raise Refused(f"An enemy has only {game.tracks[game.bars[0]].name}. Leave out “bar”.")
    if sheet.id in fight.withdrawn:
        raise Refused(f"{sheet.name} has withdrawn, and is out of harm's way.")
    amount = _amount(turn, deed.amount)
    fight = enter(turn, fight, sheet)
    if why_still(game, turn.state, sheet.id, bar) or (amount.sign > 0 and is_out(game, turn.state, sheet.id)):
        raise Refused(f"{sheet.name} is out of the fight already.")
    striker = turn.state.played_by(turn.actor.person)
    if is_enemy and striker and not turn.actor.gm:
        turn.keep(replace(fight, acted=(*fight.acted, striker.id)))
    amount = replace(amount, sign=-amount.sign) if game.tracks[bar].down else amount
    if turn.actor.gm:
        turn.emit(Ruled())
    edit = Edit(Slot(sheet.id, TRACK.name, bar), amount.total, sums=(amount,) if amount.faces else ())
    commit(turn, resolve_edit(game, turn.state, edit))


def _bar(turn: Turn) -> str:
    return choose(turn, "bar", {key: turn.game.tracks[key].name for key in turn.game.bars}, "bar")


def _amount(turn: Turn, typed: str) -> Sum:
    """A typed amount of harm, with any dice thrown. Healing is negative."""
    text = numerals(typed)
    sign, text = -1 if text.startswith("-") else 1, text.removeprefix("-").removeprefix("+").strip()
    if is_pool(text):
        roll = throw_pool(text, 0, turn.dice)
        return Sum(sign, name=roll.pool, faces=(*roll.dice, *(by for _, by in roll.modifiers)))
    if not re.fullmatch(r"[0-9]{1,3}", text) or not int(text):
        raise Refused(f"“{typed[:30]}” is no amount of harm. Type one like 4 or 2d6+1, or -3 to heal.")
    return Sum(sign, fixed=int(text))


def size_bars(turn: Turn, deed: SizeBars) -> None:
    """Set how much bars hold. Whoever is hurt stays as hurt, short of being put out by it."""
    turn.require("fights")
    game, bars = turn.game, [_bar(turn)] if deed.bar else turn.game.bars
    if not 1 <= deed.size <= sizes.TOP:
        raise Refused(f"A bar's size is from 1 to {sizes.TOP}.")
    cast = (
        [character_in(turn, "character")] if deed.character else [c for c in turn.state.in_play if c.player]
    )
    cast = [sheet for sheet in cast if not sheet.veiled]
    if not cast:
        raise Refused("There is nobody whose bars that would set. An enemy's is set with /fight enemy.")
    for key, bar in ((sheet.id, bar) for sheet in cast for bar in bars):
        left, growth = left_in(game, turn.state, key, bar), deed.size - top(game, turn.state, key, bar)
        set_bar(turn, key, bar, deed.size, left and max(left + growth, 1))
    turn.emit(Fought("resized", cast[0].id if deed.character else "", deed.size, tuple(bars)))
