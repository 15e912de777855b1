"""Both games played at random, legal and illegal actions mixed."""

import random
from contextlib import suppress
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from msgspec.structs import replace

from bot.campaign import Campaign, Settings
from bot.store.journal import Entry, Record
from engine import Refused, actions, apply, load, question, save, undo
from engine.actions import Action, Actor
from engine.events import involved
from engine.prompts import Needs
from engine.reducer import RULES
from engine.rulebook import homebrew
from engine.soundness import check_state
from engine.state import Crisis, State
from tests.kit.audit import numbers, trace
from tests.kit.drawing import check_campaign
from tests.kit.random_play import GM, random_action
from tests.kit.table import PACTS, SPIES

EXAMPLES = Path(__file__).parents[2] / "docs/examples"


class RandomPlay(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.game = self.base.with_homebrew(
            homebrew.read_file(self.base, (EXAMPLES / self.examples).read_bytes())
        )
        self.state, self.ledger, self.lines, self.count = State(), {}, [], 0

    @rule(seed=st.integers(0, 2**32))
    def play(self, seed):
        chance = random.Random(f"{seed} {self.count}")
        self.lines = []
        for _ in range(10):
            self.count += 1
            self.take(random_action(chance, self.game, self.state, self.count), chance)

    def take(self, action, chance):
        before, saved = self.state, save(self.state)
        try:
            self.state, events = apply(self.game, before, action, chance)
        except Needs as asked:
            way = chance.choice(asked.completions)
            return way.write or self.take(replace(action, deed=way.deed), chance)
        except Refused:
            return None
        finally:
            assert save(before) == saved  # Taken or refused, it never changes the state that it was given.
        check_state(self.game, self.state)
        assert load(save(self.state), State) == self.state
        trace(self.ledger, events)
        assert self.ledger == numbers(self.state)
        if undo.undoable(action.deed):
            restored, way_back = undo.undo(self.game, self.state, load(saved, State), events, action, chance)
            trace(ledger := dict(self.ledger), way_back)
            assert (restored, ledger) == (before, numbers(before))
        names = {key: name for key, name in self.state.names.items() if key in involved(events)}
        entry = Entry(action.at, action.actor, "deed", events, names)
        return self.lines.append(Record(self.count, load(save(entry), Entry)))

    @invariant()
    def every_open_move_can_be_finished(self):
        state = self.state
        for number in range(1000):
            item = next((item for item in state.open if not isinstance(item, Crisis)), None)
            if item is None:
                return
            asked, where = (
                question(self.game, state, item),
                {"item": item.id, "token": item.token, "confirmed": True},
            )
            picks = tuple(choice.key for choice in asked.choices[::-1][: asked.least])
            deed = actions.Settle(**where) if asked.stakes else actions.Answer(picks, **where)
            state, _ = apply(
                self.game, state, Action(f"z{number}", Actor(GM, gm=True), deed), random.Random(0)
            )
        raise AssertionError("Play never ends.")

    @invariant()
    def everything_fits_on_its_card(self):
        check_campaign(Campaign(2**62, 1, "Random", self.game, Settings((GM,)), self.state), self.lines)


class Spies(RandomPlay):
    base, examples = SPIES, "special-moves.toml"


class Pacts(RandomPlay):
    base, examples = PACTS, "pact-moves.toml"


TestSpies, TestPacts = Spies.TestCase, Pacts.TestCase
TestSpies.settings = TestPacts.settings = settings(stateful_step_count=25)


def test_random_play_reaches_every_kind_of_deed_and_item():
    done, seen = set(), set()
    for machine in (Spies(), Pacts()):
        chance, state = random.Random(1), State()
        for number in range(12_000):
            action = random_action(chance, machine.game, state, number)
            with suppress(Refused):
                try:
                    state, _ = apply(machine.game, state, action, chance)
                except Needs as asked:
                    state, _ = apply(
                        machine.game, state, replace(action, deed=asked.completions[0].deed), chance
                    )
                done.add(type(action.deed))
            seen |= {type(item).__name__ for item in state.open}
    assert (set(RULES) - done, seen) == (set(), {"Move", "Bribe", "Crisis", "Debt", "Recovery"})
