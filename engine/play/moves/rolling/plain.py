"""A roll with no move: the game's dice and their band, or any other dice and their total."""

from msgspec.structs import replace

from engine import limits
from engine.model.actions import PlainRoll
from engine.model.open_items import Move
from engine.play.conditions.debts import check_owes_none
from engine.play.core.privacy import keep_private
from engine.play.core.turn import Turn
from engine.play.moves.rolling.modifiers import basis, situational
from engine.play.moves.rolling.offers import with_advantage
from engine.play.moves.rolling.throwing import real_faces, thrown, use_one_offs
from engine.play.who.authority import acting, authorise
from engine.play.who.lookups import choose
from engine.rulebook.schema.parts import names
from engine.sheet.kinds.one_off import ONE_OFF
from engine.text import tidy
from engine.typed.pools import is_pool, throw_pool


def roll(turn: Turn, deed: PlainRoll) -> None:
    """Roll for the person's character if she has one. With no stat, none is needed."""
    game, roller, by_gm, pool = turn.game, None, False, is_pool(deed.dice)
    modifiers, note = situational(deed.modifier), tidy(deed.note, limits.NOTE, "note")
    faces = () if pool else real_faces(turn, deed.dice)
    if deed.stat or deed.character or turn.state.played_by(turn.actor.person):
        roller = acting(turn)
        check_owes_none(turn.seen, roller)
        keep_private(turn, roller.id)
        if deed.stat:
            stat = choose(turn, "stat", names(game.stats), game.words.stat)
            modifiers = basis(turn.sheets, roller, stat, None) + modifiers
        by_gm = authorise(turn, roller, "roll")
    # A secret roll is outside undo, so it may change no sheet.
    one_offs = roller.held(ONE_OFF.name) if roller and not pool and not deed.secret else {}
    if pool:
        dice = throw_pool(deed.dice, deed.advantage, turn.dice)
        dice = replace(dice, modifiers=(*dice.modifiers, *modifiers))
    else:
        dice = thrown(turn, faces, [*modifiers, *one_offs.items()], deed.advantage)
        dice = with_advantage(turn, dice, deed.advantage)
    move = Move(
        *turn.stamp(),
        rule="",
        name="Roll",
        roller=roller.id if roller else None,
        note=note,
        author=turn.actor.person if note else "",
        by_gm=by_gm,
        roll=dice,
    )
    move = turn.open(move)
    turn.close(
        replace(use_one_offs(turn, move) if one_offs else move, band="" if pool else game.band(dice.total).id)
    )
