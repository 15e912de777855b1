"""Names in look-ups, which change nothing and so have no menu to resume."""

from collections.abc import Mapping

from bot.campaign import Campaign
from bot.interaction.context import Context
from engine import Refused
from engine.play.lookups import speaks_for
from engine.state import Character
from engine.text import find, listed, nearest


def named(typed: str, names: Mapping[str, str], what: str, otherwise: str = "") -> str:
    if found := find(typed, names):
        return found
    near = [names[key] for key in nearest(typed, names) or names][:8]
    advice = f"Did you mean {listed(near, 'or')}?" if near else otherwise
    raise Refused(f"I can't tell which {what} “{typed[:60]}” is. {advice}")


def character_named(context: Context, campaign: Campaign, typed: str) -> Character:
    """With no name, the person's active character."""
    word, state = campaign.game.words.character, campaign.state
    if typed:
        return state.character(named(typed, state.names, word, "Nobody has used /character create yet."))
    own = context.character(campaign) or next(
        (c for c in reversed(state.characters) if c.player == context.person), None
    )
    if own is None:
        raise Refused(
            f"You have no {word} here. Make one with /character create, or name one in “character”."
        )
    return own


def own_character(context: Context, campaign: Campaign, typed: str) -> Character:
    """One that this person plays, or any if they are a GM."""
    character, actor = character_named(context, campaign, typed), context.actor(campaign)
    if not actor.gm and not speaks_for(actor, character):
        word = campaign.game.words.character
        raise Refused(f"{character.name} isn't your {word}, and only their player or a GM can open that.")
    return character
