"""The GM's screen: the whole table on one private card. Each part is cut short, so that it fits a phone."""

from collections.abc import Iterator, Mapping, Sequence

from bot.campaign import Campaign
from bot.cards.kit.card import SELECT_OPTIONS, Button, Card, Field, control
from bot.cards.kit.direction import isolate
from bot.cards.kit.home import as_home, folded, way_to
from bot.cards.kit.markup import bold, clip, escape, meter, story
from bot.cards.phrases.next_steps import at_the_brink
from bot.cards.play.items import has_card
from bot.cards.screen import tasks
from bot.cards.sheets.board import scenes, waiting_line
from bot.cards.sheets.cast import unseen_spends
from engine import question
from engine.grammar import a
from engine.model.items import Crisis, Item, Move
from engine.model.sheets import Character
from engine.queries import crises_of, level, title, track_of

_LINE, _TWO_LINES = 42, 110  # In characters, on a phone.
_NEAR = 2  # Steps from a Crisis.


def screen_card(
    campaign: Campaign, secrets: Mapping[str, str], notes: Sequence[str], owed: Sequence[Move], proposed: int
) -> Card:
    """`notes` are the latest first. `owed` are the finished moves that leave the GM to speak."""
    game, state = campaign.game, campaign.state
    asked = [item for item in state.open if has_card(item) and question(game, state, item)]
    mine = [item for item in asked if _is_the_gms(campaign, item)]
    theirs = [item for item in asked if item not in mine]
    waiting = [
        *(waiting_line(campaign, item) for item in mine),
        *(waiting_line(campaign, move) for move in owed),
    ]
    waiting += [f"Moves to approve in `/pending`: {proposed}"] if proposed else []
    kept = [f"{bold(c.name)}: {_line(secrets[c.id])}" for c in state.in_play if c.id in secrets]
    orders = state.plan.orders
    kept += [
        f"{bold(c.name)}'s side order: {_line(orders[c.id].text)}" for c in state.in_play if c.id in orders
    ]
    kept += [f"{bold(enemy.name)}: {_line(enemy.about.text)}" for enemy in state.plan.enemies]
    hidden = ", ".join(escape(c.name) for c in state.in_play if c.privacy)
    dangers = sorted(danger for sheet in state.in_play for danger in _dangers(campaign, sheet))
    fields = [
        Field("Waiting for you", _first(3, waiting) or ["Nothing."]),
        Field("Waiting for the players", _first(2, [waiting_line(campaign, item) for item in theirs])),
        Field("In danger", _first(4, [line for _, line in dangers])),
        Field("Secrets", _first(4, kept)),
        Field("Hidden", _first(1, [hidden] if hidden else [])),
        Field("Clocks", _first(4, _clocks(campaign))),
        Field("Notes", [f"• {_line(note, 2 * _LINE - 10)}" for note in notes]),
    ]
    answers = [
        *(_waiting(campaign, item, "") for item in mine),
        *(_waiting(campaign, move, "Narrate ") for move in owed),
        *(_waiting(campaign, item, "") for item in theirs),
        *(
            Button(f"As “someone”: {o.label}", control(campaign.id, "someone", o.value))
            for o in unseen_spends(campaign)
        ),
    ]
    rows = [
        *folded(campaign.id, "waits", "Answer, settle or narrate", answers),
        *folded(campaign.id, "sheets", "Change a sheet", _sheets(campaign)),
        *folded(campaign.id, "ticks", "Tick a clock", tasks.ticks(campaign)),
        *folded(campaign.id, "tasks", "Something else", tasks.rarer(campaign)),
        tasks.commonest(campaign),
    ]
    where = [*([bold(state.mission)] if state.mission else []), *scenes(campaign)[:3]]
    source = control(campaign.id, "page", "screen", "")
    return as_home(
        Card(
            "The GM's screen",
            [" · ".join(where)],
            fields,
            rows,
            game.colour,
            header=isolate(campaign.name),
            source=source,
        )
    )


