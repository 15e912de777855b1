"""The screen's tasks that need something typed: each is a form, and the deed that it makes."""

from bot.campaign import Campaign
from bot.cards.kit.card import SELECT_OPTIONS, Box, Dropdown, SelectOption
from bot.commands.story.clocks import which_clock
from bot.interaction import places
from bot.interaction.actions import play
from bot.interaction.context import Context
from bot.interaction.home import Blank, form, whole_number
from bot.interaction.routing.router import UnknownControl
from engine import actions, limits
from engine.grammar import a
from engine.queries import KINDS, nudges

Boxes = dict[str, str]
_HIDDEN = "hidden"
_BY = Box("by", "By how much?", 4, hint="3, or -2", required=True)
_TAG = Box("tag", "The tag", limits.NOTE, hint="Wanted in Vienna", required=True)


def _name(label: str, limit: int = limits.TITLE) -> Box:
    return Box("name", label, limit, required=True)


def _who_sees(hidden: str, *, at_first: bool = False) -> Dropdown:
    ways = [
        SelectOption("The table", "open", ticked=not at_first),
        SelectOption(hidden, _HIDDEN, ticked=at_first),
    ]
    return Dropdown("seen", "Who sees it?", ways)


@form("end-scene", lambda *_: ("End the scene", [Box("next", "The next one's name, if any", limits.TITLE)]))
async def end_scene(context: Context, _: str, typed: Boxes) -> None:
    await play(context, actions.EndScene(typed["next"], gone=await places.scenes_gone(context)))


@form("start-scene", lambda *_: ("A scene for this channel alone", [_name("What it is called")]))
async def start_scene(context: Context, _: str, typed: Boxes) -> None:
    await play(context, actions.StartScene(typed["name"]))


def _mission(campaign: Campaign, _: str) -> Blank:
    briefing = Box("briefing", "The briefing", limits.STORY, long=True)
    return f"Start {a(campaign.game.words.mission)}", [_name("What it is called"), briefing]


@form("start-mission", _mission)
async def start_mission(context: Context, _: str, typed: Boxes) -> None:
    await play(context, actions.StartMission(typed["name"], typed["briefing"]))


def _note(campaign: Campaign, _: str) -> Blank:
    text = Box("text", "What happened, or what to remember", limits.STORY, long=True, required=True)
    return "A note", [text, _who_sees("Only you and the GMs", at_first=campaign.viewer.gm)]


@form("note", _note, gm=False)
async def note(context: Context, _: str, typed: Boxes) -> None:
    await play(context, actions.AddNote(typed["text"], typed["seen"] != "open"))


def _clock(*_: object) -> Blank:
    size = Box("size", "How many ticks that takes", 3, "4", required=True)
    return "Add a clock", [_name("What happens when it is full"), size, _who_sees("Only the GMs")]


@form("add-clock", _clock)
async def add_clock(context: Context, _: str, typed: Boxes) -> None:
    await play(
        context, actions.AddClock(typed["name"], whole_number(typed["size"]), typed["seen"] == _HIDDEN)
    )


@form("move-clock", lambda campaign, _: ("Move a clock", [which_clock(campaign, shared_tracks=True), _BY]))
async def move_clock(context: Context, _: str, typed: Boxes) -> None:
    key, by = typed["clock"], whole_number(typed["by"])
    await play(
        context, actions.TickClock(key, by) if key.startswith("#") else actions.AdjustTrack("", key, by)
    )


def _npc(*_: object) -> Blank:
    return "Add someone", [
        _name("Their name", limits.NAME),
        Box("pronouns", "Pronouns", limits.NAME),
        Box("about", "Who they are and what they want", limits.LOOK, long=True),
        Box("secret", "What only the GMs know of them", limits.LOOK, long=True),
        _who_sees("Only the GMs, until revealed"),
    ]


@form("add-npc", _npc)
async def add_npc(context: Context, _: str, typed: Boxes) -> None:
    told = typed["pronouns"], typed["about"], typed["secret"]
    await play(context, actions.CreateNpc(typed["name"], "", typed["seen"] == _HIDDEN, *told))


def _numbers(campaign: Campaign, key: str) -> Blank:
    game, state = campaign.game, campaign.state
    if key not in state.names:
        raise UnknownControl
    sheet = state.character(key)
    slots = {n.key: n.slot for by in (1, -1) for n in nudges(game, state, sheet, by, gm=True)}
    # Hooks come last, as a large cast has too many to list.
    options = [
        SelectOption(f"{kind.called(game, state, slot)} (now {kind.read(game, state, slot)})", name)
        for name, slot in sorted(slots.items(), key=lambda pair: pair[1].kind == "hooks")
        if (kind := KINDS[slot.kind]).is_number
    ]
    return sheet.name, [Dropdown("slot", "Which number?", options[:SELECT_OPTIONS]), _BY]


@form("adjust-by", _numbers)
async def adjust_by(context: Context, character: str, typed: Boxes) -> None:
    await play(context, actions.Adjust(character, whole_number(typed["by"]), typed["slot"]))


@form("add-tag", lambda *_: ("Add a tag", [_TAG]))
async def add_tag(context: Context, character: str, typed: Boxes) -> None:
    await play(context, actions.SetTag(character, typed["tag"]))


@form("own-tag", lambda *_: ("Add a tag", [_TAG]), gm=False)
async def own_tag(context: Context, character: str, typed: Boxes) -> None:
    await play(context, actions.AdjustOwn(1, tag=typed["tag"] or " ", character=character))
