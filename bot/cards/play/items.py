"""The card of anything open, or just closed. It depends on nothing but what is stored."""

from collections.abc import Mapping, Sequence
from typing import assert_never

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.cards.kit import markup
from bot.cards.kit.card import Button, Card, Field, Row, control
from bot.cards.kit.direction import isolate
from bot.cards.kit.markup import escape, quote
from bot.cards.phrases.names import between
from bot.cards.phrases.narrator import Narrator
from bot.cards.phrases.next_steps import next_steps
from bot.cards.phrases.previews import phrases
from bot.cards.play import fights, moves, story
from bot.cards.play.crises import crisis_stakes, crisis_status
from bot.cards.play.interrupts import with_interrupts
from bot.cards.play.joining import join_button
from bot.cards.play.questions import ASK_PRIVATELY, answer_rows, press, waiting_for
from bot.cards.play.session_zero import session_zero_card, session_zero_rows
from bot.store.tables.entries import Record
from engine.grammar import a
from engine.model.changes import Delta
from engine.model.events import Closed, Event
from engine.model.open_items import (
    Bribe,
    Call,
    Crisis,
    Debt,
    Fight,
    Finished,
    Move,
    OpenItem,
    Recovery,
    SessionZero,
)
from engine.queries import Question, question
from engine.sight import audience

GREY = 0x6D7178
UNDONE = Card("Undone", ["This was taken back, and no longer counts."], colour=GREY)
ENDINGS = {
    "declined": "declined",
    "withdrawn": "withdrawn",
    "cancelled": "called off by the GM",
    "waved-off": "waved off",
    "lapsed": "overtaken by events",
    "averted": "averted",
}


def has_card(item: OpenItem) -> bool:
    """Whether an item has a card yet. A Crisis gets one only when its scene comes."""
    return not isinstance(item, Crisis) or item.called


def for_card(campaign: Campaign, item: OpenItem) -> Campaign:
    """The campaign as the readers of this item's card may see it, whoever has asked for the card."""
    return campaign.seen_by(audience(item.privacy), showing=item)


def open_card(campaign: Campaign, item: OpenItem) -> Card:
    campaign = for_card(campaign, item)
    narrator, asked = (
        Narrator(campaign.game, campaign.state.names),
        question(campaign.game, campaign.state, item),
    )
    if isinstance(item, Move) and asked:
        card = moves.open_move(campaign, narrator, item, asked)
    elif isinstance(item, Fight):
        card = fights.fight_card(campaign, item)
    elif isinstance(item, SessionZero):
        card = replace(
            session_zero_card(narrator, item, campaign.state), rows=session_zero_rows(campaign, item)
        )
    elif asked:
        card = _told(narrator, item)
        details = moves.condition_costs(narrator, asked) if isinstance(item, Debt) else []
        details += crisis_stakes(campaign, narrator, item, asked) if isinstance(item, Crisis) else []
        details += _warnings(campaign, item) if isinstance(item, Recovery) else []
        body = [*card.body, "", escape(asked.prompt), *details]
        card = replace(
            card, body=body, fields=[waiting_for(campaign, asked, item)], rows=_rows(campaign, item, asked)
        )
    else:
        assert isinstance(item, Crisis)
        card = _told(narrator, item)
        card = replace(card, body=[*card.body, "", crisis_status(campaign, item)])
    source = control(campaign.id, "page", "item", item.id)
    return replace(card, source=source, thumbnail=_portrait(campaign, item))


def _portrait(campaign: Campaign, item: OpenItem) -> str:
    roller = item.roller if isinstance(item, Move) else None
    return next((sheet.portrait for sheet in campaign.state.characters if sheet.id == roller), "")


def _warnings(campaign: Campaign, recovery: Recovery) -> list[str]:
    sheet = campaign.state.character(recovery.character)
    return [
        f"**Mind:** {escape(sheet.name)} is still “{markup.story(tag.text)}”."
        for tag in sheet.tags
        if tag.cut_off
    ]


def _rows(campaign: Campaign, item: OpenItem, asked: Question) -> list[Row]:
    if isinstance(item, Crisis) and len(asked.choices) > max(5, len(campaign.game.stats) + 1):
        alone = replace(asked, choices=asked.choices[: len(campaign.game.stats)])
        helped = Button("With a helper…", press(campaign, "answer", item, ASK_PRIVATELY), "primary")
        return [*answer_rows(campaign, item, alone), [helped]]
    rows = answer_rows(campaign, item, asked)
    if isinstance(item, Bribe) and isinstance(rows[0], list):
        return [[*rows[0], Button("Withdraw", press(campaign, "withdraw", item))]]
    return rows


def _told(narrator: Narrator, item: OpenItem) -> Card:
    """What an item's card says whether it is open or over."""
    match item:
        case Move():
            return moves.told(narrator, item)
        case Fight():
            title, *body = fights.outcome(narrator, item)
            return Card(title, body, colour=GREY)
        case SessionZero():
            return session_zero_card(narrator, item)
        case Crisis():
            return _crisis(narrator, item)
        case Call():
            about = narrator.game.moves[item.rule].about if item.rule in narrator.game.moves else ""
            body = quote(item.note) or [escape(about)]
            return _headed(narrator, item.character, f"The GM calls for {escape(item.name)}", body)
        case Debt():
            body = [f"From {narrator.cause(item)}.", *map(narrator.pick, item.picks)]
            return _headed(narrator, item.character, "A condition falls due", body)
        case Bribe() | Recovery():
            picks = [narrator.pick(pick) for pick in item.picks]
            card = (
                _bribe(narrator, item, picks) if isinstance(item, Bribe) else _recovery(narrator, item, picks)
            )
            return replace(card, footer=moves.GM_FOOTER if item.by_gm else "")
        case _:
            assert_never(item)


