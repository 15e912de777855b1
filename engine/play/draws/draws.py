"""What a table asks for: a draw, one part of it again or reworded, or ideas for a move's result."""

from msgspec.structs import replace

from engine.model.draws import Draw, Drawn
from engine.model.playing import Roles
from engine.play.draws.drawer import Drawer, prompts_key
from engine.refusals import Refused
from engine.rulebook.schema import tables
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.tables import Becomes, DrawTable, TablePart
from engine.text import tidy

IDEAS = 3
ONLY = "only"  # The key of the one part of a draw from a table of entries.


def offered(game: Game, *, gm: bool) -> dict[str, DrawTable]:
    """The tables that someone may draw from directly. Ideas for a band are not, by default."""
    allowed = ("anyone", "gm") if gm else ("anyone",)
    return {
        key: table
        for key, table in game.tables.items()
        if (table.drawn_by or ("nobody" if table.band else "gm")) in allowed
    }


def parts_of(game: Game, key: str) -> dict[str, TablePart]:
    """A table's parts, in order. A table of entries has just the one."""
    if key not in game.tables:
        raise Refused("That table is gone from the game. Draw from another.")
    table = game.tables[key]
    return table.parts or {ONLY: TablePart(table.name, key)}


def draw_for(game: Game, becomes: Becomes) -> str | None:
    """The first table whose draws have such a part: with "title", the one that makes missions."""
    found = (
        key
        for key, table in offered(game, gm=True).items()
        for p in table.parts.values()
        if p.becomes == becomes
    )
    return next(found, None)


def draw(drawer: Drawer, key: str) -> Draw:
    made, parts = Draw(key, {}), parts_of(drawer.game, key)
    for name in sorted(parts, key=lambda name: parts[name].fits is not None):
        made = _with_part(drawer, made, name) or made
    if not made.parts:
        raise _nothing_for(drawer.game, drawer.game.tables[key].name)
    return made


def again(drawer: Drawer, made: Draw, name: str) -> Draw:
    """The draw with one part drawn again. A part that no longer fits it follows, unless it was edited."""
    parts, part = parts_of(drawer.game, made.table), _part(drawer.game, made, name)
    new = _with_part(drawer, made, name)
    if new is None:
        raise _nothing_for(drawer.game, part.name)
    for key, drawn in made.parts.items():
        follows = key in parts and parts[key].fits == name and not drawn.edited
        if follows and not _fit(drawn.kinds, new.parts[name].kinds):
            new = _with_part(drawer, new, key) or new
    return new


def readied(drawer: Drawer, made: Draw) -> Draw:
    """The draw made ready to use: its missing parts are drawn, and it is refused if it crosses a line."""
    parts = parts_of(drawer.game, made.table)
    for name, drawn in made.parts.items():
        text = " ".join((drawn.text, drawn.name, drawn.threat))
        for key in filter(None, (drawn.character, drawn.other)):
            text = text.replace(drawer.state.names.get(key, "\n"), " ")
        if name in parts and not drawn.edited and drawer.lines.crossed_by(text):
            raise Refused(
                f"{parts[name].name} touches one of the table's lines or veils. Draw it again, or edit it."
            )
    for name in parts:
        if name not in made.parts and parts[name].becomes == "secret":
            made = _with_part(drawer, made, name) or made
    return made


def edited(game: Game, made: Draw, name: str, text: str) -> Draw:
    """The draw with one part in someone's own words. Its effects go with the old words."""
    part = _part(game, made, name)
    text = tidy(text, tables.SHORT.get(part.becomes, tables.TEXT), part.name.lower(), required=True)
    old = made.parts.get(name)
    if old is None:
        raise Refused(f"Nothing was drawn for {part.name}, so there is nothing to edit.")
    if text == old.text:
        return made
    parts = made.parts | {name: replace(old, text=text, then=(), edited=True)}
    length = sum(len(drawn.text + drawn.name + drawn.threat) for drawn in parts.values())
    if length > tables.CARD:
        raise Refused(f"The whole draw would have {length} characters, and the most is {tables.CARD}.")
    return replace(made, parts=parts)


def ideas(drawer: Drawer, move: str, band: str, roller: str | None, target: str | None = None) -> list[Drawn]:
    """Up to three prompts for a GM: two written for this move and one for any, where there are such.

    `target` is a character's id, or the name of someone with no sheet.
    """
    banded = {key: table for key, table in drawer.game.tables.items() if table.band == band}
    own = [key for key, table in banded.items() if move in table.move]
    general = [*(key for key, table in banded.items() if not table.move), prompts_key(band)]
    if own and drawer.game.crisis_track(move):
        general = []  # Everyday setbacks don't suit the end of a story.
    found: list[Drawn] = []
    for keys, most in ((own, IDEAS - 1), (general, IDEAS), (own, IDEAS)):
        keys = [key for key in keys if drawer.entries(key)]
        while keys and len(found) < most:
            key = keys[drawer.pick([len(drawer.entries(key)) for key in keys])]
            idea = drawer.draw(key, (Roles(roller, target),))
            if idea is None or idea in found:
                keys.remove(key)
            else:
                found.append(idea)
    return found


def _part(game: Game, made: Draw, name: str) -> TablePart:
    parts = parts_of(game, made.table)
    if name not in parts:
        raise Refused("That table has changed since this was drawn. Draw from it afresh.")
    return parts[name]


def _with_part(drawer: Drawer, made: Draw, name: str) -> Draw | None:
    parts = parts_of(drawer.game, made.table)
    part, cast = parts[name], drawer.anyone()
    kinds = made.parts[part.fits].kinds if part.fits in made.parts else ()
    fitting = [entry for entry in drawer.entries(part.table) if _fit(entry.kinds, kinds)]
    drawn = drawer.draw(part.table, cast, fitting or None, personal=part.becomes == "secret")
    if drawn is None:
        return None
    new = made.parts | {name: drawn}
    return replace(made, parts={key: new[key] for key in parts if key in new})


def _fit(kinds: tuple[str, ...], others: tuple[str, ...]) -> bool:
    return not kinds or not others or any(kind in others for kind in kinds)


def _nothing_for(game: Game, name: str) -> Refused:
    return Refused(
        f"Nothing can be drawn for {name} just now. Each entry touches a line or veil, "
        f"or needs {game.words.characters} that it could be about."
    )
