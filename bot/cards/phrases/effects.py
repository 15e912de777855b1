"""One effect, in words: short for a button, and whole for a card."""

from bot.cards.kit.markup import escape
from bot.cards.phrases.narrator import Narrator
from bot.cards.phrases.readings import People, for_each, hooks
from engine.model.items import Move
from engine.rulebook.schema.rules import Game, name_of
from engine.rulebook.schema.steps import (
    ALL,
    ANY,
    CHOSEN,
    OTHERS,
    ChangeHooks,
    ChangeStat,
    ChangeTrack,
    ClearCondition,
    Effect,
    GiveExperience,
    GrantBonus,
    GrantTag,
    LearnMove,
    Retire,
    TakeCondition,
    affected,
)
from engine.text import signed


def roles(narrator: Narrator, move: Move) -> People:
    return {
        "roller": escape(narrator.plain(move.roller)),
        "target": escape(narrator.plain(move.target, move.stranger)),
    }


def _stat(game: Game, key: str) -> str:
    return f"that {game.words.stat}" if key == CHOSEN else name_of(game.stats, key)


def _condition(game: Game, key: str) -> str:
    kinds = {ANY: "a condition", CHOSEN: "that condition", ALL: "every condition"}
    return kinds.get(key) or name_of(game.conditions, key)


def _move(game: Game, key: str) -> str:
    return {ANY: "a move", CHOSEN: "that move"}.get(key) or name_of(game.moves, key)


def short(game: Game, effect: Effect) -> str:
    """Plain text, without whose sheet it is."""
    match effect:
        case ChangeTrack():
            track = game.words.track if effect.track == CHOSEN else name_of(game.tracks, effect.track)
            return f"{track} {signed(effect.by)}" if effect.to is None else f"{track} becomes {effect.to}"
        case ChangeHooks():
            return f"{signed(effect.hooks)} {hooks(game, effect.hooks)}"
        case GiveExperience():
            return f"{game.words.experience} {signed(effect.experience)}"
        case TakeCondition():
            name = _condition(game, effect.condition)
            return name if effect.condition in (ANY, CHOSEN) else f"condition: {name}"
        case ClearCondition():
            return f"clear {_condition(game, effect.clear)}"
        case ChangeStat(swap=str(other)):
            return f"swap {_stat(game, effect.stat)} and {_stat(game, other)}"
        case ChangeStat():
            return f"{_stat(game, effect.stat)} {signed(effect.by)}"
        case GrantBonus(remove=True):
            return f"end {name_of(game.bonuses, effect.bonus)}"
        case GrantTag(remove=True):
            return "lose a tag"
        case GrantBonus():
            return f"{name_of(game.bonuses, effect.bonus)} bonus"
        case GrantTag():
            return "a tag"
        case LearnMove():
            return f"learn {_move(game, effect.learn)}"
        case Retire():
            return "retire"


def as_cost(game: Game, effect: Effect) -> str:
    """Plain text that can follow “costs”."""
    match effect:
        case ChangeHooks(hooks=count) if count > 0 and effect.subject == "roller":
            return f"giving {count} {hooks(game, count)}"
        case TakeCondition() if effect.condition != ANY:
            words = f"becoming {_condition(game, effect.condition)}"
        case ClearCondition():
            words = f"clearing {_condition(game, effect.clear)}"
        case _:
            words = short(game, effect)
    whose = {"target": " for the target", OTHERS: " for everyone else"}
    return words + whose.get(affected(effect), "")


def effect_phrase(narrator: Narrator, move: Move, effect: Effect, who: str, subject: str) -> str:
    game = narrator.game
    words = escape(short(game, effect))
    match effect:
        case ChangeHooks():
            count = f"{abs(effect.hooks)} {escape(hooks(game, effect.hooks))}"
            return f"{who} {'gains' if effect.hooks > 0 else 'loses'} {count} in {subject}"
        case GrantBonus(remove=True):
            return f"{who} loses the {escape(name_of(game.bonuses, effect.bonus))} bonus"
        case GrantTag(remove=True):
            return f"{who} loses the tag “{narrator.text(effect.tag, move)}”"
        case GrantBonus():
            return f"{who} gains the {words}"
        case GrantTag():
            lasts = {"scene": " this scene", "mission": f" this {escape(game.words.mission)}", "removed": ""}
            return f"{who} gains the tag “{narrator.text(effect.tag, move)}”{lasts[effect.lasts]}"
        case Retire():
            return f"{who} is retired"
        case ChangeTrack():
            if effect.track in game.tracks and game.tracks[effect.track].shared:
                who = "the table"
            if effect.to is not None:
                return f"{who}'s {words}"
            each = f", {for_each(game, effect.per, roles(narrator, move))}" if effect.per else ""
            return f"{words} for {who}{each}"
        case TakeCondition():
            return f"{who} takes {words}"
        case ClearCondition():
            return f"{who} clears {escape(_condition(game, effect.clear))}"
        case ChangeStat(swap=str(other)):
            return f"{who} swaps {escape(_stat(game, effect.stat))} and {escape(_stat(game, other))}"
        case LearnMove():
            return f"{who} learns {escape(_move(game, effect.learn))}"
        case _:
            return f"{words} for {who}"
