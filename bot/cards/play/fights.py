"""A fight's one live card, the GM's side of it, and how it ended."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, Field, Row, control
from bot.cards.kit.home import as_home, folded
from bot.cards.kit.markup import bold, escape, meter, story
from bot.cards.phrases.narrator import Narrator
from bot.store.tables.entries import JournalEntry
from engine.grammar import a
from engine.model.changes import Delta
from engine.model.events import Event, Fought, Opened
from engine.model.open_items import DOWN, Enemy, Fight, Move
from engine.model.sheets import Character
from engine.model.state import State
from engine.queries import fight_title, is_out, level, still_fighting, tolls_of, top, yet_to_act
from engine.rulebook.schema.rules import Game
from engine.text import counted, listed

_LOOKS = ("unhurt", "scratched", "hurt", "reeling", "**down**")  # By `Enemy.hurt`.
_MOVES = 4  # That get a button. The rest are on the sheet.
_THREATS = 3  # That a Miss offers. The fight's card has them all.


def fight_card(campaign: Campaign, fight: Fight) -> Card:
    game, state = campaign.game, campaign.state
    decided = _decided(campaign, fight)
    outside = any(c.player and not c.villain and c.id not in fight.cast for c in state.in_play)
    second = [
        _button(campaign, fight, "Harm…", "harm"),
        Button("Withdraw", control(campaign.id, "leave-fight")),
        *([_button(campaign, fight, "Join", "join-fight")] if outside or fight.withdrawn else []),
        _button(campaign, fight, "For the GM", "run-fight"),
    ]
    first = [_end(campaign, fight)] if decided else _moves(campaign)
    if not fight.enemies and not decided:
        add = Button("Add an enemy", control(campaign.id, "enemy", f"{fight.id}/"), "primary")
        first = [add, _end(campaign, fight)]
    status = decided or (turn_line(campaign, fight) if fight.side else "Nobody is in it yet: press **Join**.")
    return Card(
        escape(fight_title(fight)),
        [status],
        [
            Field("Enemies", [line for foe in fight.enemies for line in _enemy(campaign, foe)]),
            *(_fighter(game, state, fight, state.character(key)) for key in fight.side if key in state.names),
        ],
        [row for row in (first, second) if row],
        game.colour,
    )


def _decided(campaign: Campaign, fight: Fight) -> str:
    if fight.enemies and all(foe.hurt == DOWN for foe in fight.enemies):
        return "Every enemy is down."
    lost = fight.side and not still_fighting(campaign.game, campaign.state, fight)
    return "Nobody is left standing." if lost else ""


def turn_line(campaign: Campaign, fight: Fight) -> str:
    names = [escape(campaign.state.names[key]) for key in yet_to_act(campaign.game, campaign.state, fight)]
    return f"**Round {fight.round}**" + (
        f" · yet to act: {listed(names)}" if names else " · all have acted" if fight.acted else ""
    )


def _button(campaign: Campaign, fight: Fight, label: str, verb: str) -> Button:
    return Button(label, control(campaign.id, verb, fight.id))


def _end(campaign: Campaign, fight: Fight) -> Button:
    return Button("End the fight", control(campaign.id, "end-fight", fight.id), "danger")


def start_button(campaign: Campaign) -> Button:
    label = "Bring it into the fight" if campaign.state.fights else "Start the fight"
    return Button(label, control(campaign.id, "start-fight"), "danger")


def _moves(campaign: Campaign) -> list[Button]:
    game = campaign.game
    keys = [
        key for key, rule in game.moves.items() if rule.fight and not (game.must_learn(key) or rule.part_of)
    ]
    return [
        Button(game.moves[key].name, control(campaign.id, "fight-move", key), "primary")
        for key in keys[:_MOVES]
        if not game.moves[key].villain
    ]


def rows_under(campaign: Campaign, move: Move) -> list[Row]:
    return [] if move.reaction else _at_hand(campaign, campaign.state.fight_of(move.roller or ""))


def _at_hand(campaign: Campaign, fight: Fight | None) -> list[Row]:
    """A fight's buttons, for whatever is posted in it, so that they are on the latest message."""
    if fight is None:
        return []
    going_on = _moves(campaign) or [_button(campaign, fight, "Harm…", "harm")]
    first = [_end(campaign, fight)] if _decided(campaign, fight) else going_on
    return [[*first, _button(campaign, fight, "The fight", "show-fight")]]


