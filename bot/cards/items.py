"""The card of anything open, or just closed. It depends on nothing but what is stored."""

from dataclasses import replace

from msgspec import structs

from bot.campaign import Campaign
from bot.cards import moves
from bot.cards.kit.card import Button, Card, Field, Row, control
from bot.cards.kit.markup import bold, escape, isolate, quote
from bot.cards.phrases.narrator import Narrator
from bot.cards.phrases.next_steps import next_steps
from bot.cards.phrases.previews import phrases
from bot.cards.questions import ASK_PRIVATELY, MOST_BUTTONS, answer_rows, press, waiting_for
from bot.store.journal import Record
from engine import question
from engine.events import Closed
from engine.play.questions import Question
from engine.play.tracks import crisis_roll
from engine.rulebook.steps import Say
from engine.state import Bribe, Crisis, Debt, Item, Move, Recovery

GREY = 0x6D7178
ENDINGS = {
    "declined": "declined",
    "withdrawn": "withdrawn",
    "cancelled": "called off by the GM",
    "waved-off": "waved off",
    "lapsed": "overtaken by events",
}


def has_card(item: Item) -> bool:
    """A Crisis gets its card when its scene comes."""
    return not isinstance(item, Crisis) or item.called


def open_card(campaign: Campaign, item: Item) -> Card:
    narrator, asked = (
        Narrator(campaign.game, campaign.state.names),
        question(campaign.game, campaign.state, item),
    )
    if isinstance(item, Move) and asked:
        card = moves.open_move(campaign, narrator, item, asked)
    elif asked:
        card = _told(narrator, item)
        details = moves.condition_costs(narrator, asked) if isinstance(item, Debt) else []
        details += _crisis_stakes(campaign, narrator, item) if isinstance(item, Crisis) else []
        body = [*card.body, "", escape(asked.prompt), *details]
        card = replace(
            card, body=body, fields=[waiting_for(campaign, asked)], rows=_rows(campaign, item, asked)
        )
    else:
        assert isinstance(item, Crisis)
        card = _told(narrator, item)
        card = replace(card, body=[*card.body, "", crisis_status(campaign, item)])
    return replace(card, source=control(campaign.id, "page", "item", item.id))


def crisis_status(campaign: Campaign, crisis: Crisis) -> str:
    """Why a Crisis is waiting for nobody."""
    if not crisis.called:
        return "Due when the scene ends."
    return "Being rolled." if crisis_roll(campaign.state, crisis) else "Comes after the earlier Crisis."


def _crisis_stakes(campaign: Campaign, narrator: Narrator, crisis: Crisis) -> list[str]:
    game, roll = campaign.game, Move("", "", 0, "", "", "", crisis.character)
    outcomes = game.moves[game.tracks[crisis.track].crisis or ""].outcomes
    stakes = {
        band: [s for s in outcomes.get(band.id, ()) if not isinstance(s, Say)]
        for band in reversed(game.bands)
    }
    lines = [
        f"• {bold(band.name)}: {' '.join(phrases(narrator, roll, steps))}"
        for band, steps in stakes.items()
        if steps
    ]
    lines += ["Being helped rolls your Hooks in the helper, and costs one."] * game.hooks
    return lines + ["For real dice, use `/move`."] * campaign.settings.style.own_dice


def _rows(campaign: Campaign, item: Item, asked: Question) -> list[Row]:
    if isinstance(item, Crisis) and len(asked.choices) > MOST_BUTTONS:
        alone = structs.replace(asked, choices=asked.choices[: len(campaign.game.stats)])
        helped = Button("With a helper…", press(campaign, "answer", item, ASK_PRIVATELY), "primary")
        return [*answer_rows(campaign, item, alone), [helped]]
    rows = answer_rows(campaign, item, asked)
    if isinstance(item, Bribe) and isinstance(rows[0], list):
        return [[*rows[0], Button("Withdraw", press(campaign, "withdraw", item))]]
    return rows


