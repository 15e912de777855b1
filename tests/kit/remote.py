"""A table of people who play through the stand-in, knowing only what its cards show."""

import asyncio
import random

from tests.kit.seen import controls_of, rendered, source_of
from tests.kit.standin import payloads

GM = 900
CAST = {"Ange": 901, "Beatrice": 902, "Chise": 903, "Dorothy": 904}
ANGE, BEATRICE, CHISE, DOROTHY = CAST.values()
ALONE = ("Escape Notice", "Assess the Situation", "Resort to Violence")
AIMED = ("Rescue Her", "Flirt", "Read Her", "Push Her Away", "Open Up")


def text_of(message):
    return rendered(source_of(message))


def is_private(message):
    return bool(message["flags"] & 64)


def awaited(card):
    """Whom a card waits for. A finished one may have controls too, for cutting in."""
    fields = card["embeds"][0].get("fields", []) if card and card["embeds"] and controls_of(card) else []
    return next((field["value"] for field in fields if field["name"] == "Waiting for"), None)


async def eventually(check, seconds=20):
    async with asyncio.timeout(seconds):
        while not (found := check()):  # noqa: ASYNC110 (it watches another process)
            await asyncio.sleep(0.005)
    return found


class RemoteTable:
    def __init__(self, stand_in, seed=0, guild=None):
        self.stand_in, self.chance = stand_in, random.Random(seed)
        self.guild = payloads.snowflake() if guild is None else guild
        self.place = payloads.channel(payloads.snowflake(), self.guild)
        self.card = None  # The one that play is waiting on.

    async def send(self, kind, data, person, source=None):
        return await self.stand_in.deliver(
            payloads.interaction(kind, data, person, self.place, self.stand_in.permissions, source)
        )

    async def command(self, person, name, /, **options):
        return await self.send(2, payloads.command(name, options), person)

    async def type(self, person, name, /, **options):
        return await self.send(4, payloads.command(name, options, focused=list(options)[-1]), person)

    async def click(self, person, message, label):
        return await self._use(
            person, message, next(c for c in controls_of(message) if c.get("label") == label)
        )

    async def _use(self, person, message, control):
        values = [option["value"] for option in control.get("options", [])][: control.get("min_values", 0)]
        data = {"custom_id": control["custom_id"], "component_type": control["type"], "values": values}
        return await self.send(3, data, person, message)

    async def said(self, sending):
        """What an interaction comes to show, past any defer."""
        exchange = await sending
        await asyncio.wait_for(exchange.answered.wait(), 20)
        if exchange.callback["type"] == 5:
            await eventually(lambda: exchange.followups or text_of(exchange.original) not in ("", "…"))
        elif exchange.callback["type"] == 6 and is_private(exchange.original):
            # A press on a private message: its result is an edit, or a message of its own.
            await eventually(lambda: exchange.followups or exchange.edited)
        return exchange.messages[-1]

    async def say(self, person, name, /, **options):
        return await self.said(self.command(person, name, **options))

    async def set_up(self, spends=None):
        await self.say(GM, "campaign start", game="in-love-and-war")
        if spends:
            await self.say(GM, "campaign settings", spends=spends)
        for name, person in CAST.items():
            await self.say(person, "character create", name=name, stats="2 1 1")
        return self

    async def move(self, name=None):
        roller, target = self.chance.sample(list(CAST), 2)
        name = name or self.chance.choice(ALONE + AIMED)
        aimed = {"target": target} if name in AIMED else {}
        return await self.command(CAST[roller], "move", name=name, bonus="none", note="In a hurry.", **aimed)

    async def answer(self, card):
        """Whoever the card waits for uses one of its controls."""
        waiting = awaited(card)
        person = next(person for name, person in CAST.items() if waiting.startswith(f"**{name}**"))
        skipped = ("Settle", "Not this", "Skip me this scene")
        control = self.chance.choice([c for c in controls_of(card) if c.get("label") not in skipped])
        if control.get("label") in ("+1", "−1") and "," in waiting.split("\n")[0]:
            return await self.click(person, card, "Let it stand")  # A spend would ask which Hook.
        return await self._use(person, card, control)

    async def act(self):
        """The next step of the move in hand, or a new move. Returns its kind and its exchange."""
        if awaited(self.card):
            return "press", await self.answer(self.card)
        return "move", await self.move()

    def follow(self, exchange):
        shown = [m for m in exchange.messages if m["embeds"] and not is_private(m)]
        self.card = shown[0] if shown else None

    async def play(self):
        kind, exchange = await self.act()
        await exchange.answered.wait()
        self.follow(exchange)
        return kind, exchange

    async def finish(self):
        """Find all that is open with /pending, and play it out. Returns how many things there were."""
        self.card, found = None, 0  # The card in hand may be behind the store.
        while "Nothing is open" not in text_of(listing := await self.say(GM, "pending")):
            keys = [
                option["value"] for control in controls_of(listing) for option in control.get("options", [])
            ]
            if not keys:
                break  # Only Crises that wait for the scene's end.
            data = {
                "custom_id": controls_of(listing)[0]["custom_id"],
                "component_type": 3,
                "values": keys[:1],
            }
            self.card, found = await self.said(self.send(3, data, GM, listing)), found + 1
            while awaited(self.card):
                await self.play()
        return found
