"""No Classification is plainly the best, over seeded random campaigns. `pytest --long -s` prints the rates.

Four spies of different Classifications play eight missions of three scenes. In a scene each makes three
moves, and the GM raises one Peril of one spy. A Field Move is twice as likely as any other, and all else is
picked evenly. Half of all offers are claimed, and half of all loyalties served. Nobody spends Hooks or
Experience, and a spy whose story ends is brought back.
"""

import random
from collections import Counter
from contextlib import suppress

from engine import Action, Actor, HouseRules, Needs, Refused, State, actions, apply
from engine.model.changes import Delta
from engine.model.open_items import Crisis
from engine.queries import open_questions, openings, playable, question, roll_token
from tests.kit.chance.random_play import random_picks
from tests.kit.table import GM, SPIES

BOOKS = [book for book in SPIES.playbooks if book.unofficial]
PERILS = ("heat", "suspicion", "pain")
MISSIONS, AWARD = 8, 2


class Campaign:
    def __init__(self, seed, tally):
        self.chance, self.tally, self.state, self.count = random.Random(seed), tally, State(), 0

    def do(self, person, deed):
        """Whatever it is asked is answered at random. A refusal changes nothing."""
        self.count += 1
        house = HouseRules(interrupt=True)
        action = Action(f"a{self.count}", Actor(person, person == GM), deed, self.count, "here", house)
        try:
            self.state, events = apply(SPIES, self.state, action, self.chance)
        except Needs as asked:
            ways = [way.deed for way in asked.completions if not way.write]
            self.do(person, self.chance.choice(ways))
            return
        for delta in (event for event in events if isinstance(event, Delta)):
            if delta.kind in ("experience", "crisis") or (delta.kind, delta.key) == ("loyalty", "earned"):
                what = "crisis" if delta.kind == "crisis" else "experience"
                self.tally[self.state.character(delta.character).playbook, what] += delta.by

    def finish(self):
        while waiting := [i for i in self.state.open if question(SPIES, self.state, i)]:
            item = min(waiting, key=lambda each: isinstance(each, Crisis))
            where = {"item": item.id, "token": item.token, "confirmed": True}
            if getattr(item, "provisional", False):
                self.do(GM, actions.Settle(**where))
            else:
                picks = random_picks(self.chance, question(SPIES, self.state, item))
                self.do(GM, actions.Answer(picks, **where))
        for sheet in self.state.characters:
            if sheet.retired:
                self.do(GM, actions.Restore(sheet.id))

    def move(self, spy):
        moves = playable(SPIES, self.state, self.state.character(spy.id))
        (key,) = self.chance.choices(list(moves), [1 + (m.group == "Field Moves") for m in moves.values()])
        others = [other.id for other in self.state.in_play if other.id != spy.id]
        aimed = SPIES.moves[key].target != "optional"
        for target in self.chance.sample(others, len(others)) if aimed else [""]:
            with suppress(Refused):  # The move may need something of its target.
                self.do(spy.player, actions.StartMove(key, target))
                break
        else:
            self.move(spy)
            return
        move = max(self.state.moves, key=lambda each: each.since, default=None)
        offers = openings(SPIES, self.state, move).offers if move else ()
        if offers and self.chance.random() < 0.5:
            claim = actions.Claim(
                self.chance.choice(offers), item=move.id, token=roll_token(move), confirmed=True
            )
            with suppress(Refused):
                self.do(GM, claim)
        self.finish()

    def play(self):
        for book in self.chance.sample(BOOKS, 4):
            stats = " ".join(map(str, self.chance.choice(book.spreads)))
            self.do(book.name, actions.CreateCharacter(book.name, stats, book.name))
            self.tally[book.name, "missions"] += MISSIONS
        cast = self.state.characters
        declares = {spy.id: self.chance.randrange(MISSIONS) for spy in cast}
        for spy in cast:
            for key in open_questions(SPIES, self.state, spy):
                other = self.chance.choice([each for each in cast if each is not spy])
                self.do(spy.player, actions.AnswerQuestion(key, other.id))
        for number in range(MISSIONS):
            self.do(GM, actions.StartMission("Job"))
            for spy in (spy for spy in cast if declares[spy.id] == number):
                self.do(spy.player, actions.DeclareLoyalty("Hers"))
            for _ in range(3):
                for spy in self.chance.sample(cast * 3, 3 * len(cast)):
                    self.move(spy)
                with suppress(Refused):  # It may be full.
                    self.do(GM, actions.AdjustTrack(self.chance.choice(cast).id, self.chance.choice(PERILS)))
                self.do(GM, actions.EndScene())
                self.finish()
            self.do(GM, actions.EndMission(AWARD, tuple(self.state.names)))
            for spy in cast:
                self.do(spy.player, actions.WeighLoyalty(self.chance.random() < 0.5))


def test_rates_of_experience_and_of_crises_are_within_a_quarter_of_each_other(long):
    tally = Counter()
    for seed in range(150, 290 if long else 151):
        Campaign(seed, tally).play()
    for what in ("experience", "crisis") if long else ():
        rates = {book.name: tally[book.name, what] / tally[book.name, "missions"] for book in BOOKS}
        print(what, "a mission:", {name: round(rate, 3) for name, rate in rates.items()})
        tally[what] = max(rates.values()) / min(rates.values())
    assert max(tally["experience"], tally["crisis"]) <= 1.25
