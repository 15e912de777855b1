"""The one way that a campaign changes."""

from collections.abc import Callable
from typing import Any

from engine.model import actions
from engine.model.events import Event
from engine.model.state import State
from engine.play import away, bribes, open_items, using_draws
from engine.play.cast import (
    adjusting,
    advances,
    bonuses,
    by_hand,
    carrying,
    characters,
    hiding,
    levels,
    people,
    removal,
)
from engine.play.conditions import gm, recovery
from engine.play.core import privacy
from engine.play.core.capacity import check_weight
from engine.play.core.turn import Turn
from engine.play.fights import enemies, harm, rounds
from engine.play.moves import calls, learning
from engine.play.moves.cutting_in import interrupts, waiting
from engine.play.moves.resolving import reactions
from engine.play.moves.rolling import plain
from engine.play.story import (
    amending,
    clocks,
    loyalties,
    narration,
    relationships,
    scenes,
    session_zero,
    strangers,
)
from engine.play.taking_back import dropping, overtaking
from engine.play.taking_back.recent import expired
from engine.refusals import Refused
from engine.rulebook.schema.rules import Game
from engine.typed.dice import Dice

GM_ONLY = "Only this campaign's GMs can do that. /campaign info shows who they are."

RULES: dict[type[actions.Deed], Callable[[Turn, Any], None]] = {
    actions.CreateCharacter: characters.create,
    actions.CreateNpc: people.create,
    actions.Describe: people.describe,
    actions.Promote: people.promote,
    actions.EditCharacter: characters.edit,
    actions.SwitchCharacter: characters.switch,
    actions.RetireCharacter: characters.retire_character,
    actions.Assign: characters.assign,
    actions.Reveal: hiding.reveal,
    actions.RevealPast: hiding.reveal_past,
    actions.RemoveCharacter: removal.remove,
    actions.Restore: characters.restore,
    actions.StartMove: calls.start_move,
    actions.CallFor: calls.call_for,
    actions.PlainRoll: plain.roll,
    actions.SpendHook: interrupts.spend,
    actions.Claim: interrupts.claim,
    actions.LetStand: waiting.let_stand,
    actions.Settle: waiting.settle,
    actions.Answer: open_items.answer,
    actions.WaveOff: dropping.wave_off,
    actions.Cancel: dropping.cancel,
    actions.OfferBribe: bribes.offer,
    actions.Withdraw: bribes.withdraw,
    actions.TakeAdvance: advances.take_advance,
    actions.GrantLevel: levels.grant,
    actions.AnswerQuestion: relationships.answer,
    actions.WeighLoyalty: loyalties.weigh,
    actions.DeclareLoyalty: loyalties.declare,
    actions.Carry: carrying.carry,
    actions.Learn: learning.learn,
    actions.Forget: learning.forget,
    actions.Recover: recovery.recover,
    actions.Inflict: gm.inflict,
    actions.Lift: gm.lift,
    actions.TakeToll: gm.take_toll,
    actions.StartFight: rounds.start,
    actions.JoinFight: rounds.join,
    actions.LeaveFight: rounds.withdraw,
    actions.NextRound: rounds.next_round,
    actions.FinishFight: rounds.finish,
    actions.SetEnemy: enemies.set_enemy,
    actions.BringDrawn: enemies.bring_drawn,
    actions.Harm: harm.harm,
    actions.SizeBars: harm.size_bars,
    actions.Redeem: gm.redeem,
    actions.Adjust: by_hand.adjust,
    actions.AdjustOwn: by_hand.adjust_own,
    actions.AdjustTrack: adjusting.adjust_track,
    actions.AdjustHooks: adjusting.adjust_hooks,
    actions.AdjustExperience: adjusting.adjust_experience,
    actions.SetStat: adjusting.set_stat,
    actions.SetTag: adjusting.set_tag,
    actions.Narrate: narration.narrate,
    actions.AddNote: narration.add_note,
    actions.Away: away.set_away,
    actions.UseDraw: using_draws.use,
    actions.Dismiss: narration.dismiss,
    actions.AddClock: clocks.add,
    actions.TickClock: clocks.tick,
    actions.EditClock: clocks.edit,
    actions.ChangeNote: amending.change_note,
    actions.RenameMission: amending.rename_mission,
    actions.RenameScene: amending.rename_scene,
    actions.RemoveClock: clocks.remove,
    actions.RevealClock: clocks.reveal,
    actions.ChangeStranger: strangers.change,
    actions.OpenSessionZero: session_zero.begin,
    actions.SayTies: session_zero.say,
    actions.SetBonus: bonuses.set_bonus,
    actions.StartScene: scenes.start_scene,
    actions.EndScene: scenes.end_scene,
    actions.StartMission: scenes.start_mission,
    actions.EndMission: scenes.end_mission,
}


def apply(game: Game, state: State, action: actions.Action, dice: Dice) -> tuple[State, tuple[Event, ...]]:
    """The campaign after `action`, and what happened. Raises `Refused` if it can't be taken."""
    if isinstance(action.deed, actions.GmDeed) and not action.actor.gm:
        raise Refused(GM_ONLY)
    turn = Turn(game, expired(state, action.at), action, dice)
    RULES[type(action.deed)](turn, action.deed)
    privacy.hide_the_hidden(turn)
    open_items.carry_on(turn)
    if turn.loose.deltas:
        reactions.react(
            turn,
            reactions.happenings(
                turn, turn.loose.deltas, spending=isinstance(action.deed, actions.OfferBribe)
            ),
        )
        open_items.carry_on(turn)
    narration.keep_up(turn, state)
    strangers.remember(turn)
    rounds.keep_up(turn)
    overtaking.close(turn, state)
    check_weight(turn, state)
    return turn.state, privacy.marked(turn)
