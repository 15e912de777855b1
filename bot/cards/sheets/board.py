"""The whole table on one card, and a line for each thing that waits."""

from bot.campaign import Campaign, Posted
from bot.cards.kit.card import Card, Field, control
from bot.cards.kit.direction import isolate
from bot.cards.kit.markup import bold, escape, meter, story
from bot.cards.phrases.narrator import Narrator
from bot.cards.phrases.next_steps import at_the_brink
from bot.cards.play import fights
from bot.cards.play.crises import crisis_status
from bot.cards.play.items import has_card
from bot.cards.play.questions import awaited
from bot.cards.sheets.away import absences
from engine.grammar import a
from engine.model.open_items import Call, Crisis, Fight, Move, OpenItem, SessionZero
from engine.model.sheets import Character
from engine.queries import counters, crises_of, crisis_roll, level, question, shared_tracks, track_of
from engine.sight import Viewer
from engine.text import listed
from engine.typed.spreads import spread_label

PENDING_PAGE = 10
_HOOKS_LISTED = 6  # For each character. A sheet has them all.


def link(campaign: Campaign, posted: Posted) -> str:
    return f"https://discord.com/channels/{campaign.guild}/{posted.channel}/{posted.message}"


def standing(campaign: Campaign, character: Character, *, in_full: bool = False) -> list[str]:
    game, state, words = campaign.game, campaign.state, campaign.game.words
    every = in_full and not character.bare
    lines = (
        [escape(spread_label(game, (character.stats[key] for key in game.stats)))]
        if every and game.stats
        else []
    )
    due = {crisis.track for crisis in crises_of(state, character.id)}
    keys = [*(key for key, track in game.tracks.items() if track.on_every_sheet), *counters(game, character)]
    tracks = {
        key: track_of(game, state, character.id, key)
        for key in keys
        if (key in character.tracks or (every and (game.tracks[key].on_every_sheet or key not in game.bars)))
        and key not in character.veiled
    }
    levels = {k: f"{escape(t.name)} {level(game, state, character.id, k)}/{t.top}" for k, t in tracks.items()}
    lines.append(" · ".join(f"**{text}**" if key in due else text for key, text in levels.items()))
    if game.conditions and (character.conditions or not character.bare):
        lines.append(
            escape(listed(game.conditions[key].name for key in character.conditions)) or "No conditions"
        )
    if character.villain or at_the_brink(game, len(character.conditions)):
        lines.append(f"**{'A' if character.villain else 'One more makes a'} {escape(words.villain)}**")
    if character.hooks:
        names, most = state.names, sorted(character.hooks.items(), key=lambda pair: -pair[1])
        held = ", ".join(f"{escape(names[key])} {count}" for key, count in most[:_HOOKS_LISTED])
        held += f", and {len(most) - _HOOKS_LISTED} more" if most[_HOOKS_LISTED:] else ""
        lines.append(f"{escape(words.hooks)} in: {held}")
    if in_full:
        lines += [f"{escape(words.experience)} {character.experience}"] if game.experience and every else []
        lines += [story(tag.in_full) for tag in character.tags]
        lines += [f"{escape(state.names[key])}: {story(tie)}" for key, tie in character.ties.items()]
    return list(filter(None, lines)) or ["Nothing marked"]


def _heading(campaign: Campaign, character: Character) -> str:
    game = campaign.game
    earns = game.experience and character.experience
    return escape(character.name) + (
        f" · {escape(game.words.experience)} {character.experience}" if earns else ""
    )


def _waits_for(campaign: Campaign, item: OpenItem) -> str:
    """Whom an open item waits for, in one line."""
    what = Narrator(campaign.game, campaign.state.names).title(item)
    asked = question(campaign.game, campaign.state, item)
    if isinstance(item, Fight):
        return f"{what} · {fights.turn_line(campaign, item)}"
    if asked is None:
        assert isinstance(item, Crisis)
        return f"{what}: {crisis_status(campaign, item)}"
    private = " *(private)*" if item.privacy else ""
    verb = {Crisis: " to roll", Call: " to roll", SessionZero: " to confirm"}.get(type(item), "")
    if isinstance(item, Move) and item.provisional:
        spending = any(stake.count for stake in asked.stakes)
        what_else = f"spend {a(escape(campaign.game.words.hook))}" if spending else "use a move"
        verb = f" to {what_else} or let it stand"
    people = listed(awaited(campaign, who, item.privacy) for who in asked.who) or "someone there"
    people = people.replace("**The GM**", "**the GM**")
    return f"{what} waits for {people}{verb}{private}"


