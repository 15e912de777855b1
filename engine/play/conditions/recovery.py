"""Clearing a condition: a scene, with an ally or alone, which the marked character's player judges."""

from msgspec.structs import replace

from engine.grammar import a
from engine.model.actions import Answer, Recover
from engine.model.events import Picked
from engine.model.open_items import Recovery
from engine.model.playing import Pick
from engine.play.conditions.debts import check_owes_none, marked_condition
from engine.play.core.capacity import check_capacity
from engine.play.core.changes import shift
from engine.play.core.privacy import keep_private
from engine.play.core.questions import Question, chosen, own_choices
from engine.play.core.turn import Turn
from engine.play.who.authority import acting, authorise
from engine.play.who.lookups import other_party
from engine.refusals import Refused
from engine.sheet.kinds.condition import CONDITION

WORKED, NOT_YET = own_choices("worked", "not-yet")


def recover(turn: Turn, deed: Recover) -> None:
    turn.require("conditions")
    character = acting(turn)
    if character.villain:
        raise Refused(
            f"{character.name} is {a(turn.game.words.villain)}, and clears no condition until a GM uses "
            "/gm redeem."
        )
    check_owes_none(turn.seen, character)
    condition = marked_condition(turn, character, deed.condition)
    ally, stranger = (
        (None, "") if turn.game.conditions[condition].alone else other_party(turn, "ally", character)
    )
    if ally and turn.sheet(ally).villain:
        raise Refused(
            f"{turn.sheet(ally).name} is {a(turn.game.words.villain)}, and nobody's ally for now. "
            "Name someone else."
        )
    for item in turn.state.open:
        if isinstance(item, Recovery) and (item.character, item.condition) == (character.id, condition):
            raise Refused("That scene is being played already. /pending has its card.")
    check_capacity(turn)
    keep_private(turn, character.id, ally)
    by_gm = authorise(turn, character, "act")
    turn.open(Recovery(*turn.stamp(), character.id, condition, ally, stranger, by_gm))


def question(recovery: Recovery) -> Question:
    asked = "Did the ally get through?" if recovery.ally or recovery.stranger else "Is it done?"
    return Question((recovery.character,), f"Play the scene. {asked}", (WORKED, NOT_YET))


def answer(turn: Turn, recovery: Recovery, deed: Answer) -> None:
    character = turn.sheet(recovery.character)
    by_gm = authorise(turn, character)
    (choice,) = chosen(question(recovery), deed)
    pick = Pick(character.id, (), by_gm, (choice.key,))
    turn.emit(Picked("", pick, "recovery"))
    turn.close(replace(recovery, picks=(pick,)), "done" if choice == WORKED else "declined")
    if choice == WORKED:
        check_owes_none(turn.seen, character)
        with turn.because(recovery):
            shift(turn, CONDITION, character.id, recovery.condition, -1)


def carry_on(turn: Turn, recovery: Recovery) -> None:
    character = turn.sheet(recovery.character)
    if character.villain or recovery.condition not in character.conditions:
        turn.close(recovery, "lapsed")
