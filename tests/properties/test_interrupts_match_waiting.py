"""For any move, dice, spends and answers, a table that interrupts ends with the sheets of one that waits."""

import copy
import random
from contextlib import suppress

import pytest

from engine import Refused, actions
from engine.model.events import Closed
from engine.model.playing import Pick
from engine.play.moves.cutting_in.stakes import openings
from engine.play.moves.known import playable
from engine.queries import question
from engine.rulebook.schema.rules import Library
from tests.kit.chance.dice import LoadedDice
from tests.kit.chance.random_moves import random_library
from tests.kit.chance.random_play import random_picks
from tests.kit.games.mid_campaign import CAST, laid, sheets
from tests.kit.table import GM, SPIES, Table


class SameInAnyOrder(LoadedDice):
    """One table throws the d4s of effects for bands that the other never lands in."""

    def randint(self, low, high):
        return 3 if high == 4 else super().randint(low, high)


def cut_in_at_random(table, chance):
    """Answers, spends and claims in any order. Returns the move as it ended, and the presses on its roll."""
    ended, presses = None, []
    while True:
        ended = next(
            (e.item for e in table.events if isinstance(e, Closed) and e.item.id == table.made), ended
        )
        move, is_open = table.latest(), table.state.item(table.made)
        found = move and openings(table.game, table.state, move)
        if found and chance.random() < 0.6:
            ways = [(actions.Claim, (number,), move.offers[number].owner) for number in found.offers]
            ways += [
                (actions.SpendHook, (chance.choice(found.ways), s.subject), s.holder) for s in found.stakes
            ]
            with suppress(Refused):  # An aid roll may have a question, or a cost, of its own.
                press(table, *(way := chance.choice(ways)))
                presses.append(way)
        elif is_open:
            with suppress(Refused):  # Two costs that can't both be paid.
                picks = random_picks(chance, question(table.game, table.state, move))
                table.do(
                    GM, actions.Answer(picks, "The Baron", item=move.id, token=move.token, confirmed=True)
                )
        else:
            return ended, presses


def press(table, kind, values, character):
    table.cut_in(table.state.names[character], kind, *values, character=character)


def wait_for_the_same(table, ended, presses):
    """False if the roll settled before a spend, as one that could no longer change the result."""
    for each in presses:
        try:
            press(table, *each)
        except Refused:
            return False
    if (move := table.latest()) and move.provisional:
        table.do(GM, actions.Settle(item=move.id, token=move.token))
    for pick in [line for line in ended.story if isinstance(line, Pick)]:
        move = table.state.item(table.made)
        keys = (
            tuple(c.key for c in question(table.game, table.state, move).choices if c.label in pick.labels)
            if pick.labels
            else pick.keys
        )
        table.do(GM, actions.Answer(keys, "The Baron", item=move.id, token=move.token, confirmed=True))
    assert table.state.item(table.made) is None
    return True


def compare(chance, joined):
    """How many presses the two tables agreed after."""
    waiting = laid(chance, joined)
    interrupting = copy.copy(waiting).interrupting()
    key = chance.choice(list(playable(waiting.game, waiting.state, waiting["Ange"])))
    dice = [chance.randint(1, 6) for _ in range(3)]
    options = {"bonus": "none", "stat": "lies" if waiting.game.moves[key].roll == "any" else ""}
    for table in (waiting, interrupting):
        table.dice = SameInAnyOrder()
        try:
            table.move("Ange", key, "Beatrice", dice=dice, **options)
        except Refused:  # Its needs or its cost.
            return 0
    if getattr(interrupting.latest(), "provisional", False):
        return 0  # It could end her story, so both tables wait.
    ended, presses = cut_in_at_random(interrupting, chance)
    if not wait_for_the_same(waiting, ended, presses):
        assert actions.Claim in [kind for kind, *_ in presses], presses
        return 0
    if any(getattr(item, "provisional", False) for item in waiting.state.open):
        return 0  # A move that followed it waits too.
    assert sheets(interrupting) == sheets(waiting), (key, dice, presses)
    return len(presses)


def built_in(chance, game):
    return Library()


@pytest.mark.parametrize("moves", [built_in, random_library])
def test_interrupting_ends_where_waiting_does(moves, long):
    presses = 0
    for seed in range(120 if long else 8):
        chance = random.Random(seed)
        joined = Table(SPIES.with_homebrew(moves(chance, SPIES)))
        for name in CAST:
            joined.join(name, "2 1 1")
        presses += sum(compare(chance, joined) for _ in range(30))
    assert presses > 100
