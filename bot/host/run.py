"""`hooks-and-pacts`: migrate, connect, and serve until stopped."""

import gc
import sys
from dataclasses import replace

import discord

from bot.delivery.channels import FAILURES, invite_link
from bot.host import first_run, network, shards
from bot.host.hosted import Hosted
from bot.host.logs import start_logging
from bot.host.stopping import until_stopped
from bot.settings import BadSetting, HostSettings, load_settings
from bot.store.maintenance.opening import open_database

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

_TOKEN_REFUSED, _SHARDS_REFUSED = 4004, (4010, 4011)  # The gateway's close codes.


def run() -> int:
    settings = load_settings()
    if not settings.token:
        if not (sys.stdin and sys.stdin.isatty()):
            raise BadSetting(first_run.no_token())
        token = first_run.ask_for_token()
        if not token:
            from bot.host.practice.serve import practice

            return practice("in-love-and-war", port=None, browser=True)
        settings = replace(settings, token=token)
    start_logging(settings.log_level, settings.token)
    try:
        with shards.claimed(settings):
            run_loop(_serve(settings))
    except discord.LoginFailure:
        raise BadSetting(first_run.wrong_token()) from None
    except (*FAILURES, discord.GatewayNotFound, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed):
            _blame_setting(error.code)
        print(network.unreachable(error), file=sys.stderr)
        return 1
    return 0


def _blame_setting(close_code: int) -> None:
    if close_code == _TOKEN_REFUSED:
        raise BadSetting(first_run.wrong_token(was_reset=True)) from None
    if close_code in _SHARDS_REFUSED:
        raise BadSetting("Discord refused these shards. Raise SHARD_COUNT, or leave it out.") from None


async def _serve(settings: HostSettings) -> None:
    bot = Hosted(settings)

    async def connect() -> None:
        await open_database(bot.services.database)
        print(f"Data is kept in {settings.database}")
        await bot.login(settings.token)
        print(
            f"Signed in as {bot.user}. Invite it to a server with:\n  {invite_link(bot.application_id or 0)}"
        )
        if bot.application and bot.application.bot_public:
            print(first_run.PUBLIC_BOT)
        gc.freeze()  # Or each full collection would walk all that was imported, while every table waits.
        gc.set_threshold(10_000)  # An action makes thousands of objects, and nearly all go when it ends.
        await bot.connect()

    async with bot, until_stopped(connect()):
        await bot.close()
