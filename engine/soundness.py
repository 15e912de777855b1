"""Whether a state is one that play could have reached. An imported campaign must be."""

import re
from collections.abc import Iterable
from typing import assert_never

import msgspec

from engine import limits
from engine.model.changes import Trace
from engine.model.open_items import (
    DOWN,
    Bribe,
    Call,
    Crisis,
    Debt,
    Fight,
    Move,
    OpenItem,
    Recovery,
    SessionZero,
    parties,
)
from engine.model.playing import Pick
from engine.model.sheets import Character
from engine.model.state import State
from engine.play.moves import outcomes
from engine.refusals import Refused
from engine.rulebook.schema import sizes, tables
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Ask, walk
from engine.sheet.kinds import KINDS
from engine.sheet.kinds.condition import unmarked
from engine.sheet.kinds.hooks import HOOKS
from engine.sheet.kinds.track import TRACK, is_at_brink
from engine.sheet.reading import NO_SHEET
from engine.text import fold
from engine.typed.portraits import PORTRAIT

ID = re.compile(r"[\w.-]{1,16}", re.ASCII)
LATEST_TIME = 2**35


class Unsound(Refused):
    pass


def _need(condition: object, problem: str) -> None:
    if not condition:
        raise Unsound(problem)


def _distinct(keys: Iterable[object]) -> bool:
    every = list(keys)
    return len(set(every)) == len(every)


def check_state(game: Game, state: State) -> None:
    cast = state.characters
    _need(len(cast) <= limits.CHARACTERS, f"there are more than {limits.CHARACTERS} characters")
    _need(
        _distinct(c.id for c in cast) and _distinct(fold(c.name) for c in cast), "two characters are the same"
    )
    _need(set(state.active.values()) <= set(state.names), "a player's active character is missing")
    _need(
        max(len(state.scene_name), len(state.mission)) <= limits.TITLE, "a scene or mission name is too long"
    )
    _need(
        0 < state.scene < limits.COUNT and len(state.waved_off) <= limits.UNDO_STEPS,
        "the scene is out of range",
    )
    # Crises, and what a finishing move leaves due, are never refused for want of room.
    _need(len(state.open) <= limits.OPEN_ITEMS + 10 * limits.CHARACTERS, "too many things are open")
    _need(_distinct(item.id for item in state.open), "two open things have one id")
    for character in cast:
        _check_character(game, state, character)
    for item in state.open:
        _check_item(game, state, item)
    _need(
        len(state.recent) <= limits.OPEN_ITEMS and len(state.late) <= limits.OPEN_ITEMS,
        "too many moves are recent",
    )
    for finished in state.recent:
        _need(
            0 <= finished.until < LATEST_TIME and not state.item(finished.move.id), "a recent move is faulty"
        )
        _check_item(game, state, finished.move, finished.trace)
    _need(
        len(state.scenes) <= limits.SCENES
        and all(len(s.name) <= limits.TITLE for s in state.scenes.values())
        and len(state.briefing) <= limits.STORY,
        "its scenes or briefing are too long",
    )
    _need(all(0 <= value < limits.COUNT for value in state.shared.values()), "a shared track is out of range")
    _need(
        max(len(state.trail), len(state.trail_end)) <= limits.TRAIL,
        "too much has been played since its recent moves",
    )
    _check_story(state)
    crises = sorted((item.character, item.track) for item in state.open if isinstance(item, Crisis))
    full = [(c.id, k) for c in state.in_play for k in game.tracks if is_at_brink(game, state, c.id, k)]
    _need(crises == sorted(full), "the Crises due don't match the tracks that are full")


