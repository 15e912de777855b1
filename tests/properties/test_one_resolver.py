"""Playing, promising, cutting in and reverting agree, over generated moves and games."""

import copy
import random
import re
from collections import Counter
from contextlib import suppress

from msgspec.structs import replace

from bot.cards.play.items import open_card
from engine import actions
from engine.model.changes import Slot
from engine.model.events import Opened
from engine.model.open_items import Debt, Move
from engine.model.playing import Roles
from engine.play.core.throws import Throws
from engine.play.moves.cutting_in.stakes import openings
from engine.play.moves.resolving.foresight import if_picked, when_done
from engine.queries import question
from engine.refusals import Refused
from engine.rulebook.schema.steps import ANY, Ask, Effect, Make, left_to_pick
from engine.rulebook.shapes import shape
from engine.sheet.kinds import KINDS
from engine.sheet.reading import Sheets
from engine.sheet.resolving import applied, resolve, reverted
from tests.bot.cards.test_true_cards import campaign, read
from tests.kit.chance.random_moves import Writer
from tests.kit.chance.random_play import random_picks
from tests.kit.games.mid_campaign import CAST, laid, random_move, sheets, tables
from tests.kit.table import GM


def started(chance, joined):
    """A table at which Ange has just made a move, or None if that was refused."""
    table = laid(chance, joined)
    table.dice = chance
    with suppress(Refused):
        table.do("Ange", random_move(chance, table, "Ange"))
        table.made = next(event.item.id for event in table.events if isinstance(event, Opened))
        return table
    return None


def numbers(table):
    game, state = table.game, table.state
    slots = [
        Slot("" if t.shared else c.id, "track", key)
        for c in state.characters
        for key, t in game.tracks.items()
    ]
    slots += [slot._replace(kind="top") for slot in slots if slot.character]
    for sheet in state.characters:
        for name, kind in KINDS.items():
            slots += [Slot(sheet.id, name, key) for key in kind.keys(game, sheet) if name != "used"]
    return Counter({slot: KINDS[slot.kind].read(game, state, slot) for slot in slots})


def answer(table, move, picks):
    return table.do(GM, actions.Answer(picks, "The Baron", item=move.id, token=move.token, confirmed=True))


def test_what_a_card_and_a_button_promise_is_what_then_happens(long):
    kept = Counter()
    for chance, joined in tables(150 if long else 20):
        quiet = {key: replace(rule, reacts=()) for key, rule in joined.game.moves.items()}
        joined.game = replace(joined.game, moves=quiet)  # A reaction has a card of its own.
        for table in filter(None, (started(chance, joined) for _ in range(25))):
            move = table.state.item(table.made)
            if move and not move.provisional and (asked := question(table.game, table.state, move)).least < 2:
                kept.update(check_promise(copy.copy(table), move, asked, choice) for choice in asked.choices)
    assert kept["in words"] > 50
    assert kept["in deltas"] > 20


def check_promise(table, move, asked, choice):
    game, before, state = table.game, numbers(table), Sheets(table.game, table.state)
    anyway = when_done(state, move, move.steps[1:])
    picked = if_picked(state, move, choice, anyway)
    later = [*state.branches((*choice.then, *move.steps[1:]), move.roles), *choice.cost]
    edits = [*anyway.edits, *picked.edits]
    if any(isinstance(step, Ask) or left_to_pick(step) for step in later) or ANY in [
        e.slot.key for e in edits
    ]:
        return "asks again"
    if (
        move.sequels
        or any(isinstance(step, Make) for step in later)
        or any(o.change.speaks_apart for o in move.offers)
    ):
        return "leads to another card"
    if not all(worked.is_known for edit in edits for worked in edit.sums):
        return "has dice"
    text, labels = read(open_card(campaign(table), move))
    promised, villains = before.copy(), {*anyway.villains, *picked.villains}
    paid = resolve(state, state.gather(choice.cost, move.roles), move.roles).deltas
    for edit in [*(delta.edit for delta in paid), *edits]:
        promised[edit.slot] = promised[edit.slot] + edit.by if edit.to is None else edit.to
    promised.update(Slot(key, "villain") for key in villains)
    after = numbers(answer(table, move, (choice.key,)))
    if any(sheet.retired for sheet in table.state.characters):
        return "ends a story"
    assert after == promised, (move.name, choice.label)
    if not game.experience or choice.cost or asked.bare or asked.among or choice.literal:
        return "in deltas"
    # And as a player reads it: the Experience on the button, and under "When it is done".
    button = next(label for label in labels if label.startswith(choice.label))
    told = re.findall(rf"{game.words.experience} ([+−]\d+)", button + text.partition("When it is done")[2])
    if "…" not in button and len({e.slot for e in edits if e.slot.kind == "experience"}) < 2:
        gained = sum(after[slot] - before[slot] for slot in after | before if slot.kind == "experience")
        assert sum(int(number.replace("−", "-")) for number in told) == gained, (text, button)
    return "in words"


