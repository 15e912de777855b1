"""Steps that run with no move made: a reaction, or what a playbook or an Advance gives."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from engine import limits
from engine.model.changes import Delta, Reacted
from engine.model.items import Gathered, Move
from engine.play import sheets
from engine.play.core.capacity import make_room_for
from engine.play.core.turn import Turn
from engine.play.moves.effects import apply_effects
from engine.play.moves.known import UNNAMED, has_move, is_kept_from
from engine.play.moves.running import run
from engine.play.readings import Roles, hold
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.standing import Trigger
from engine.rulebook.schema.steps import Say, Step
from engine.sight import audience


class Happening(NamedTuple):
    trigger: Trigger
    character: str  # Empty for everyone.
    key: str = ""  # The track or condition.
    other: str | None = None


def happenings(game: Game, deltas: Iterable[Delta], *, spending: bool = False) -> Iterator[Happening]:
    for delta in deltas:
        who, key, rose = delta.character, delta.key, delta.after > delta.before
        match delta.what:
            case "condition":
                yield Happening("condition-marked" if rose else "condition-cleared", who, key)
            case "hooks" if rose:
                yield from (Happening("hook-gained", who, other=key), Happening("hook-given", key, other=who))
            case "hooks" if spending:
                yield Happening("hook-spent", who, other=key)
            case "experience" if rose:
                yield Happening("experience-gained", who)
            case "track" if key in game.tracks:
                yield Happening("track-raised" if rose else "track-lowered", who, key)
                if delta.after in (0, game.tracks[key].top):
                    yield Happening("track-filled" if rose else "track-emptied", who, key)


def react(turn: Turn, happened: Iterable[Happening]) -> None:
    game = turn.game
    reactions = [
        (key, n, reaction) for key, rule in game.moves.items() for n, reaction in enumerate(rule.reacts)
    ]
    if not reactions:
        return
    table = audience(turn.privacy)
    due = (
        (owner.id, event.other, key, number, reaction)
        for event in list(happened)
        for key, number, reaction in reactions
        if reaction.on == event.trigger and (reaction.track or reaction.condition) in (None, event.key)
        for owner in turn.state.in_play
        if (owner.id == event.character or (not event.character and owner.player and table.knows(owner)))
        and has_move(game, owner, key)
    )
    for owner, other, key, number, reaction in list(islice(due, limits.REACTIONS * len(turn.state.in_play))):
        use, roles = f"{key}/reacts/{number}", Roles(owner, other, turn.privacy)
        if use not in turn.sheet(owner).used and hold(game, turn.state, reaction.tests, roles):
            if reaction.once:
                sheets.set_used(turn, owner, use, reaction.once)
            name = (
                UNNAMED if is_kept_from(game, turn.sheet(owner), key, turn.privacy) else game.moves[key].name
            )
            play_steps(turn, name, roles, reaction.then, reaction=True)


def play_steps(turn: Turn, name: str, roles: Roles, steps: Sequence[Step], *, reaction: bool = False) -> None:
    """They get a card of their own only if they ask something."""
    playing = {character.id for character in turn.state.in_play}
    if roles.roller not in playing:
        return
    if not make_room_for(turn, steps):
        steps = [Say("Too much is happening at once, so this is skipped.")]
    target = roles.target if roles.target in playing else None
    move = Move(
        *turn.heading(),
        rule="-",
        name=name,
        roller=roles.roller,
        target=target,
        reaction=reaction,
        privacy=turn.privacy,
    )
    move = run(turn, replace(move, steps=tuple(steps)))
    if move.steps:
        turn.open(move)
    elif move.story or move.effects:
        turn.adopt(move.charged)
        says = tuple(line for line in move.story if isinstance(line, Say))
        turn.emit(Reacted(roles.roller or "", name, says, target, turn.cause))
        apply_and_ask(turn, move, move.effects)


def apply_and_ask(turn: Turn, move: Move, effects: Sequence[Gathered]) -> None:
    for undecided in apply_effects(turn, move, effects):
        step = replace(undecided.effect, who="roller")
        play_steps(turn, move.name, Roles(undecided.character), [step], reaction=move.reaction)
