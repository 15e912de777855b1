"""The real bot and a real database, in a simulated Discord server with a GM and three players."""

from contextlib import asynccontextmanager

import discord
import simcord
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle
from simcord.results import ResponseMessage

from bot.client import HooksAndPacts
from bot.interaction.workers.queue import Jobs, Queue
from bot.store.tables.campaigns import Campaigns
from tests.kit import limits
from tests.kit.chance.dice import LoadedDice
from tests.kit.seen import Seen
from tests.kit.simulation import Simulation
from tests.kit.workers import InProcessWorker


class Seat:
    """One person in one channel. Each verb returns the last message that it drew."""

    def __init__(self, room, member, channel):
        self.room, self.member, self.channel, self.id = room, member, channel, member.id
        self.result = None
        self.messages = []  # All that the last verb drew.

    def at(self, channel):
        return Seat(self.room, self.member, channel)

    async def _do(self, verb):
        self.room.now += 5
        earlier = len(self.room.env.http_requests)
        self.result = await verb
        assert self.result.acknowledged
        replies = [message._message for message in [self.result.response, *self.result.followups] if message]
        drawn = {message.id: message for message in [*replies, *self._own_posts(earlier)]}
        self.messages = [Seen(drawn[key]) for key in sorted(drawn)]
        return self.messages[-1] if drawn else None

    def _own_posts(self, earlier):
        """Results that the bot posted by itself. Their nonces name the interaction."""
        env, interaction = self.room.env, self.result._interaction
        bodies = [request.json for request in env.http_requests[earlier:] if isinstance(request.json, dict)]
        if not any(body.get("nonce", "").startswith(f"{interaction.id}-") for body in bodies):
            return []
        here = env.backend.messages.get(interaction.channel_id, {}).values()
        return [message for message in here if message.id > interaction.id and message.type == 0]

    async def say(self, command, /, **options):
        options = {key: value.member if isinstance(value, Seat) else value for key, value in options.items()}
        return await self._do(self.member.slash(self.channel, command, **options))

    async def move(self, name, target=None, *, throw=(), **options):
        self.room.dice.load(*throw)
        return await self.say("move", name=name, **({"target": target} if target else {}), **options)

    def _handle(self, seen):
        return ResponseMessage(self.room.env, seen.stored)

    async def press(self, seen, label):
        return await self._do(self.member.click(self._handle(seen), label=label))

    async def pick(self, seen, *labels):
        selects = [control for control in seen.controls if control["type"] == 3]
        select = next(s for s in selects if set(labels) <= {option["label"] for option in s["options"]})
        values = [option["value"] for option in select["options"] if option["label"] in labels]
        return await self._do(self.member.select(self._handle(seen), values, custom_id=select["custom_id"]))

    async def forge(self, seen, custom_id, values=None):
        """Send any id at all, as an old client or a modified one could."""
        data = {"custom_id": custom_id, "component_type": 2 if values is None else 3, "values": values or []}
        return await self._do(simcord.actors._component_interaction(self.member, seen.stored, data))

    async def fill(self, **values):
        """Send the form that the last verb opened."""
        values = {key.replace("_", "-"): value for key, value in values.items()}
        return await self._do(self.member.submit_modal(self.result, values))

    @property
    def form(self):
        return {
            box["component"]["custom_id"]: box["component"].get("value")
            for box in self.result.modal["components"]
        }

    async def suggestions(self, command, option, typed="", /, **filled):
        return [
            c["name"] for c in await self.member.autocomplete(self.channel, command, option, typed, **filled)
        ]

    async def sheet(self, character=None):
        return await self.say("sheet", **({"character": character} if character else {}))

    async def whole_sheet(self, character=None):
        """The text of its front, and of every page under More."""
        front = await self.sheet(character)
        return f"{front.text}\n{await self.every_page(await self.press(front, 'More'))}"

    async def download(self, command, /, **options):
        await self.say(command, **options)
        return await self.result.response.attachments[0].read()

    async def every_page(self, seen):
        text = seen.text
        while "Next page" in seen.buttons:
            seen = await self.press(seen, "Next page")
            text += "\n" + seen.text
        return text


