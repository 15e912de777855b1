"""Both games played at random, with their own and generated moves, legal and illegal actions mixed."""

import random
from typing import get_args

import pytest
from msgspec.structs import replace

from bot.campaign import Campaign, Settings, Style
from bot.delivery.redraws import Saved, redraws
from bot.store.tables.entries import JournalEntry, Record
from engine import Refused, actions, apply, load, save, undo
from engine.model.actions import Action, Actor
from engine.model.changes import Delta
from engine.model.involved import involved
from engine.model.open_items import Call, Crisis, Fight, OpenItem, SessionZero
from engine.model.prompts import Needs, NeedsPicks
from engine.model.state import State
from engine.play.story.seals import sealed
from engine.queries import question
from engine.reducer import RULES
from engine.rulebook.schema.rules import Library
from engine.sight import placeless
from engine.soundness import check_state
from tests.kit.audit import check_ledger, trace
from tests.kit.chance.random_moves import random_library
from tests.kit.chance.random_play import GM, random_action
from tests.kit.drawing import check_campaign, check_card
from tests.kit.table import PACTS, SPIES

GAMES = pytest.mark.parametrize("game", [SPIES, PACTS], ids=lambda game: game.id)


def completed(game, state, action, chance):
    """The action with whatever it lacked, and its result. None if it is refused."""
    try:
        return action, *apply(game, state, action, chance)
    except Needs as asked:
        way = chance.choice(asked.completions)
        return None if way.write else completed(game, state, replace(action, deed=way.deed), chance)
    except NeedsPicks as asked:
        picks = tuple(key for key in asked.options if chance.random() < 0.5)
        return completed(game, state, replace(action, deed=replace(asked.deed, picks=picks)), chance)
    except Refused:
        return None


class RandomPlay:
    def __init__(self, game, chance):
        self.chance, self.count, self.ledger = chance, 0, {}
        self.campaign = Campaign(2**62, 1, "Random", game, Settings((GM,), style=Style("post")))

    def play(self, actions):
        for _ in range(actions // 25):
            records = [record for _ in range(25) if (record := self.take())]
            self.check_that_every_open_move_can_be_finished()
            check_campaign(self.campaign, records)
            check_state(self.campaign.game, placeless(self.campaign.state))  # As an export has it.

    def take(self):
        self.count += 1
        game, before, chance = self.campaign.game, self.campaign.state, self.chance
        saved = save(before)
        taken = completed(game, before, random_action(chance, game, before, self.count), chance)
        assert save(before) == saved  # Taken or refused, it never changes the state that it was given.
        if not taken:
            return None
        action, state, events = taken
        check_state(game, state)
        assert load(save(state), State) == state
        if any(isinstance(event, Delta) and event.kind == "top" for event in events):
            self.ledger = None  # It can't follow a track whose start has moved.
        if self.ledger is not None:
            self.check_the_log_and_the_way_back(action, state, events)
        names = {key: name for key, name in (before.names | state.names).items() if key in involved(events)}
        record = Record(
            self.count, load(save(JournalEntry(action.at, action.actor, "deed", events, names)), JournalEntry)
        )
        was, self.campaign = self.campaign, replace(self.campaign, state=state)
        for redraw in redraws(Saved(was, self.campaign, record, action.deed), tidy=True):
            if self.count % 3 == 0:
                check_card(redraw.card)
        return record

    def check_the_log_and_the_way_back(self, action, state, events):
        game, before = self.campaign.game, self.campaign.state
        trace(game, self.ledger, events)
        check_ledger(self.ledger, state)
        if undo.undoable(action.deed):
            restored, way_back = undo.undo(game, state, before, events, action, self.chance)
            trace(game, ledger := dict(self.ledger), way_back)
            assert restored == replace(before, away=state.away)
            check_ledger(ledger, before)

    def check_that_every_open_move_can_be_finished(self):
        game, state = self.campaign.game, self.campaign.state
        for number in range(1000):
            item = next((item for item in state.open if not isinstance(item, Crisis | Fight)), None)
            if item is None:
                return
            asked = question(game, state, item)
            where = {"item": item.id, "token": item.token, "confirmed": True}
            free_first = sorted(asked.choices, key=lambda choice: bool(choice.cost))
            picks = tuple(choice.key for choice in free_first[: asked.least])
            deed = (
                actions.Settle(**where)
                if getattr(item, "provisional", 0)
                else actions.Answer(picks, "The Baron", **where)
            )
            if isinstance(item, SessionZero | Call):  # It may have nothing to confirm, or no move to make.
                deed = actions.Cancel(item.id)
            state, _ = apply(game, state, Action(f"z{number}", Actor(GM, gm=True), deed), random.Random(0))
        raise AssertionError("Play never ends.")

    def rewrite(self, library):
        """The numbers on the sheets may now mean something else, so the ledger ends here."""
        self.campaign, self.ledger = (
            replace(self.campaign, game=self.campaign.game.with_homebrew(library)),
            None,
        )
        check_campaign(self.campaign, [])
        check_state(self.campaign.game, self.campaign.state)


@GAMES
def test_with_the_games_own_moves(game, long):
    for seed in range(25 if long else 2):
        RandomPlay(game, random.Random(seed)).play(400)


@GAMES
def test_with_generated_moves_that_the_table_rewrites_and_removes_in_mid_play(game, long):
    for seed in range(50 if long else 2):
        chance = random.Random(seed)
        table = RandomPlay(game.with_homebrew(random_library(chance, game)), chance)
        table.play(250)
        table.rewrite(random_library(chance, game))
        table.play(50)
        table.rewrite(Library())
        table.play(25)


def test_random_play_reaches_every_kind_of_deed_and_item():
    missing = {kind.__name__ for kind in (*RULES, *get_args(OpenItem))}
    for seed, game in enumerate((SPIES, PACTS) * 30):
        chance, state = random.Random(seed), State()
        for number in range(800 if missing else 0):
            if number == 500:
                state = sealed(state, number, "den")
            if taken := completed(game, state, random_action(chance, game, state, number), chance):
                action, state, _ = taken
                missing -= {type(each).__name__ for each in (action.deed, *state.open)}
    assert missing == set()