def _check_character(game: Game, state: State, c: Character) -> None:
    checks = {
        "id": ID.fullmatch(c.id),
        "name": fold(c.name) and len(c.name) <= limits.NAME and "\n" not in c.name,
        "description": max(len(c.pronouns), len(c.playbook)) <= limits.NAME
        and max(len(c.look), len(c.met_as)) <= limits.LOOK,
        "portrait": not c.portrait or (len(c.portrait) <= limits.LINK and PORTRAIT.fullmatch(c.portrait)),
        **{name: kind.is_sound(game, state, c) for name, kind in KINDS.items()},
        "loyalty": len(c.declared.text) <= limits.SECRET,
        "kinds of value": c.slots.keys() <= KINDS.keys(),
        "relationships": all(k in state.names and len(words) <= limits.TIE for k, words in c.ties.items()),
    }
    for part, sound in checks.items():
        _need(sound, f"the sheet of {c.name[: limits.NAME]} has a fault in its {part}")


def _check_item(game: Game, state: State, item: OpenItem, finished: Trace | None = None) -> None:
    playing = state.playing
    _need(ID.fullmatch(item.id) and ID.fullmatch(item.token), "an open thing has a faulty id")
    _need(0 <= item.since < LATEST_TIME, "an open thing has a faulty time")
    _need(
        set(parties(item)) <= playing and _distinct(parties(item)), "an open thing names someone not in play"
    )
    texts = [getattr(item, name, "") for name in ("note", "stranger", "request", "cause", "fixed_by")]
    _need(max(map(len, texts)) <= limits.NOTE, "an open thing's text is too long")
    _need(len(msgspec.json.encode(item)) <= limits.EXPORT_PART_BYTES, "an open thing is too large")
    match item:
        case Move():
            _check_move(game, state, item, finished)
        case Bribe():
            _need(
                game.hooks and item.briber and item.target and len(item.picks) < 2, "an open bribe is faulty"
            )
        case Debt():
            _need(item.character, "a condition is owed by nobody")
            free = unmarked(game, state.character(item.character))
            _need(0 < item.count < len(free), "the conditions owed are out of range")
        case Call():
            _need(item.character and len(item.name) <= limits.TITLE, "a call for a move is faulty")
        case Fight():
            cast = [key for fight in state.fights for key in fight.cast]
            sound = game.bars and _distinct(cast) and set(cast) <= playing and 0 < item.round < limits.COUNT
            _need(sound and {*item.withdrawn, *item.acted} <= set(item.side), "a fight's sides are faulty")
            _need(
                len(item.name) <= limits.TITLE and len(item.enemies) <= limits.ENEMIES, "a fight is too large"
            )
            for enemy in item.enemies:
                sound = 0 <= enemy.hurt <= DOWN and 0 <= enemy.own_top <= sizes.TOP
                _need(sound and len(enemy.threat.text) <= limits.MOVE_TEXT, "an enemy is faulty")
        case SessionZero():
            _need(len(item.ties) <= limits.TIES, "session zero is too large")
            for tie in item.ties:
                sound = (
                    tie.holder != tie.subject
                    and len(tie.words) <= limits.TIE
                    and 0 <= tie.hooks <= limits.CHARACTERS
                )
                _need(sound, "session zero is faulty")
        case Recovery():
            _need(item.character, "a condition is being cleared by nobody")
            _need(item.condition in state.character(item.character).conditions, "a recovery has no condition")
        case Crisis():
            pass  # `check_state` has compared them all with the tracks.
        case _:
            assert_never(item)


