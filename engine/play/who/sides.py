"""Who is in which fight, on which side, and whether they still stand."""

from msgspec.structs import replace

from engine.model.events import Fought
from engine.model.open_items import Fight, parties
from engine.model.prompts import Completion, Needs
from engine.model.sheets import Character
from engine.model.state import State
from engine.play.core.brinks import mind_crisis
from engine.play.core.turn import Turn
from engine.play.who.lookups import character_in, not_oneself
from engine.refusals import Refused
from engine.rulebook.schema.moves import MoveRule
from engine.rulebook.schema.rules import Game
from engine.sheet.kind import with_count
from engine.sheet.kinds.toll import tolls_of
from engine.sheet.kinds.track import level, track_of
from engine.sight import audience

NO_FIGHT = "There is no fight here. A GM begins one with /fight start."


def left_in(game: Game, state: State, key: str, bar: str) -> int:
    """How much more harm a character's bar can take."""
    return abs(track_of(game, state, key, bar).brink - level(game, state, key, bar))


def set_bar(turn: Turn, key: str, bar: str, size: int, left: int) -> None:
    sheet, rule = turn.sheet(key), turn.game.tracks[bar].with_top(size)
    tracks = with_count(sheet.tracks, bar, abs(rule.brink - left), rule.start)
    turn.put(replace(sheet, tops={**sheet.tops, bar: size}, tracks=tracks))
    mind_crisis(turn, key, bar)
    close_cutting_in(turn, key)


def is_out(game: Game, state: State, key: str) -> bool:
    """Whether a fight has put this character out of it."""
    emptied = any(not left_in(game, state, key, bar) for bar in game.bars)
    return emptied or any(game.tolls[toll].out for toll in tolls_of(game, state.character(key)))


def still_fighting(game: Game, state: State, fight: Fight) -> list[str]:
    """Those who still face the enemies."""
    there = (key for key in fight.side if key not in fight.withdrawn and key in state.names)
    return [key for key in there if not state.character(key).villain and not is_out(game, state, key)]


def yet_to_act(game: Game, state: State, fight: Fight) -> list[str]:
    """The players' characters who have yet to act this round, less those who are away."""
    players = {c.id for c in state.characters if c.player and c.player not in state.away}
    return [key for key in still_fighting(game, state, fight) if key in players and key not in fight.acted]


def fight_meant(turn: Turn, key: str = "", of: str = "") -> Fight:
    """The fight with id `key`; or else the one in this place, the one that `of` is in, or the only one."""
    turn.require("fights")
    fights = turn.seen.fights
    if key:
        found = [fight for fight in fights if fight.id == key]
    else:
        fights = [fight for fight in fights if audience(turn.privacy).sees(fight.privacy)]
        found = [f for f in fights if f.place == turn.place] or [f for f in fights if of in f.cast] or fights
    if not found:
        raise Refused("That fight is over." if key else NO_FIGHT)
    if len(found) > 1 and hasattr(turn.deed, "fight"):
        ways = [Completion(fight_title(each), replace(turn.deed, fight=each.id)) for each in found]
        raise Needs("Which fight?", ways)
    if len(found) > 1:
        raise Refused("There are several fights, and none is here. Make that move where one is.")
    return found[0]


def fight_title(fight: Fight) -> str:
    return f"The fight “{fight.name}”" if fight.name else "The fight"


def enter(turn: Turn, fight: Fight, sheet: Character) -> Fight:
    """Bring a character in, or back in. From another fight she comes as she is."""
    if sheet.id in fight.cast and sheet.id not in fight.withdrawn:
        return fight
    other = turn.state.fight_of(sheet.id)
    if sheet.villain or (other and sheet.id not in other.side):
        raise Refused(f"{sheet.name} is on the other side. A GM can add them with /fight enemy.")
    if not audience(fight.privacy).knows(sheet):
        raise Refused(f"{sheet.name} is hidden from that fight's place. A GM can /gm reveal them first.")
    if other and other.id != fight.id:
        turn.keep(without(other, sheet.id))
    fight = replace(
        fight,
        side=tuple(dict.fromkeys((*fight.side, sheet.id))),
        withdrawn=tuple(key for key in fight.withdrawn if key != sheet.id),
    )
    turn.keep(fight)
    close_cutting_in(turn, sheet.id)
    turn.emit(Fought("joins", sheet.id))
    return fight


def without(fight: Fight, key: str) -> Fight:
    def others(keys: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(other for other in keys if other != key)

    return replace(
        fight,
        side=others(fight.side),
        withdrawn=others(fight.withdrawn),
        acted=others(fight.acted),
        enemies=tuple(enemy for enemy in fight.enemies if enemy.character != key),
    )


def close_cutting_in(turn: Turn, key: str) -> None:
    """What a move did to a character's bars can't be taken back once their part in a fight changes."""
    turn.leave_behind(
        lambda done: key in (*parties(done.move), *(d.character for d in done.trace.deltas)), "changed"
    )


def aim(turn: Turn, rule: MoveRule, roller: Character, typed: str) -> str | None:
    """Whom a fight's move is made at. With only one to choose, nobody is asked."""
    game, fight = turn.game, enter(turn, fight_meant(turn, of=roller.id), roller)
    if rule.fight == "self":
        return None
    enemies = [enemy.character for enemy in fight.enemies if not is_out(game, turn.state, enemy.character)]
    against = (rule.fight == "enemy") == (roller.id in fight.side)
    keys = [
        key for key in (enemies if against else still_fighting(game, turn.state, fight)) if key != roller.id
    ]
    if not keys:
        cure = " A GM adds one with /fight enemy, or ends the fight." if against else ""
        raise Refused(f"{rule.name} is aimed at an {rule.fight}, and none is standing.{cure}")
    if len(keys) == 1 and not typed:
        return keys[0]
    target = not_oneself(character_in(turn, "target", [turn.sheet(key) for key in keys]), roller)
    if target.id not in keys:
        raise Refused(
            f"{rule.name} is aimed at an {rule.fight} who is still in the fight. {target.name} isn't."
        )
    return target.id
