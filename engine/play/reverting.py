"""Taking back what a trace records: a payment, or a finished move's effects."""

from msgspec.structs import replace

from engine import limits
from engine.model.changes import Delta, Trace
from engine.model.events import Marked
from engine.model.items import Move
from engine.play import sheets
from engine.play.core.turn import Turn
from engine.play.readings import level
from engine.play.tracks import set_track
from engine.rulebook.schema.rules import name_of


def revert(turn: Turn, trace: Trace, *, forfeit: str | None = None) -> None:
    """By as much as each thing changed, so that whatever else has happened to it stands."""
    with turn.tracing():  # Nothing reacts to this.
        for key in trace.opened:
            if item := turn.state.item(key):
                turn.close(item, "lapsed")
                if isinstance(item, Move):
                    revert(turn, item.charged)
        for delta in reversed(trace.deltas):
            if delta.character != forfeit:
                _revert(turn, delta)


def _revert(turn: Turn, delta: Delta) -> None:
    game, who, key, by = turn.game, delta.character, delta.key, delta.before - delta.after
    if delta.what == "track":
        if key in game.tracks and game.tracks[key].shared == (not who):
            set_track(turn, who, key, level(game, turn.state, who, key) + by)
        return
    sheet = turn.sheet(who)
    match delta.what:
        case "hooks":
            sheets.add_hooks(turn, who, key, by)
        case "experience":
            sheets.add_experience(turn, who, by)
        case "stat" if key in game.stats:
            sheets.shift_stat(turn, who, key, by)
        case "bonus" | "uses" if key in game.bonuses:
            uses = min(max(sheet.bonuses.count(key) + by, 0), game.bonuses[key].uses or 1)
            sheets.set_bonus(turn, who, key, uses)
        case "condition" if key in game.conditions and not sheet.villain:
            sheets.set_condition(turn, who, key, on=by > 0)
        case "villain" if by < 0 and sheet.villain:
            turn.put(replace(sheet, villain=False))
            sheets.mark(turn, who, "villain", on=False)
        case "used" if key in sheet.used:
            sheets.set_used(turn, who, key, None)
        case "tag" if by < 0 and delta.tag and delta.tag in sheet.tags:
            sheets.remove_tag(turn, who, delta.tag)
        case "tag" if by > 0 and delta.tag and delta.tag not in sheet.tags and len(sheet.tags) < limits.TAGS:
            turn.put(replace(sheet, tags=(*sheet.tags, delta.tag)))
            turn.emit(Marked(who, "tag", key, True, turn.cause, delta.tag.privacy))
        case "move":
            for entry in [entry for entry in sheet.moves if name_of(game.moves, entry.move) == key]:
                sheets.remove_move(turn, who, entry)
