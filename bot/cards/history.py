"""One journal entry in words: as a notice to the table, as a line of the log, and as an undo's preview."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from bot.cards.card import Button, Card, control
from bot.cards.items import ENDINGS
from bot.cards.markup import bold, escape, person
from bot.cards.narrator import BY_GM, Narrator
from bot.cards.turning_points import turning_points
from bot.store.campaign import Campaign
from bot.store.journal import Line
from engine import events as ev
from engine.rulebook.rules import name_of
from engine.state import Bribe, Debt, Item, Move, Recovery
from engine.text import counted, listed, signed

EventT = TypeVar("EventT", bound=ev.Event)


def lines(teller: Narrator, events: Sequence[ev.Event]) -> list[str]:
    # A spend's own line tells the Hook that it cost.
    spent = {n + 1 for n, event in enumerate(events) if isinstance(event, ev.Spent)}
    return [
        line for n, event in enumerate(events) if n not in spent for line in _lines(teller, event) if line
    ]


def _lines(teller: Narrator, event: ev.Event) -> Iterator[str]:
    game = teller.game
    match event:
        case ev.Changed() | ev.Marked():
            yield teller.change(event)
        case ev.Joined():
            stats = ", ".join(f"{escape(name_of(game.stats, k))} {signed(v)}" for k, v in event.stats.items())
            yield f"{teller.name(event.character)} joins: {stats}"
        case ev.Edited():
            was = event.old_name != teller.plain(event.character)
            yield (
                f"{teller.name(event.character)}'s sheet is edited"
                + f" (once {escape(event.old_name)})" * was
            )
        case ev.Assigned():
            yield f"{teller.name(event.character)} is now played by {person(teller.people, event.player)}"
        case ev.Opened():
            yield _opening(teller, event.item)
        case ev.Closed(item=Move(rule="") as roll):
            yield f"That is {teller.band(roll)}"
        case ev.Closed() if event.how not in ("done", "declined"):
            yield f"{teller.title(event.item)} is {ENDINGS[event.how]}"
        case ev.Spent():
            yield f"{escape(event.move)}: {teller.spend(event.spend)}"
        case ev.Stood():
            who = listed(teller.name(key) for key in event.characters)
            yield (
                f"{escape(event.move)}: let stand by {who}" + ", for the rest of the scene" * event.all_scene
            )
        case ev.Settled():
            band = escape(game.band_called(event.band).name)
            yield f"{escape(event.move)} settles at {event.total}: {band}"
        case ev.Picked():
            yield f"{escape(event.about[:1].upper() + event.about[1:])}: {teller.pick(event.pick)}"
        case ev.Ruled():
            yield "*The GM's word*" + (f": {escape(event.reason)}" if event.reason else "")
        case ev.SceneEnded():
            yield f"Scene {event.number}{f', {bold(event.name)},' if event.name else ''} ends"
            yield f"Next: {bold(event.next)}" if event.next else ""
        case ev.MissionStarted():
            yield f"The mission {bold(event.name)} begins"
        case ev.MissionEnded():
            yield f"The mission {bold(event.name)} is over, for {event.experience} Experience"
        case ev.Revealed():
            yield "*A secret roll is revealed*"
        case ev.Undone():
            yield "*Undone:*"
            yield from (f"~~{line}~~" for line in lines(teller, event.events))


def _opening(teller: Narrator, item: Item) -> str:
    match item:
        case Move():
            parts = [teller.dice(item), f"“{escape(item.note)}”" if item.note else ""]
            return ": ".join(filter(None, [teller.title(item), " ".join(parts).strip()])) + BY_GM * item.by_gm
        case Bribe():
            return f"{teller.title(item)}: “{escape(item.request)}”" + BY_GM * item.by_gm
        case Debt():
            return f"{teller.name(item.character)} owes {counted(item.count, 'condition')}"
        case Recovery():
            return f"{teller.title(item)}, with {teller.name(item.ally, item.stranger)}"
    return ""


def _told(campaign: Campaign, line: Line) -> list[str]:
    teller = Narrator(campaign.game, line.entry.names, campaign.settings.people)
    return lines(teller, [_hushed(event, campaign.state.waved_off) for event in line.entry.events])


def _hushed(event: EventT, waved_off: Container[str]) -> EventT:
    """What was said in a move that was waved off is not said again."""
    if isinstance(event, ev.Undone):
        return replace(event, events=tuple(_hushed(undone, waved_off) for undone in event.events))
    if isinstance(event, ev.Opened) and event.item.id in waved_off and isinstance(event.item, Move):
        return replace(event, item=replace(event.item, note=""))
    return event


def entry_card(campaign: Campaign, line: Line, title: str = "", more: Iterable[str] = ()) -> Card:
    events = line.entry.events
    return Card(
        title,
        [*_told(campaign, line), *more],
        turning_points(campaign, events, ""),
        colour=campaign.game.colour,
        source=control(campaign.id, "page", "entry", line.revision),
    )


def stamp(campaign: Campaign, line: Line) -> str:
    flags = " · secret" * line.entry.secret + " · **later undone**" * line.undone
    return f"▸ __{person(campaign.settings.people, line.entry.actor.person)}__ · <t:{line.entry.at}:f>{flags}"


def log_card(campaign: Campaign, page: Sequence[Line], character: str, *, older: bool, newer: bool) -> Card:
    """`page` is newest first, and is shown in the order that it happened."""
    body = []
    for line in reversed(page):
        body += [
            "",
            stamp(campaign, line),
            *_told(campaign, line),
        ]
    turns = (
        [Button("Older", control(campaign.id, "log", character, "from", page[-1].revision - 1))]
        if older
        else []
    )
    turns += (
        [Button("Newer", control(campaign.id, "log", character, "after", page[0].revision))] if newer else []
    )
    whose = campaign.state.names.get(character)
    return Card(
        f"Log · {escape(whose)}" if whose else "Log",
        body or ["Nothing has happened yet."],
        rows=[turns] if turns else [],
        colour=campaign.game.colour,
        source=control(campaign.id, "page", "log", f"{page[0].revision if page else 0}/{character}"),
    )
