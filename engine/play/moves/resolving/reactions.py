"""Steps that run with no move made: a reaction, or what a playbook or an Advance gives."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from engine import limits
from engine.model.changes import EVERY, AimedKey, Delta, Reacted, Slot
from engine.model.open_items import Move
from engine.model.playing import Gathered, Roles
from engine.play.core.capacity import may_run
from engine.play.core.changes import alter
from engine.play.core.turn import Turn
from engine.play.moves.known import UNNAMED, has_move, is_kept_from, within_reach
from engine.play.moves.resolving.effects import apply_effects
from engine.play.moves.resolving.running import run
from engine.rulebook.index import index_of
from engine.rulebook.schema.standing import Trigger
from engine.rulebook.schema.steps import Say, Step
from engine.sheet.kinds.condition import CONDITION
from engine.sheet.kinds.experience import EXPERIENCE
from engine.sheet.kinds.hooks import HOOKS
from engine.sheet.kinds.move import MOVE
from engine.sheet.kinds.target_counter import TARGET_COUNTER
from engine.sheet.kinds.track import TRACK, top
from engine.sheet.kinds.used import USED, using
from engine.sight import audience


class Happening(NamedTuple):
    trigger: Trigger
    character: str  # Empty for everyone.
    key: str = ""  # The track, condition or move.
    other: str | None = None


def happenings(turn: Turn, deltas: Iterable[Delta], *, spending: bool = False) -> Iterator[Happening]:
    """What these deltas are, to a reaction. With `spending`, a Hook that was lost was spent."""
    for delta in filter(lambda delta: delta.by, deltas):
        who, key, rose = delta.character, delta.key, delta.by > 0
        if delta.kind == CONDITION.name:
            yield Happening("condition-marked" if rose else "condition-cleared", who, key)
        elif delta.kind == HOOKS.name and rose:
            yield from (Happening("hook-gained", who, other=key), Happening("hook-given", key, other=who))
        elif delta.kind == HOOKS.name and spending:
            yield Happening("hook-spent", who, other=key)
        elif delta.kind == EXPERIENCE.name and rose:
            yield Happening("experience-gained", who)
        elif delta.kind == MOVE.name and rose:
            yield Happening("learned", who, key)
        elif (
            delta.kind in (TRACK.name, TARGET_COUNTER.name)
            and (aim := AimedKey.of(key)).key in turn.game.tracks
        ):
            key, other = aim.key, aim.character or None
            yield Happening("track-raised" if rose else "track-lowered", who, key, other)
            if delta.after in (0, top(turn.game, turn.state, who, key)):
                yield Happening("track-filled" if rose else "track-emptied", who, key, other)


def react(turn: Turn, happened: Iterable[Happening]) -> None:
    game = turn.game
    happened = [event for event in happened if event.trigger in index_of(game).triggers]
    if not happened:
        return
    table, keys = audience(turn.privacy), within_reach(game, *turn.state.in_play)
    reactions = [(key, n, reaction) for key in keys for n, reaction in enumerate(game.moves[key].reacts)]
    turn.reads += [Slot(event.character or EVERY, MOVE.name, EVERY) for event in happened]
    due = (
        (owner.id, event.other, key, number, reaction)
        for event in happened
        for key, number, reaction in reactions
        if reaction.on == event.trigger and (reaction.track or reaction.condition) in (None, event.key)
        if event.trigger != "learned" or event.key == (game.moves[key].part_of or key)
        for owner in turn.state.in_play
        if (owner.id == event.character or (not event.character and owner.player and table.knows(owner)))
        and has_move(game, owner, key)
    )
    for owner, other, key, number, reaction in list(islice(due, limits.REACTIONS * len(turn.state.in_play))):
        use, roles = f"{key}/reacts/{number}", Roles(owner, other, privacy=turn.privacy)
        used = reaction.once and turn.sheets.read(Slot(owner, USED.name, use))
        if not used and turn.sheets.hold(reaction.tests, roles):
            if reaction.once:
                alter(turn, using(owner, use, reaction.once))
            name = (
                UNNAMED if is_kept_from(game, turn.sheet(owner), key, turn.privacy) else game.moves[key].name
            )
            play_steps(turn, name, roles, reaction.then, reaction=True)


def play_steps(turn: Turn, name: str, roles: Roles, steps: Sequence[Step], *, reaction: bool = False) -> None:
    """Play steps that no move was made for. They get a card of their own only if they ask something."""
    if roles.roller not in turn.state.playing:
        return
    if not may_run(turn, steps):
        turn.emit(Reacted(roles.roller or "", name, item=turn.cause, skipped=True))
        return
    target = roles.target if roles.target in turn.state.playing else None
    move = Move(
        *turn.stamp(),
        rule="-",
        name=name,
        roller=roles.roller,
        target=target,
        reaction=reaction,
        privacy=turn.privacy,
    )
    move = run(turn, replace(move, steps=tuple(steps)))
    if move.steps or move.sequels:
        turn.open(move)
    elif move.story or move.effects:
        turn.adopt(move.charged)
        says = tuple(line for line in move.story if isinstance(line, Say))
        turn.emit(Reacted(roles.roller or "", name, says, target, turn.cause))
        apply_and_ask(turn, name, move.effects, move.roles, reaction=reaction)


def apply_and_ask(
    turn: Turn, name: str, effects: Sequence[Gathered], roles: Roles, *, reaction: bool = False
) -> None:
    """Play effects, and ask for any pick that is left. What a `reaction` asks sets off no other."""
    start = len(turn.deltas)
    left = apply_effects(turn, name, effects, roles, debts=not reaction)
    if reaction:  # It sets off no other, but a move is learned whole, and only once.
        react(turn, (e for e in happenings(turn, turn.deltas[start:]) if e.trigger == "learned"))
    for undecided in left:
        play_steps(turn, name, Roles(undecided.character), [undecided.effect], reaction=reaction)
