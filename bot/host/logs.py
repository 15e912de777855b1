"""Logging that can't give away the token, a secret, or who did anything."""

import logging
import re

import discord

from bot.interaction.tracebacks import impersonal
from bot.store.db.errors import StoreError

_DISCORD_ID = re.compile(r"(?<!\d)\d{15,20}(?!\d)")
_WHO = re.compile(r" \(Guild: \w+, User: \d+\)")  # discord.py adds it when an autocomplete fails.
_QUOTED = (StoreError, discord.HTTPException, discord.ConnectionClosed)


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__()
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = record.getMessage()
        if record.name == "asyncio":
            text = text.partition("\n")[0]  # The rest quotes a task's arguments, and its error.
        if not record.name.startswith("bot."):  # A library's line may hold anyone's id, as in a URL.
            text = _DISCORD_ID.sub("[id]", _WHO.sub("", text))
        if record.exc_info and (error := record.exc_info[1]):
            text += "\n" + _DISCORD_ID.sub("[id]", impersonal(error, *_QUOTED))
        text = f"{self.formatTime(record)} {record.levelname} {record.name}: {text}"
        return text.replace(self._token, "[token]") if self._token else text


def start_logging(level: int, token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    # At DEBUG, discord.py logs whole payloads and aiosqlite logs parameters. Only ours go that low.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("discord").setLevel(logging.INFO if level < logging.INFO else logging.NOTSET)
    logging.getLogger("bot").setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # The bot has no voice.