def enemy_notice(campaign: Campaign, events: Sequence[Event]) -> Card | None:
    """The notice of enemies who enter a fight under way; or, for its GM, of one that she has changed."""
    told = {e.character: e.what for e in events if isinstance(e, Fought)}
    fight = campaign.state.fight_of(next(iter(told), ""))
    if fight is None or any(isinstance(e, Opened) and e.item.id == fight.id for e in events):
        return None
    lines = [line for foe in fight.enemies if foe.character in told for line in _enemy(campaign, foe)]
    if "changes" in told.values():
        return Card("Changed", lines, colour=campaign.game.colour)
    return Card("Into the fight", lines, rows=_at_hand(campaign, fight), colour=campaign.game.colour)


def harm_notice(campaign: Campaign, entry: JournalEntry, card: Card) -> Card:
    harmed = next((event.character for event in entry.events if isinstance(event, Delta)), "")
    striker = None if entry.actor.gm else campaign.state.played_by(entry.actor.person)
    title = escape(striker.name) if striker else ""
    return replace(card, title=title, rows=_at_hand(campaign, campaign.state.fight_of(harmed)))


def _enemy(campaign: Campaign, foe: Enemy) -> Iterator[str]:
    game, state = campaign.game, campaign.state
    if foe.character in state.names:
        number = f" · {_bar(game, state, foe.character, game.bars[0])}" if campaign.viewer.gm else ""
        yield f"{bold(state.names[foe.character])} · {_LOOKS[foe.hurt]}{number}"
        if foe.threat and foe.hurt < DOWN:
            yield f"↳ **Active Threat:** {story(foe.threat.text)}"


def _bar(game: Game, state: State, key: str, bar: str) -> str:
    return (
        f"{meter(level(game, state, key, bar), top(game, state, key, bar))} {escape(game.tracks[bar].name)}"
    )


def _fighter(game: Game, state: State, fight: Fight, sheet: Character) -> Field:
    if sheet.villain:
        return Field(escape(sheet.name), [f"Has become {a(escape(game.words.villain))}"])
    paid, gone = tolls_of(game, sheet), sheet.id in fight.withdrawn
    out = is_out(game, state, sheet.id)
    lines = [] if gone or out else [_bar(game, state, sheet.id, bar) for bar in game.bars]
    if paid:
        lines.append(f"{escape(Narrator(game, {}).tolls(paid))}: **owes {counted(len(paid), 'condition')}**")
    how = " · withdrew" if gone else " · out" if out else " · away" if sheet.player in state.away else ""
    heading = escape(sheet.name) + how
    return Field(heading, lines or ["Owes nothing"])


def gms_card(campaign: Campaign, fight: Fight) -> Card:
    """The same card with the numbers, and all that a GM does in a fight."""
    state = campaign.state
    changes = [
        Button(state.names[foe.character], control(campaign.id, "enemy", f"{fight.id}/{foe.character}"))
        for foe in fight.enemies
    ]
    drawn = [
        Button(f"Bring in {enemy.name}", control(campaign.id, "drawn-enemy", fight.id), "primary")
        for enemy in state.plan.enemies[:1]
    ]
    rows = [
        *folded(campaign.id, "enemies", "Change an enemy", changes),
        [
            *drawn,
            Button("Add an enemy", control(campaign.id, "enemy", f"{fight.id}/")),
            _button(campaign, fight, "Harm…", "harm"),
        ],
        [Button("Next round", control(campaign.id, "round", fight.id, fight.round)), _end(campaign, fight)],
    ]
    source = control(campaign.id, "page", "fight", fight.id)
    return as_home(replace(fight_card(campaign, fight), rows=rows, source=source))


def threats(campaign: Campaign, move: Move) -> list[tuple[str, str]]:
    """The name and the line of each Active Threat that this move's result leaves to the GM."""
    fight, names = campaign.state.fight_of(move.roller or ""), campaign.state.names
    if fight is None or move.band != campaign.game.bands[0].id:
        return []
    active = [foe for foe in fight.enemies if foe.threat and foe.hurt < DOWN and foe.character in names]
    active.sort(key=lambda foe: foe.character != move.target)
    return [(names[foe.character], foe.threat.text) for foe in active[:_THREATS]]


def outcome(narrator: Narrator, fight: Fight) -> list[str]:
    """How a fight ended, and who owes what."""
    enemies = [f"{narrator.name(foe.character)} is {_LOOKS[foe.hurt]}" for foe in fight.enemies]
    costs = [
        f"{narrator.name(key)}: {escape(narrator.tolls(paid))}" for key, paid in fight.tolls.items() if paid
    ]
    free = ["Nobody owes a condition"] if narrator.game.tolls else []
    return [f"{escape(fight_title(fight))} ends in round {fight.round}", *enemies, *(costs or free)]
