"""Each event in words: the lines of a notice, the log and the recap."""

from collections.abc import Container, Iterator, Sequence
from typing import assert_never

from bot.cards.kit.markup import bold, escape, meter, person, quote, story
from bot.cards.phrases.changes import happened
from bot.cards.phrases.narrator import BY_GM, Narrator
from bot.cards.play import fights
from bot.cards.play.items import ENDINGS
from bot.cards.play.session_zero import tie_line
from bot.cards.play.story import spoken
from bot.cards.sheets.away import absence
from engine import events as ev
from engine.grammar import a, capital
from engine.model.changes import Delta, Reacted
from engine.model.open_items import Bribe, Call, Crisis, Debt, Fight, Move, OpenItem, Recovery, SessionZero
from engine.queries import KINDS
from engine.rulebook.schema.parts import name_of
from engine.text import counted, listed, signed


def lines(narrator: Narrator, events: Sequence[ev.Event], without: Container[object] = ()) -> list[str]:
    # A spend's own line tells the Hook that it cost.
    spent = {n + 1 for n, event in enumerate(events) if isinstance(event, ev.Spent)}
    enemies = {e.character for e in events if isinstance(e, ev.Fought) and e.what == "enters"}
    told = []
    for n, event in enumerate(events):
        if isinstance(event, ev.Undone):
            # A number that goes back is told once, on its way back.
            back = {_number(each) for each in events[n:]} - {None}
            struck = lines(narrator, [e for e in event.events if e != ev.Ruled()], back)
            told += ["*Undone:*"] if struck or not back else []
            told += [f"~~{line.removeprefix('> ')}~~" for line in struck]
            told += ["*Put back:*"] if back else []
        elif isinstance(event, ev.Joined) and event.character in enemies:
            continue  # Entering the fight says it.
        elif n not in spent and _number(event) not in without:
            told += filter(None, _lines(narrator, event))
    return told


def _number(event: ev.Event) -> tuple[str, str, str] | None:
    if isinstance(event, ev.Clocked):
        return "", "clock", event.name
    return (
        event.slot
        if isinstance(event, Delta) and event.kind in KINDS and KINDS[event.kind].is_number
        else None
    )


