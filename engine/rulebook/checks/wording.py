"""Whether the names, keys, roles and placeholders in a file are ones that can be used."""

import re
from collections.abc import Collection, Mapping

from engine.rulebook.schema.parts import Condition, Named
from engine.rulebook.schema.steps import (
    CHOSEN,
)
from engine.rulebook.shapes import Flaw, Where, unknown
from engine.text import fold, nearest


def check_who(who: str, where: Where, aimed: bool, among: str | None) -> None:
    if who == "target" and not aimed:
        raise Flaw(where, 'this speaks of the target, and the move has none. Add target = "character" to it.')
    if who == CHOSEN and among != "characters":
        raise Flaw(where, "“chosen” only means someone under a question among characters.")


def check_text(text: str, where: Where, aimed: bool) -> None:
    for name in re.findall(r"\{(\w+)\}", text):
        # Other words in braces are just text.
        if nearest(name, {"roller": "roller", "target": "target"}) and len(name) > 3:
            known("placeholder", name, ["roller", "target"], where)
            check_who(name, where, aimed, None)


def known(what: str, key: str, keys: Collection[str], where: Where) -> None:
    if key not in keys:
        raise Flaw(where, unknown(what, key, keys))


def check_line(text: str, where: Where, what: str = "name") -> None:
    if not fold(text) or "\n" in text:
        raise Flaw(where, f"a {what} is one line with something visible in it.")


def check_key(key: str, longest: int, where: Where, *reserved: str) -> None:
    if not re.fullmatch(rf"[\w-]{{1,{longest}}}", key):
        raise Flaw(where, f"a key is 1 to {longest} letters, digits and hyphens.")
    if key in reserved:
        raise Flaw(where, f"“{key}” means something else in a move. Use another key.")


def check_names(kind: str, table: Mapping[str, Named | Condition]) -> None:
    seen: dict[str, str] = {}
    for key, entry in table.items():
        check_line(entry.name, (kind, key, "name"))
        if seen.setdefault(fold(entry.name), key) != key:
            raise Flaw((kind, key), f"“{seen[fold(entry.name)]}” has that name already.")