def _check_move(game: Game, state: State, move: Move, finished: Trace | None) -> None:
    """Check an open or finished move. Steps that name what has been removed do nothing, and pass."""
    problem = f"the open move {move.name[: limits.TITLE]} is faulty"
    ids = set(state.names)
    _need(move.roller and move.target != "" and len(move.name) <= limits.TITLE, problem)
    _need(move.crisis is None or move.crisis in game.tracks, problem)
    _need(not move.paid_from or (game.hooks and move.target), problem)
    _need(
        all(game.hooks and s.holder != s.subject and {s.holder, s.subject} <= ids for s in move.spends),
        problem,
    )
    _need(all(line.who in {None, *ids} for line in move.story if isinstance(line, Pick)), problem)
    _need(all({s.roller, s.target, s.lender} <= {None, *ids} for s in move.sequels), problem)
    _need(0 <= move.depth < limits.CHAIN and len(move.sequels) <= limits.CHAINED, problem)
    for gathered in move.effects:
        _need(
            {gathered.character, gathered.subject} <= {None, NO_SHEET, *ids}
            and abs(gathered.times) < limits.COUNT
            and (not gathered.sum or all(0 < abs(sides) <= sizes.SIDES for sides in gathered.sum.dice))
            and gathered.character != gathered.subject,
            problem,
        )
    for steps in (move.steps, *move.outcomes.values()):
        _need(sum(1 for _ in walk(steps)) <= limits.MOVE_STEPS * (limits.OFFERS + 1), problem)
    _need(len(move.offers) <= limits.OFFERS + 1 and all(offer.owner in ids for offer in move.offers), problem)
    _need(not move.roll or (move.roll.dice and len(move.roll.modifiers) <= 2 * limits.OFFERS), problem)
    for delta in sum(move.followed.values(), move.paid + move.charged + (finished or Trace())).deltas:
        _need(delta.character in ids or delta.slot[:2] == ("", TRACK.name) or not delta.by, problem)
        _need(delta.kind != HOOKS.name or not delta.by or delta.key in ids - {delta.character}, problem)
        _need(abs(delta.by) < limits.COUNT, problem)
    if finished is not None:
        _need(not move.provisional and not move.steps, problem)
        return
    if not move.provisional:
        _need(move.steps and isinstance(move.steps[0], Ask), problem)
    asked = outcomes.question(game, state, move)
    _need(asked.who or move.provisional, f"{problem}: nobody can answer it")


def _check_story(state: State) -> None:
    _need(len(state.corrections) <= limits.CORRECTIONS, "it has too many corrections")
    for each in state.corrections:
        sound = len(each.text) <= limits.STORY if each.what == "note" else 0 < len(each.text) <= limits.TITLE
        _need(sound and len(each.was) <= limits.TITLE, "a correction is faulty")
    _need(
        len(state.clocks) <= limits.CLOCKS
        and len(state.strangers) <= limits.STRANGERS
        and len(state.unnarrated) <= limits.UNNARRATED,
        "it has too many clocks, strangers or moves to narrate",
    )
    for key, clock in state.clocks.items():
        sound = key.startswith("#") and state.shared.get(key, 0) <= clock.top <= limits.CLOCK_SIZE
        _need(sound and 0 < len(clock.name) <= limits.TITLE, "a clock is faulty")
    _need(
        all(0 < len(stranger.name) <= limits.TITLE for stranger in state.strangers),
        "a stranger's name is faulty",
    )
    _check_draws(state)
    for person in state.everyone:
        longest = max(len(person.about.text), len(person.truth.text))
        _need(longest <= limits.LOOK and len(person.pronouns) <= limits.NAME, "a description is too long")
    for move in state.unnarrated:
        sound = bool(ID.fullmatch(move.id) and move.roller) and set(parties(move)) <= set(state.names)
        _need(sound and len(move.name) <= limits.TITLE, "a move to narrate is faulty")


def _check_draws(state: State) -> None:
    plan, marks = state.plan, sum(len(key + used.now + used.before) for key, used in state.drawn.items())
    texts = [*(o.text for o in plan.orders.values()), *(e.about.text + e.threat for e in plan.enemies)]
    _need(
        marks <= 10 * tables.ALL_ENTRIES
        and len(state.tested) <= limits.CHARACTERS
        and max(len(texts), len(plan.clocks)) <= tables.PARTS
        and all(len(key) <= limits.NAME for key in plan.clocks)
        and sum(map(len, texts)) <= tables.CARD
        and all(0 < len(e.name) <= limits.NAME and 0 < e.health <= limits.CLOCK_SIZE for e in plan.enemies),
        "what it has drawn is faulty",
    )