class Room:
    real_workers = False  # They are real under --long, and with the fixture of this name.

    def __init__(self, address, games=None, **options):
        self.options = options  # For the bot.
        self.address, self.games, self.dice, self.now = address, games, LoadedDice(), 1_780_000_000

    def new_bot(self):
        bot = HooksAndPacts(
            self.address,
            dice=self.dice,
            clock=lambda: self.now,
            games=self.games,
            shard_count=1,
            **self.options,
        )
        if not self.real_workers:
            bot.services.jobs = Jobs(Queue(InProcessWorker()), Queue(InProcessWorker()))
        return bot

    @asynccontextmanager
    async def open(self):
        self.env = Simulation(self.new_bot(), settle_timeout=30)
        await self.env.start()
        try:
            self._rewind_ids()
            self.guild = self.env.create_guild("Server")
            self.channel = self.guild.create_text_channel("table")
            self.gm, self.ann, self.bea, self.cho = (self.seat(name) for name in ("GM", "Ann", "Bea", "Cho"))
            await self.env.settle()
            yield self
            self.env.raise_errors()
            self._check_limits()
        finally:
            await self.env.shutdown()
            await self.env.bot.services.database.close()

    def _rewind_ids(self):
        """Each command takes an id first. The saved fixtures need the same ids however many there are."""
        backend = self.env.backend
        moment = backend.snowflake() >> 22
        backend._reserved_ids -= {(moment << 22) + number for number in range(26, backend._sequences[moment])}
        backend._sequences[moment] = 26

    def _check_limits(self):
        for request in self.env.http_requests:
            if request.path.endswith("/callback") and request.json:
                limits.check_callback(request.json)
            elif request.method == "PUT" and request.path.endswith("/commands"):
                for command in request.json:
                    limits.check_command(command)
            elif request.method in ("POST", "PATCH") and isinstance(request.json, dict):
                limits.check_message(request.json)

    def seat(self, name, *, channel=None, roles=()):
        channel = channel or self.channel
        return Seat(self, channel.guild.add_member(self.env.create_user(name), roles=roles), channel)

    def thread(self, name, parent=None):
        made = self.env.backend.create_thread((parent or self.channel).id, name, self.gm.id)
        return ChannelHandle(self.env, self.guild, made)

    def private_thread(self, name, *seats, parent=None, bot=True):
        """With the GM, these people and, unless `bot` is false, the bot in it."""
        backend = self.env.backend
        made = backend.create_thread((parent or self.channel).id, name, self.gm.id, type=12, broadcast=False)
        for seat in seats:
            backend.add_thread_member(made.id, seat.id)
        if bot:
            backend.add_thread_member(made.id, backend.bot_user.id)
            backend.announce_thread_create(made)
        else:
            self.deny_bot("manage_threads", channel=parent)  # The invite doesn't ask for it.
        return ChannelHandle(self.env, self.guild, made)

    def deny_bot(self, *permissions, channel=None):
        """Take these from the bot in one channel, and give back any others."""
        deny = discord.Permissions(**dict.fromkeys(permissions, True)).value
        overwrite = Overwrite(self.env.backend.bot_user.id, 1, 0, deny)
        self.env.backend.set_overwrite((channel or self.channel).id, overwrite)

    async def restart(self):
        await self.env.bot.close()
        await self.env.restart_bot(self.new_bot())

    async def wait(self, seconds):
        """Let time pass on the bot's clock, and give its periodic work one turn."""
        self.now += seconds
        await self.env.advance_time(21)

    def public(self, channel=None):
        messages = self.env.backend.messages.get((channel or self.channel).id, {}).values()
        return [seen for seen in map(Seen, messages) if not seen.private]

    def delete(self, seen):
        self.env.backend.delete_message(seen.stored.channel_id, seen.id)

    async def stored(self, channel=None):
        """The campaign as the database has it."""
        channel, services = channel or self.channel, self.env.bot.services
        async with services.database.reading() as db:
            return await Campaigns(services.campaigns.games).at(db, channel.guild.id, channel.id, None)

    async def _start(self, spends=None, **start):
        await self.gm.say("campaign start", **start)
        if spends:
            await self.gm.say("campaign settings", spends=spends)

    async def spies(self, **start):
        await self._start(game="in-love-and-war", name="Cold Hearts", **start)
        await self.ann.say("character create", name="Ange", stats="2 1 1")
        await self.bea.say("character create", name="Beatrice", stats="1 2 1")
        await self.cho.say("character create", name="Chise", stats="0 1 3")
        return self

    async def pacts(self, **start):
        await self._start(game="sealed-pacts", name="Starfall", **start)
        await self.ann.say("character create", name="Mira", stats="2 1 0 -1")
        await self.bea.say("character create", name="Noor", stats="-1 0 1 2")
        return self

    async def hooks(self, holder, target, by):
        await self.gm.say("gm hooks", holder=holder, target=target, by=by)
