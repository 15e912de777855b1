"""The GM's word on conditions: inflicting and lifting one, a fight's toll, and redeeming a villain."""

from msgspec.structs import replace

from engine.grammar import a
from engine.model.actions import EndFight, Inflict, Lift, Redeem
from engine.model.events import Ruled
from engine.model.prompts import NeedsPicks
from engine.model.sheets import Character
from engine.play.conditions.owed import marked_condition, owe
from engine.play.core.capacity import check_room
from engine.play.core.lookups import character_in, choose
from engine.play.core.privacy import keep_private
from engine.play.core.turn import Turn
from engine.play.sheets import mark, set_condition
from engine.refusals import Refused
from engine.rulebook.schema.rules import names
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
        set_condition(turn, character.id, named, on=True)
    else:
        check_room(turn)
        owe(turn, character.id, 1, "the GM's word")


def lift(turn: Turn, deed: Lift) -> None:
    turn.require("conditions")
    character = _victim(turn)
    condition = marked_condition(turn, character, deed.condition)
    turn.emit(Ruled())
    set_condition(turn, character.id, condition, on=False)


def end_fight(turn: Turn, deed: EndFight) -> None:
    turn.require("fights")
    character, tolls = _victim(turn), names(turn.game.tolls)
    if deed.picks is None:
        raise NeedsPicks(f"What happened to {character.name} in the fight?", turn.deed, tolls, confirm="Done")
    paid = [name for key, name in tolls.items() if key in deed.picks]
    if not paid:
        raise Refused(
            f"With no {listed(tolls.values(), 'or')}, a fight costs nothing, and there is nothing to record."
        )
    check_room(turn)
    turn.emit(Ruled(f"the fight brought {listed(paid)}"))
    owe(turn, character.id, len(paid), f"the fight ({listed(paid)})")


def redeem(turn: Turn, deed: Redeem) -> None:
    turn.require("villains")
    character = character_in(turn, "character")
    if not character.villain:
        raise Refused(
            f"{character.name} isn't {a(turn.game.words.villain)}. "
            "To lift one condition, use /gm condition with “clear”."
        )
    turn.emit(Ruled())
    turn.put(replace(character, villain=False))
    mark(turn, character.id, "villain", on=False)
    for condition in character.conditions:
        set_condition(turn, character.id, condition, on=False)
