"""The question at the head of a move's steps, and what may be picked in it now."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine.model.items import Move
from engine.model.state import State
from engine.play.conditions.owed import owed, unmarked
from engine.play.core.questions import Choice, Question
from engine.play.moves import known
from engine.play.moves.costs import short_of
from engine.play.moves.gathering import cast_as
from engine.play.readings import Roles, hold, level
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import (
    CHOSEN,
    Ask,
    ChangeHooks,
    ChangeStat,
    ChangeTrack,
    ClearCondition,
    LearnMove,
    Option,
    Step,
    TakeCondition,
    Who,
)
from engine.sight import audience


def roles_in(move: Move) -> Roles:
    return Roles(move.roller, move.target, move.privacy)


def answerer(move: Move) -> str | None:
    """Whom its question is for. None is the GM, who also speaks for a target with no sheet."""
    ask = move.steps[0]
    assert isinstance(ask, Ask)
    return {"roller": move.roller, "target": move.target}.get(ask.ask)


def asked(game: Game, state: State, move: Move) -> Question:
    ask = move.steps[0]
    assert isinstance(ask, Ask)
    who = answerer(move)
    choices = tuple(
        replace(c, turns_villain=True) if game.villain and _turns_villain(game, state, move, ask, c) else c
        for c in _choices(game, state, move, ask, who)
    )
    # Each option with a cost can be paid for alone, but perhaps no two together.
    payable = max(sum(not choice.cost for choice in choices), min(len(choices), 1))
    most = min(ask.most_of(len(choices)), len(choices))
    return Question((who,), ask.prompt, choices, min(ask.least, payable, most), most, ask.among, ask.bare)


def _choices(game: Game, state: State, move: Move, ask: Ask, who: str | None) -> Iterable[Choice]:
    roles = roles_in(move)
    match ask.among:
        case None:
            return (
                Choice(str(number), option.label, option.then, cost=option.cost)
                for number, option in enumerate(ask.options)
                if hold(game, state, option.needs, roles)
                and not short_of(game, state, move, option.cost, roles)
                and not _is_empty(game, move, ask, option)
            )
        case "characters":
            table = audience(move.privacy)
            return (
                Choice(c.id, c.name, ask.then)
                for c in state.in_play
                if c.id != move.roller and table.knows(c)
            )
        case "tracks":
            tracks = {key: track.name for key, track in game.tracks.items() if track.on_every_sheet}
            return _with_room(game, state, move, ask, tracks)
        case "stats":
            return _with_room(game, state, move, ask, {key: stat.name for key, stat in game.stats.items()})
    return _own_choices(game, state, move, ask, who) if who else ()


def _with_room(game: Game, state: State, move: Move, ask: Ask, names: dict[str, str]) -> Iterator[Choice]:
    """A track that is full, or a stat at its limit, can't be picked to go further."""
    for key, name in names.items():
        then = tuple(_on(step, key) for step in ask.then)
        changed = [new for new, old in zip(then, ask.then, strict=True) if new != old]
        if not any(_is_stuck(game, state, move, step) for step in changed):
            yield Choice(key, name, then)


def _on(step: Step, key: str) -> Step:
    if isinstance(step, ChangeTrack) and step.track == CHOSEN:
        return replace(step, track=key)
    if isinstance(step, ChangeStat) and CHOSEN in (step.stat, step.swap):
        return replace(step, **{"stat" if step.stat == CHOSEN else "swap": key})
    return step


def _is_stuck(game: Game, state: State, move: Move, step: Step) -> bool:
    assert isinstance(step, ChangeTrack | ChangeStat)
    owner = next(iter(cast_as(state, step.who, roles_in(move))), None)
    if owner and isinstance(step, ChangeTrack) and (track := game.tracks.get(step.track)):
        worse = step.by < 0 if track.down else step.by > 0
        return worse and level(game, state, owner, step.track) == track.brink
    if owner and isinstance(step, ChangeStat) and step.stat in game.stats:
        # Nor one that this move is shifting already: that would only undo it.
        shifted = [
            g.effect.stat for g in move.effects if isinstance(g.effect, ChangeStat) and g.character == owner
        ]
        at_limit = step.by and state.character(owner).stats[step.stat] == game.stat_range[step.by > 0]
        return bool(at_limit) or step.stat == step.swap or step.stat in shifted
    return False


def _own_choices(game: Game, state: State, move: Move, ask: Ask, who: str) -> Iterator[Choice]:
    """The questions that the engine writes, about the answerer's own sheet."""
    sheet = state.character(who)
    role: Who = "target" if ask.ask == "target" else "roller"
    choices: list[Choice] = []
    if ask.among == "conditions":
        choices = [
            Choice(k, game.conditions[k].name, (TakeCondition(k, role),)) for k in unmarked(game, sheet)
        ]
    elif ask.among == "marked" and not sheet.villain:
        choices = [Choice(k, game.conditions[k].name, (ClearCondition(k, role),)) for k in sheet.conditions]
    elif ask.among == "moves" and len(known.known(game, sheet)) < known.capacity(game):
        # By number: a move's key is too long for a button's id.
        learnable = known.learnable(game, sheet)
        choices = [
            Choice(str(n), rule.name, (LearnMove(k, role),))
            for n, (k, rule) in enumerate(game.moves.items())
            if k in learnable
        ]
    taken = [
        replace(g.effect, who=role)
        for g in move.effects
        if g.character == who and isinstance(g.effect, TakeCondition | ClearCondition | LearnMove)
    ]
    return (choice for choice in choices if choice.then[0] not in taken)


def _turns_villain(game: Game, state: State, move: Move, ask: Ask, choice: Choice) -> bool:
    if ask.among == "conditions":
        return False
    picked = choice.key if ask.among == "characters" else None
    takers = [
        key
        for step in choice.then
        if isinstance(step, TakeCondition)
        for key in cast_as(state, step.who, roles_in(move), picked)
    ]
    return any(turns_villain(game, state, key, takers.count(key)) for key in takers)


def turns_villain(game: Game, state: State, key: str, more: int = 0) -> bool:
    """Whether the conditions that a character owes, and `more`, are too many."""
    if not game.villain:
        return False
    sheet = state.character(key)
    return not sheet.villain and more + owed(state, key) > len(unmarked(game, sheet))


def offers_every_option(game: Game, move: Move, ask: Ask) -> bool:
    """Whatever the sheets say."""
    return not any(
        option.needs or option.cost or _is_empty(game, move, ask, option) for option in ask.options
    )


def _is_empty(game: Game, move: Move, ask: Ask, option: Option) -> bool:
    """It promises Hooks and nothing else, which is no choice where the target has no sheet."""
    if move.target or ask.bare or game.words.hook.casefold() not in option.label.casefold():
        return False
    return bool(option.then) and all(
        isinstance(step, ChangeHooks) and "target" in (step.holder, step.subject) for step in option.then
    )