def other_play(chance, table):
    """One thing that might happen between a roll and a press: its place, its dice, and its deed."""
    game, (who, whom) = table.game, chance.sample(CAST, 2)
    by = chance.choice([-2, -1, 1, 2])
    deed = chance.choice(
        [
            *[random_move(chance, table, who)] * 6,
            actions.AdjustTrack(who, chance.choice([*game.tracks, ""]), by),
            actions.AdjustHooks(who, whom, by),
            actions.AdjustHooks(whom, "Ange", by),
            actions.AdjustExperience(who, by),
            actions.SetStat(who, chance.choice(list(game.stats)), game.stat_range[by > 0]),
            actions.SetBonus(who, chance.choice([*game.bonuses, ""]), remove=by < 0),
            actions.Carry(chance.choice(["add", "use", "give"]), "Rope", 1, whom, character=who),
            actions.SetTag(who, "Marked", remove=by < 0),
            actions.Inflict(who, chance.choice([*game.conditions, ""])),
            actions.Lift(who, chance.choice([*game.conditions, ""])),
            actions.StartScene("Meanwhile"),
            actions.EndScene(),
        ]
    )
    return chance.choice(["thread", "thread", "channel"]), chance.getrandbits(32), deed


def play(table, place, seed, deed):
    """With its questions answered. Returns the answers, which are part of the same play."""
    table.place, table.dice, known, answers = place, random.Random(seed), {i.id for i in table.state.open}, []
    table.do(GM, deed)
    while new := [i for i in table.state.open if i.id not in known and isinstance(i, Move | Debt)]:
        if getattr(item := new[0], "provisional", False):
            raise Refused("It waits for others.")
        asked = question(table.game, table.state, item)
        picks = random_picks(random.Random(seed), asked)
        answers.append(([choice.key for choice in asked.choices], picks))
        answer(table, item, picks)
    return answers


def press(table, seed, kind, values, character):
    table.place, table.dice = "channel", random.Random(seed)
    return table.cut_in(table.state.names[character], kind, *values, character=character)


def compare(chance, late):
    """Presses after some other play at one table, and before it at another."""
    while chance.random() < 0.8 and (move := late.state.item(late.made)) and not move.provisional:
        answer(late, move, random_picks(chance, question(late.game, late.state, move)))
    move = late.latest()
    if not move or move.provisional or not (found := openings(late.game, late.state, move)):
        return "nothing to press"
    ways = [(actions.Claim, (number,), move.offers[number].owner) for number in found.offers]
    ways += [(actions.SpendHook, (way, s.subject), s.holder) for s in found.stakes for way in found.ways]
    pressed, first, between = (chance.getrandbits(32), *chance.choice(ways)), copy.copy(late), []
    for each in [other_play(chance, late) for _ in range(chance.randint(1, 3))]:
        with suppress(Refused):
            tried = copy.copy(late)
            between.append((each, play(tried, *each)))
            late = tried
    try:
        press(late, *pressed)
    except Refused:
        return "refused"
    press(first, *pressed)
    try:
        same = all(play(first, *each) == answers for each, answers in between)
    except Refused:
        same = False  # As when she must answer the new band's question before she moves again.
    if not same:
        return "other play"
    assert sheets(late) == sheets(first), (move.name, pressed, between)
    return "agreed"


def test_a_late_cut_in_is_refused_or_ends_where_an_early_one_would(long):
    ends = Counter()
    for chance, joined in tables(200 if long else 20):
        for table in filter(None, (started(chance, joined) for _ in range(30))):
            with suppress(Refused):  # An answer whose costs can't all be paid.
                ends[compare(chance, table)] += 1
    assert ends["agreed"] > max(ends["refused"], 60), ends


def test_reverting_the_deltas_gives_back_the_sheets(long):
    changed = 0
    for chance, joined in tables(150 if long else 20):
        game = joined.game
        for _ in range(20):
            table, steps = laid(chance, joined), [Writer(chance, game).effect(True) for _ in range(6)]
            effects = shape(steps, tuple[Effect, ...])
            for scene in ("thread", ""):  # The second time, on sheets that have the first one's marks.
                start, reader, roles = (
                    (table.state, sheets(table)),
                    Sheets(game, table.state),
                    Roles("A", "B"),
                )
                thrown = Throws(chance, {}).thrown(game, reader.gather(effects, roles))
                deltas = resolve(reader, thrown, roles).deltas
                assert reader.state == start[0]
                for delta in deltas:
                    table.state = applied(game, table.state, delta, scene)
                played = table.state
                for delta in reversed(deltas):
                    table.state, _ = reverted(game, table.state, delta)
                assert sheets(table) == start[1], steps
                table.state, changed = played, changed + sum(bool(delta.by) for delta in deltas)
    assert changed > 1000
