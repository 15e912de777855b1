"""Spending Experience."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.actions import TakeAdvance
from engine.events import Ruled
from engine.play import sheets
from engine.play.lookups import acting, authorise
from engine.play.moves import known
from engine.play.tracks import set_track
from engine.play.turn import Turn
from engine.prompts import Completion, Needs
from engine.refusals import Refused
from engine.rulebook.rules import Advance
from engine.state import Character
from engine.text import counted, signed


def take_advance(turn: Turn, deed: TakeAdvance) -> None:
    turn.require("Advances")
    assert turn.game.experience
    character, cost = acting(turn), turn.game.experience.advance
    if character.experience < cost:
        raise Refused(
            f"An Advance costs {cost} Experience, and {character.name} has {character.experience}. "
            "/rules experience says how it is earned."
        )
    # Before the menu: one of its choices opens a form, and nobody should fill that in vain.
    if authorise(turn, character, "advance"):
        turn.emit(Ruled())
    advance = turn.game.advances.get(deed.advance)
    if advance is None:
        completions = list(_on_offer(turn, character))
        if not completions:
            raise Refused(f"No Advance is open to {character.name} just now. The Experience will keep.")
        raise Needs(
            f"{character.name} has {character.experience} Experience. Which Advance, for {cost}?", completions
        )
    if _used_up(character, deed.advance, advance):
        raise Refused(
            f"That Advance can be taken {counted(advance.limit or 0, 'time')}. Pick another with /advance."
        )
    turn.put(replace(character, advances=(*character.advances, deed.advance)))
    sheets.mark(turn, character.id, "advance", deed.advance)
    sheets.add_experience(turn, character.id, -cost)
    _grant(turn, turn.sheet(character.id), advance, deed)


def _used_up(character: Character, key: str, advance: Advance) -> bool:
    return advance.limit is not None and character.advances.count(key) >= advance.limit


def _grant(turn: Turn, character: Character, advance: Advance, deed: TakeAdvance) -> None:
    game, key = turn.game, deed.choice
    subject = next((c for c in turn.state.in_play if c.id == deed.subject), None)
    if advance.gives == "stat" and key in game.stats:
        if character.stats[key] >= game.stat_range[1]:
            raise Refused(
                f"{game.stats[key].name} can't go above {signed(game.stat_range[1])}. Try /advance again."
            )
        sheets.set_stat(turn, character.id, key, character.stats[key] + 1)
    elif advance.gives == "move" and key in game.homebrew:
        known.teach(turn, character, key, "advance")
    elif advance.gives == "relief" and key in game.tracks and subject:
        track, now = game.tracks[key], subject.tracks.get(key, 0)
        if not 0 < now < track.top:
            why = "its Crisis stands" if now else "it can go no lower"
            raise Refused(f"{subject.name}'s {track.name} is at {now}, so {why}. Try /advance again.")
        set_track(turn, subject.id, key, now - 1)
    else:
        raise Refused("That Advance is no longer on offer. Try /advance again.")


def _on_offer(turn: Turn, character: Character) -> Iterator[Completion]:
    game = turn.game
    for key, advance in game.advances.items():
        if _used_up(character, key, advance):
            continue
        deed = replace(turn.deed, advance=key)
        if advance.gives == "stat":
            for stat, value in character.stats.items():
                if value < game.stat_range[1]:
                    change = f"{signed(value)} → {signed(value + 1)}"
                    yield Completion(f"{game.stats[stat].name} +1", replace(deed, choice=stat), change)
        elif advance.gives == "relief":
            for other in turn.state.in_play:
                for track, value in other.tracks.items():
                    if value < game.tracks[track].top:
                        label = f"{game.tracks[track].name} −1 for {other.name}"
                        yield Completion(
                            label, replace(deed, choice=track, subject=other.id), f"{value} → {value - 1}"
                        )
        elif len(known.known(game, character)) < known.capacity(game):
            yield Completion(f"Write a new {game.words.own_move}", deed, write="move")
            for move, rule in known.learnable(game, character).items():
                yield Completion(f"Learn {rule.name}", replace(deed, choice=move), rule.about)