def _told(narrator: Narrator, item: Item) -> Card:
    game = narrator.game
    if isinstance(item, Move):
        return moves.told(narrator, item)
    if isinstance(item, Crisis):
        track = game.tracks.get(item.track)
        rule = game.moves.get(track.crisis or "") if track else None
        body = (
            [f"{escape(track.name)} has reached {track.top}. {escape(rule.about)}"] if track and rule else []
        )
        title = f"Crisis · {escape(rule.name)}" if rule else "Crisis"
        return Card(title, body, colour=game.colour, header=isolate(narrator.plain(item.character)))
    picks = [narrator.pick(pick) for pick in item.picks]
    if isinstance(item, Debt):
        body = [f"From {escape(item.cause)}.", *picks]
        return Card(
            "A condition falls due", body, colour=game.colour, header=isolate(narrator.plain(item.character))
        )
    footer = moves.GM_FOOTER if item.by_gm else ""
    if isinstance(item, Bribe):
        header = f"{isolate(narrator.plain(item.briber))} → {isolate(narrator.plain(item.target))}"
        terms = (
            f"{narrator.name(item.briber)} spends a Hook to ask it. If it is done, each gains 1 Experience."
        )
        return Card(
            "Bribe", [*quote(item.request), terms, *picks], colour=game.colour, header=header, footer=footer
        )
    return replace(_recovery(narrator, item, picks), footer=footer)


def _recovery(narrator: Narrator, item: Recovery, picks: list[str]) -> Card:
    condition = narrator.game.conditions.get(item.condition)
    if condition is None:
        return Card("Recovery", picks)
    body = [
        f"First, {narrator.name(item.character)}: {escape(condition.first)}.",
        f"Then {narrator.name(item.ally, item.stranger)} {escape(condition.ally)}.",
        *picks,
    ]
    header = (
        f"{isolate(narrator.plain(item.character))} & {isolate(narrator.plain(item.ally, item.stranger))}"
    )
    return Card(f"Clearing {escape(condition.name)}", body, colour=narrator.game.colour, header=header)


def closed_card(campaign: Campaign, record: Record, closed: Closed) -> Card:
    narrator, item, events = Narrator(campaign.game, record.entry.names), closed.item, record.entry.events
    card = _told(narrator, item)
    if closed.how == "waved-off":
        # Nothing of the move stays on show: not its note, and not its result.
        card = Card(
            escape(item.name) if isinstance(item, Move) else card.title,
            ["Not this. Play on."],
            header=card.header,
        )
    if closed.how != "done":
        ending = "not yet" if isinstance(item, Recovery) and closed.how == "declined" else ENDINGS[closed.how]
        card = replace(card, title=f"{card.title.replace(' so far', '')} · {ending}", colour=GREY)
    if closed.how == "lapsed":
        card = replace(card, body=[*card.body, "", "Someone in it has left play, or its cause has gone."])
    elif closed.how == "done" and isinstance(item, Crisis):
        card = replace(card, body=[*card.body, "", "It has been faced."])
    fields = [
        Field("What changed", narrator.changes(events, item)),
        *next_steps(campaign, events, item.id),
    ]
    return replace(
        card, fields=fields, source=control(campaign.id, "page", "closed", f"{record.revision}/{item.id}")
    )


def roll_card(campaign: Campaign, record: Record) -> Card:
    return closed_card(
        campaign, record, next(event for event in record.entry.events if isinstance(event, Closed))
    )


def secret_roll_card(campaign: Campaign, record: Record) -> Card:
    reveal = Button("Reveal", control(campaign.id, "reveal", record.revision), "primary")
    footer = "Secret: only you, and the GMs in the log, can see this."
    return replace(roll_card(campaign, record), rows=[[reveal]], footer=footer)


def undone_card(narrator: Narrator, item: Item) -> Card:
    card = _told(narrator, item)
    title = escape(item.name) if isinstance(item, Move) else card.title
    return Card(
        f"{title} · undone", ["This was taken back, and no longer counts."], colour=GREY, header=card.header
    )
