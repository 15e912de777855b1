"""What the table is told of an action that has no card of its own."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.campaign import Campaign, Posted
from bot.cards.kit.card import Button, Card, control
from bot.cards.kit.markup import bold, escape, mention, prose
from bot.cards.phrases.narrator import Narrator
from bot.cards.play import fights
from bot.cards.play.draws import shown_card
from bot.cards.sheets.away import away_card
from bot.cards.sheets.board import link
from bot.cards.sheets.cast import person_card
from bot.cards.sheets.sheet import posted_card
from bot.cards.story import invitations
from bot.cards.story.history import entry_card
from bot.store.tables.entries import Record
from engine import actions
from engine.grammar import a, capital
from engine.model.changes import Delta
from engine.model.draws import Draw
from engine.model.events import (
    Absent,
    Assigned,
    Clocked,
    Closed,
    Described,
    Edited,
    Fought,
    Joined,
    MissionEnded,
    MissionStarted,
    Noted,
    Opened,
    Ordered,
    SceneEnded,
    SceneStarted,
)
from engine.model.open_items import Crisis, Debt, Fight, OpenItem
from engine.queries import UNNAMED, becoming, monsters, people
from engine.sight import privacy_of

HAVE_CARDS = (
    actions.Press,
    actions.StartMove,
    actions.PlainRoll,
    actions.CallFor,
    actions.OfferBribe,
    actions.Recover,
    actions.Narrate,
    actions.Dismiss,
    actions.OpenSessionZero,
    actions.NextRound,
)


def is_private(record: Record, deed: actions.Deed | None) -> bool:
    """Whether only its doer is shown the notice, as nobody else needs it. The log still has it."""
    return isinstance(deed, actions.SwitchCharacter | actions.EditCharacter | actions.Describe) or any(
        isinstance(event, Fought) and event.what == "changes" for event in record.entry.events
    )


def say(text: str) -> Card:
    """A card that is only a sentence or two of the bot's."""
    return Card(content=prose(text))


def notice(
    campaign: Campaign, record: Record, deed: actions.Deed | None, *, public: bool = True
) -> Card | None:
    """The card that tells the table of an action, if it needs one. `deed` is None for an undo."""
    card = _notice(campaign, record, deed) if deed else entry_card(campaign, record, "Undo")
    if (
        card
        and isinstance(deed, actions.UseDraw)
        and campaign.game.bars
        and monsters(campaign.game, deed.draw)
    ):
        card = replace(card, rows=[*card.rows, [fights.start_button(campaign)]])
    if card and not public and not is_private(record, deed):
        return replace(card, footer="Private: the table has not been shown this.")
    return card


