"""The GM's screen: the whole table on one private card. Each part is cut short, so that it fits a phone."""

from collections.abc import Iterator, Mapping, Sequence

from bot.campaign import Campaign
from bot.cards.kit.card import SELECT_OPTIONS, Button, Card, Field, Row, control
from bot.cards.kit.home import as_home, folded, way_to
from bot.cards.kit.markup import bold, clip, escape, glimpse, story
from bot.cards.phrases.next_steps import at_the_brink
from bot.cards.play.items import has_card
from bot.cards.screen import tasks
from bot.cards.sheets.board import scenes, waiting_line
from bot.cards.sheets.cast import unseen_spends
from engine.grammar import a, capital, plural
from engine.model.open_items import Crisis, Move, OpenItem
from engine.model.sheets import Character
from engine.queries import crises_of, level, question, table_pools, title, track_of
from engine.text import listed

_LINE, _LONGEST = 34, 200  # In characters, on a phone. The second counts Markdown too.
_NEAR = 2  # Steps from a Crisis.


def screen_card(
    campaign: Campaign,
    secrets: Mapping[str, str],
    notes: Sequence[str],
    unnarrated: Sequence[Move],
    proposed: int,
) -> Card:
    """The GM's screen. `notes` are the latest first."""
    game, state = campaign.game, campaign.state
    mine, theirs = _asked(campaign)
    waiting = _first(2, [waiting_line(campaign, item) for item in (*mine, *unnarrated)])
    waiting += [f"Moves to approve in `/pending`: {proposed}"] if proposed else []
    awaited = dict.fromkeys(sheet.name for item in theirs for sheet in _awaited(campaign, item) if sheet)
    others = [f"The table waits for {escape(listed(awaited))}."] if awaited else []
    hidden = [c.name for c in reversed(state.in_play) if c.privacy]
    dangers = sorted(danger for sheet in state.in_play for danger in _dangers(campaign, sheet))
    kept = [
        f"{bold(who)}: {glimpse(text, max(_LINE - len(who), 20))}"
        for who, text in _secrets(campaign, secrets)
    ]
    few = [*hidden[:3], *[f"{len(hidden) - 3} more"] * bool(hidden[3:])]
    fields = [
        Field("Waiting for you", [*(waiting or ["Nothing."]), *_first(1, others)]),
        Field("In danger", _first(4, [line for _, line in dangers]) or ["Nobody."]),
        Field("Secrets", [*_first(4, kept), *[f"*Hidden:* {escape(listed(few))}"] * bool(few)]),
        Field("Clocks", [" · ".join(_first(3, _clocks(campaign)))]),
        Field("Notes", [f"• {glimpse(note, 2 * _LINE)}" for note in notes]),
    ]
    rows: list[Row] = []
    for key, (placeholder, buttons) in selects(campaign, unnarrated).items():
        rest = [Button("All of them…", control(campaign.id, "all", key))] * (len(buttons) > SELECT_OPTIONS)
        rows += folded(campaign.id, key, placeholder, [*buttons[: SELECT_OPTIONS - len(rest)], *rest])
    where = [*([bold(state.mission)] if state.mission else []), *scenes(campaign)[:3]]
    return as_home(
        Card(
            "The GM's screen",
            [" · ".join(where)],
            fields,
            [*rows, tasks.commonest(campaign)],
            game.colour,
            source=control(campaign.id, "page", "screen", ""),
        )
    )


def selects(campaign: Campaign, unnarrated: Sequence[Move]) -> dict[str, tuple[str, list[Button]]]:
    """The screen's selects, by key: each one's placeholder, and all that it could offer."""
    mine, theirs = _asked(campaign)
    answers = [
        *(_waiting(campaign, item, "") for item in mine),
        *(_waiting(campaign, move, "Narrate ") for move in unnarrated),
        *(_waiting(campaign, item, "") for item in theirs),
        *(
            Button(f"As “someone”: {o.label}", control(campaign.id, "someone", o.value))
            for o in unseen_spends(campaign)
        ),
    ]
    cast = campaign.state.in_play
    cast = [*(c for c in cast if c.player), *(c for c in reversed(cast) if not c.player)]
    sheets = [way_to(campaign.id, f"dossier/{c.id}", c.name + " (hidden)" * bool(c.privacy)) for c in cast]
    return {
        "waits": ("Answer, settle or narrate", answers),
        "sheets": ("Change a sheet", sheets),
        "ticks": ("Tick a clock", tasks.ticks(campaign)),
        "tasks": (
            f"{capital(plural(campaign.game.words.mission))}, notes and more",
            tasks.rarer(campaign),
        ),
    }


