"""/screen, its pages, and the tasks that need nothing typed."""

from collections.abc import Callable

from bot.campaign import Campaign
from bot.cards.kit.card import Card
from bot.cards.play import items
from bot.cards.screen.dossier import dossier_card
from bot.cards.screen.overview import long_list_card, screen_card, secrets_card, selects
from bot.commands.options.names import character_named
from bot.commands.story.narration import done_move
from bot.interaction import places
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.drawing import ideas_for
from bot.interaction.routing.registry import control, slash, source
from bot.interaction.routing.router import UnknownControl
from bot.store.db.connections import Db
from bot.store.tables import journal, menus, notes, secrets
from engine import Refused, actions
from engine.model.events import Closed, MissionStarted, Narrated, SceneEnded
from engine.model.open_items import Move
from engine.queries import speakers
from engine.reducer import GM_ONLY
from engine.sight import privacy_at

_NOTES, _LOOKING_BACK = 2, 8
# Each takes one word. Whatever else its deed needs, the engine asks.
_TASKS: dict[str, Callable[[str], actions.Deed]] = {
    "tick-clock": actions.TickClock,
    "tick-track": lambda track: actions.AdjustTrack("", track),
    "reveal-clock": actions.RevealClock,
    "remove-clock": actions.RemoveClock,
    "call": actions.CallFor,
    "reveal": actions.Reveal,
    "restore": actions.Restore,
    "cancel": actions.Cancel,
    "inflict": actions.Inflict,
    "fight": actions.StartFight,
    "toll": actions.TakeToll,
    "redeem": actions.Redeem,
    "secret-roll": lambda _: actions.PlainRoll(secret=True),
    "move": lambda character: actions.StartMove("", character=character, confirmed=True),
    "learn": lambda character: actions.Learn("", character=character, confirmed=True),
}


@slash()
async def screen(context: Context) -> None:
    """For GMs: the whole table on one private card, with controls to change any of it"""
    await context.show(screen_again)


@source("screen")
async def screen_again(_: Context, db: Db, campaign: Campaign, __: str) -> Card:
    if not campaign.viewer.gm:
        raise Refused(f"{GM_ONLY} A player's card is /sheet.")
    kept = await _notes(db, campaign)
    proposed = await menus.proposed(db, campaign.id, None)
    return screen_card(
        campaign, await secrets.of(db, campaign.id), kept, await _unnarrated(db, campaign), len(proposed)
    )


@source("secrets")
async def secrets_in_full(_: Context, db: Db, campaign: Campaign, __: str) -> Card:
    if not campaign.viewer.gm:
        raise Refused(GM_ONLY)
    return secrets_card(campaign, await secrets.of(db, campaign.id), await _notes(db, campaign))


async def _notes(db: Db, campaign: Campaign) -> list[str]:
    """The screen's notes. Private ones come first, so that a twist stays in sight during its mission."""
    latest, under_way = [], bool(campaign.state.mission)
    for record in await notes.latest(db, campaign, _LOOKING_BACK):
        events, note = record.entry.events, notes.note_in(record)
        began = next((event for event in events if isinstance(event, MissionStarted)), None)
        if note and (not began or (under_way and began.name == campaign.state.mission)):
            latest.append((not privacy_at(events, note), note.text))
        under_way = under_way and not began
    return [text for _, text in sorted(latest, key=lambda each: each[0])[:_NOTES]]


async def _unnarrated(db: Db, campaign: Campaign) -> list[Move]:
    """The finished moves that wait for the GM's narration. At a live table, only the latest."""
    if campaign.settings.style.house.by_post:
        return list(campaign.state.unnarrated)
    told = set()
    for record in await journal.page(db, campaign, campaign.revision, _LOOKING_BACK):
        for event in () if record.undone else reversed(record.entry.events):
            if isinstance(event, Narrated) and record.entry.actor.gm:
                told.add(event.item)
            elif isinstance(event, SceneEnded):
                return []
            elif isinstance(event, Closed) and isinstance(move := event.item, Move) and move.rule:
                standing = event.how == "done" and move.id not in told and not campaign.state.item(move.id)
                missed = move.band == campaign.game.bands[0].id and not move.crisis
                return [move] if standing and (missed or None in speakers(campaign.game, move)) else []
    return []


@source("dossier")
async def dossier(context: Context, db: Db, campaign: Campaign, key: str) -> Card:
    if not campaign.viewer.gm:
        raise Refused(GM_ONLY)
    sheet = character_named(context, campaign, key)
    return dossier_card(campaign, sheet, (await secrets.of(db, campaign.id)).get(sheet.id, ""))


@control("all")
async def long_list(context: Context, key: str) -> None:
    async with context.reading(gm=True) as (db, campaign):
        lists = selects(campaign, await _unnarrated(db, campaign))
    if key not in lists:
        raise UnknownControl
    await context.look_up(long_list_card(campaign, *lists[key]))


@control("waiting")
async def waiting(context: Context, key: str) -> None:
    campaign = await context.campaign(gm=True)
    item = campaign.state.item(key)
    await context.look_up(
        items.open_card(campaign, item)
        if item
        else await ideas_for(context, (await done_move(context, key))[1])
    )


@control("task")
async def task(context: Context, name: str, word: str) -> None:
    if name not in _TASKS:
        raise UnknownControl
    await context.campaign(gm=True)
    await play(context, _TASKS[name](word))


@control("adjust")
async def adjust(context: Context, character: str, slot: str, by: int) -> None:
    await play(context, actions.Adjust(character, by, slot))


@control("end-mission")
async def end_mission(context: Context) -> None:
    await play(context, actions.EndMission(None, gone=await places.scenes_gone(context)))


@control("end-session")
async def end_session(context: Context) -> None:
    await play(context, actions.EndScene(last=True, gone=await places.scenes_gone(context)))
