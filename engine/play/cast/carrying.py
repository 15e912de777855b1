"""Items, as their owner or a GM keeps them: adding, using up and handing over."""

from msgspec.structs import replace

from engine import limits
from engine.model.actions import Carry
from engine.model.changes import Edit, Slot
from engine.model.events import Ruled
from engine.model.sheets import Character
from engine.play.core.changes import commit
from engine.play.core.privacy import confirm_leaving
from engine.play.core.turn import Turn
from engine.play.who.authority import acting
from engine.play.who.lookups import character_in, choose, not_oneself
from engine.refusals import Refused
from engine.sheet.kinds.item import ITEM
from engine.sheet.resolving import resolve_edit
from engine.text import tidy


def carry(turn: Turn, deed: Carry) -> None:
    owner = acting(turn)
    if not 0 < deed.count <= limits.ITEM_COUNT:
        raise Refused(f"The count is from 1 to {limits.ITEM_COUNT}.")
    name = _new(turn, owner, deed) if deed.way == "add" else _carried(turn, owner)
    changes = [(owner, deed.count if deed.way == "add" else -deed.count)]
    if deed.way == "give":
        others = [other for other in turn.seen.in_play if other.id != owner.id]
        changes.append((not_oneself(character_in(turn, "target", others), owner), deed.count))
    edits = (Edit(Slot(sheet.id, ITEM.name, name), by) for sheet, by in changes)
    deltas = [delta for edit in edits for delta in resolve_edit(turn.game, turn.state, edit)]
    if short := next((delta for delta in deltas if delta.cut), None):
        raise Refused(f"Nothing changed: {ITEM.shortfall(turn.game, turn.state, short)}.")
    if turn.actor.gm and owner.player != turn.actor.person:
        turn.emit(Ruled())
    commit(turn, deltas)


def _new(turn: Turn, owner: Character, deed: Carry) -> str:
    name = tidy(deed.name, limits.NAME, "item's name", required=True)
    if not owner.privacy and not ITEM.read(turn.game, turn.state, Slot(owner.id, ITEM.name, name)):
        confirm_leaving(turn, f"anyone can see the items on {owner.name}'s sheet.")
    return name


def _carried(turn: Turn, owner: Character) -> str:
    carried = {name: name for name in ITEM.keys(turn.game, owner)}
    if not carried:
        raise Refused(f"{owner.name} carries nothing. /item add puts something on the sheet.")
    name = choose(turn, "name", carried, "item")
    turn.deed = replace(turn.deed, name=name)
    return name
