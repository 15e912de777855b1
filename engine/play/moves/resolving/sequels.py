"""The moves that are to follow one, and what must be asked before each can start."""

from msgspec.structs import replace

from engine import limits
from engine.model.changes import EVERY, Slot
from engine.model.open_items import Move
from engine.model.playing import Sequel
from engine.play.core.questions import Choice, own_choices
from engine.play.moves.known import has_move, is_kept_from
from engine.rulebook.index import index_of
from engine.rulebook.schema.steps import ANY, CHOSEN, Ask, Make
from engine.sheet.kinds.condition import stat_label
from engine.sheet.kinds.move import MOVE, known, replacement
from engine.sheet.reading import Sheets
from engine.sight import is_secret


def with_sequel(sheets: Sheets, move: Move, step: Make) -> Move:
    """The move, with one more to follow it. The questions for that come after the move's own."""
    if len(move.sequels) >= limits.CHAINED:
        return move
    game, other = sheets.game, "target" if step.who == "roller" else "roller"
    roller = getattr(move, step.who)
    key = _as_they_have_it(sheets, move, roller, step.make)
    aimed = key in game.moves and game.moves[key].target != "optional"
    at = step.at or (other if aimed else None)
    sequel = Sequel(
        key,
        roller,
        {"roller": move.roller, "target": move.target}.get(at or ""),
        move.stranger if at == "target" else "",
        step.stat or "",
        step.modifier,
        lender=getattr(move, other) if key == ANY else None,
        aim=at == CHOSEN,
    )
    return replace(move, sequels=(*move.sequels, sequel), steps=(*move.steps, Ask(step.who, among="next")))


def _as_they_have_it(sheets: Sheets, move: Move, roller: str | None, key: str) -> str:
    """The move that has taken its place on their sheet, if those here know of that."""
    if roller and key in index_of(sheets.game).replacements:
        sheets.reads.append(Slot(roller, MOVE.name, EVERY))
        sheet = sheets.state.character(roller)
        new = replacement(sheets.game, sheet, key)
        if new and not is_kept_from(sheets.game, sheet, new, move.privacy):
            return _as_they_have_it(sheets, move, roller, new)
    return key


def unready(move: Move) -> Sequel | None:
    return next((sequel for sequel in move.sequels if not sequel.ready), None)


def lack(sheets: Sheets, move: Move) -> tuple[str, str, tuple[Choice, ...]]:
    """What the next sequel lacks: the field, the question and the choices. All are empty if nothing."""
    game, sequel = sheets.game, unready(move)
    if sequel is None or sequel.roller is None:
        return "", "", ()
    if sequel.rule == ANY:
        return "rule", "Which move is borrowed?", _to_borrow(sheets, move, sequel.lender)
    rule = game.moves.get(sequel.rule)
    if rule and (sequel.aim or rule.target != "optional") and not (sequel.target or sequel.stranger):
        return "target", f"Next is {rule.name}. At whom?", _targets(sheets, move, sequel.roller)
    if rule and rule.roll == ANY and sequel.stat not in game.stats:
        sheet = sheets.state.character(sequel.roller)
        stats = tuple(Choice(key, stat_label(game, sheet, key)) for key in game.stats)
        return "stat", f"Next is {rule.name}. With which {game.words.stat}?", stats
    return "", "", ()


def _to_borrow(sheets: Sheets, move: Move, lender: str | None) -> tuple[Choice, ...]:
    if lender is None:
        return ()
    game, sheet, index = sheets.game, sheets.state.character(lender), index_of(sheets.game)
    sheets.reads.append(Slot(lender, MOVE.name, EVERY))
    return tuple(
        Choice(str(index.places[key]), game.moves[key].name)
        for key in (entry.move for entry in known(game, sheet))
        if has_move(game, sheet, key) and index.can_be_borrowed(key)
        if not is_kept_from(game, sheet, key, move.privacy)
    )


def _targets(sheets: Sheets, move: Move, roller: str) -> tuple[Choice, ...]:
    own = (None, sheets.state.character(roller).player)  # A secret is never aimed at another player.
    cast = (c for c in sheets.others(roller, move.privacy) if not is_secret(move.privacy) or c.player in own)
    return (*(Choice(c.id, c.name) for c in cast), *own_choices("else"))


def answered(sheets: Sheets, move: Move, choice: Choice | None, written: str = "") -> Move:
    """The move, whose first step is the next sequel's question, with that answered. None ends its asking."""
    sequel, (field, _, _) = unready(move), lack(sheets, move)
    if sequel is None:
        return replace(move, steps=move.steps[1:])
    if choice is None:
        new = replace(sequel, ready=True)
    elif choice.key == "else":
        new = replace(sequel, stranger=written)
    else:
        new = replace(
            sequel, **{field: list(sheets.game.moves)[int(choice.key)] if field == "rule" else choice.key}
        )
    at = move.sequels.index(sequel)
    sequels = (*move.sequels[:at], new, *move.sequels[at + 1 :])
    return replace(move, sequels=sequels, steps=move.steps[1:] if new.ready else move.steps)
