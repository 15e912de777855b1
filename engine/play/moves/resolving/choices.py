"""The question at the head of a move's steps, and what may be picked in it now."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from msgspec.structs import replace

from engine.model.changes import EVERY, Slot
from engine.model.open_items import Move
from engine.play.core.questions import ANSWERS, Choice, Question, own_choices
from engine.play.moves.resolving.costs import short_of
from engine.play.moves.resolving.sequels import lack
from engine.rulebook.index import index_of
from engine.rulebook.schema.parts import names
from engine.rulebook.schema.steps import (
    CHOSEN,
    Among,
    Ask,
    ChangeStat,
    ChangeTrack,
    ClearCondition,
    LearnMove,
    Option,
    Step,
    TakeCondition,
    Who,
    is_on_target,
)
from engine.sheet.kinds.condition import CONDITION, unmarked
from engine.sheet.kinds.move import MOVE
from engine.sheet.reading import Sheets
from engine.sheet.resolving import resolve

_PROMPTS: dict[Among | None, str] = {
    "conditions": "Mark a condition.",
    "marked": "Clear a condition.",
    "moves": "Learn a move.",
    "onward": "Another move follows, and then this result stands. Claim what you want first.",
}


def asking(move: Move) -> Ask:
    ask = move.steps[0]
    assert isinstance(ask, Ask)
    return ask


def answerer(move: Move) -> str | None:
    """Whom its question is for. None is the GM, who also speaks for a target with no sheet."""
    return {"roller": move.roller, "target": move.target}.get(asking(move).ask)


def asked(sheets: Sheets, move: Move) -> Question:
    ask = asking(move)
    if ask.among == "next":
        _, prompt, choices = lack(sheets, move)
        count = min(len(choices), 1)
        return Question((answerer(move),), prompt, choices, count, count, ask.among)
    choices = tuple(_choices(sheets, move, ask))
    # Each option with a cost can be paid for alone, but perhaps no two together.
    payable = max(sum(not choice.cost for choice in choices), min(len(choices), 1))
    most, prompt = min(ask.most_of(len(choices)), len(choices)), _PROMPTS.get(ask.among, ask.prompt)
    least = min(ask.least, payable, most)
    return Question((answerer(move),), prompt, choices, least, most, ask.among, ask.bare)


def _choices(sheets: Sheets, move: Move, ask: Ask) -> Iterable[Choice]:
    game = sheets.game
    match ask.among:
        case None if ask.typed:
            return [Choice("write", ANSWERS["write"], ask.then)]
        case "next" | "onward":
            return own_choices("go")
        case None:
            return (
                Choice(str(number), option.label, option.then, option.cost, option.literal)
                for number, option in enumerate(ask.options)
                if sheets.hold(option.needs, move.roles)
                and not short_of(sheets, move, option.cost, move.roles)
                and not _is_false(move, option)
            )
        case "characters":
            others = sheets.others(move.roller, move.privacy)
            # An enemy who has a sheet only for its fight is there to be harmed, and for nothing else.
            harms = any(isinstance(step, ChangeTrack) and step.track in game.bars for step in ask.then)
            foes = {foe.character for fight in sheets.state.fights for foe in fight.enemies if foe.passing}
            return (Choice(c.id, c.name, ask.then) for c in others if harms or c.id not in foes)
        case "tracks":
            tracks = {key: track.name for key, track in game.tracks.items() if track.on_every_sheet}
            return _not_at_limit(sheets, move, ask, tracks)
        case "stats":
            return _not_at_limit(sheets, move, ask, names(game.stats))
        case "conditions" | "marked" | "moves":
            return _on_own_sheet(sheets, move, ask)
        case _:
            assert_never(ask.among)


def _is_false(move: Move, option: Option) -> bool:
    """Whether an option's label promises what can't happen to a target with no sheet."""
    return option.literal and not move.target and any(map(is_on_target, option.then))


def offers_every_option(move: Move, ask: Ask) -> bool:
    """Whether all of a question's options are on offer, whatever the sheets say."""
    return not any(option.needs or option.cost or _is_false(move, option) for option in ask.options)


def _not_at_limit(sheets: Sheets, move: Move, ask: Ask, labels: dict[str, str]) -> Iterator[Choice]:
    """The tracks or stats to pick among, less those that are at their limit and have no `else`."""
    shifted = {(g.character, g.effect.stat) for g in move.effects if isinstance(g.effect, ChangeStat)}
    for key, name in labels.items():
        then = tuple(_on(step, key) for step in ask.then)
        effects = sheets.gather([new for new in then if new not in ask.then], move.roles)
        deltas = [delta for delta in resolve(sheets, effects, move.roles).deltas if not delta.has_no_sheet]
        sheets.reads += [delta.slot for delta in deltas]
        # Nor a stat that this move is shifting already: that would only undo it.
        undoes = any(
            g.effect.stat == g.effect.swap or (g.character, g.effect.stat) in shifted
            for g in effects
            if isinstance(g.effect, ChangeStat)
        )
        has_else = any(isinstance(step, ChangeStat) and step.otherwise for step in then)
        if not undoes and (has_else or not any(delta.cut and not delta.by for delta in deltas)):
            yield Choice(key, name, then)


def _on(step: Step, key: str) -> Step:
    if isinstance(step, ChangeTrack) and step.track == CHOSEN:
        return replace(step, track=key)
    if isinstance(step, ChangeStat) and CHOSEN in (step.stat, step.swap):
        return replace(step, **{"stat" if step.stat == CHOSEN else "swap": key})
    return step


def _on_own_sheet(sheets: Sheets, move: Move, ask: Ask) -> Iterable[Choice]:
    """The questions that the engine writes, for an effect on "any"."""
    if (who := answerer(move)) is None:
        return ()
    game, sheet = sheets.game, sheets.state.character(who)
    role: Who = "target" if ask.ask == "target" else "roller"
    sheets.reads.append(Slot(who, MOVE.name if ask.among == "moves" else CONDITION.name, EVERY))
    if ask.among == "conditions":
        choices = [
            Choice(k, game.conditions[k].name, (TakeCondition(k, role),)) for k in unmarked(game, sheet)
        ]
    elif ask.among == "marked":
        marked = () if sheet.villain else sheet.conditions
        choices = [Choice(k, game.conditions[k].name, (ClearCondition(k, role),)) for k in marked]
    else:
        # By number: a move's key is too long for a button's id.
        # As the move will leave the sheet: it may give a level too.
        after = Sheets(game, resolve(sheets, move.effects, move.roles).state, sheets.reads)
        index, new = index_of(game), after.learnable(who)
        choices = [
            Choice(str(index.places[k]), rule.name, (LearnMove(k, role),), group=index.headings[k])
            for k, rule in new.items()
        ]
    taken = [
        replace(g.effect, who=role)
        for g in move.effects
        if g.character == who and isinstance(g.effect, TakeCondition | ClearCondition | LearnMove)
    ]
    return (choice for choice in choices if choice.then[0] not in taken)
