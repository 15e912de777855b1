"""An open move: its question, the answer to it, and its end."""

from itertools import chain

from msgspec.structs import replace

from engine import limits
from engine.model.actions import Answer
from engine.model.changes import Delta, Trace
from engine.model.events import Picked
from engine.model.open_items import Finished, Move
from engine.model.playing import Pick
from engine.model.prompts import Completion, Needs
from engine.model.state import State
from engine.model.written import Written
from engine.play.core.brinks import crises_of, mind_crisis
from engine.play.core.questions import ANSWERS, WRITTEN, Question, chosen, pick_of
from engine.play.core.throws import Throws
from engine.play.core.turn import Turn
from engine.play.moves.chaining import start_sequels
from engine.play.moves.cutting_in import waiting
from engine.play.moves.cutting_in.stakes import openings
from engine.play.moves.resolving import reactions
from engine.play.moves.resolving.choices import asked
from engine.play.moves.resolving.running import having_read, run, take
from engine.play.moves.rolling.landing import reshaping_offers
from engine.play.moves.rolling.offers import settled
from engine.play.taking_back import overtaking
from engine.play.taking_back.dropping import drop
from engine.play.who.authority import authorise, authorise_gm
from engine.refusals import Stale
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Ask
from engine.sheet.kinds.flags import RETIRED
from engine.sheet.reading import Sheets
from engine.sheet.riders import joined
from engine.text import tidy

_ONWARD = (Ask("roller", among="onward"),)


def question(game: Game, state: State, move: Move) -> Question:
    return waiting.question(game, state, move) if move.provisional else asked(Sheets(game, state), move)


def answer(turn: Turn, move: Move, deed: Answer) -> None:
    if move.provisional:
        raise Stale(still_open=True)
    now = asked(turn.sheets, move)
    who = now.who[0]
    if who is None:
        authorise_gm(turn)
    by_gm = authorise(turn, turn.sheet(who)) if who else False
    choices = chosen(now, deed)
    pick = pick_of(who, choices, by_gm=by_gm)
    if now.among in (None, "next") and (key := next(iter(pick.keys), "")) in WRITTEN:
        if key == "else" and not deed.text:
            raise Needs("Who is it?", [Completion(ANSWERS[key], turn.deed, write="target")])
        text = tidy(deed.text, limits.ANSWER if key == "write" else limits.TITLE, "answer", required=True)
        pick = replace(pick, labels=(), written=Written(text, turn.actor.person))
    elif now.among == "onward":
        pick = replace(pick, labels=())
    turn.emit(Picked(move.name, pick))
    turn.ask_anew(having_read(take(turn, replace(move, story=(*move.story, pick)), now, choices), turn.reads))


def carry_on(turn: Turn, move: Move) -> None:
    """Take a move as far as it can go without anyone's word."""
    start = move
    if move.crisis and not any(
        crisis.track == move.crisis for crisis in crises_of(turn.state, move.roller or "")
    ):
        drop(turn, move, "lapsed")
        return
    if move.provisional:
        if waiting.could_change(turn.game, turn.state, move):
            return
        move = settled(turn, move)
    move = run(turn, move)
    if move.sequels and move.steps in ((), _ONWARD):
        steps = _ONWARD if _would_lose_a_claim(turn, move) else ()
        move = move if steps == move.steps else replace(move, steps=steps)
    if not move.steps:
        finish(turn, move)
    elif move is not start:
        turn.ask_anew(move)


def _would_lose_a_claim(turn: Turn, move: Move) -> bool:
    """Whether the roller has yet had no chance at a claim that starting the next move would end."""
    if any(isinstance(line, Pick) for line in move.story):
        return False
    return any(move.offers[n].owner == move.roller for n in openings(turn.game, turn.state, move).offers)


def finish(turn: Turn, move: Move) -> None:
    """Apply all that the move has gathered, and leave it open to cutting in if anyone could."""
    assert move.roller
    game, before = turn.game, turn.state
    turn.close(move)
    for crisis in crises_of(turn.state, move.roller):
        if crisis.track == move.crisis:
            turn.close(crisis)
    turn.throws = Throws(turn.dice, move.thrown)
    always_on = [s for o in reshaping_offers(move, move.band) if not o.change.claimed for s in o.change.then]
    effects = joined(game, move.effects, always_on)
    with turn.because(move), turn.tracing() as tracing:
        reactions.apply_and_ask(turn, move.name, effects, move.roles, reaction=move.reaction)
        for offer in reshaping_offers(move, move.band):
            if offer.change.speaks_apart:
                roles = move.roles_for(offer.owner)
                reactions.play_steps(turn, offer.name, roles, offer.change.then, reaction=True)
        if move.crisis:
            # An outcome that leaves the track full triggers the Crisis again.
            mind_crisis(turn, move.roller, move.crisis)
        if not move.reaction:
            # What was paid sets off reactions only now, as until now it could have come back.
            paid = reactions.happenings(turn, _payments(move), spending=True)
            reactions.react(turn, chain(paid, reactions.happenings(turn, tracing.deltas)))
    move, turn.throws = replace(move, thrown=turn.throws.fallen), Throws(turn.dice, {})
    with turn.tracing() as chaining:
        led_on = start_sequels(turn, move)
    tracing.reacted += chaining.reacted
    if move.crisis or any(delta.kind == RETIRED.name for delta in tracing.deltas):
        return
    # Once the next move has been seen, this one's result stands.
    if not led_on and (found := openings(game, before, move)):
        if move.watched and found.stakes:  # If “someone” spends, the others may answer that.
            found = openings(game, before, replace(move, interrupts=True))
        _keep(turn, replace(move, held=found.stakes), tracing.trace)
    elif move.intimate:
        taken = tuple(offer for offer in move.offers if offer.taken)
        closed = replace(
            move, outcomes={}, effects=(), offers=taken, interrupts=False, watched=False, held=()
        )
        _keep(turn, closed, tracing.trace)


def _payments(move: Move) -> list[Delta]:
    hooks = (Delta(holder, "hooks", subject, 1, 0) for holder, subject in move.hooks_paid)
    return [*(move.paid + move.charged).deltas, *hooks]


def _keep(turn: Turn, move: Move, trace: Trace) -> None:
    if grace := turn.action.house.grace:
        finished = Finished(replace(move, order=overtaking.next_order(turn)), trace, turn.action.at + grace)
        turn.state = replace(turn.state, recent=(*turn.state.recent, finished))
        if oldest := {each.move.id for each in turn.state.recent[: -limits.OPEN_ITEMS]}:
            turn.leave_behind(lambda each: each.move.id in oldest, "moved-on")
