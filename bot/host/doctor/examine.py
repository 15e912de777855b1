"""The `doctor` command: it checks the settings, the database and the Discord application, in turn."""

import asyncio
import logging
import os
import shutil
from collections.abc import AsyncIterator, Iterator

import discord
from msgspec import DecodeError
from rapidfuzz import fuzz, process
from sqlalchemy import select

from bot import campaign
from bot.commands import build_tree
from bot.delivery.channels import FAILURES, invite_link
from bot.host import first_run, network
from bot.host.doctor.findings import Finding
from bot.host.doctor.servers import examine_server
from bot.host.logs import start_logging
from bot.interaction.routing.sync import are_registered
from bot.settings import NAMES, BadSetting, HostSettings, env_files, load_settings, read_env_file
from bot.store.address import Address
from bot.store.db import sqlite_file
from bot.store.db.connections import Db
from bot.store.db.errors import DAMAGED, StoreError
from bot.store.maintenance.backups import check_whole
from bot.store.maintenance.revisions import plainly, revision_of
from bot.store.tables import schema, states
from engine import Refused, load

_SERVERS = 25  # Each costs three requests.
_LOW_DISK = 100 * 1024**2


Places = dict[int, dict[int, str]]  # Campaigns' names, by server and then by channel.


def doctor() -> int:
    problems = asyncio.run(_examine())
    print(f"\n{problems} to mend." if problems else "\nAll is well.")
    return 1 if problems else 0


async def _examine() -> int:
    problems = 0
    async for mark, text in _findings():
        print(f"{mark:7} {text}")
        problems += mark == "PROBLEM"
    return problems


async def _findings() -> AsyncIterator[Finding]:
    try:
        for finding in _files():
            yield finding
        settings = load_settings()
    except BadSetting as error:
        yield Finding("PROBLEM", f"{error} Then run the doctor again: the other checks need the settings.")
        return
    start_logging(logging.ERROR, settings.token)
    if not settings.privacy_url:
        yield Finding(
            "note", "PRIVACY_URL is not set. Discord's terms ask for a policy: see docs/privacy.md."
        )
    in_use: Places = {}
    try:
        async for finding in _database(settings.database, in_use):
            yield finding
    except StoreError as error:
        yield Finding("PROBLEM", str(error))
    if not settings.token:
        yield Finding("PROBLEM", first_run.no_token())
        return
    try:
        async for finding in _discord(settings, in_use):
            yield finding
    except discord.LoginFailure:
        yield Finding("PROBLEM", first_run.wrong_token())
    except FAILURES as error:
        yield Finding("PROBLEM", network.unreachable(error))


def _files() -> Iterator[Finding]:
    for file in env_files():
        values = read_env_file(file)
        yield Finding("ok", f"Settings are read from {file}")
        for name in values.keys() - set(NAMES):
            if near := process.extractOne(name, NAMES, scorer=fuzz.WRatio, score_cutoff=80):
                yield Finding(
                    "PROBLEM", f"{name} in that file is no setting of the bot's. Did you mean {near[0]}?"
                )
        if "DISCORD_TOKEN" in values and os.name == "posix" and file.stat().st_mode & 0o077:
            yield Finding("PROBLEM", f"Other users can read the token. Mend it with: chmod 600 {file}")


async def _database(address: Address, in_use: Places) -> AsyncIterator[Finding]:
    if file := address.file:
        sqlite_file.check_writable(file)
        folder = next(parent for parent in file.parents if parent.exists())
        if shutil.disk_usage(folder).free < _LOW_DISK:
            yield Finding("PROBLEM", f"The disk that holds {address} is nearly full. Free some space.")
        if not sqlite_file.holds_data(file):
            yield Finding("ok", f"The database will be created at {address}")
            return
        check_whole(file, address)
    async with plainly(address) as db:
        revision = await db.run_sync(revision_of, address)
        if revision:
            linked = select(schema.channels.c.id, *schema.campaigns.c["guild_id", "name"])
            for channel, server, name in await db.execute(linked.join(schema.campaigns)):
                in_use.setdefault(server, {})[channel] = name
        if revision == schema.REVISION:
            for key in await db.scalars(select(schema.campaigns.c.id)):
                if not (row := (await db.execute(select(schema.campaigns).filter_by(id=key))).first()):
                    continue
                try:
                    load(row.settings, campaign.Settings)
                    await states.read(Db(db.dialect, db.run_sync), key, row.state)
                except states.Superseded:
                    continue  # It is being played.
                except (DecodeError, Refused):
                    yield Finding("PROBLEM", f"The campaign “{row.name}” can't be read. {DAMAGED[1]}")
    state = "opens, and is current" if revision == schema.REVISION else "will be migrated at the next start"
    yield Finding("ok", f"The database at {address} {state}")


async def _discord(settings: HostSettings, in_use: Places) -> AsyncIterator[Finding]:
    async with network.plain_client() as client:
        tree = build_tree(client)
        await client.login(settings.token)
        assert client.user
        assert client.application
        yield Finding("ok", f"The token is {client.user}'s")
        if client.application.interactions_endpoint_url:
            yield Finding(
                "PROBLEM", f'Commands go elsewhere. At {first_run.PORTAL}, empty "Interactions Endpoint URL".'
            )
        if client.application.bot_require_code_grant:
            yield Finding(
                "PROBLEM", f'Invites will fail. At {first_run.PORTAL}, turn off "Requires OAuth2 Code Grant".'
            )
        if client.application.bot_public:
            yield Finding("note", first_run.PUBLIC_BOT)
        if not await are_registered(tree):
            yield Finding(
                "PROBLEM", "Discord lacks this release's commands. Start the bot, and it registers them."
            )
        invite = invite_link(client.application.id)
        servers = [server async for server in client.fetch_guilds(limit=_SERVERS)]
        if not servers:
            yield Finding("PROBLEM", f"The bot is in no server. Invite it with: {invite}")
        for server in servers:
            async for finding in examine_server(client, server.id, in_use.get(server.id, {}), invite):
                yield finding
