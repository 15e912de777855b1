"""The GM's word on conditions: inflicting and lifting one, a fight's toll, and redeeming a villain."""

from msgspec.structs import replace

from engine.grammar import a
from engine.model.actions import Inflict, Lift, Redeem, TakeToll
from engine.model.events import Ruled
from engine.model.open_items import BY_THE_GM
from engine.model.prompts import NeedsPicks
from engine.model.sheets import Character
from engine.play.conditions.debts import marked_condition, owe
from engine.play.core.capacity import check_capacity
from engine.play.core.changes import shift
from engine.play.core.privacy import keep_private
from engine.play.core.turn import Turn
from engine.play.who.lookups import character_in, choose
from engine.refusals import Refused
from engine.rulebook.schema.parts import names
from engine.sheet.kinds.condition import CONDITION
from engine.sheet.kinds.flags import VILLAIN
from engine.text import listed


def _victim(turn: Turn) -> Character:
    character = character_in(turn, "character")
    turn.deed = replace(turn.deed, character=character.id)
    keep_private(turn, character.id)
    if character.villain:
        raise Refused(
            f"{character.name} is {a(turn.game.words.villain)}, and takes and clears no conditions. "
            "/gm redeem ends that."
        )
    return character


def inflict(turn: Turn, deed: Inflict) -> None:
    turn.require("conditions")
    character = _victim(turn)
    named = choose(turn, "condition", names(turn.game.conditions), "condition") if deed.condition else None
    turn.emit(Ruled())
    if named and named not in character.conditions:
        shift(turn, CONDITION, character.id, named, 1)
    else:
        check_capacity(turn)
        owe(turn, character.id, 1)
    if deed.item:
        turn.follows = deed.item, BY_THE_GM


def lift(turn: Turn, deed: Lift) -> None:
    turn.require("conditions")
    character = _victim(turn)
    condition = marked_condition(turn, character, deed.condition)
    turn.emit(Ruled())
    shift(turn, CONDITION, character.id, condition, -1)


def take_toll(turn: Turn, deed: TakeToll) -> None:
    turn.require("tolls")
    character, tolls = _victim(turn), names(turn.game.tolls)
    if deed.picks is None:
        raise NeedsPicks(f"What happened to {character.name} in the fight?", turn.deed, tolls, confirm="Done")
    paid = tuple(key for key in tolls if key in deed.picks)
    if not paid:
        raise Refused(
            f"With no {listed(tolls.values(), 'or')}, a fight costs nothing, and there is nothing to record."
        )
    check_capacity(turn)
    turn.emit(Ruled(tolls=paid))
    owe(turn, character.id, len(paid), tolls=paid)


def redeem(turn: Turn, deed: Redeem) -> None:
    turn.require("villains")
    character = character_in(turn, "character")
    if not character.villain:
        raise Refused(
            f"{character.name} isn't {a(turn.game.words.villain)}. "
            "To lift one condition, use /gm condition with “clear”."
        )
    turn.emit(Ruled())
    shift(turn, VILLAIN, character.id, "", -1)
    for condition in character.conditions:
        shift(turn, CONDITION, character.id, condition, -1)
