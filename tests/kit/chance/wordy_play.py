"""Random play in which everything typed is marked with its writer, like `said-ann-12-`."""

from itertools import count


class WordyPlay:
    """Refusals are part of it. Forms come back with some boxes left as they were filled in."""

    def __init__(self, room, chance):
        self.room, self.chance, self._numbers = room, chance, count()
        self.seats = {"gm": room.gm, "ann": room.ann, "bea": room.bea, "cho": room.cho}

    def words(self, who, kind="said"):
        return f"{kind}-{who}-{next(self._numbers)}-"

    async def play(self, steps):
        await self.room.gm.say("campaign add-gm", member=self.room.ann)
        deeds = [self.edit, self.secret, self.ties, self.undo] * 3 + [self.move, self.assign] * 2
        deeds += [self.note, self.post, self.bribe, self.reason, self.mission, self.roll, self.recast]
        deeds += [self.describe, self.draw]
        for _ in range(steps):
            self.state = (await self.room.stored()).state
            who = self.chance.choice(list(self.seats))
            seat = self.seats[who]
            theirs = [c for c in self.state.in_play if who in ("gm", "ann") or c.player == str(seat.id)]
            if theirs:
                await self.chance.choice(deeds)(who, seat, self.chance.choice(theirs).name)
            else:
                await seat.say("character create", name=f"Spy {next(self._numbers)}", stats="2 1 1")

    async def agree(self, seat, card, *labels):
        if label := next((b for b in card.buttons if b.startswith(labels)), None):
            return await seat.press(card, label)
        return card

    async def send(self, seat, typed):
        some = {box: text for box, text in typed.items() if self.chance.random() < 0.7}
        return await seat._do(
            seat.member.submit_modal(seat.result, {box: text or "" for box, text in seat.form.items()} | some)
        )

    def other(self, name):
        return self.chance.choice([c.name for c in self.state.in_play if c.name != name] or [name])

    async def edit(self, who, seat, name):
        await seat.say("character edit", character=name)
        portrait = f"https://example.com/{self.words(who, 'look')}.png"
        await self.agree(
            seat, await self.send(seat, {"look": self.words(who, "look"), "portrait": portrait}), "Yes"
        )

    async def secret(self, who, seat, name):
        await seat.say("character secret", character=name)
        await self.send(seat, {"secret": self.words(who, "secret")})

    async def ties(self, who, seat, _):
        gm = self.room.gm
        card = await gm.say("gm session-zero")
        if "Add mine" not in card.buttons:
            card = getattr(self, "zero", card)
        if "Add mine" not in card.buttons:
            return
        self.zero = card
        which = await seat.press(card, "Add mine")
        if not seat.result.modal and which.options:
            await seat.pick(which, self.chance.choice(which.options))
        if seat.result.modal:
            typed = {box: self.words(who) for box in seat.form if box != "hooks"}
            await self.send(seat, typed | ({"hooks": "x"} if self.chance.random() < 0.2 else {}))
        if self.chance.random() < 0.5:
            await gm.press(card, "Confirm")

    async def undo(self, *_):
        for _ in range(self.chance.choice([1, 1, 2])):
            await self.agree(self.room.gm, await self.room.gm.say("undo"), "Undo")

    async def move(self, who, seat, name):
        card = await seat.move("Assess the Situation", throw=(4, 4), character=name, note=self.words(who))
        card = await self.agree(seat, card, "Yes")
        if "Narrate" in card.buttons:
            teller = self.chance.choice(["gm", "ann"])
            await self.seats[teller].press(card, "Narrate")
            if self.seats[teller].result.modal:
                await self.seats[teller].fill(text=self.words(teller))

    async def roll(self, who, seat, _):
        await self.agree(seat, await seat.say("roll", secret=True, note=self.words(who)), "Reveal")

    async def note(self, who, seat, _):
        await seat.say("note", text=self.words(who), private=self.chance.random() < 0.3)

    async def post(self, who, seat, _):
        post = await seat.member.send(self.room.channel, self.words(who))
        keeper = self.chance.choice(list(self.seats.values()))
        await keeper.member.context_menu(self.room.channel, "Add to the story", post)

    async def bribe(self, who, seat, name):
        await self.room.hooks(name, target := self.other(name), 1)
        await self.agree(
            seat, await seat.say("bribe", target=target, request=self.words(who), character=name), "Yes"
        )

    async def reason(self, who, seat, name):
        await seat.say("gm xp", character=name, by=1, reason=self.words(who))

    async def mission(self, *_):
        who = self.chance.choice(["gm", "ann"])
        await self.seats[who].say("mission start", name="The Ball", briefing=self.words(who))

    async def describe(self, *_):
        who = self.chance.choice(["gm", "ann"])
        part = self.chance.choice(["about", "secret"])
        await self.seats[who].say("gm npc", name="Otto", **{part: self.words(who, "about")})

    async def draw(self, *_):
        who = self.chance.choice(["gm", "ann"])
        seat = self.seats[who]
        card = await seat.say("draw", table="mission")
        for part in ("objective", "role", "want", "twist", "order"):
            await seat.forge(card, card.controls[1]["custom_id"], [part])
            if seat.result.modal:
                card = await seat.fill(text=self.words(who, "drawn"))
        await seat.press(card, "Use it")

    async def assign(self, _, seat, name):
        await self.room.gm.say("gm assign", character=self.other(name), member=seat)

    async def recast(self, who, seat, name):
        gm = self.room.gm
        await self.agree(gm, await gm.say("gm remove", character=name), "Yes")
        await seat.say("character create", name=(name := f"Spy {next(self._numbers)}"), stats="2 1 1")
        await self.secret(who, seat, name)
