"""What a piece of a rulebook names: the moves, tracks and the like that it depends on."""

from collections.abc import Iterator

from engine.values import Value

# The fields, of any value, that hold keys, and the table of the game that those keys are in.
_TABLES = {
    "move": "moves",
    "moves": "moves",
    "choose": "moves",
    "signature": "moves",
    "levels": "moves",
    "learn": "moves",
    "part_of": "moves",
    "make": "moves",
    "requires": "moves",
    "replaces": "moves",
    "crisis": "moves",
    "track": "tracks",
    "top": "tracks",
    "tops": "tracks",
    "draw": "tables",
    "bonus": "bonuses",
    "condition": "conditions",
    "clear": "conditions",
    "stat": "stats",
    "swap": "stats",
    "roll": "stats",
}


def mentions(value: object) -> Iterator[tuple[str, str]]:
    """Pairs such as ("tracks", "dread"). Words like "any" and "chosen" come too."""
    if isinstance(value, Value):
        for name in value.__struct_fields__:
            inner = getattr(value, name)
            for item in inner if isinstance(inner, tuple) or name == "tops" else (inner,):
                if name in _TABLES and isinstance(item, str):
                    yield _TABLES[name], item
                else:
                    yield from mentions(item)
    elif isinstance(value, tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from mentions(item)