def _headed(narrator: Narrator, character: str, title: str, body: list[str]) -> Card:
    return Card(title, body, colour=narrator.game.colour, header=isolate(narrator.plain(character)))


def _crisis(narrator: Narrator, item: Crisis) -> Card:
    game = narrator.game
    track = game.tracks.get(item.track)
    rule = game.moves.get(track.crisis or "") if track else None
    body = [f"{escape(track.name)} has reached {track.brink}. {escape(rule.about)}"] if track and rule else []
    title = escape(game.words.crisis) + (f" · {escape(rule.name)}" if rule else "")
    return _headed(narrator, item.character, title, body)


def _bribe(narrator: Narrator, item: Bribe, picks: list[str]) -> Card:
    game = narrator.game
    header = f"{isolate(narrator.plain(item.briber))} → {isolate(narrator.plain(item.target))}"
    reward = " ".join(phrases(narrator, between(item.briber, item.target), game.hook_rules.bribe))
    left = "" if item.left is None else f" ({item.left} left)"
    terms = f"{narrator.name(item.briber)} spends {a(escape(game.words.hook))} in "
    terms += f"{escape(narrator.plain(item.target))}{left}. If it is done: {reward}"
    title = escape(game.words.bribe.capitalize())
    return Card(title, [*quote(item.request), terms, *picks], colour=game.colour, header=header)


def _recovery(narrator: Narrator, item: Recovery, picks: list[str]) -> Card:
    condition = narrator.game.conditions.get(item.condition)
    if condition is None:
        return Card("Recovery", picks)
    who, header = narrator.name(item.character), isolate(narrator.plain(item.character))
    body = [f"{who}: {escape(condition.first)}."] if condition.first else []
    if item.ally or item.stranger:
        body = [
            f"First, {who}: {escape(condition.first)}.",
            f"Then {narrator.name(item.ally, item.stranger)} {escape(condition.ally)}.",
        ]
        header += f" & {isolate(narrator.plain(item.ally, item.stranger))}"
    return Card(
        f"Clearing {escape(condition.name)}", body + picks, colour=narrator.game.colour, header=header
    )


def closed_card(campaign: Campaign, record: Record, closed: Closed) -> Card:
    card = _closed(campaign, campaign.state.names | record.entry.names, closed, record.entry.events)
    card = replace(card, source=control(campaign.id, "page", "closed", f"{record.revision}/{closed.item.id}"))
    finished = campaign.state.finished(closed.item.id)
    return with_interrupts(campaign, finished.move, card, finished.until) if finished else card


def finished_card(campaign: Campaign, finished: Finished) -> Card:
    """The same card from the state alone. It has buttons only if the state still has the move."""
    move, campaign = finished.move, for_card(campaign, finished.move)
    events: list[Event] = [
        *finished.trace.reacted,
        *(replace(d, item=move.id) for d in finished.trace.deltas),
    ]
    card = _closed(campaign, campaign.state.names, Closed(move), campaign.tells(events))
    card = replace(card, source=control(campaign.id, "page", "told", move.id))
    return with_interrupts(campaign, move, card, finished.until) if campaign.state.finished(move.id) else card


def _closed(campaign: Campaign, names: Mapping[str, str], closed: Closed, events: Sequence[Event]) -> Card:
    narrator, item = Narrator(campaign.game, names), closed.item
    card = replace(_told(narrator, item), thumbnail=_portrait(campaign, item))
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
    elif closed.how == "done" and isinstance(item, Call):
        card = replace(card, title=f"{card.title} · made", colour=GREY)
    elif closed.how == "done" and isinstance(item, Crisis):
        card = replace(card, body=[*card.body, "", "It has been faced."])
    fields = [
        Field("What changed", narrator.changes(events, item)),
        *next_steps(campaign, events, item.id),
    ]
    if isinstance(item, SessionZero) and closed.how == "done":
        return card  # It has said what changed.
    if isinstance(item, Move) and closed.how == "done":
        card = replace(
            card,
            body=[*card.body, *story.narration(narrator, item)],
            rows=[*story.rows(campaign, item), *fights.rows_under(campaign, item)],
        )
    ended = {
        e.character for e in events if isinstance(e, Delta) and e.kind == "retired" and e.item == item.id
    }
    if any(c.id in ended and c.player and c.retired for c in campaign.state.characters):
        card = replace(card, rows=[*card.rows, [join_button(campaign)]])
    return replace(card, fields=[field for field in fields if field.lines])


def roll_card(campaign: Campaign, record: Record) -> Card:
    return closed_card(
        campaign, record, next(event for event in record.entry.events if isinstance(event, Closed))
    )


def secret_roll_card(campaign: Campaign, record: Record) -> Card:
    reveal = Button("Reveal", control(campaign.id, "reveal", record.revision), "primary")
    footer = "Secret: only you, and the GMs in the log, can see this."
    return replace(roll_card(campaign, record), rows=[[reveal]], footer=footer)


def undone_card(narrator: Narrator, item: OpenItem) -> Card:
    card = _told(narrator, item)
    title = escape(item.name) if isinstance(item, Move) else card.title
    return replace(UNDONE, title=f"{title} · undone", header=card.header)