def _unnarrated(campaign: Campaign, move: Move) -> str:
    narrator = Narrator(campaign.game, campaign.state.names)
    band = f", {narrator.band(move)}," if move.band else ""
    return f"{narrator.title(move)}{band} is the GM's to narrate" + (" *(private)*" if move.privacy else "")


def _open(campaign: Campaign) -> list[OpenItem]:
    """The open items, less any Crisis that is being rolled: its roll stands for it."""
    state = campaign.state
    return [item for item in state.open if not (isinstance(item, Crisis) and crisis_roll(state, item))]


def waiting_line(campaign: Campaign, item: OpenItem) -> str:
    """For something open, or a finished move that the GM has yet to narrate."""
    if isinstance(item, Move) and not campaign.state.item(item.id):
        return _unnarrated(campaign, item)
    return _waits_for(campaign, item)


def waiting(campaign: Campaign) -> list[str]:
    return [waiting_line(campaign, item) for item in (*_open(campaign), *campaign.state.unnarrated)]


def scenes(campaign: Campaign) -> list[str]:
    state = campaign.state
    own = [f"{bold(scene.name)} in <#{place}>" for place, scene in state.scenes.items()]
    if state.scene_name:
        return [f"Scene {state.scene}: {bold(state.scene_name)}", *own]
    return own or [f"Scene {state.scene}"]


def clocks(campaign: Campaign, *, full: bool = True) -> list[str]:
    return [
        f"{escape(name)} {meter(value, top)}"
        for name, value, top in shared_tracks(campaign.game, campaign.state)
        if full or value < top
    ]


def _has_marks(sheet: Character) -> bool:
    return bool(sheet.tracks or sheet.hooks or sheet.conditions or sheet.experience)


def board_card(campaign: Campaign) -> Card:
    campaign = campaign.seen_by(Viewer())  # It is pinned for all, whoever asked for it.
    game, state = campaign.game, campaign.state
    body = [f"{escape(game.words.mission.capitalize())}: {bold(state.mission)}"] if state.mission else []
    body += scenes(campaign)
    body += clocks(campaign)
    body += [] if state.in_play else ["Nobody is in play yet. Join with `/character create`."]
    fields = [
        Field("Waiting", [f"• {line}" for line in waiting(campaign)]),
        Field("Away", absences(campaign)),
    ]
    quiet = [sheet for sheet in state.in_play if not sheet.player and not _has_marks(sheet)]
    fields += [
        Field(_heading(campaign, sheet), standing(campaign, sheet))
        for sheet in state.in_play
        if sheet not in quiet
    ]
    fields.append(
        Field("The GMs' characters", [", ".join(escape(sheet.name) for sheet in quiet if not sheet.veiled)])
    )
    fields.append(Field("Retired", [escape(c.name) for c in state.characters if c.retired]))
    return Card(
        "The board",
        body,
        fields,
        colour=campaign.game.colour,
        header=isolate(campaign.name),
        footer="This card follows play by itself.",
        source=control(campaign.id, "page", "board", ""),
    )


def pending_items(campaign: Campaign) -> list[OpenItem]:
    """What /pending lists. What can be answered comes before Crises that wait for the scene's end."""
    return [*sorted(_open(campaign), key=lambda item: not has_card(item)), *campaign.state.unnarrated]


def pending_page(campaign: Campaign, start: int) -> list[OpenItem]:
    return pending_items(campaign)[start : start + PENDING_PAGE]


def proposal_key(draft: int) -> str:
    """The key under which a proposal's card is stored, as an item's is under its id."""
    return f"?{draft}"


def moved_card(campaign: Campaign, new: Posted) -> Card:
    return Card(content=f"This card [has moved]({link(campaign, new)}).")
