"""Enemies: people with one bar, whose number only the GMs see."""

from math import ceil

from msgspec.structs import replace

from engine import limits
from engine.model.actions import BringDrawn, SetEnemy
from engine.model.events import Fought
from engine.model.open_items import DOWN, Enemy, Fight
from engine.model.sheets import Character
from engine.model.story import Stranger
from engine.model.written import Written
from engine.play.cast.people import give_sheet
from engine.play.cast.removal import strike_out
from engine.play.core.turn import Turn
from engine.play.story import strangers
from engine.play.who.sides import fight_meant, left_in, set_bar, without
from engine.refusals import Refused
from engine.rulebook.schema import sizes
from engine.sheet.kinds.track import top
from engine.sight import audience
from engine.text import plain, same, tidy


def set_enemy(turn: Turn, deed: SetEnemy) -> None:
    fight = turn.join(fight_meant(turn, deed.fight))
    if deed.health is not None and not 1 <= deed.health <= sizes.TOP:
        bar = turn.game.tracks[turn.game.bars[0]].name
        raise Refused(f"An enemy has from 1 to {sizes.TOP} {bar}. To bring one down, use /fight harm.")
    threat = None if deed.threat is None else tidy(deed.threat, limits.NOTE, "threat")
    _put(turn, fight, Stranger(deed.name), deed.health, threat, turn.actor.person)


def bring_drawn(turn: Turn, deed: BringDrawn) -> None:
    bring_in(turn, turn.join(fight_meant(turn, deed.fight)))


def bring_in(turn: Turn, fight: Fight) -> None:
    """The enemies that were drawn for this mission, sized for those who face them."""
    plan = turn.state.plan
    if not plan.enemies:
        raise Refused("That enemy has entered a fight already. Use /fight start, or /draw another.")
    turn.state = replace(turn.state, plan=replace(plan, enemies=()))
    for enemy in plan.enemies:
        health = min(max(enemy.health * len(fight.side), enemy.health, 1), sizes.TOP)
        fight = _put(turn, fight, Stranger(enemy.name, about=enemy.about), health, enemy.threat, "")


def _put(
    turn: Turn, fight: Fight, who: Stranger, health: int | None, threat: str | None, author: str
) -> Fight:
    bar, had = turn.game.bars[0], set(turn.state.names)
    sheet = _sheet_for(turn, fight, who)
    old = next((enemy for enemy in fight.enemies if enemy.character == sheet.id), None)
    if not old and len(fight.enemies) >= limits.ENEMIES:
        raise Refused(
            f"A fight holds {limits.ENEMIES} enemies. Withdraw one that is down, or make a crowd one enemy."
        )
    enemy = old or Enemy(sheet.id, passing=sheet.id not in had, own_top=sheet.tops.get(bar, 0))
    if threat is not None:
        enemy = replace(
            enemy, threat=Written() if plain(threat) == "none" else enemy.threat.rewritten(threat, author)
        )
    if health is not None:
        turn.put(replace(sheet, veiled=(bar,)))
        # One that is hurt already goes on looking it.
        set_bar(turn, sheet.id, bar, max(health, sheet.tops.get(bar, 0)) if enemy.hurt else health, health)
    elif not old:
        raise Refused(f"{sheet.name} is no longer in this fight.")
    enemies = (
        tuple(enemy if each is old else each for each in fight.enemies) if old else (*fight.enemies, enemy)
    )
    turn.keep(fight := replace(without(fight, sheet.id), enemies=enemies))
    turn.emit(Fought("changes" if old else "enters", sheet.id))
    return fight


def _sheet_for(turn: Turn, fight: Fight, who: Stranger) -> Character:
    """An enemy's sheet: their own if they have one, or else a new one for this fight."""
    name, state = tidy(who.name, limits.NAME, "name", required=True), turn.state
    if not (keys := same(name, {c.id: c.name for c in state.in_play})):
        met = strangers.called(turn, name)
        if not met or not audience(fight.privacy).sees(met.privacy):
            met = replace(who, name=name, privacy=fight.privacy)
        sheet = give_sheet(turn, met, met)
        turn.privacy = fight.privacy
        return sheet
    sheet = turn.sheet(keys[0])
    if sheet.player and not sheet.villain:
        raise Refused(
            f"{sheet.name} is a player's, and no {turn.game.words.villain}. Give the enemy another name."
        )
    if not audience(fight.privacy).knows(sheet):
        raise Refused(
            f"{sheet.name} is hidden here, and the fight's card would name them. /gm reveal them first."
        )
    if (other := state.fight_of(sheet.id)) and other.id != fight.id:
        raise Refused(f"{sheet.name} is in another fight.")
    return sheet


def as_they_look(turn: Turn, fight: Fight) -> tuple[Enemy, ...]:
    def hurt(key: str) -> int:
        bar = turn.game.bars[0]
        size, left = top(turn.game, turn.state, key, bar), left_in(turn.game, turn.state, key, bar)
        return min(ceil((DOWN - 1) * (size - left) / size), DOWN - 1) if left else DOWN

    return tuple(replace(enemy, hurt=hurt(enemy.character)) for enemy in fight.enemies if turn.game.bars)


def any_stand(fight: Fight) -> bool:
    """Whether the fight goes on. With no enemy entered, the table is keeping them on paper."""
    return not fight.enemies or any(enemy.hurt < DOWN for enemy in fight.enemies)


def release(turn: Turn, enemy: Enemy) -> None:
    """End an enemy's part. A sheet made only for the fight goes, and a player gets her own bar back."""
    sheet = turn.sheet(enemy.character)
    if enemy.passing and not (sheet.hooks or sheet.player or sheet.retired):
        strike_out(turn, sheet.id)
        strangers.keep(
            turn,
            Stranger(
                sheet.name, sheet.privacy, pronouns=sheet.pronouns, about=sheet.about, truth=sheet.truth
            ),
        )
    elif sheet.player:
        tops = {key: enemy.own_top if key in sheet.veiled else size for key, size in sheet.tops.items()}
        tracks = {key: level for key, level in sheet.tracks.items() if key not in sheet.veiled}
        turn.put(
            replace(sheet, veiled=(), tracks=tracks, tops={key: size for key, size in tops.items() if size})
        )
