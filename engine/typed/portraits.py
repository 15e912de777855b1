"""A portrait's link, as it is pasted and as it is kept."""

import re
from contextlib import suppress
from urllib.parse import quote, urlsplit

from engine import limits
from engine.refusals import Refused
from engine.text import tidy, unquoted

PORTRAIT = re.compile(
    r"https?://(?:[a-z0-9-]+\.)+(?:[a-z]{2,}|xn--[a-z0-9-]+)(?::\d{1,5})?(?:[/?#][!-;=?-~]*)?", re.I | re.A
)
_ATTACHMENT_HOSTS = ("cdn.discordapp.com", "media.discordapp.net")
_DISCORD_PAGES = re.compile(r"(?:\w+\.)?discord(?:app)?\.com|discord\.gg")


def read_portrait(typed: str) -> str:
    link = unquoted(tidy(typed, limits.LINK, "portrait link")).removeprefix("<").removesuffix(">").strip()
    if not link:
        return ""
    with suppress(ValueError):
        parts = urlsplit(link)
        if parts.hostname in _ATTACHMENT_HOSTS:
            # Discord keeps an attachment's link fresh only if it has no query.
            parts = parts._replace(query="", fragment="")
        elif _DISCORD_PAGES.fullmatch(parts.hostname or "") and not parts.path.startswith("/assets/"):
            raise Refused(
                "That links to a message or a page of Discord's, not to a picture. "
                "Open the picture itself, and copy its link."
            )
        parts = parts._replace(netloc=parts.netloc.encode("idna").decode())
        link = quote(parts.geturl(), safe="%/:?#[]@!$&'()*+,;=")
    if not PORTRAIT.fullmatch(link):
        raise Refused(
            "The portrait must be a web link to a picture, starting with https://, or else be empty."
        )
    return tidy(link, limits.LINK, "portrait link, once encoded for the web,")
