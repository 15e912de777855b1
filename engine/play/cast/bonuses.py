"""A GM's bonus: one of the game's, or a one-off of any name for the next roll."""

from msgspec.structs import replace

from engine import limits
from engine.model.actions import SetBonus
from engine.model.changes import Edit, Slot
from engine.model.events import Ruled
from engine.model.prompts import Completion
from engine.model.sheets import Character
from engine.play.core.changes import alter
from engine.play.core.privacy import confirm_leaving
from engine.play.core.turn import Turn
from engine.play.who.lookups import character_in, choose
from engine.refusals import Refused
from engine.rulebook.schema.parts import names
from engine.sheet.kinds.bonus import BONUS
from engine.sheet.kinds.one_off import ONE_OFF
from engine.text import fold, nearest, same, signed, starting, tidy


def set_bonus(turn: Turn, deed: SetBonus) -> None:
    character, known = character_in(turn, "character"), names(turn.game.bonuses)
    turn.deed = deed = replace(deed, character=character.id)
    one_offs = {name: name for name in character.held(ONE_OFF.name)}
    if deed.remove:
        if not (held := {key: known[key] for key in character.bonuses if key in known} | one_offs):
            raise Refused(f"{character.name} doesn't hold any bonus, so nothing changed.")
        key = choose(turn, "bonus", known | one_offs if same(deed.bonus, known) else held, "bonus")
        edit = (
            Edit(Slot(character.id, ONE_OFF.name, key), to=0) if key in one_offs else _games(turn, deed, key)
        )
    elif deed.by is None and known and (not fold(deed.bonus) or _is_like(deed.bonus, known)):
        new = [Completion(f"A one-off: {deed.bonus} +1", replace(deed, by=1))] if fold(deed.bonus) else []
        edit = _games(turn, deed, choose(turn, "bonus", known, "bonus", new))
    else:
        edit = _one_off(turn, deed, character)
    turn.emit(Ruled())
    alter(turn, edit)


def _is_like(typed: str, known: dict[str, str]) -> bool:
    return bool(same(typed, known) or starting(typed, known) or nearest(typed, known))


def _games(turn: Turn, deed: SetBonus, key: str) -> Edit:
    character, bonus = turn.sheet(deed.character), turn.game.bonuses[key]
    uses = 0 if deed.remove else bonus.uses or 1
    if character.bonuses.count(key) == uses:
        holds = "doesn't hold" if deed.remove else "already holds"
        raise Refused(f"{character.name} {holds} {bonus.name}, so nothing changed.")
    return Edit(Slot(character.id, BONUS.name, key), to=uses)


def _one_off(turn: Turn, deed: SetBonus, character: Character) -> Edit:
    name, by = tidy(deed.bonus, limits.NAME, "bonus's name", required=True), 1 if deed.by is None else deed.by
    name = next(iter(same(name, {held: held for held in character.held(ONE_OFF.name)})), name)
    if not 0 < abs(by) <= limits.MODIFIER:
        raise Refused(
            f"A one-off is from {signed(-limits.MODIFIER)} to +{limits.MODIFIER}, and 0 would be none."
        )
    if character.held(ONE_OFF.name).get(name) == by:
        raise Refused(f"{character.name} already holds {name} {signed(by)}, so nothing changed.")
    if name not in character.held(ONE_OFF.name) and len(character.held(ONE_OFF.name)) >= limits.ONE_OFFS:
        raise Refused(f"A sheet holds {limits.ONE_OFFS} one-off bonuses. Take one away first.")
    if not character.privacy:
        confirm_leaving(turn, f"that name will be on {character.name}'s sheet and next roll, for all to see.")
    return Edit(Slot(character.id, ONE_OFF.name, name), to=by)
