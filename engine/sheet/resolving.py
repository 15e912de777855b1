"""The one place where an effect meets a sheet.

Playing applies the deltas that `resolve` gives. Affording asks whether any was cut short, a preview words
them, and reverting applies them backwards.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.model.changes import GONE, IDLE, NO_HARM, NOBODY, Delta, Edit, Slot
from engine.model.playing import Gathered, Roles
from engine.model.state import State
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import OTHERS, Counted, affected, is_rider
from engine.sheet.kind import People, Worksheet, with_origin
from engine.sheet.kinds import KIND_OF_EFFECT, KINDS
from engine.sheet.reading import NO_SHEET, Sheets
from engine.sheet.riders import joined


def intent(game: Game, gathered: Gathered, people: People) -> Edit:
    """What an effect asks, whatever the sheets say."""
    effect, worked = gathered.effect, gathered.sum
    edit = KIND_OF_EFFECT[type(effect)].edit(
        game, effect, gathered.character, gathered.subject or gathered.aim, people
    )
    if worked:
        return edit._replace(by=worked.total if worked.is_known else worked.sign, sums=(worked,))
    if isinstance(effect, Counted) and isinstance(effect.by, int):
        return edit._replace(by=effect.by * gathered.times)
    return edit


def resolve(sheets: Sheets, effects: Sequence[Gathered], roles: Roles) -> Worksheet:
    """What `effects` would do, all together, to the values as they are now. It changes nothing."""
    if not effects:
        return Worksheet(sheets.game, sheets.state)
    game, people = sheets.game, sheets.people(roles)

    def qualifies(state: State, character: str, move: str) -> bool:
        return Sheets(game, state, sheets.reads).qualifies(character, move)

    worksheet, playing = (
        Worksheet(game, sheets.state, roles.privacy, qualifies),
        {None, *sheets.state.playing},
    )
    edits: dict[str, list[Edit]] = {}
    sheetless: list[Delta] = []
    idle: dict[str, None] = {}
    for gathered in joined(game, effects):
        edit, cast = intent(game, gathered, people), {gathered.character, gathered.subject}
        if edit.tag and gathered.written:
            edit = edit._replace(tag=replace(edit.tag, written=gathered.written))
        if why := _idle(gathered):
            idle[why] = None
        elif gathered.sum and not gathered.sum.is_known:
            worksheet.undecided.append(gathered)
        elif NO_SHEET in cast:
            unmade = _unmade(sheets, gathered, edit)
            sheetless += [unmade] if unmade.name or unmade not in sheetless else []
        elif cast <= playing:  # Someone who was picked may have retired since.
            edits.setdefault(edit.slot.kind, []).append(edit)
        else:
            worksheet.missed = True
    for name, kind in KINDS.items():
        if name in edits:
            kind.resolve(worksheet, edits[name])
    worksheet.deltas += sheetless
    worksheet.deltas += [Delta(NO_SHEET, IDLE, why, 0, 0) for why in [*idle, *[GONE] * worksheet.missed]]
    sheets.reads += worksheet.reads
    return worksheet


def _idle(gathered: Gathered) -> str:
    """Why an effect can do nothing, whatever the sheets say. Empty if it can do something."""
    effect = gathered.effect
    cast = ((affected(effect), gathered.character), (getattr(effect, "subject", ""), gathered.subject))
    return NO_HARM if is_rider(effect) else NOBODY if (OTHERS, NO_SHEET) in cast else ""


def _unmade(sheets: Sheets, gathered: Gathered, edit: Edit) -> Delta:
    """The delta for an effect on someone with no sheet. It keeps the amount, for the GM to know."""
    slot = Slot(NO_SHEET, edit.slot.kind)
    if not isinstance(gathered.effect, Counted) or edit.to is not None:
        return Delta(*slot, 0, 0, cut=1)
    name = KINDS[slot.kind].called(sheets.game, sheets.state, edit.slot)
    return Delta(*slot, 0, 0, cut=edit.by, name=name, sums=edit.sums)


def resolve_edit(game: Game, state: State, edit: Edit, *, back: bool = False) -> list[Delta]:
    """What one edit would do, for a change that no effect stands for: a payment, or the GM's word."""
    worksheet = Worksheet(game, state)
    if kind := KINDS.get(edit.slot.kind):
        worksheet.make(kind, edit, back=back)
    return worksheet.deltas


def applied(game: Game, state: State, delta: Delta, scene: str) -> State:
    """`state` after a delta. What lasts a scene remembers which, as only that scene's end will end it."""
    if not delta.by:
        return state
    kind = KINDS[delta.kind]
    state, start = kind.write(game, state, delta), kind.start(game, state, delta.slot)
    if kind.lasts(game, delta.edit) != "scene":
        return state
    if abs(delta.after - start) > abs(delta.before - start):
        return with_origin(state, delta.slot, scene)
    return with_origin(state, delta.slot, "") if delta.after == start else state


def reverted(game: Game, state: State, delta: Delta) -> tuple[State, list[Delta]]:
    """`state` with a delta taken back, and what that did. Whatever else has happened to the slot stands."""
    back = resolve_edit(game, state, delta.edit._replace(by=-delta.by), back=True) if delta.by else []
    for each in back:
        state = with_origin(applied(game, state, each, ""), each.slot, delta.place)
    # A veiled one is told by what was asked of it: how much went back would tell how much it had left.
    return state, [replace(each, cut=-delta.cut, at_end=False) if each.veiled else each for each in back]
