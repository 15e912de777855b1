"""One interaction: who is asking, where, and of which campaign."""

import base64
import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import cached_property
from typing import Any, cast

import discord
from msgspec.structs import replace

from bot.campaign import Campaign, Posted, Settings
from bot.cards.kit.card import Card
from bot.delivery.messages import typed_in
from bot.delivery.reply import Reply
from bot.interaction.mentions import MEMBER, Mentions
from bot.interaction.services import Services
from bot.store.db.connections import Db
from bot.store.db.database import Database
from bot.store.db.prepared import Commit
from bot.store.tables.campaigns import Stored
from engine import Refused
from engine.model.actions import Action, Actor, Deed
from engine.model.privacy import Privacy
from engine.model.sheets import Character
from engine.reducer import GM_ONLY
from engine.sight import Viewer

_NAMING_A_CHARACTER = ("character", "target", "ally")  # A deed's fields.

# Draws a card from a campaign and one word, such as a character's id.
Source = Callable[["Context", Db, Campaign, str], Awaitable[Card]]


class NoCampaign(Refused):
    pass


class Context:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.services: Services = cast(Any, interaction.client).services
        self.person = str(interaction.user.id)
        self.wanted: int | None = None  # The campaign that a control claims to belong to.
        self.privacy: Privacy | None = None  # Of this place, once `places.privacy` has been asked.
        self.lines: tuple[str, ...] | None = None  # And veils. Read only for a game whose moves draw.
        self.saved = False  # Whether an error must say that the change stands.

    @cached_property
    def reply(self) -> Reply:
        return Reply(self.interaction)

    @cached_property
    def _mentions(self) -> Mentions:
        return Mentions(self.interaction)

    async def read(self, typed: str) -> str:
        """An option or a form's box, with names in place of Discord's codes."""
        text = self._mentions.as_names(typed, {})
        if MEMBER.search(text):
            with suppress(NoCampaign):
                return self._mentions.as_names(typed, (await self.campaign()).settings.people)
        return text

    async def form(self) -> dict[str, str]:
        """The submitted form's values, by key."""
        return {key: await self.read(typed) for key, typed in typed_in(self.interaction).items()}

    async def boxes(self, *keys: str) -> list[str]:
        form = await self.form()
        return [form.get(key, "") for key in keys]

    def naming(self, campaign: Campaign, typed: str) -> str:
        """What was typed for a character, as the engine takes it: it knows no member's name."""
        if not typed or typed in campaign.state.names:
            return typed
        players = {character.player for character in campaign.state.characters if character.player}
        return self._mentions.with_players(typed, campaign.settings.people, players)

    @property
    def guild(self) -> int:
        if self.interaction.guild_id is None:
            raise NoCampaign(
                "Campaigns are played in a server's channels, not in DMs. Use /campaign start in one."
            )
        return self.interaction.guild_id

    @property
    def channel(self) -> int:
        return self.interaction.channel_id or 0

    @property
    def message(self) -> Posted:
        """The message whose control was used."""
        assert self.interaction.message
        return Posted(self.channel, self.interaction.message.id)

    @property
    def on_private_message(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def controls(self) -> list[str]:
        """The ids of that message's controls."""
        rows = self.interaction.message.components if self.interaction.message else []
        return [
            child.custom_id or ""
            for row in rows
            if isinstance(row, discord.ActionRow)
            for child in row.children
        ]

    @property
    def values(self) -> list[str]:
        """What was picked in a select."""
        return [str(value) for value in cast(Any, self.interaction.data).get("values", [])]

    @property
    def manages_server(self) -> bool:
        return self.interaction.permissions.manage_guild

    async def look_up(self, card: Card, page: int = 0) -> None:
        """Show a card to this person alone: over the message whose control was used, if that is private."""
        if not (self.on_private_message and await self.reply.update(card, page)):
            await self.reply.private(card, page)

    async def show(self, draw: Source, word: str = "") -> None:
        """Draw a card from the campaign as this person may see it, and show it to them alone."""
        async with self.reading() as (db, campaign):
            card = await draw(self, db, campaign, word)
        await self.reply.private(card)

    async def put_away(self) -> None:
        """Take away the message whose control was used, if it is a private one."""
        if self.on_private_message:
            await self.reply.dismiss()

    def is_gm(self, settings: Settings) -> bool:
        user = self.interaction.user
        roles = (
            [role.id for role in user.roles] if settings.gm_role and isinstance(user, discord.Member) else []
        )
        return settings.is_gm(self.person, [self.guild, *roles])  # A server's id is its @everyone role's.

    def introduced(self, settings: Settings) -> Settings:
        """`settings`, knowing the names of this person and of any member whom the command names."""
        named = [value for _, value in self.interaction.namespace if isinstance(value, discord.Member)]
        for user in (*named, self.interaction.user):
            settings = settings.knowing(str(user.id), user.display_name)
        return settings

    def actor(self, campaign: Campaign) -> Actor:
        return Actor(self.person, self.is_gm(campaign.settings))

    def viewer(self, campaign: Campaign) -> Viewer:
        return Viewer(self.person, self.is_gm(campaign.settings), str(self.channel), str(self.parent or ""))

    @property
    def table(self) -> Viewer:
        """Everyone who can read this place: whom a public reply is for."""
        return Viewer(place=str(self.channel), within=str(self.parent or ""))

    @property
    def parent(self) -> int | None:
        channel = self.interaction.channel
        return channel.parent_id if isinstance(channel, discord.Thread) else None

    def character(self, campaign: Campaign) -> Character | None:
        """This person's active character."""
        return campaign.state.played_by(self.person, gm=self.is_gm(campaign.settings))

    def action(self, campaign: Campaign, deed: Deed) -> Action:
        # A digest: short enough for a button's id, and no interaction id ends up in an export.
        digest = hashlib.blake2b(str(self.interaction.id).encode(), digest_size=6).digest()
        key, now = base64.urlsafe_b64encode(digest).decode(), int(self.services.clock())
        typed = {field: getattr(deed, field) for field in _NAMING_A_CHARACTER if hasattr(deed, field)}
        deed = replace(deed, **{field: self.naming(campaign, text) for field, text in typed.items()})
        return Action(
            key,
            self.actor(campaign),
            deed,
            now,
            str(self.channel),
            campaign.settings.style.house,
            self.privacy,
            lines=self.lines,
            revision=campaign.revision + 1,
        )

    async def _find(self, db: Db, *, lock: bool = False) -> Stored:
        """The campaign that plays here. A control can name one, but only among those that do."""
        found = await self.services.campaigns.stored_at(
            db, self.guild, self.channel, self.parent, self.wanted, lock=lock
        )
        if found is None and self.wanted is not None:
            raise NoCampaign("That is from a campaign that no longer plays here. Use /pending where it does.")
        if found is None:
            raise NoCampaign("There is no campaign in this channel. Begin one with /campaign start.")
        return found

    async def stored(self) -> Stored:
        """The whole campaign, unlocked, for an action that `commit` will save."""
        async with self.services.database.reading() as db:
            return await self._find(db)

    async def load(self, db: Db, *, gm: bool = False, lock: bool = False) -> Campaign:
        campaign = (await self._find(db, lock=lock)).campaign
        if gm and not self.is_gm(campaign.settings):
            raise Refused(GM_ONLY)
        return campaign

    async def campaign(self, *, gm: bool = False) -> Campaign:
        async with self.reading(gm=gm) as (_, campaign):
            return campaign

    @asynccontextmanager
    async def reading(self, *, gm: bool = False) -> AsyncIterator[tuple[Db, Campaign]]:
        """The campaign as this person may see it. For a public reply, narrow it to `table`."""
        async with self.services.database.reading() as db:
            campaign = await self.load(db, gm=gm)
            yield db, campaign.seen_by(self.viewer(campaign))

    @asynccontextmanager
    async def transaction(self, *, incidental: bool = False) -> AsyncIterator[Db]:
        """For a write that reads as it goes. Reply only after it ends.

        An `incidental` one, such as keeping a menu, changes nothing that an error need say was saved.
        """
        async with self.services.database.writing() as db:
            yield db
        self.saved |= not incidental

    @asynccontextmanager
    async def writing(
        self, *, gm: bool = False, incidental: bool = False
    ) -> AsyncIterator[tuple[Db, Campaign]]:
        """A transaction, with this channel's campaign locked."""
        async with self.transaction(incidental=incidental) as db:
            yield db, await self.load(db, gm=gm, lock=True)

    async def commit(self, commit: Commit) -> None:
        """Make writes that are all known beforehand, such as an action's. Reply only after it returns."""
        await self.services.database.commit(commit)
        self.saved = True

    def stepwise(self, *, staged: bool = False) -> Database:
        """For long work that writes in many short transactions, each of which stands once it is made.

        `staged` work changes nothing that anyone sees, until a last `transaction` makes it real.
        """
        self.saved |= not staged
        return self.services.database

    async def scrub(self) -> None:
        """Leave what a transaction has just erased in none of the database's files."""
        await self.services.database.scrub()

    async def unlink_deleted_channels(self) -> None:
        """Catch up with deletions on this server that the bot never heard of."""
        await self.services.deleted_channels.look_for(self.guild)
