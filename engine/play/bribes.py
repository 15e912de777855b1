"""A Hook spent to offer Experience for a deed."""

from msgspec.structs import replace

from engine import limits
from engine.grammar import a, capital
from engine.model.actions import Answer, OfferBribe, Withdraw
from engine.model.events import Picked
from engine.model.open_items import Bribe
from engine.model.playing import Pick, Roles
from engine.model.state import State
from engine.play.core.capacity import check_capacity
from engine.play.core.changes import shift
from engine.play.core.privacy import keep_private
from engine.play.core.questions import Question, chosen, own_choices
from engine.play.core.turn import Turn
from engine.play.moves.resolving.reactions import apply_and_ask
from engine.play.who.authority import acting, authorise
from engine.play.who.lookups import character_in, not_oneself
from engine.refusals import Refused
from engine.sheet.kinds.hooks import HOOKS
from engine.text import tidy

ACCEPT, REFUSE, DONE = own_choices("accept", "refuse", "done")


def offer(turn: Turn, deed: OfferBribe) -> None:
    turn.require("Hooks")
    turn.require("bribes")
    words = turn.game.words
    briber = acting(turn)
    request = tidy(deed.request, limits.NOTE, "request", required=True)
    target = not_oneself(
        character_in(turn, "target", [c for c in turn.seen.in_play if c.id != briber.id]), briber
    )
    if not briber.hooks.get(target.id):
        raise Refused(
            f"{capital(a(words.bribe))} costs {a(words.hook)}, and {briber.name} holds none in "
            f"{target.name}. Moves aimed at them can win one: see /rules."
        )
    check_capacity(turn)
    keep_private(turn, briber.id, target.id)
    by_gm = authorise(turn, briber, "act")
    left = briber.hooks[target.id] - 1
    turn.open(Bribe(*turn.stamp(), briber.id, target.id, request, by_gm, author=turn.actor.person, left=left))
    shift(turn, HOOKS, briber.id, target.id, -1)


def question(state: State, bribe: Bribe) -> Question:
    if not bribe.accepted:
        return Question((bribe.target,), "Will you do it?", (ACCEPT, REFUSE))
    one_player = state.character(bribe.briber).player == state.character(bribe.target).player
    return Question((None if one_player else bribe.briber,), "Say so once the deed is done.", (DONE,))


def answer(turn: Turn, bribe: Bribe, deed: Answer) -> None:
    asked = question(turn.state, bribe)
    who = asked.who[0]
    if bribe.accepted and turn.actor.gm:
        # Confirming the deed is a GM's own right, so this is not standing in for the briber.
        pick_by, by_gm = who if who and turn.sheet(who).player == turn.actor.person else None, False
    elif who is None:
        raise Refused(
            f"One player has both sides of this {turn.game.words.bribe}, so a GM must confirm the deed."
        )
    else:
        pick_by, by_gm = who, authorise(turn, turn.sheet(who))
    (choice,) = chosen(asked, deed)
    pick = Pick(pick_by, (), by_gm, (choice.key,))
    turn.emit(Picked("", pick, "bribe"))
    bribe = turn.ask_anew(replace(bribe, picks=(*bribe.picks, pick)))
    if choice == REFUSE:
        turn.close(bribe, "declined")
    elif choice == DONE:
        turn.close(bribe)
        with turn.because(bribe):
            roles, game = Roles(bribe.briber, bribe.target, privacy=turn.privacy), turn.game
            apply_and_ask(turn, game.words.bribe, turn.sheets.gather(game.hook_rules.bribe, roles), roles)


def withdraw(turn: Turn, deed: Withdraw) -> None:
    bribe = turn.pressed(deed)
    if not isinstance(bribe, Bribe):
        raise Refused("Only an offer can be withdrawn. Ask a GM for /gm cancel.")
    pick = Pick(bribe.briber, (), authorise(turn, turn.sheet(bribe.briber), "decide"), ("withdraw",))
    turn.close(replace(bribe, picks=(*bribe.picks, pick)), "withdrawn")
