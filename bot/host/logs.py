"""Logging that can't give away the token, a secret, or who used a safety tool."""

import logging

import discord


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        return text.replace(self._token, "[token]") if self._token else text


def start_logging(level: int, token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    # At DEBUG, discord.py logs whole payloads and aiosqlite logs parameters. Only ours go that low.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("discord").setLevel(logging.INFO if level < logging.INFO else logging.NOTSET)
    logging.getLogger("bot").setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # The bot has no voice.
