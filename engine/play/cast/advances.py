"""Spending Experience."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.grammar import capital
from engine.model.actions import TakeAdvance
from engine.model.playing import Roles
from engine.model.prompts import Completion, Needs
from engine.model.sheets import Character
from engine.play.cast import levels
from engine.play.core.changes import shift
from engine.play.core.turn import Turn
from engine.play.moves.learning import check_unreserved, teach
from engine.play.moves.resolving.reactions import play_steps
from engine.play.who.authority import acting, authorise_change
from engine.refusals import Refused
from engine.rulebook.index import index_of
from engine.rulebook.schema.parts import Advance, Track
from engine.rulebook.schema.rules import Game
from engine.sheet.kinds.advance import ADVANCE
from engine.sheet.kinds.experience import EXPERIENCE
from engine.sheet.kinds.level import levels_to_spend
from engine.sheet.kinds.loyalty import EARNED, LOYALTY, loyalty
from engine.sheet.kinds.move import can_learn_more
from engine.sheet.kinds.stat import STAT
from engine.sheet.kinds.track import TRACK, level, track_of
from engine.text import counted, signed

_LONG = ("relief", "move")  # These grow with the cast and the library.
_ONE_GLANCE = 12


def take_advance(turn: Turn, deed: TakeAdvance) -> None:
    if turn.game.has("levels"):
        character = acting(turn)
        if not turn.game.advances or (
            levels_to_spend(character) and levels.next_levels(turn.game, character)
        ):
            levels.spend(turn, character, deed)
            return
    turn.require("Advances")
    assert turn.game.experience
    character, words = acting(turn), turn.game.words
    cost = turn.game.experience.price(len(character.advances))
    held = character.experience + loyalty(character, EARNED)
    if held < cost:
        raise Refused(
            f"The next {words.advance} costs {cost} {words.experience}, and {character.name} has {held}. "
            "/rules says how it is earned."
        )
    # Before the menu: one of its choices opens a form, and nobody should fill that in vain.
    authorise_change(turn, character, "advance")
    advance = turn.game.advances.get(deed.advance)
    if advance is None or (advance.gives in _LONG and not deed.choice):
        if advance and (ways := _menu(turn, character, deed.advance)):
            raise Needs(f"{capital(advance.name)}, for {cost} {words.experience}. Which?", ways)
        completions = _menu(turn, character, "")
        if not completions:
            raise Refused(
                f"No {words.advance} is open to {character.name} just now. The {words.experience} will keep."
            )
        prompt = f"{character.name} has {held} {words.experience}. Which {words.advance}, for {cost}?"
        if character.experience < cost:
            prompt += " Buying it now shows the others that a loyalty was served, though not what it is."
        raise Needs(prompt, completions)
    if _used_up(character, deed.advance, advance):
        raise Refused(
            f"That {words.advance} can be taken {counted(advance.limit or 0, 'time')}. "
            "Pick another with /advance."
        )
    if not _is_for(character, advance):
        raise Refused(f"That {words.advance} isn't open to {character.name} now. Pick another with /advance.")
    shift(turn, ADVANCE, character.id, deed.advance, 1)
    shown = min(cost, character.experience)  # What a loyalty earned goes last, as using it gives that away.
    shift(turn, EXPERIENCE, character.id, "", -shown)
    shift(turn, LOYALTY, character.id, EARNED, shown - cost)
    _grant(turn, turn.sheet(character.id), advance, deed)


def _used_up(character: Character, key: str, advance: Advance) -> bool:
    return advance.limit is not None and character.advances.count(key) >= advance.limit


def _is_for(character: Character, advance: Advance) -> bool:
    return len(character.advances) >= advance.after and (
        not advance.only or character.playbook in advance.only
    )


def _may_give(game: Game, character: Character, advance: Advance, move: str) -> bool:
    if advance.among is None:
        return True
    books = index_of(game).playbooks[move]
    return bool(books) and (character.playbook in books) == (advance.among == "own")


def _grant(turn: Turn, character: Character, advance: Advance, deed: TakeAdvance) -> None:
    game, key = turn.game, deed.choice
    subject = next((c for c in turn.seen.in_play if c.id == deed.subject and key not in c.veiled), None)
    if advance.gives == "stat" and key in game.stats:
        if character.stats[key] >= game.stat_range[1]:
            raise Refused(
                f"{game.stats[key].name} can't go above {signed(game.stat_range[1])}. Try /advance again."
            )
        shift(turn, STAT, character.id, key, 1)
    elif advance.gives == "move" and key in game.moves and _may_give(game, character, advance, key):
        check_unreserved(game, key)
        teach(turn, character, key, "advance")
    elif advance.gives == "relief" and key in game.tracks and game.tracks[key].on_every_sheet and subject:
        track, now = track_of(game, turn.state, subject.id, key), level(game, turn.state, subject.id, key)
        if (after := _eased(track, now)) is None:
            why = (
                f"its {game.words.crisis} stands"
                if now == track.brink
                else f"it can go no {'higher' if track.down else 'lower'}"
            )
            raise Refused(f"{subject.name}'s {track.name} is at {now}, so {why}. Try /advance again.")
        shift(turn, TRACK, subject.id, key, after - now)
    elif advance.gives != "steps":
        raise Refused(f"That {game.words.advance} is no longer on offer. Try /advance again.")
    if advance.then:
        play_steps(turn, advance.name, Roles(character.id), advance.then)


def _menu(turn: Turn, character: Character, only: str) -> list[Completion]:
    """Every way to take an Advance. In a long list, one that has many ways is a single line."""
    ways = {
        key: list(_ways(turn, character, key, advance))
        for key, advance in turn.game.advances.items()
        if only in ("", key) and not _used_up(character, key, advance) and _is_for(character, advance)
    }
    for key in sorted(() if only else ways, key=lambda key: -len(ways[key])):
        advance = turn.game.advances[key]
        if sum(map(len, ways.values())) > _ONE_GLANCE and advance.gives in _LONG and len(ways[key]) > 1:
            forms = [way for way in ways[key] if way.write]
            count = f"{len(ways[key]) - len(forms)} to choose from"
            ways[key] = [
                Completion(f"{capital(advance.name)}…", replace(turn.deed, advance=key), count),
                *forms,
            ]
    return [way for each in ways.values() for way in each]


def _ways(turn: Turn, character: Character, key: str, advance: Advance) -> Iterator[Completion]:
    game, deed = turn.game, replace(turn.deed, advance=key)
    if advance.gives == "stat":
        for stat, value in character.stats.items():
            if value < game.stat_range[1]:
                change = f"{signed(value)} → {signed(value + 1)}"
                yield Completion(f"{game.stats[stat].name} +1", replace(deed, choice=stat), change)
    elif advance.gives == "relief":
        for other in turn.seen.in_play:
            for name in (name for name in game.tracks if name not in other.veiled):
                track, now = (
                    track_of(game, turn.state, other.id, name),
                    level(game, turn.state, other.id, name),
                )
                if track.on_every_sheet and (after := _eased(track, now)) is not None:
                    label = f"{track.name} {signed(after - now)} for {other.name}"
                    yield Completion(label, replace(deed, choice=name, subject=other.id), f"{now} → {after}")
    elif advance.gives == "steps":
        yield Completion(advance.name, deed, advance.about)
    else:
        if can_learn_more(game, character) and not advance.among:
            yield Completion(f"Write a new {game.words.own_move}", deed, write="move")
        for move, rule in turn.sheets.learnable(character.id).items():
            if _may_give(game, character, advance, move):
                group = index_of(game).headings[move]
                yield Completion(f"Learn {rule.name}", replace(deed, choice=move), rule.about, group=group)


def _eased(track: Track, now: int) -> int | None:
    after = now + (1 if track.down else -1)
    return after if 0 <= after <= track.top and not (track.crisis and now == track.brink) else None