def _notice(campaign: Campaign, record: Record, deed: actions.Deed) -> Card | None:
    events, mission = record.entry.events, escape(campaign.game.words.mission)
    if isinstance(deed, actions.UseDraw) and (card := _drawn(campaign, record, deed.draw)):
        return card
    if isinstance(deed, actions.SetEnemy | actions.BringDrawn | actions.StartFight):
        return fights.enemy_notice(campaign, events)
    if isinstance(deed, actions.Harm):
        return fights.harm_notice(campaign, record.entry, entry_card(campaign, record))
    for event in events:
        match event:
            case Closed(item=Fight()):
                return entry_card(campaign, record, "The fight is over")
            case Opened(item=Debt()) if isinstance(deed, actions.Inflict | actions.TakeToll):
                return None
            case Opened() if isinstance(deed, actions.AnswerQuestion):
                return None
            case Delta(kind="level") if isinstance(deed, actions.GrantLevel):
                return invitations.on_granting(campaign, entry_card(campaign, record))
            case Absent():
                return away_card(campaign, event)
            case Joined() | Edited():
                character = campaign.state.character(event.character)
                card = posted_card(campaign, character, record.entry.at, own=True)
                if isinstance(event, Edited):
                    return card
                how = (
                    "Pick a move below. `/sheet` does everything else."
                    if character.player
                    else "GMs make their moves from the menu below."
                )
                card = replace(card, content=f"{bold(character.name)} joins the story. {how}")
                return invitations.on_joining(campaign, card, character)
            case Described():
                met = people(campaign.state).items()
                return next(
                    (person_card(campaign, *each) for each in met if each[1].name == event.name), None
                )
            case Delta(kind="active"):
                return Card(content=f"You now act as {bold(campaign.state.names[event.character])}.")
            case Delta(kind="villain", after=0):
                return entry_card(
                    campaign, record, f"Welcome back, {escape(campaign.state.names[event.character])}"
                )
            case Assigned() if not (privacy := privacy_of(events)) or event.player in privacy.present:
                return replace(
                    entry_card(campaign, record),
                    content=mention(event.player),
                    ping=campaign.here([event.player]),
                )
            case MissionStarted():
                return entry_card(
                    campaign,
                    record,
                    f"{capital(a(mission))} begins · {escape(event.name)}",
                    ["`/mission end` finishes it."],
                    skip=1,
                )
            case MissionEnded():
                card = entry_card(campaign, record, f"{mission.capitalize()} over", _carried_over(campaign))
                asked = {e.character for e in events if isinstance(e, Delta) and e.kind == "loyalty"}
                return invitations.on_ending(campaign, card, asked)
            case Clocked() if event.after == event.top:
                return entry_card(campaign, record, f"Time's up · {escape(event.name)}")
            case Noted() if event.by:
                return Card(content=f"{bold(event.by)}'s post is added to the story.")
            case SceneStarted():
                return entry_card(
                    campaign,
                    record,
                    f"A new scene · {escape(event.name)}",
                    ["`/scene end` here ends only this one."],
                    skip=1,
                )
            case Delta(kind="move") if (
                event.after
                and privacy_of(events)
                and ((rule := campaign.game.moves.get(event.key)) and (rule.changes or rule.reacts))
            ):
                warning = f"It works by itself in open play too, where cards call it “{UNNAMED}”."
                return entry_card(campaign, record, "Learned in private", [warning])
            case Delta(kind="hidden"):
                character = campaign.state.character(event.character)
                return replace(
                    posted_card(campaign, character, record.entry.at),
                    content=f"{bold(character.name)} is revealed.",
                )
            case SceneEnded() if isinstance(deed, actions.EndScene) and deed.last:
                card = entry_card(campaign, record, f"The {mission} ends", _carried_over(campaign))
                return invitations.on_ending(campaign, card, set())
            case SceneEnded(own=True, next=""):
                return entry_card(campaign, record, "A scene ends", _carried_over(campaign))
            case SceneEnded():
                title = "A new scene" + (f" · {escape(event.next)}" if event.next else "")
                return entry_card(campaign, record, title, _carried_over(campaign))
    return entry_card(campaign, record)


def _drawn(campaign: Campaign, record: Record, made: Draw) -> Card | None:
    """The notice of a draw that was put into play. None for a person, who has a card of their own."""
    game = campaign.game
    if not becoming(game, made, "title", "briefing", "clock", "note", "secret", "enemy"):
        return None
    shown = shown_card(campaign, made)
    # The card has the draw's own words, and never what is kept from the table.
    rest = [e for e in record.entry.events if not isinstance(e, MissionStarted | Noted | Ordered)]
    card = entry_card(campaign, record._replace(entry=replace(record.entry, events=tuple(rest))), shown.title)
    body, rows = [*shown.body, *(["", *card.body] if card.body else [])], []
    if becoming(game, made, "secret"):
        body.append("One of you has a side order.")
        rows = [[Button("Is it me?", control(campaign.id, "orders"))]]
    return replace(card, body=body, rows=rows, footer=shown.footer)


def _carried_over(campaign: Campaign) -> list[str]:
    narrator = Narrator(campaign.game, campaign.state.names)
    # A Crisis gets a card of its own when its scene comes.
    titles = [f"• {narrator.title(item)}" for item in campaign.state.open if not isinstance(item, Crisis)]
    return ["", "Still open, and in `/pending`:", *titles] if titles else []


def nudge(
    campaign: Campaign,
    item: OpenItem,
    people: Sequence[str],
    posted: Posted | None,
    news: str = "",
    *,
    again: bool = False,
) -> Card:
    """A ping about a card that is already up, as an edit notifies nobody. `again` is for a reminder."""
    what = Narrator(campaign.game, campaign.state.names).title(item)
    news = news or f"{'this still waits for you' if again else 'over to you'}: {what}."
    where = f"[Go to the card]({link(campaign, posted)})" if posted else "`/pending` has the card."
    return Card(content=f"{' '.join(map(mention, people))}, {news} {where}", ping=people)
