"""Replacing a campaign's game with a new file of it: what changes, and whether play can go on."""

from collections.abc import Iterator, Mapping

from engine.grammar import a, capital
from engine.model.changes import Trace
from engine.model.open_items import Bribe, Crisis, Debt, Move
from engine.model.sheets import Character
from engine.model.state import State
from engine.refusals import Refused
from engine.rulebook.library.homebrew import merged
from engine.rulebook.schema.mentions import mentions
from engine.rulebook.schema.parts import Condition, Named, name_of
from engine.rulebook.schema.rules import Band, Game
from engine.sheet.kinds.track import is_at_brink, level, top
from engine.text import listed, signed

_KEYED = ("stats", "moves", "tracks", "bonuses", "conditions")
_FIRST = "Finish it or use /gm cancel, and try again."


def library_misfit(old: Game, new: Game) -> str | None:
    """Why the table's own moves can't go on under `new`, if they can't. Slow for a large library."""
    try:
        merged(new.base or new, old.library, stored=True)
    except Refused as flaw:
        return f"The table's own moves don't fit the new file. {flaw}"
    return None


def misfit(old: Game, new: Game, state: State) -> str | None:
    """Why play can't go on under `new`, if it can't. `library_misfit` is the other half."""
    new = new.with_homebrew(old.library)
    for character in state.characters:
        if problem := next(_sheet_misfits(old, new, state, character), None):
            return f"The sheet of {character.name} {problem}."
    return next(_table_misfits(old, new, state), None)


def _sheet_misfits(old: Game, new: Game, state: State, sheet: Character) -> Iterator[str]:
    held = {
        "stats": list(sheet.stats),
        "tracks": list(sheet.tracks),
        "bonuses": sheet.bonuses,
        "conditions": sheet.conditions,
        "advances": sheet.advances,
        "moves": [known.move for known in sheet.moves],
    }
    for kind, keys in held.items():
        for key in keys:
            if key in getattr(old, kind) and key not in getattr(new, kind):
                yield f"has {getattr(old, kind)[key].name}, and the new file has no “{key}” among its {kind}"
    for key, stat in new.stats.items():
        if key not in sheet.stats:
            yield f"has no {stat.name}: no {new.words.stat} can be added once there are sheets"
        elif not new.stat_range[0] <= sheet.stats[key] <= new.stat_range[1]:
            yield f"has {stat.name} {signed(sheet.stats[key])}, which is outside the new “stat_range”"
    for key, value in sheet.tracks.items():
        if key in (new.base or new).tracks and (
            value > top(new, state, sheet.id, key) or new.tracks[key].shared
        ):
            yield f"has {new.tracks[key].name} {value}, for which the new file has no room"
    most = max(sheet.hooks.values(), default=0)
    if most and (not new.hooks or most > (new.hook_rules.most or most)):
        yield f"has more {old.words.hooks} than the new file allows"
    if sheet.experience and not new.experience:
        yield f"has {old.words.experience}, and the new file has none"
    if sheet.villain and (not new.villain or set(new.conditions) != set(sheet.conditions)):
        yield f"is that of {a(old.words.villain)}, which the new file wouldn't make it"
    for tag in sheet.tags:
        if tag.band and tag.band not in new.band_ids:
            yield f"has the tag “{tag.text}”, whose band the new file lacks"


def _table_misfits(old: Game, new: Game, state: State) -> Iterator[str]:
    if state.mission and old.has("missions") and not new.has("missions"):
        yield f"The {old.words.mission} “{state.mission}” is on, and the new file has none. End it first."
    if state.fights and (new.bars != old.bars or old.tolls.keys() - new.tolls.keys()):
        yield "A fight is on, and the new file has other bars or tolls. Use /fight end first."
    due = {(item.character, item.track) for item in state.open if isinstance(item, Crisis)}
    for sheet in state.in_play:
        for key, track in (old.tracks | new.tracks).items():
            brought = key in new.tracks and is_at_brink(new, state, sheet.id, key)
            if bool(brought) != ((sheet.id, key) in due):
                fate = "bring" if brought else "lose"
                yield f"{sheet.name}'s {track.name} would {fate} its {old.words.crisis}. Change it first."
    yield from _changed_levels(old, new, state)
    for item in state.open:
        if isinstance(item, Move) and (lost := _lost(old, new, item, Trace())):
            yield f"The open move {item.name} needs {lost}. {_FIRST}"
        if isinstance(item, Bribe) and not new.has("bribes"):
            yield f"{capital(a(old.words.bribe))} is open, and the new file has none. {_FIRST}"
        if isinstance(item, Debt):
            sheet = state.character(item.character)
            if item.count >= len(new.conditions) - len(sheet.conditions):
                yield f"{sheet.name} has a condition to pick, and the new file leaves no choice. {_FIRST}"
    for finished in state.recent:
        if lost := _lost(old, new, finished.move, finished.trace):
            yield f"{finished.move.name} can still be changed, and needs {lost}. End the scene first."


