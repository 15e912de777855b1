"""What a saved change means to people who didn't make it: a line with a ping, or a direct message."""

from collections.abc import Iterator, Sequence

from bot.campaign import Campaign
from bot.cards.play.draws import orders_card
from bot.cards.story import news
from bot.delivery.letters import Letter
from bot.delivery.redraws import Redraw, Saved, as_it_was
from engine.model.actions import Narrate
from engine.model.events import Claimed, Closed, Edited, Opened, Spent, Undone
from engine.model.involved import involved
from engine.model.open_items import Move, OpenItem, parties
from engine.queries import outdated, question
from engine.sight import Viewer, is_secret


def with_news(change: Saved, redraw: Redraw) -> Redraw:
    """The redraw, with a line for a changed result, outdated words or an answer: an edit pings nobody."""
    move, after = redraw.item, change.after
    if not (isinstance(move, Move) and (redraw.live or change.undone)):
        return redraw
    was, people, lines = as_it_was(change, move.id), [], []
    if isinstance(change.deed, Narrate):
        if change.before.to_narrate(move.id) and not after.to_narrate(move.id):
            people, lines = after.to_tell([move.roller], move.privacy), [news.narrated(after, move)]
    elif isinstance(was, Move) and was.band and move.band:
        was_open, is_open = change.before.state.item(move.id), after.state.item(move.id)
        changed = was.band != move.band and not (was_open and is_open)  # Or it has no result yet.
        if changed:
            people, lines = _affected(change, move), [news.new_result(after, was, move)]
        if not is_open and (changed or was_open):
            stale = [words for words in outdated(move) if words.person in after.settings.people]
            if stale:
                redraw = redraw._replace(ping=(*redraw.ping, *(words.person for words in stale)))
                lines.append(news.outdated_words(after, move, stale, named=changed))
    others = [person for person in people if person != change.record.entry.actor.person]
    return redraw._replace(ping=tuple(dict.fromkeys([*others, *redraw.ping])), news=" ".join(lines))


def _affected(change: Saved, move: Move) -> list[str]:
    """Whoever is in the move, or had a sheet changed by it. Not one who only cut in, nor a mere enemy."""
    events = [
        e
        for each in change.record.entry.events
        for e in (each.events if isinstance(each, Undone) else [each])
    ]
    cutting_in = involved(event for event in events if isinstance(event, Spent | Claimed))
    touched = involved(event for event in events if not isinstance(event, Opened | Closed)) - cutting_in
    cast = [*parties(move), *sorted(touched & change.after.state.names.keys())]
    enemies = {
        enemy.character for fight in change.after.state.fights for enemy in fight.enemies if enemy.passing
    }
    return change.after.to_tell(
        [key for key in cast if key not in enemies or key == move.roller], move.privacy
    )


def letters(change: Saved, drawn: Sequence[Redraw]) -> list[Letter]:
    actor = change.record.entry.actor
    found = [*_orders(change), *_to_players(change, drawn), *(() if actor.gm else _to_gms(change))]
    return [letter for letter in found if letter.person != actor.person]


def _orders(change: Saved) -> Iterator[Letter]:
    """A new side order, for its player. A ping in the channel would say whose it is."""
    after, before = change.after, change.before.state.plan.orders
    for key, order in after.state.plan.orders.items():
        if change.deed and order != before.get(key) and (player := after.state.character(key).player):
            yield Letter(player, "", news.for_player(after, orders_card(after.seen_by(Viewer(player)))))


def _to_players(change: Saved, drawn: Sequence[Redraw]) -> Iterator[Letter]:
    """A secret move's changed card, for its player: nobody else's action can edit her private copy."""
    after = change.after
    for redraw in drawn:
        item, privacy = redraw.item, redraw.item.privacy
        if privacy and not privacy.place and (redraw.live or not redraw.quiet):
            players = [sheet.player for sheet in after.state.characters if sheet.id in parties(item)]
            if privacy.by in players and item != as_it_was(change, item.id):
                waits = after.state.item(item.id) is not None
                yield Letter(privacy.by, item.id, news.for_player(after, redraw.card, waits=waits))


def _to_gms(change: Saved) -> Iterator[Letter]:
    after, gms = change.after, change.after.settings.gms
    before = {item.id for item in _out_of_the_gms_sight(change.before)}
    for item in _out_of_the_gms_sight(after):
        if item.id not in before:
            yield from (Letter(gm, item.id, news.waiting(after, item), to_gm=True) for gm in gms)
    for event in change.record.entry.events:
        if isinstance(event, Edited):
            sheet = after.state.character(event.character)
            if sheet.privacy and sheet.player is None:
                yield from (Letter(gm, "", news.renamed(after, sheet), to_gm=True) for gm in gms)


def reminders(campaign: Campaign, item: OpenItem) -> list[Letter]:
    """Reminders by direct message, for those whom a question waits for where no channel shows it."""
    people: Sequence[str] = ()
    if item in _out_of_the_gms_sight(campaign):
        people = campaign.settings.gms
    elif is_secret(item.privacy) and (asked := question(campaign.game, campaign.state, item)):
        people = [who for who in campaign.answerers(asked.who, item.privacy) if who]
    wanted = filter(campaign.takes_letters, dict.fromkeys(people))
    return [Letter(person, item.id, news.waiting(campaign, item)) for person in wanted]


def _out_of_the_gms_sight(campaign: Campaign) -> Iterator[OpenItem]:
    """What waits for the GMs in private, with none of them there to see it."""
    state = campaign.state
    for item in (*state.open, *state.unnarrated):
        if item.privacy and set(campaign.here(campaign.settings.gms)).isdisjoint(item.privacy.present):
            asked = question(campaign.game, state, item) if state.item(item.id) else None
            if campaign.to_narrate(item.id) or (
                asked and None in campaign.answerers(asked.who, item.privacy)
            ):
                yield item
