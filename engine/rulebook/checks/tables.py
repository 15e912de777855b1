"""Whether the tables to draw from make sense: each draw ends, fits a card, and can be put into play."""

from typing import NamedTuple

from engine import limits
from engine.rulebook.checks.parts import check_rolled
from engine.rulebook.checks.steps import check_then
from engine.rulebook.checks.tests import check_decides, check_tests
from engine.rulebook.checks.wording import check_key, check_names, known
from engine.rulebook.schema import tables
from engine.rulebook.schema.parts import Named
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.tables import FIRST, PLACEHOLDER, SECOND, DrawTable, Entry, TablePart
from engine.rulebook.shapes import Flaw, Where, numbered

_REPEATABLE = ("briefing", "clock", "note", "secret", "about", "truth", "enemy")


class _Size(NamedTuple):
    """The most that one draw from a table can come to."""

    text: int
    draws: int
    depth: int


def check_tables(game: Game) -> None:
    """Check a game's tables, or a campaign's own and how they sit among the game's."""
    written = game.parts.tables if game.base else game.tables
    if (count := sum(len(table.entries) for table in game.tables.values())) > tables.ALL_ENTRIES:
        raise Flaw(("tables",), f"there are {count} entries in all, and the most is {tables.ALL_ENTRIES}.")
    for key, table in written.items():
        _check_table(game, key, table, ("tables", key))
    check_names("tables", {key: Named(t.name) for key, t in written.items() if t.drawn_by != "nobody"})
    sizes: dict[str, _Size] = {}
    for key in {**written, **game.tables}:
        _measure(game, (key,), sizes)
    for key, table in game.tables.items():
        if table.parts:
            _check_parts(game, table, sizes, ("tables", key))
    for band, where in numbered(game.bands, ("bands",)):
        for prompt, here in numbered(band.prompts, (*where, "prompts")):
            if game.tables.keys() & tables.nested(prompt):  # In any other prompt, braces are only text.
                _measure_entry(game, Entry(prompt), (), sizes, here)


def _check_table(game: Game, key: str, written: DrawTable, where: Where) -> None:
    check_key(key, limits.NAME, where, *FIRST, *SECOND)
    if written.adds and not game.base:
        raise Flaw(where, "“adds” is for a table's own file, to add to one of its game's tables.")
    if written.adds and game.base:
        known("table", key, game.base.tables, (*where, "adds"))
    table = game.tables[key]
    if bool(table.entries) == bool(table.parts):
        raise Flaw(where, "a table has either “entries” or “parts”. Give one of them.")
    if table.band:
        known("band", table.band, game.band_ids, (*where, "band"))
        if table.parts:
            raise Flaw(where, "ideas for a band are “entries”, not “parts”.")
    elif table.move:
        raise Flaw(where, "say which “band” of those moves these are ideas for.")
    check_rolled(game, written.move, (*where, "move"))
    for entry, here in numbered(written.entries, (*where, "entries")):
        _check_entry(game, entry, here)


def _check_entry(game: Game, entry: Entry, where: Where) -> None:
    if {"{", "}"}.intersection(PLACEHOLDER.sub("", entry.text)):
        raise Flaw(where, "a brace has no partner. Braces go round a table's key, or round “character”.")
    if {"{", "}"}.intersection(entry.name + entry.threat):
        raise Flaw(where, "only “text” can draw from a table or name a character.")
    if entry.highest and not entry.tests:
        raise Flaw(where, "“highest” compares what the first test under “if” reads, so give one.")
    if entry.tests:
        check_tests(game, entry.tests, (*where, "if"), aimed=True)
        check_decides(game, entry.tests, (*where, "if"))
    if entry.then:
        check_then(game, entry.then, where, aimed=True, retires=False)


def _measure(game: Game, path: tuple[str, ...], sizes: dict[str, _Size]) -> _Size:
    """The most that a draw can come to from the last table in `path`, the chain that led to it."""
    key = path[-1]
    if key in path[:-1]:
        raise Flaw(("tables", key), f"these draw from each other in a circle: {' > '.join(path)}.")
    if len(path) - 1 + (sizes[key].depth if key in sizes else 1) > tables.NESTING:
        raise Flaw(("tables", path[0]), f"tables may be drawn within each other {tables.NESTING} deep.")
    if key not in sizes:
        entries = numbered(game.tables[key].entries, ("tables", key, "entries"))
        each = [_measure_entry(game, entry, path, sizes, where) for entry, where in entries]
        sizes[key] = _Size(*map(max, zip(_Size(0, 1, 1), *each, strict=True))) if each else _Size(0, 1, 1)
    return sizes[key]


def _measure_entry(game: Game, entry: Entry, path: Where, sizes: dict[str, _Size], where: Where) -> _Size:
    text, draws, depth = len(PLACEHOLDER.sub("", entry.text)), 1, 1
    for word in tables.placeholders(entry.text):
        if word in FIRST or word in SECOND:
            text += limits.TITLE  # A name, which may be a stranger's.
            continue
        _check_drawable(game, word, where, *FIRST, *SECOND)
        inner = _measure(game, (*path, word), sizes)
        text += inner.text + 1  # “a” may become “an”.
        draws, depth = draws + inner.draws, max(depth, inner.depth + 1)
    if text > tables.TEXT:
        raise Flaw(where, f"this could come to {text} characters, and a card has room for {tables.TEXT}.")
    if draws > tables.NESTED_DRAWS:
        raise Flaw(where, f"this could draw {draws} times, and the most is {tables.NESTED_DRAWS}.")
    return _Size(text, draws, depth)


def _check_drawable(game: Game, key: str, where: Where, *words: str) -> None:
    if key not in game.tables:
        known("table", key, [*game.tables, *words], where)
    if game.tables[key].parts:
        raise Flaw(where, f"“{key}” has parts, so it can't be drawn within another table.")


def _check_parts(game: Game, table: DrawTable, sizes: dict[str, _Size], where: Where) -> None:
    length = 0
    for key, part in table.parts.items():
        here = (*where, "parts", key)
        check_key(key, limits.NAME // 2, here)  # It travels in a button's id.
        _check_drawable(game, part.table, (*here, "table"))
        if part.fits:
            known("part", part.fits, table.parts, (*here, "fits"))
            if table.parts[part.fits].fits:
                raise Flaw((*here, "fits"), "a part can only fit one that has no “fits” of its own.")
        if (
            part.becomes not in _REPEATABLE
            and sum(p.becomes == part.becomes for p in table.parts.values()) > 1
        ):
            raise Flaw(here, f"only one part can become the {part.becomes}.")
        longest = sizes[part.table].text
        if longest > (most := tables.SHORT.get(part.becomes, tables.TEXT)):
            raise Flaw(here, f"“{part.table}” could give {longest} characters, and this takes {most}.")
        entries = game.tables[part.table].entries
        for entry, there in numbered(entries, ("tables", part.table, "entries")):
            _check_use(game, part, entry, there)
        length += len(part.name) + longest + max(len(entry.name + entry.threat) for entry in entries)
    if length > tables.CARD:
        raise Flaw(
            where, f"its parts could come to {length} characters, and a card has room for {tables.CARD}."
        )


def _check_use(game: Game, part: TablePart, entry: Entry, where: Where) -> None:
    if part.becomes in ("clock", "enemy") and not (entry.name and entry.number):
        raise Flaw(where, f"this becomes the {part.becomes}, so it needs a “name”, and a “number” from 1.")
    if part.becomes == "award" and entry.number not in (game.experience.mission if game.experience else ()):
        raise Flaw(where, "this becomes the award, so its “number” is one under “mission” in [experience].")