def _is_the_gms(campaign: Campaign, item: Item) -> bool:
    asked = question(campaign.game, campaign.state, item)
    return bool(asked and None in campaign.answerers(asked.who, item.privacy))


def _first(count: int, lines: Sequence[str]) -> list[str]:
    shown = lines if len(lines) <= count + 1 else [*lines[:count], f"*and {len(lines) - count} more*"]
    return [clip(line, 2 * _TWO_LINES) for line in shown]


def _line(text: str, limit: int = _TWO_LINES - _LINE) -> str:
    return story(clip(" ".join(text.split()), limit))


def _dangers(campaign: Campaign, sheet: Character) -> Iterator[tuple[int, str]]:
    """At most one line, after how many steps are left."""
    game, state, villain = campaign.game, campaign.state, escape(campaign.game.words.villain)
    due: dict[str, Crisis] = {crisis.track: crisis for crisis in crises_of(state, sheet.id)}
    found = []
    for key in game.tracks:
        track, now = track_of(game, state, sheet.id, key), level(game, state, sheet.id, key)
        left = abs(track.brink - now)
        if track.crisis and not track.shared and now != track.start and left <= max(_NEAR, track.top // 4):
            mark = f", **{escape(game.words.crisis)} due**" if key in due else ""
            found.append((left, f"{escape(track.name)} {now}/{track.top}{mark}"))
    free = len(game.conditions) - len(sheet.conditions)
    if sheet.villain:
        found.append((0, a(villain)))
    elif at_the_brink(game, len(sheet.conditions)):
        found.append((1, f"**one more condition makes {a(villain)}**"))
    elif game.villain and sheet.conditions and free < _NEAR:
        found.append((_NEAR, f"{len(sheet.conditions)} of {len(game.conditions)} conditions"))
    if found:
        yield min(found)[0], f"{bold(sheet.name)}: {' · '.join(text for _, text in sorted(found))}"


def _clocks(campaign: Campaign) -> list[str]:
    """Those nearest to full come first, and full ones last."""
    game, state = campaign.game, campaign.state
    clocks = [(c.name, state.shared.get(key, 0), c.top, c.privacy) for key, c in state.clocks.items()]
    clocks += [
        (t.name, level(game, state, "", key), t.top, None) for key, t in game.tracks.items() if t.shared
    ]
    return [
        f"{escape(name)} {meter(now, top)}" + (" *(hidden)*" if privacy else "")
        for name, now, top, privacy in sorted(clocks, key=lambda c: (c[1] == c[2], c[2] - c[1]))
    ]


def _waiting(campaign: Campaign, item: Item, verb: str) -> Button:
    name = title(campaign.state, item, campaign.game.words)
    return Button(verb + name, control(campaign.id, "waiting", item.id))


def _sheets(campaign: Campaign) -> list[Button]:
    """The players' come first, and then the GMs' newest."""
    cast = campaign.state.in_play
    cast = [*(c for c in cast if c.player), *(c for c in reversed(cast) if not c.player)]
    buttons = [way_to(campaign.id, f"dossier/{c.id}", c.name + " (hidden)" * bool(c.privacy)) for c in cast]
    if len(buttons) > SELECT_OPTIONS:
        buttons[SELECT_OPTIONS - 1 :] = [Button("Someone else…", control(campaign.id, "everyone"))]
    return buttons


def everyone_card(campaign: Campaign) -> Card:
    """For a cast too large for one select."""
    cast = sorted(campaign.state.in_play, key=lambda c: c.name.casefold())
    rows = []
    for start in range(0, len(cast), SELECT_OPTIONS):
        some = cast[start : start + SELECT_OPTIONS]
        buttons = [way_to(campaign.id, f"dossier/{c.id}", c.name) for c in some]
        rows += folded(campaign.id, str(start), f"{some[0].name} to {some[-1].name}", buttons)
    return Card(content="Whose sheet?", rows=rows)
