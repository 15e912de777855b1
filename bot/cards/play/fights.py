"""A fight's one live card, the GM's side of it, and how it ended."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, Field, Row, control
from bot.cards.kit.home import as_home, folded
from bot.cards.kit.markup import bold, escape, meter, story
from bot.cards.phrases.narrator import Narrator
from engine.grammar import a
from engine.model.open_items import DOWN, Enemy, Fight, Move
from engine.model.sheets import Character
from engine.model.state import State
from engine.queries import fight_title, is_out, level, still_fighting, tolls_of, top, yet_to_act
from engine.rulebook.schema.rules import Game
from engine.text import counted, listed

_LOOKS = ("unhurt", "scratched", "hurt", "reeling", "**down**")  # By `Foe.hurt`.
_MOVES = 4  # That get a button. The rest are on the sheet.


def fight_card(campaign: Campaign, fight: Fight) -> Card:
    game, state = campaign.game, campaign.state
    won = bool(fight.enemies) and all(foe.hurt == DOWN for foe in fight.enemies)
    lost = bool(fight.side) and not still_fighting(game, state, fight)
    outside = any(c.player and not c.villain and c.id not in fight.cast for c in state.in_play)
    second = [
        _button(campaign, fight, "Harm…", "harm"),
        Button("Withdraw", control(campaign.id, "leave-fight")),
        *([_button(campaign, fight, "Join", "join-fight")] if outside or fight.withdrawn else []),
        _button(campaign, fight, "For the GM", "run-fight"),
    ]
    first = [_end(campaign, fight)] if won or lost else _moves(campaign, fight)
    if not fight.enemies and not lost:
        first = [Button("Add an enemy", control(campaign.id, "enemy", f"{fight.id}/"), "primary")]
    status = (
        "Every enemy is down." if won else "Nobody is left standing." if lost else turn_line(campaign, fight)
    )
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


def turn_line(campaign: Campaign, fight: Fight) -> str:
    names = [escape(campaign.state.names[key]) for key in yet_to_act(campaign.game, campaign.state, fight)]
    return f"**Round {fight.round}**" + (f" · yet to act: {listed(names)}" if names else "")


def _button(campaign: Campaign, fight: Fight, label: str, verb: str) -> Button:
    return Button(label, control(campaign.id, verb, fight.id))


def _end(campaign: Campaign, fight: Fight) -> Button:
    return Button("End the fight", control(campaign.id, "end-fight", fight.id), "danger")


def _moves(campaign: Campaign, fight: Fight) -> list[Button]:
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
    """For a finished move's card, so that a fight's buttons are always on the latest message."""
    fight = campaign.state.fight_of(move.roller or "")
    if fight is None or move.reaction:
        return []
    if fight.enemies and all(foe.hurt == DOWN for foe in fight.enemies):
        return [[_end(campaign, fight)]]
    return [[*_moves(campaign, fight), _button(campaign, fight, "The fight", "show-fight")]]


def _enemy(campaign: Campaign, foe: Enemy) -> Iterator[str]:
    game, state = campaign.game, campaign.state
    if foe.character in state.names:
        number = f" · {bars(game, state, foe.character, game.bars[:1])}" if campaign.viewer.gm else ""
        yield f"{bold(state.names[foe.character])} · {_LOOKS[foe.hurt]}{number}"
        if foe.threat and foe.hurt < DOWN:
            yield f"> **Active Threat:** {story(foe.threat.text)}"


def bars(game: Game, state: State, key: str, which: list[str], between: str = " · ") -> str:
    return between.join(
        f"{meter(level(game, state, key, bar), top(game, state, key, bar))} {escape(game.tracks[bar].name)}"
        for bar in which
    )


def _fighter(game: Game, state: State, fight: Fight, sheet: Character) -> Field:
    if sheet.villain:
        return Field(escape(sheet.name), [f"Has become {a(escape(game.words.villain))}"])
    paid, gone = tolls_of(game, sheet), sheet.id in fight.withdrawn
    out = is_out(game, state, sheet.id)
    lines = [] if gone or out else bars(game, state, sheet.id, game.bars, "\n").split("\n")
    if paid:
        lines.append(f"{escape(Narrator(game, {}).tolls(paid))}: **owes {counted(len(paid), 'condition')}**")
    heading = escape(sheet.name) + (" · withdrew" if gone else " · out" if out else "")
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
    active = (foe for foe in fight.enemies if foe.threat and foe.hurt < DOWN and foe.character in names)
    return [(names[foe.character], foe.threat.text) for foe in active]


def outcome(narrator: Narrator, fight: Fight) -> list[str]:
    """Of a fight that is over."""
    enemies = [f"{narrator.name(foe.character)} is {_LOOKS[foe.hurt]}" for foe in fight.enemies]
    costs = [
        f"{narrator.name(key)}: {escape(narrator.tolls(paid))}" for key, paid in fight.tolls.items() if paid
    ]
    free = ["Nobody owes a condition"] if narrator.game.tolls else []
    return [f"{escape(fight_title(fight))} ends in round {fight.round}", *enemies, *(costs or free)]
