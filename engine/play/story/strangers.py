"""People with no sheet, remembered once they are named."""

from msgspec.structs import replace

from engine import limits
from engine.model.actions import ChangeStranger
from engine.model.events import Opened, StrangerChanged
from engine.model.items import Move, Recovery
from engine.model.sheets import Character, Tag
from engine.model.state import State
from engine.model.story import Stranger
from engine.play.core.lookups import choose
from engine.play.core.turn import Turn
from engine.refusals import Refused
from engine.sight import audience
from engine.text import plain, tidy


def remember(turn: Turn) -> None:
    for event in turn.events:
        if isinstance(event, Opened) and isinstance(event.item, Move | Recovery) and event.item.stranger:
            met, known = Stranger(event.item.stranger, event.item.privacy), turn.state.strangers
            same = [other for other in known if plain(other.name) == plain(met.name)]
            met = next((other for other in same if audience(met.privacy).sees(other.privacy)), met)
            # Named in the open, they are no longer anyone's secret.
            others = (other for other in known if other != met and (met.privacy or other not in same))
            turn.state = replace(turn.state, strangers=(*others, met)[-limits.STRANGERS :])


def tags_about(state: State, character: Character, name: str) -> list[Tag]:
    """Such as “Invested in the baker”. Of two names that a tag ends in, it is about the longer."""
    names = {name, *state.names.values(), *(stranger.name for stranger in state.strangers)}

    def about(tag: Tag) -> str:
        return max(
            (each for each in names if tag.text.lower().endswith(f" {each.lower()}")), key=len, default=""
        )

    return [tag for tag in character.tags if about(tag).lower() == name.lower()]


def change(turn: Turn, deed: ChangeStranger) -> None:
    known = turn.state.strangers
    if not known:
        raise Refused("Nobody without a sheet has been named yet. /cast lists everyone.")
    name = choose(turn, "name", {stranger.name: stranger.name for stranger in known}, "name")
    new = tidy(deed.rename, limits.TITLE, "new name")
    if bool(new) == deed.forget:
        raise Refused("Give either “rename” or “forget”.")
    if any(plain(other.name) == plain(new) and other.name != name for other in known):
        raise Refused(f"There is someone called {new} already. Pick another name.")
    turn.privacy = next(stranger.privacy for stranger in known if stranger.name == name)
    renamed = (replace(stranger, name=new) if stranger.name == name else stranger for stranger in known)
    turn.state = replace(turn.state, strangers=tuple(stranger for stranger in renamed if stranger.name))
    turn.emit(StrangerChanged(name, new))
    if not new:
        return
    for sheet in turn.state.characters:
        about = tags_about(turn.state, sheet, name)
        tags = (
            replace(tag, text=(tag.text[: -len(name)] + new)[: limits.NOTE]) if tag in about else tag
            for tag in sheet.tags
        )
        turn.put(replace(sheet, tags=tuple(tags)))
        if about:
            turn.leave_behind(lambda finished: any(d.tag for d in finished.trace.deltas), "changed")
    owed = (replace(move, stranger=new) if move.stranger == name else move for move in turn.state.unnarrated)
    turn.state = replace(turn.state, unnarrated=tuple(owed))
    for item in turn.state.open:
        if isinstance(item, Move | Recovery) and item.stranger == name:
            turn.keep(replace(item, stranger=new))
