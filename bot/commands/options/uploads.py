"""Files that people attach, and names for the ones that the bot sends."""

import unicodedata

import discord

from bot.delivery.channels import FAILURES
from engine import Refused
from engine.files import size


def check_size(file: discord.Attachment, limit: int) -> None:
    if file.size > limit:
        raise Refused(f"That file is over {size(limit)}, which is the most. Nothing changed.")


async def read(file: discord.Attachment, limit: int) -> bytes:
    check_size(file, limit)
    try:
        return await file.read()
    except FAILURES:
        raise Refused("Discord wouldn't hand me that file. Nothing changed: attach it again.") from None


def file_name(title: str, ending: str) -> str:
    """`title` in its own script, with a hyphen for all but its letters, their marks and its digits."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in title.lower())
    return ("-".join("".join(kept).split()) or "campaign") + ending
