"""What a GM and three players type and tap, from nothing to the first roll of a drawn mission."""

from collections import Counter

import pytest


class Counted:
    """One person. A select is two taps: one opens it. Sending a form is one."""

    def __init__(self, seat):
        self.seat, self.count = seat, Counter()

    async def say(self, command):
        self.count["commands"] += 1
        return await self.seat.say(command)

    async def press(self, card, label=None):
        self.count["taps"] += 1
        return await self.seat.press(card, label or card.buttons[0])

    async def pick(self, card, label):
        self.count["taps"] += 2
        return await self.seat.pick(card, label)

    async def name(self, name):
        self.count.update(["names", "taps"])
        return await self.seat.fill(name=name)


@pytest.mark.parametrize(
    ("game", "steps", "move", "most"),
    [("In Love And War", 4, "Escape Notice", 11), ("Sealed Pacts", 2, "Charge In", 9)],
)
async def test_one_command_no_words_but_names_and_at_most_twelve_taps_each(room, game, steps, move, most):
    gm, *players = (Counted(seat) for seat in (room.gm, room.ann, room.bea, room.cho))
    start, sheets = await gm.pick(await gm.say("campaign start"), game), []
    for player, name in zip(players, ("Ange", "Beatrice", "Chise"), strict=True):
        await player.press(start)
        card = await player.name(name)
        for _ in range(steps):  # A playbook, stats, and for a spy, a Special Move and a loyalty.
            card = await player.press(card)
        sheets.append(room.public()[-1] if name == "Ange" else None)
        if name != "Ange":
            await player.press(await player.press(card))
    ann = players[0]
    called = next(card for card in room.public() if card.pinged == [room.ann.id])
    await ann.press(await ann.press(await ann.press(called, "My relationships")))
    await gm.press(await gm.press(start, start.buttons[1]), "Use it")
    room.dice.load(3, 3)
    rolled = await ann.pick(sheets[0], next(label for label in sheets[0].options if label.startswith(move)))

    state = (await room.stored()).state
    assert ("3 + 3" in rolled, [len(c.slots["relationship"]) for c in state.in_play]) == (True, [2, 2, 2])
    assert state.mission or game == "Sealed Pacts"
    assert gm.count == {"commands": 1, "taps": 4}
    assert [(each.count["commands"], each.count["names"]) for each in players] == [(0, 1)] * 3
    assert max(each.count["taps"] for each in players) == most
