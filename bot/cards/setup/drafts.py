"""A move from the form, before it is saved: as the bot understood it, and as a GM is asked about it."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit.card import Button, Card, Field, control
from bot.cards.kit.markup import bold, clip, escape, mention, person, prose
from bot.cards.setup.understood import understood_card
from engine.grammar import a
from engine.rulebook.form import moves as form
from engine.rulebook.form.doubts import Doubt, Why
from engine.rulebook.form.moves import Boxes, Reading
from engine.rulebook.schema.parts import name_of
from engine.rulebook.schema.rules import Game

_QUESTIONS: dict[Why, str] = {
    "slip": "{} is nearly an effect.",
    "whom": "I can't tell whom {} lands on. Name the Roller or the Target.",
    "how long": "How long does {} last?",
    "how many": "By how much, in {}?",
    "which way": "Does {} move it up or down?",
    "which track": "This game has no harm or damage, so what does {} change?",
    "when": "I can't tell when {} happens. Put it under its own result, with no “instead”.",
    "also": "{} may mean that the result before it happens too. If so, write that out here as well.",
    "who picks": "I can't tell from {} who picks, or how many. End it with words like “Pick 2:” or "
    "“Target picks 1:”. Kept as text, the roller picks 1 from any list under it.",
    "no list": "{} has no list to pick from. Put one under it, with a dash before each line.",
    "twice": "Is {} as well as what an earlier sentence gives for the same result, or in its place? "
    "Say “also”, or write out each result in full.",
    "unread": "{} looks like an effect, but isn't one that I can be sure of. As text, it changes no sheet.",
}
_AS_IT_STANDS: dict[Why, str] = {"twice": "As well", "also": "Only this"}


def _back(campaign: Campaign, draft: int) -> Button:
    return Button("Back to the form", control(campaign.id, "redraft", draft))


def refused_card(campaign: Campaign, draft: int, reason: str) -> Card:
    return Card(content=prose(f"{reason} What you typed is kept."), rows=[[_back(campaign, draft)]])


def doubt_card(campaign: Campaign, draft: int, doubt: Doubt) -> Card:
    text = _QUESTIONS[doubt.why].format(f"“{escape(clip(doubt.typed, 300))}”")
    slip = doubt.why == "slip"
    if slip:
        text += f" Did you mean {bold(clip(next(iter(doubt.meant)), 300))}?"
    meant = [
        Button(
            f"Use “{clip(label, 60)}”" if slip else label, control(campaign.id, "doubt", draft, n), "primary"
        )
        for n, label in enumerate(doubt.meant)
    ]
    keep = Button(_AS_IT_STANDS.get(doubt.why, "Keep as text"), control(campaign.id, "doubt", draft, "text"))
    return Card(content=text, rows=[row for row in (meant, [keep, _back(campaign, draft)]) if row])


def _as_understood(campaign: Campaign, draft: int, reading: Reading) -> Card:
    source = control(campaign.id, "page", "draft", draft)
    return replace(understood_card(campaign.game, reading), source=source, by_screen=True)


def preview_card(
    campaign: Campaign, draft: int, reading: Reading, *, clash: bool, for_gm: bool, held_as_text: bool
) -> Card:
    text, save = (
        "This is what I understood. Nothing is saved yet.",
        Button("Save", control(campaign.id, "save", draft, 0), "success"),
    )
    if clash:
        name = bold(reading.move.name)
        text = f"This table has a move called {name} already. Replace it? You get a copy of it."
        save = Button("Replace it", control(campaign.id, "save", draft, 1), "danger")
    elif for_gm:
        text, save = "This is what I understood. A GM must approve it.", save._replace(label="Send to the GM")
    buttons = [save, _back(campaign, draft)]
    if held_as_text:
        text += " Some of it looks like an effect or a choice, and stays text."
        buttons.append(Button("Read it as effects", control(campaign.id, "doubt", draft, "all")))
    return replace(_as_understood(campaign, draft, reading), content=text, rows=[buttons])


def proposal_card(campaign: Campaign, draft: int, reading: Reading, writer: str, gms: Sequence[str]) -> Card:
    game, key = campaign.game, reading.key
    what = (
        f"a change to {bold(game.homebrew[key].name)}"
        if key in game.homebrew
        else a(escape(game.words.own_move))
    )
    asking = f"{person(campaign.settings.people, writer)} has written {what}. It needs a GM's approval."
    buttons = [
        Button("Approve", control(campaign.id, "approve", draft), "success"),
        Button("Decline", control(campaign.id, "decline", draft), "danger"),
    ]
    content = " ".join([*map(mention, gms), asking])
    return replace(_as_understood(campaign, draft, reading), content=content, ping=gms, rows=[buttons])


def _changes(game: Game, before: Boxes, after: Boxes) -> list[str]:
    """Each box that differs, as it was and as it is."""
    labels = {"name": "Name", "roll": "Roll"} | {
        box: band.name for box, band in form.band_boxes(game).items()
    }

    def shown(box: str, typed: Boxes) -> str:
        text = " ".join(typed.get(box, "").split())
        text = name_of(game.stats, text) if box == "roll" else text
        return f"“{escape(text)}”" if text else "nothing"

    return [
        f"{bold(labels.get(box, 'What happens'))}: {shown(box, before)} → {shown(box, after)}"
        for box in form.changed_boxes(before, after)
    ]


def overtaken_card(
    campaign: Campaign, draft: int, writer: str, was: Boxes, theirs: Boxes, now: Boxes
) -> Card:
    """Asks a GM about a proposal whose move has changed from `was` to `now`. An empty `now` is gone."""
    game, who = campaign.game, person(campaign.settings.people, writer)

    def button(label: str, how: str) -> Button:
        return Button(label, control(campaign.id, "approve-anyway", draft, how, form.version(now)), "success")

    name, _ = form.name_in(now or was or theirs)
    buttons = [button("Use the writer's" if now else "Bring it back", "theirs")]
    if form.both_changes(was, theirs, now):
        buttons.insert(0, button("Keep both changes", "both"))
    decline = Button("Decline", control(campaign.id, "decline", draft), "danger")
    fields = [
        Field("The writer's change", _changes(game, was or now, theirs)),
        Field("Changed since", _changes(game, was, now) if was and now else []),
    ]
    return Card(
        escape(name),
        fields=fields,
        content=f"{bold(name)} has been {'changed' if now else 'removed'} since {who} wrote this. "
        "Nothing is saved yet.",
        colour=game.colour,
        rows=[[*buttons, decline]],
        source=control(campaign.id, "page", "overtaken", draft),
    )


def verdict_card(name: str, writer: str, *, approved: bool) -> Card:
    text = "approved" if approved else "declined"
    then = "" if approved else " Its card has “Back to the form”."
    return Card(content=f"{mention(writer)} A GM has {text} {bold(name)}.{then}", ping=[writer])


def declined_card(campaign: Campaign, draft: int, name: str, writer: str, by: str) -> Card:
    who = person(campaign.settings.people, writer)
    how = f"{who} has withdrawn {bold(name)}." if by == writer else f"A GM has declined {bold(name)}."
    return Card(content=f"{how} {who} can change it, and ask again.", rows=[[_back(campaign, draft)]])


def stuck_card(campaign: Campaign, draft: int, reason: str) -> Card:
    back = Button("Send it back", control(campaign.id, "decline", draft), "danger")
    return Card(content=prose(f"{reason} Send it back, and its writer can ask again."), rows=[[back]])