def long_list_card(campaign: Campaign, placeholder: str, buttons: Sequence[Button]) -> Card:
    """A card of several selects, for a list that is too long for one."""
    rows: list[Row] = []
    for start in range(0, min(len(buttons), 4 * SELECT_OPTIONS), SELECT_OPTIONS):
        some = buttons[start : start + SELECT_OPTIONS]
        rows += folded(campaign.id, str(start), f"{start + 1} to {start + len(some)}", some)
    return Card(content=f"{escape(placeholder)}:", rows=rows)


def _awaited(campaign: Campaign, item: OpenItem) -> list[Character | None]:
    asked = question(campaign.game, campaign.state, item)
    return [campaign.state.character(key) if key else None for key in (asked.who if asked else ())]


def _asked(campaign: Campaign) -> tuple[list[OpenItem], list[OpenItem]]:
    """What waits for a GM, and what waits only for players."""
    mine: list[OpenItem] = []
    theirs: list[OpenItem] = []
    for item in filter(has_card, campaign.state.open):
        if asked := question(campaign.game, campaign.state, item):
            (mine if None in campaign.answerers(asked.who, item.privacy) else theirs).append(item)
    return mine, theirs


def _secrets(campaign: Campaign, secrets: Mapping[str, str]) -> list[tuple[str, str]]:
    """Each secret that the GM knows, as whose it is and its text. The players' come first."""
    cast, plan = campaign.state.in_play, campaign.state.plan
    kept = [(c.name, secrets[c.id]) for c in cast if c.id in secrets]
    for sheet in (c for c in cast if c.id in plan.orders):
        order = plan.orders[sheet.id].text
        kept += [("Side order" if sheet.name in order else f"{sheet.name}'s side order", order)]
    kept += [(c.name, c.truth.text) for c in reversed(cast) if c.truth]
    return kept + [(enemy.name, enemy.about.text) for enemy in plan.enemies]


def secrets_card(campaign: Campaign, secrets: Mapping[str, str], notes: Sequence[str]) -> Card:
    """The GM's secrets and notes in full, which the screen cuts short or leaves out."""
    met = [(person.name, person.truth.text) for person in reversed(campaign.state.strangers) if person.truth]

    def whole(kept: Sequence[tuple[str, str]]) -> list[str]:
        return [f"{bold(who)}: {story(' '.join(text.split()))}" for who, text in kept]

    fields = [
        Field("Secrets", whole(_secrets(campaign, secrets)) or ["None yet."]),
        Field("Notes", [line for note in notes for line in f"• {story(note)}".splitlines()]),
        Field("Met lately", [*whole(met[:4]), *["*`/cast` has the rest.*"] * bool(met[4:])]),
    ]
    source = control(campaign.id, "page", "secrets", "")
    return Card("For the GMs' eyes", [], fields, colour=campaign.game.colour, source=source)


def _first(count: int, lines: Sequence[str]) -> list[str]:
    shown = lines if len(lines) <= count + 1 else [*lines[:count], f"*and {len(lines) - count} more*"]
    return [clip(line, _LONGEST) for line in shown]


def _dangers(campaign: Campaign, sheet: Character) -> Iterator[tuple[int, str]]:
    """A line for a character's nearest danger, if any, with how many steps away it is."""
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
    """A line for each clock and pool: those nearest to full first, and full ones last."""
    game, state = campaign.game, campaign.state
    clocks = [(c.name, state.shared.get(key, 0), c.top, c.privacy) for key, c in state.clocks.items()]
    clocks += [
        (game.tracks[key].name, level(game, state, "", key), game.tracks[key].top, None)
        for key in table_pools(game, state)
    ]
    return [
        f"{escape(name)} **{now}/{top}**" + (" *(hidden)*" if privacy else "")
        for name, now, top, privacy in sorted(clocks, key=lambda c: (c[1] == c[2], c[2] - c[1]))
    ]


def _waiting(campaign: Campaign, item: OpenItem, verb: str) -> Button:
    name = title(campaign.state, item, campaign.game.words)
    return Button(verb + name, control(campaign.id, "waiting", item.id))