def _changed_levels(old: Game, new: Game, state: State) -> Iterator[str]:
    """Why each track's value would be lost or moved by the new file. An unmarked one follows its start."""
    for key, was in old.tracks.items():
        now = new.tracks.get(key)
        if was.shared and key in state.shared:
            value = level(old, state, "", key)
            stands = f"The table's {was.name} is at {value}"
            if now is None and value != was.start:
                yield f"{stands}, and the new file has no “{key}” among its tracks."
            elif now and not now.shared and value != now.start:
                yield f"{stands}, which would be lost: in the new file it isn't shared."
            elif now and now.shared and value != level(new, state, "", key):
                yield f"{stands}, which the new “top” would change."
        for sheet in state.characters if now else ():
            value, after = level(old, state, sheet.id, key), level(new, state, sheet.id, key)
            if now and value != after:
                whose = "The table's" if was.shared else f"{sheet.name}'s"
                cause = "shared" if was.shared != now.shared else "start" if was.start != now.start else "top"
                yield f"{whose} {was.name} is at {value}, and the new “{cause}” would make it {after}."


def _lost(old: Game, new: Game, move: Move, finished: Trace) -> str | None:
    """Something that a move in progress rests on, and that the new game lacks."""
    same_bands = old.band_ids == new.band_ids
    if (move.band or move.roll) and not (same_bands and old.dice == new.dice):
        return "the dice and bands that it was rolled with"
    touched = {delta.key for delta in (move.paid + move.charged + finished).deltas}
    dropped = [(kind, key) for kind in _KEYED for key in getattr(old, kind) if key not in getattr(new, kind)]
    named = {("moves", move.rule), *mentions(move)} if dropped else set()
    for kind, key in dropped:
        if (kind, key) in named or key in touched:
            return f"{name_of(getattr(old, kind), key)}, which the new file lacks"
    for part in ("Hooks", "Hook spends", "Experience", "conditions"):
        if old.has(part) and not new.has(part):
            word = {"Experience": old.words.experience, "conditions": part}.get(part, old.words.hooks)
            return f"the rules for {word} that the new file drops"
    return None


def differences(old: Game, new: Game) -> list[str]:
    """A line of plain text for each kind of change. The table's own moves are left out of it."""
    old, new = old.base or old, new.base or new
    lines = [f"The game is now called {new.name}."] if new.name != old.name else []
    before, after = _tables(old), _tables(new)
    for kind in after:
        was, now = before[kind], after[kind]
        changes = {
            "added": [entry.name for key, entry in now.items() if key not in was],
            "removed": [entry.name for key, entry in was.items() if key not in now],
            "changed": [
                entry.name if entry.name == was[key].name else f"{was[key].name} (now {entry.name})"
                for key, entry in now.items()
                if key in was and entry != was[key]
            ],
        }
        lines += [f"{kind.capitalize()} {how}: {listed(names)}." for how, names in changes.items() if names]
    rest = [
        f"“{key}”"
        for key in Game.__struct_fields__
        if key not in ("name", *after) and getattr(old, key) != getattr(new, key)
    ]
    return [*lines, f"Also changed: {listed(rest)}."] if rest else lines


def _tables(game: Game) -> dict[str, Mapping[str, Named | Condition | Band]]:
    return {
        "bands": {band.id: band for band in game.bands},
        "playbooks": {book.name: book for book in game.playbooks},
        **{kind: getattr(game, kind) for kind in (*_KEYED, "advances", "tolls", "topics")},
    }