def _lines(narrator: Narrator, event: ev.Event) -> Iterator[str]:
    game = narrator.game
    match event:
        case Delta():
            yield happened(narrator, event)
        case ev.Joined():
            stats = ", ".join(f"{escape(name_of(game.stats, k))} {signed(v)}" for k, v in event.stats.items())
            yield f"{narrator.name(event.character)} joins" + (
                f": {stats}" if any(event.stats.values()) else ""
            )
        case ev.Edited():
            once = (
                f" (once {escape(event.old_name)})"
                if event.old_name != narrator.plain(event.character)
                else ""
            )
            yield f"{narrator.name(event.character)}'s sheet is edited{once}"
        case ev.Assigned():
            yield f"{narrator.name(event.character)} is now played by {person(narrator.people, event.player)}"
        case ev.Opened():
            yield _opening(narrator, event.item)
        case ev.Closed(item=Move(rule="") as roll):
            yield f"That is {narrator.band(roll)}" if roll.band else ""
        case ev.Closed(item=Call() as call, how="declined"):
            yield f"{narrator.title(call)} is declined"
        case ev.Closed() if event.how not in ("done", "declined"):
            yield f"{narrator.title(event.item)} is {ENDINGS[event.how]}"
        case ev.Spent():
            yield f"{escape(event.move)}: {narrator.spend(event.spend)}"
        case ev.Claimed():
            yield f"{escape(event.move)}: {narrator.claim(event.offer)}"
        case ev.Reopened():
            yield f"*{escape(event.move)} is reopened, and its effects go back*"
        case Reacted():
            yield narrator.reaction(event)
        case ev.ChangedInPrivate():
            yield f"{narrator.name(event.character)}'s sheet changed in private"
        case ev.Narrated():
            yield f"{escape(event.move)} is narrated"
            yield from spoken(narrator, event.words)
        case ev.Noted():
            yield f"From {bold(event.by)}:" if event.by else ""
            yield from quote(event.text) or ["*A note, since struck or erased*"]
        case ev.Absent():
            yield absence(narrator.people, event.person, event.until)
        case ev.NoteChanged():
            yield f"A {'private ' * (event.how == 'revealed')}note is {event.how}"
        case ev.Renamed():
            what = {"mission": escape(game.words.mission), "own scene": "scene"}.get(event.what, event.what)
            which = f"Scene {event.number}" if event.number else capital(a(what))
            yield f"{which} is now called {bold(event.name)}"
        case ev.Dismissed():
            yield f"{escape(event.move)} needs no narration"
        case ev.Clocked():
            yield _clock(event)
        case ev.StrangerChanged():
            yield f"{bold(event.name)} is " + (
                f"now called {bold(event.renamed)}" if event.renamed else "forgotten"
            )
        case ev.Described():
            yield f"{bold(event.name)} " + ("joins the cast" if event.new else "is described anew")
        case ev.Ordered():
            yield f"*A side order, which only {escape(event.name)}'s player and the GMs read:*"
            yield from quote(event.words.text) or ["*Since erased*"]
        case ev.Tied():
            yield from (
                f"To {narrator.name(tie.holder)}, {line}"
                for tie in event.ties
                if (line := tie_line(narrator, tie))
            )
        case ev.Closed(item=SessionZero(), how="done"):
            yield "Session zero is confirmed"
        case ev.Closed(item=Fight() as fight):
            yield from fights.outcome(narrator, fight)
        case ev.Fought():
            yield _fought(narrator, event)
        case ev.Removed():
            yield f"{narrator.name(event.character)} is removed from the campaign"
        case ev.SceneStarted():
            yield f"The scene {bold(event.name)} begins, in a place of its own"
        case ev.SceneEnded(own=True):
            yield f"The scene {bold(event.name)} ends" if event.name else "A scene ends"
            yield f"Next: {bold(event.next)}" if event.next else ""
        case ev.Stood():
            who = listed(narrator.name(key) for key in event.characters)
            span = ", for the rest of the scene" if event.all_scene else ""
            yield f"{escape(event.move)}: let stand by {who}{span}"
        case ev.Settled():
            band = escape(game.band_called(event.band).name)
            yield f"{escape(event.move)} settles at {event.total}: {band}"
        case ev.Picked():
            about = {"bribe": a(game.words.bribe), "debt": "a condition", "recovery": "clearing a condition"}
            yield f"{escape(capital(event.about or about.get(event.of, '')))}: {narrator.pick(event.pick)}"
        case ev.Ruled() if event.tolls:
            yield f"*The GM's word*: the fight brought {escape(narrator.tolls(event.tolls))}"
        case ev.Ruled():
            yield "*The GM's word*" + (f": {story(event.reason)}" if event.reason else "")
        case ev.SceneEnded():
            yield f"Scene {event.number}{f', {bold(event.name)},' if event.name else ''} ends"
            yield f"Next: {bold(event.next)}" if event.next else ""
        case ev.MissionStarted():
            yield f"The {escape(game.words.mission)} {bold(event.name)} begins"
            yield from quote(event.briefing)
        case ev.MissionEnded():
            award = f", for {event.experience} {escape(game.words.experience)}" if event.experience else ""
            yield f"The {escape(game.words.mission)} {bold(event.name)} is over{award}"
        case ev.PastRevealed():
            yield "What was played at the private table is now open to everyone here"
        case ev.Revealed():
            yield "*A secret roll is revealed*"


def _opening(narrator: Narrator, item: OpenItem) -> str:
    match item:
        case Move():
            parts = [narrator.dice(item), f"“{story(item.note)}”" if item.note else ""]
            return ": ".join(filter(None, [narrator.title(item), " ".join(parts).strip()])) + (
                BY_GM if item.by_gm else ""
            )
        case Bribe():
            return f"{narrator.title(item)}: “{story(item.request)}”" + (BY_GM if item.by_gm else "")
        case Call():
            note = f": “{story(item.note)}”" if item.note else ""
            return f"The GM calls for {narrator.name(item.character)}'s {escape(item.name)}{note}"
        case Fight():
            return f"{narrator.title(item)} begins"
        case Debt():
            return f"{narrator.name(item.character)} owes {counted(item.count, 'condition')}"
        case Recovery():
            return f"{narrator.title(item)}, with {narrator.name(item.ally, item.stranger)}"
        case SessionZero():
            return "Session zero begins"
        case Crisis():
            return ""  # Its delta has told of it.
        case _:
            assert_never(item)


def _fought(narrator: Narrator, event: ev.Fought) -> str:
    who, bars = (
        narrator.name(event.character, "Everyone"),
        (name_of(narrator.game.tracks, key) for key in event.bars),
    )
    return {
        "enters": f"{who} enters the fight, as an enemy",
        "changes": f"The GM changes {who}",
        "joins": f"{who} joins the fight",
        "withdraws": f"{who} withdraws from the fight",
        "round": f"Round {event.number} begins",
        "resized": f"{who} now has {event.number} {escape(listed(bars))} when unhurt",
    }[event.what]


def _clock(event: ev.Clocked) -> str:
    if event.after is None:
        return f"The clock {bold(event.name)} is taken away"
    full = ": **full**" if event.after == event.top else ""
    return f"{bold(event.name)} {meter(event.after, event.top)}{full}"
