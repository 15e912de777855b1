"""A draw: in private with its controls, as the table is shown it, and the side orders that it leaves."""

from bot.campaign import Campaign
from bot.cards.kit.card import (
    SELECT_OPTIONS,
    Box,
    Button,
    Card,
    Field,
    Form,
    Row,
    Select,
    SelectOption,
    control,
)
from bot.cards.kit.markup import bold, escape, story
from bot.cards.phrases import previews
from bot.cards.phrases.names import between
from bot.cards.phrases.narrator import Narrator
from engine.grammar import a
from engine.model.draws import Draw, Drawn
from engine.queries import (
    KEPT_BACK,
    ONLY,
    Sheets,
    becoming,
    draw_for,
    may_use,
    offered,
    parts_of,
    told,
    when_done,
    worded,
)
from engine.rulebook.schema import tables
from engine.rulebook.schema.tables import TablePart


def first_draw(campaign: Campaign) -> list[Button]:
    """The way to a drawn mission, if the game has such a table."""
    key = draw_for(campaign.game, "title")
    name = a(campaign.game.tables[key].name.lower()) if key else ""
    return [Button(f"Draw {name}", control(campaign.id, "draw", key))] if key else []


def tables_card(campaign: Campaign) -> Card:
    found = offered(campaign.game, gm=campaign.viewer.gm)
    options = [SelectOption(table.name, key, table.about) for key, table in found.items()]
    rows = [
        Select(
            control(campaign.id, "draw", f"#{start}"), "Draw from…", options[start : start + SELECT_OPTIONS]
        )
        for start in range(0, min(len(options), 4 * SELECT_OPTIONS), SELECT_OPTIONS)
    ]
    return Card(content="What shall I draw?", rows=rows)


def draw_card(campaign: Campaign, key: int, made: Draw) -> Card:
    game, table = campaign.game, campaign.game.tables[made.table]
    parts = {name: part for name, part in parts_of(game, made.table).items() if name in made.parts}
    lines: dict[bool, list[str]] = {False: [], True: []}
    for name, part in parts.items():
        if part.becomes not in ("title", "pronouns"):
            lines[part.becomes in KEPT_BACK] += _part(campaign, made, name, part)
    for part in (part for name, part in parts_of(game, made.table).items() if name not in parts):
        later = (
            "drawn when you use this, if anyone has joined" if part.becomes == "secret" else "nothing suits"
        )
        lines[part.becomes in KEPT_BACK].append(f"{bold(part.name)}: *{later}*")
    buttons = [
        Button("Again", control(campaign.id, "again", key)),
        Button("Show the table", control(campaign.id, "show-draw", key)),
    ]
    if may_use(game, made, gm=campaign.viewer.gm):
        use = "Make it so" if ONLY in made.parts else "Use it"
        buttons.insert(0, Button(use, control(campaign.id, "use-draw", key), "primary"))
    options = [SelectOption(part.name, name) for name, part in parts.items()]
    every = [SelectOption(part.name, name) for name, part in parts_of(game, made.table).items()]
    rows: list[Row] = [
        Select(control(campaign.id, "part-again", key), "Draw one part again", every),
        Select(control(campaign.id, "reword", key), "Edit a part", options),
    ]
    if ONLY in made.parts:
        rows, buttons = [], [*buttons, Button("Edit", control(campaign.id, "reword", key))]
    return Card(
        _title(campaign, made),
        lines[False],
        [Field("Kept from the table", lines[True])],
        [*rows, buttons],
        game.colour,
        footer="Unofficial. " * table.unofficial + "Only you see this.",
        source=control(campaign.id, "page", "draw", key),
    )


def _title(campaign: Campaign, made: Draw) -> str:
    titles = [drawn.text for _, drawn in becoming(campaign.game, made, "title")]
    return escape(" · ".join([campaign.game.tables[made.table].name, *titles]))


def _part(campaign: Campaign, made: Draw, name: str, part: TablePart) -> list[str]:
    game, drawn = campaign.game, made.parts[name]
    words = story(worded(drawn, part.becomes))
    if part.becomes == "person":
        words += "".join(f" ({escape(each.text)})" for _, each in becoming(game, made, "pronouns"))
    elif part.becomes == "clock":
        words += f" *(a clock of {drawn.number})*"
    elif drawn.number and (part.becomes == "enemy" or drawn.threat):
        words += f" {escape(drawn.threat)} *({drawn.number} HP for each {escape(game.words.character)})*"
    elif part.becomes == "secret" and (spy := campaign.state.names.get(drawn.character or "")):
        words += "" if spy in drawn.text else f" *(for {escape(spy)})*"
    return [words if name == ONLY else f"{bold(part.name)}: {words}", *_effects(campaign, drawn)]


def _effects(campaign: Campaign, drawn: Drawn) -> list[str]:
    """What using it would do to the sheets as they are."""
    names = campaign.state.names
    if not drawn.then or not {drawn.character, drawn.other} <= {None, *names}:
        return []
    move = between(drawn.character, drawn.other)
    outlook = when_done(Sheets(campaign.game, campaign.state), move, drawn.then)
    return [f"→ {phrase}" for phrase in previews.foreseen(Narrator(campaign.game, names), outlook)]


def shown_card(campaign: Campaign, made: Draw) -> Card:
    game = campaign.game
    lines = [(f"{bold(heading)}: " if heading else "") + story(words) for heading, words in told(game, made)]
    footer = "Unofficial." if game.tables[made.table].unofficial else ""
    return Card(_title(campaign, made), lines, colour=game.colour, footer=footer)


def part_form(campaign: Campaign, key: int, made: Draw, name: str) -> Form:
    part = parts_of(campaign.game, made.table)[name]
    hint = "In your own words it changes no sheet." if made.parts[name].then else ""
    longest = tables.SHORT.get(part.becomes, tables.TEXT)
    box = Box("text", part.name, longest, made.parts[name].text, hint, part.becomes not in tables.SHORT, True)
    return Form(control(campaign.id, "reworded", key, name), part.name, [box])


def orders_card(campaign: Campaign) -> Card:
    """The side orders that the campaign's viewer may read."""
    names = campaign.state.names
    fields = [
        Field(escape(names[key]), [story(order.text)])
        for key, order in campaign.state.plan.orders.items()
        if key in names
    ]
    if not fields:
        return Card(content="You have no side order.")
    return Card(
        "A side order",
        [],
        fields,
        colour=campaign.game.colour,
        footer="It stays on the sheet, for its player and the GMs.",
        source=control(campaign.id, "page", "orders", ""),
    )
