"""Names in look-ups, which change nothing and so have no menu to resume."""

from collections.abc import Mapping, Sequence

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, control, in_rows
from bot.cards.kit.markup import bold
from bot.interaction.context import Context
from engine import Refused
from engine.model.sheets import Character
from engine.queries import hidden_namesakes, meant, speaks_for
from engine.text import find, listed, nearest


def named(typed: str, names: Mapping[str, str], what: str, otherwise: str = "") -> str:
    if found := find(typed, names):
        return found
    raise _unclear(typed, names, what, otherwise)


def _unclear(
    typed: str, names: Mapping[str, str], what: str, otherwise: str, *, narrow: bool = True
) -> Refused:
    near = [names[key] for key in (narrow and nearest(typed, names)) or names][:8]
    advice = f"Did you mean {listed(near, 'or')}?" if near else otherwise
    return Refused(f"I can't tell which {what} “{typed[:60]}” is. {advice}")


def characters_meant(context: Context, campaign: Campaign, typed: str) -> Sequence[Character]:
    """Everyone whom `typed` may mean: those in play, if any are."""
    campaign = campaign.seen_by(context.viewer(campaign))
    name, cast = context.naming(campaign, typed), campaign.state.characters
    return meant(name, cast, [c for c in cast if not c.retired]) or meant(name, cast, cast)


def character_named(context: Context, campaign: Campaign, typed: str) -> Character:
    """The one character whom `typed` means, or with no name, the person's active one."""
    word, state = campaign.game.words.character, campaign.seen_by(context.viewer(campaign)).state
    if typed:
        found = characters_meant(context, campaign, typed)
        if len(found) == 1:
            return found[0]
        near = {c.id: c.name for c in found} or state.names
        raise _unclear(typed, near, word, "Nobody has used /character create yet.", narrow=not found)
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


async def asked_which(context: Context, campaign: Campaign, typed: str, found: Character, verb: str) -> bool:
    """Ask before a form opens, if words meant for someone hidden could land on a player's sheet."""
    name, cast = context.naming(campaign, typed), campaign.state.in_play
    hidden = hidden_namesakes(name, found, cast, context.viewer(campaign), context.table)
    if hidden:
        labels = {found.id: found.name} | {c.id: f"{c.name} (hidden)" for c in hidden[:9]}
        buttons = [Button(label, control(campaign.id, verb, key)) for key, label in labels.items()]
        asking = f"{bold(found.name)} shares that name with someone hidden. Which did you mean?"
        await context.reply.private(Card(content=asking, rows=in_rows(buttons)))
    return bool(hidden)
