"""What 60 moves cost four spies who all hold Hooks in each other. `pytest -s --long` prints it."""

import random
from collections import Counter
from itertools import permutations

import pytest

from engine import question
from engine.play.moves.cutting_in.stakes import openings
from tests.kit.remote import AIMED, ALONE

MOVES = 60
NOT_ANSWERS = ("+1", "−1", "Not this", "Cover +1", "Answer +1")


class Session:
    """Someone spends a Hook on one roll in six. Otherwise people do only what a card waits for."""

    def __init__(self, room, seats):
        self.room, self.seats, self.cost = room, seats, Counter()
        self.heard = set()
        self.script, self.whim = random.Random(11), random.Random(12)

    async def top_up(self):
        """Everyone keeps a Hook in everyone, and nobody reaches a Crisis."""
        cast = (await self.room.stored()).state.characters
        for holder, other in permutations(cast, 2):
            if other.id not in holder.hooks:
                await self.room.hooks(holder.name, other.name, 1)
        for sheet in cast:
            for peril in [key for key, value in sheet.tracks.items() if value == 4]:
                await self.room.gm.say(f"gm {peril}", character=sheet.name, by=-4)

    async def move(self):
        roller, target = self.script.sample(list(self.seats), 2)
        name, dice = self.script.choice(ALONE + AIMED), [self.script.randint(1, 6) for _ in range(2)]
        earlier, seat, needed = len(self.room.public()), self.seats[roller], set()
        card = await seat.move(name, target if name in AIMED else None, throw=dice)
        if card.private:  # "Does a bonus apply?"
            self.cost["taps that decide nothing"] += 1
            card = await seat.press(card, "No bonus")
        self.listen(earlier)
        if self.script.random() < 1 / 6:
            await self.spend(card)
        while (campaign := await self.room.stored()).state.open:
            (item,) = campaign.state.open
            asked = question(campaign.game, campaign.state, item)
            who = campaign.state.names[asked.who[0]]
            if item.provisional:
                self.cost["taps that decide nothing"] += 1
                needed.add(who)
                await self.seats[who].press(card, "Let it stand")
            else:
                assert who in (roller, target)
                await self.answer(self.seats[who], card)
        self.cost["people waited for whom the text doesn't ask"] += len(needed)
        self.listen(earlier)

    def listen(self, earlier):
        """Counts each new message at once, as a later edit takes its mentions away."""
        for message in self.room.public()[earlier:]:
            if message.id not in self.heard:
                self.heard.add(message.id)
                self.cost.update(messages=1, pings=len(message.pinged))

    async def spend(self, card):
        campaign = await self.room.stored()
        if ways := [way for way in ("+1", "−1") if way in card.buttons]:
            (move,) = campaign.state.open or [campaign.state.recent[-1].move]
            stake = self.whim.choice(openings(campaign.game, campaign.state, move).stakes)
            seat = self.seats[campaign.state.names[stake.holder]]
            reply = await seat.press(card, self.whim.choice(ways))
            if reply.private:  # Which Hook?
                await seat.press(reply, reply.buttons[0])
            self.cost["spends"] += 1

    async def answer(self, seat, card):
        if answers := [label for label in card.buttons if label not in NOT_ANSWERS and not card.options]:
            await seat.press(card, self.whim.choice(answers))
        else:
            await seat.pick(card, self.whim.choice(card.options))


async def cost_of_a_move(room, pace, spends):
    await room.spies(pace=pace, spends=spends)
    seats = {"Ange": room.ann, "Beatrice": room.bea, "Chise": room.cho, "Dorothy": room.seat("Dot")}
    await seats["Dorothy"].say("character create", name="Dorothy", stats="2 2 0")
    session = Session(room, seats)
    for _ in range(MOVES):
        await session.top_up()
        await session.move()
    print(pace, spends, {what: round(count / MOVES, 2) for what, count in session.cost.items()})
    assert session.cost["spends"] >= 5
    return Counter({what: count / MOVES for what, count in session.cost.items()})


@pytest.mark.parametrize("pace", ["live", "post"])
async def test_a_table_that_interrupts_asks_only_what_the_moves_ask(room, pace):
    cost = await cost_of_a_move(room, pace, "interrupt")
    assert cost["taps that decide nothing"] == cost["people waited for whom the text doesn't ask"] == 0
    assert cost["messages"] <= 1.15
    assert 0.3 < cost["pings"] <= 1  # Half of all moves ask their target something.


@pytest.mark.parametrize("pace", ["live", "post"])
async def test_the_same_script_costs_a_table_that_waits_more(room, pace, long):
    if not long:
        pytest.skip("a comparison, for --long")
    cost = await cost_of_a_move(room, pace, "wait")
    assert cost["taps that decide nothing"] > 2
    assert cost["messages"] > 1.25
