"""Makes the commands on a card tappable. Cards write one as inline code, and know no ids."""

import re
from collections.abc import Mapping

import discord
from msgspec.structs import replace

from bot.cards.kit.card import Card, Field
from bot.cards.kit.markup import length

CommandIds = Mapping[str, int]  # By whole name, such as "gm heat".

# An escaped character or a block is matched only to be passed over: users' backticks are escaped.
_CODE = re.compile(r"\\.|```.*?```|`([^`]*)`", re.DOTALL)


def known_to(client: discord.Client) -> CommandIds:
    return getattr(client, "command_ids", {})


def tappable(page: Card, commands: CommandIds) -> Card:
    """The page with its commands as mentions. One stays as code where the longer mention won't fit."""
    texts = [page.title, page.header, page.footer, *page.body]
    embed = "".join(texts + [field.name + field.lines[0] for field in page.fields])
    if "`/" not in page.content + embed:
        return page
    spare = 6000 - length(embed)

    def in_embed(text: str, limit: int) -> str:
        nonlocal spare
        longer = _mention(text, commands, min(spare, limit - length(text)))
        spare -= length(longer) - length(text)
        return longer

    return replace(
        page,
        content=_mention(page.content, commands, 2000 - length(page.content)),
        body=[in_embed(text, 4096) for text in page.body],
        fields=[Field(field.name, [in_embed(field.lines[0], 1024)]) for field in page.fields],
    )


def _mention(text: str, commands: CommandIds, spare_length: int) -> str:
    def swap(found: re.Match[str]) -> str:
        nonlocal spare_length
        code = found[1] or ""
        if not code.startswith("/") or code[1:] not in commands:
            return found[0]
        mention = f"<{code}:{commands[code[1:]]}>"
        spare_length -= len(mention) - len(found[0])
        return mention if spare_length >= 0 else found[0]

    return _CODE.sub(swap, text)
