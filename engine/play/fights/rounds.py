"""A fight from its start to its toll: who is in it, and who has acted."""

from msgspec.structs import replace

from engine import limits
from engine.model.actions import FinishFight, JoinFight, LeaveFight, NextRound, PlainRoll, StartFight
from engine.model.events import Closed, Fought, Opened
from engine.model.open_items import Fight, Move, parties
from engine.model.prompts import Completion, Needs
from engine.play.conditions.debts import owe
from engine.play.core.turn import Turn
from engine.play.fights import enemies
from engine.play.taking_back.dropping import drop
from engine.play.who.authority import acting, authorise
from engine.play.who.sides import close_cutting_in, enter, fight_meant, without, yet_to_act
from engine.refusals import Refused
from engine.sheet.kinds.toll import TOLL, tolls_of
from engine.sight import attends, audience
from engine.text import counted, listed, tidy


def start(turn: Turn, deed: StartFight) -> None:
    turn.require("fights")
    state, name = turn.state, tidy(deed.name, limits.TITLE, "fight's name")
    if here := next((fight for fight in state.fights if fight.place == turn.place), None):
        if not (deed.drawn and state.plan.enemies):
            raise Refused("There is a fight here already: /pending has its card. A thread can have its own.")
        enemies.bring_in(turn, turn.join(here))
        return
    if len(state.fights) >= limits.FIGHTS:
        raise Refused(f"{limits.FIGHTS} fights are on, which is the most. End one with /fight end.")
    drawn = listed(enemy.name for enemy in state.plan.enemies)
    if drawn and not name and deed.drawn is None:
        ways = [
            Completion(drawn, StartFight(drawn=True)),
            Completion("Someone else", StartFight(drawn=False)),
        ]
        raise Needs("Whom do they fight?", ways)
    free = (c for c in state.in_play if c.player and not c.villain and not state.fight_of(c.id))
    side = tuple(c.id for c in free if c.player not in state.away and attends(turn.privacy, c))
    fight = turn.open(Fight(*turn.stamp(), name or (drawn[: limits.TITLE] if deed.drawn else ""), side))
    if deed.drawn:
        enemies.bring_in(turn, fight)


def join(turn: Turn, deed: JoinFight) -> None:
    sheet = acting(turn)
    fight = turn.join(fight_meant(turn, deed.fight))
    if sheet.id in fight.cast and sheet.id not in fight.withdrawn:
        raise Refused(f"{sheet.name} is in this fight already.")
    authorise(turn, sheet, "act")
    enter(turn, fight, sheet)


def withdraw(turn: Turn, deed: LeaveFight) -> None:
    """An enemy leaves the card altogether: it has fled, or was entered by mistake."""
    sheet = acting(turn)
    fight = turn.seen.fight_of(sheet.id)
    if fight is None or sheet.id in fight.withdrawn:
        raise Refused(f"{sheet.name} has no fight to withdraw from.")
    authorise(turn, sheet, "act")
    fight = turn.join(fight)
    turn.emit(Fought("withdraws", sheet.id))
    if sheet.id in fight.side:
        turn.keep(replace(fight, withdrawn=(*fight.withdrawn, sheet.id)))
        close_cutting_in(turn, sheet.id)
    else:
        turn.keep(without(fight, sheet.id))
        _release(turn, fight, sheet.id)


def next_round(turn: Turn, deed: NextRound) -> None:
    fight = turn.join(fight_meant(turn, deed.fight))
    if deed.round not in (0, fight.round):
        raise Refused(f"Round {fight.round} has begun already.")
    turn.keep(replace(fight, round=fight.round + 1, acted=()))
    turn.emit(Fought("round", number=fight.round + 1))


def finish(turn: Turn, deed: FinishFight) -> None:
    game, fight = turn.game, turn.join(fight_meant(turn, deed.fight))
    leaving = {enemy.character for enemy in fight.enemies if enemy.passing}
    unfinished = [
        item
        for item in turn.state.open
        if not leaving.isdisjoint(parties(item))
        or (isinstance(item, Move) and item.roller in fight.cast and _is_for_fights(turn, item))
    ]
    if unfinished and not deed.confirmed:
        yes = Completion("End it now", FinishFight(fight.id, confirmed=True))
        raise Needs(f"Ending the fight drops {counted(len(unfinished), 'open move')} in it.", [yes])
    for item in unfinished:
        drop(turn, item, "lapsed")
    tolls = {key: tolls_of(game, turn.sheet(key)) for key in fight.side if not turn.sheet(key).villain}
    turn.close(replace(fight, tolls=tolls))
    for key in fight.cast:
        _release(turn, fight, key)
    for key, paid in tolls.items():
        if paid:
            owe(turn, key, len(paid), tolls=paid)


def _is_for_fights(turn: Turn, move: Move) -> bool:
    return move.rule in turn.game.moves and bool(turn.game.moves[move.rule].fight)


def _release(turn: Turn, fight: Fight, key: str) -> None:
    """Take off a sheet all that lasts only a fight."""
    sheet, passing = turn.sheet(key), [k for k, track in turn.game.tracks.items() if track.resets == "fight"]
    close_cutting_in(turn, key)
    turn.put(
        replace(
            sheet,
            tracks={track: level for track, level in sheet.tracks.items() if track not in passing},
            slots={kind: slots for kind, slots in sheet.slots.items() if kind != TOLL.name},
        )
    )
    for enemy in fight.enemies:
        if enemy.character == key:
            enemies.release(turn, enemy)


def keep_up(turn: Turn) -> None:
    """Update each fight after an action: who is still in it, how each enemy looks, and who has acted."""
    for fight in turn.state.fights:
        staying = {c.id for c in turn.state.in_play if c.id in fight.side or c.villain or not c.player}
        for key in (key for key in fight.cast if key not in staying):
            if key in turn.state.names:
                _release(turn, fight, key)
            fight = without(fight, key)
        turn.keep(_with_turns_taken(turn, replace(fight, enemies=enemies.as_they_look(turn, fight))))


def _with_turns_taken(turn: Turn, fight: Fight) -> Fight:
    """Any move or roll is a turn, if those who read the fight's card can see it."""
    made, dropped = set[str | None](), set[str | None]()
    for event in turn.events:
        if not (isinstance(event, Opened | Closed) and isinstance(move := event.item, Move)):
            continue
        if move.roller in fight.side and not move.reaction and audience(fight.privacy).sees(move.privacy):
            if isinstance(event, Opened):
                made.add(move.roller)
            elif event.how != "done":
                dropped.add(move.roller)
    if made:
        fight = _once_all_have_acted(turn, fight)
    acted = {*fight.acted, *made} - dropped
    fight = replace(fight, acted=tuple(key for key in fight.side if key in acted))
    # The harm that follows a plain roll belongs to the same round.
    return fight if isinstance(turn.deed, PlainRoll) else _once_all_have_acted(turn, fight)


def _once_all_have_acted(turn: Turn, fight: Fight) -> Fight:
    if fight.acted and not yet_to_act(turn.game, turn.state, fight) and enemies.any_stand(fight):
        return replace(fight, round=fight.round + 1, acted=())
    return fight
