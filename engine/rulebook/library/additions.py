"""Adding a ready-made library to a table's without replacing anything."""

from typing import Any

from engine.rulebook.schema.mentions import mentions
from engine.rulebook.schema.rules import Game, Library
from engine.text import fold


def beside(game: Game, offered: Library) -> Library:
    """What the table lacks of `offered`, less whatever clashes with its own, or depends on what does."""
    own = game.library.tables()
    new, clashing = {}, set()
    for kind, table in offered.tables().items():
        names = {fold(entry.name) for entry in own[kind].values()}
        for key, entry in table.items():
            if key not in own[kind] and fold(entry.name) not in names:
                new[kind, key] = entry
            elif own[kind].get(key) != entry:
                clashing.add((kind, key))
    while stranded := [name for name, entry in new.items() if clashing.intersection(mentions(entry))]:
        clashing.update(stranded)
        new = {name: entry for name, entry in new.items() if name not in clashing}
    used = set(mentions(tuple(entry for (kind, _), entry in new.items() if kind in ("moves", "playbooks"))))
    tables: dict[str, Any] = {kind: {} for kind in own}
    for (kind, key), entry in new.items():
        if kind in ("moves", "playbooks") or (kind, key) in used:
            tables[kind][key] = entry
    return Library.of(tables)
