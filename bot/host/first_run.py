"""Getting a token from someone who has never made a bot."""

import asyncio
import os
import re
from getpass import getpass
from pathlib import Path

import discord

from bot.delivery.channels import FAILURES
from bot.folders import config_folder
from bot.host import network
from bot.settings import BadSetting, clean_token, env_files, read_env_file

PORTAL = "https://discord.com/developers/applications"

# Ctrl+V and Shift+Insert where they don't paste, and the marks that some terminals put round a paste.
_PASTE_KEYS = re.compile(r"\x16|[\x00\xe0]R|\x1b\[[\d;]+~")

PUBLIC_BOT = (
    f"Anyone can add this bot to their server, and you would then hold their data. At {PORTAL}, "
    'set "Install Link" to "None" under Installation, then turn off "Public Bot" under Bot.'
)

_GUIDE = f"""\
Welcome to Hooks & Pacts. To join your server, it needs a bot account of its own. That is free:

  1. Open {PORTAL} and sign in.
  2. Press "New Application", and give it the name that your players will see.
  3. Open "Installation" in the menu, set "Install Link" to "None", and save.
  4. Open "Bot", turn off "Public Bot", and save. Otherwise strangers can add it to their servers.
  5. On that page, press "Reset Token", and copy the token. Leave the rest as it is.

The token is the bot's password, so it stays hidden as you paste it. On Windows, right-click to paste.
To try the bot first, with no account, just press Enter for the practice table.
"""


def no_token() -> str:
    misnamed = " There is a .env.txt here: rename it to .env." if os.access(".env.txt", os.F_OK) else ""
    return (
        f"DISCORD_TOKEN is not set.{misnamed} Run hooks-and-pacts in a terminal to be guided, "
        f"or put the token from {PORTAL} (Bot, then Reset Token) in the environment or a .env file. "
        "To play with no token: hooks-and-pacts practice"
    )


def wrong_token(*, was_reset: bool = False) -> str:
    files = (
        []
        if os.environ.get("DISCORD_TOKEN")
        else [f for f in env_files() if "DISCORD_TOKEN" in read_env_file(f)]
    )
    why = ": it has been reset" if was_reset else ""
    return (
        f"Discord refused the DISCORD_TOKEN in {files[0] if files else 'the environment'}{why}. "
        f"Get a new one at {PORTAL} (Bot, then Reset Token: not the client secret or the public key), "
        "and put it in its place."
    )


def ask_for_token() -> str:
    """A token, now saved, or nothing if the host would rather practise."""
    print(_GUIDE)
    while True:
        try:
            token = _pasted(getpass("Token: "))
        except EOFError:
            raise BadSetting(no_token()) from None
        except BadSetting as error:
            print(error)
            continue
        if not token:
            return ""
        if asyncio.run(_is_refused(token)):
            print('Discord refused that. It must come from "Reset Token" on the "Bot" page. Try again.')
            continue
        print(f"Saved in {save_token(token)}, for your user alone to read.")
        return token


def _pasted(typed: str) -> str:
    text = _PASTE_KEYS.sub("", typed)
    if typed and not text:
        raise BadSetting(
            "Nothing was pasted: this window takes that key as typing. Right-click to paste (on Linux, "
            "press Ctrl+Shift+V), and then press Enter."
        )
    return clean_token(text)


async def _is_refused(token: str) -> bool:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with network.plain_client() as client:
        try:
            await client.login(token)
        except discord.LoginFailure:
            return True
        except FAILURES:
            pass  # No answer is not a no. Starting the bot will say that Discord can't be reached.
    return False


def save_token(token: str) -> Path:
    file = config_folder() / ".env"
    values = (read_env_file(file) if file.exists() else {}) | {"DISCORD_TOKEN": token}
    draft = file.with_suffix(".new")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        draft.touch(0o600)
        quoted = {name: value.replace("\\", "\\\\").replace("'", "\\'") for name, value in values.items()}
        draft.write_text("".join(f"{name}='{value}'\n" for name, value in quoted.items()), "utf-8")
        draft.replace(file)
    except OSError as error:
        raise BadSetting(
            f"{file} can't be written ({error.strerror}). Set DISCORD_TOKEN in the environment."
        ) from None
    return file
