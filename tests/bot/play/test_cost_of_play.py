"""What a move costs four spies who all hold Hooks in each other. `pytest -s --long` prints it, for 300 moves.

By post, a changed result and a later question each take a message. In 60 moves, chance moves that by 0.05.
"""

import random
import re
from collections import Counter
from itertools import permutations

import pytest

from engine.play.moves.cutting_in.stakes import openings
from engine.queries import playable, question
from tests.kit.remote import AIMED, ALONE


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

    async def choose(self):
        """Who makes what, and at whom."""
        roller, target = self.script.sample(list(self.seats), 2)
        name = self.script.choice(ALONE + AIMED)
        return roller, name, target if name in AIMED else None

    async def move(self):
        roller, name, target = await self.choose()
        dice = [self.script.randint(1, 6) for _ in range(2)]
        earlier, seat, needed = len(self.room.public()), self.seats[roller], set()
        card = await seat.move(name, target, throw=dice)
        if card.private:  # "Does a bonus apply?"
            assert "No bonus" in card.buttons, card
            self.cost["taps that decide nothing"] += 1
            card = await seat.press(card, "No bonus")
        self.listen(earlier)
        if self.script.random() < 1 / 6:
            await self.spend(card)
        await self.claim(card)
        while (campaign := await self.room.stored()).state.open:
            item = campaign.state.open[0]
            asked = question(campaign.game, campaign.state, item)
            who = campaign.state.names[asked.who[0]]
            if item.provisional:
                self.cost["taps that decide nothing"] += 1
                needed.add(who)
                await self.seats[who].press(card, "Let it stand")
            else:
                assert who in (roller, target)
                self.cost["taps that decide nothing"] += len(asked.choices) <= asked.least
                await self.answer(self.seats[who], item)
        self.cost["people waited for whom the text doesn't ask"] += len(needed)
        self.listen(earlier)

    async def begin(self):
        pass

    async def claim(self, card):
        pass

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

    async def answer(self, seat, item):
        def answers(card):
            return [control for control in card.controls if f":answer:{item.id}:" in control["custom_id"]]

        card = next(filter(answers, reversed(self.room.public())))
        control = self.whim.choice(answers(card))
        if options := control.get("options"):
            await seat.pick(card, self.whim.choice(options)["label"])
        else:
            await seat.press(card, control["label"])


class FullSession(Session):
    """With Classifications, a drawn mission and a promoted person.

    A spy who can make a Special Move does so two times in three. Of the other moves, the GM calls for one in
    six, and gives one in six a one-off. One claim in three is taken. The GM's own commands aren't counted.
    """

    async def begin(self):
        gm, books = self.room.gm, ("Old Hand", "Jailbird", "Architect", "Revenant")
        for seat, book in zip(self.seats.values(), books, strict=True):
            await seat.say("character edit")
            card = await seat.fill(
                **{key: text or "" for key, text in seat.form.items()} | {"playbook": book}
            )
            while steps := [
                c for c in card.controls if re.search(":(choose|loyal|relate)[:@]", c["custom_id"])
            ]:
                card = await seat.press(card, self.whim.choice(steps)["label"])
        await gm.press(await gm.say("mission start"), "Use it")
        await self.room.ann.move("Resort to Violence", '"Otto"', throw=(6, 6))
        await gm.press(await gm.pick(await gm.say("cast"), "Otto"), "Give them a sheet")
        self.seats["Otto"] = gm
        state = (await self.room.stored()).state
        assert state.mission
        assert [len(c.slots["relationship"]) for c in state.characters if c.player] == [2] * 4

    async def choose(self):
        campaign, gm = await self.room.stored(), self.room.gm
        game, state = campaign.game, campaign.state
        sheet = self.script.choice([c for c in state.characters if c.player])
        target = self.script.choice([c for c in state.characters if c is not sheet])
        name = self.script.choice(ALONE + AIMED)
        own = [game.moves[key] for key in playable(game, state, sheet) if game.must_learn(key)]
        if own and self.script.random() < 2 / 3:
            rule = self.script.choice(own)
            key = next(key for key in state.names if key in next(iter(sheet.slots["relationship"])))
            self.cost["Special Moves"] += 1
            return sheet.name, rule.name, state.names[key] if rule.target != "optional" else None
        if self.script.random() < 1 / 6:
            await gm.say("gm bonus", character=sheet.name, bonus="High ground", by=1)
            self.cost["one-offs"] += 1
        if self.script.random() < 1 / 6:
            await gm.say("gm call", character=sheet.name, move=name)
            self.cost["calls"] += 1
        return sheet.name, name, target.name if name in AIMED else None

    async def claim(self, card):
        campaign = await self.room.stored()
        claims = [c for c in card.controls if ":claim:" in c["custom_id"] and "label" in c]
        if claims and self.whim.random() < 1 / 3:
            move, control = (campaign.state.open or [campaign.state.recent[-1].move])[0], claims[0]
            owner = move.offers[int(control["custom_id"].rpartition(":")[2])].owner
            await self.seats[campaign.state.names[owner]].press(card, control["label"])
            self.cost["claims"] += 1


async def cost_of_a_move(room, pace, spends, kind=Session, moves=60):
    await room.spies(pace=pace, spends=spends)
    seats = {"Ange": room.ann, "Beatrice": room.bea, "Chise": room.cho, "Dorothy": room.seat("Dot")}
    await seats["Dorothy"].say("character create", name="Dorothy", stats="2 2 0")
    session = kind(room, seats)
    await session.begin()
    for _ in range(moves):
        await session.top_up()
        await session.move()
    print(pace, spends, {what: round(count / moves, 2) for what, count in session.cost.items()})
    assert session.cost["spends"] >= 5
    return Counter({what: count / moves for what, count in session.cost.items()})


@pytest.mark.parametrize("pace", ["live", "post"])
@pytest.mark.parametrize("kind", [FullSession, Session])
async def test_a_table_that_interrupts_asks_only_what_the_moves_ask(room, pace, kind, long):
    if kind is Session and not long:
        pytest.skip("a comparison, for --long")
    cost = await cost_of_a_move(room, pace, "interrupt", kind, 300 if long else 60)
    assert kind is Session or all(cost[what] for what in ("Special Moves", "calls", "one-offs", "claims"))
    assert cost["taps that decide nothing"] == cost["people waited for whom the text doesn't ask"] == 0
    assert cost["messages"] <= 1.15
    assert 0.2 < cost["pings"] <= 1  # Half of all moves ask their target something.


@pytest.mark.parametrize("pace", ["live", "post"])
async def test_the_same_script_costs_a_table_that_waits_more(room, pace, long):
    if not long:
        pytest.skip("a comparison, for --long")
    cost = await cost_of_a_move(room, pace, "wait")
    assert cost["taps that decide nothing"] > 2
    assert cost["messages"] > 1.25
