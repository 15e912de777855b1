"""Members, roles, channels and emoji in typed text, which Discord sends as codes."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import discord

from engine.queries import or_played_by
from engine.text import bare, plain, unquoted

MEMBER = re.compile(r"<@!?([0-9]{1,20})>")
_CODE = re.compile(r"<(@&|@|#)!?([0-9]{1,20})>")
_EMOJI_OR_COMMAND = re.compile(r"<a?(:\w+:)[0-9]+>|<(/[\w -]+):[0-9]+>")


@lru_cache(4096)  # Every command that names someone asks this of every player.
def _spellings(*names: str) -> frozenset[str]:
    return frozenset(spell(name) for name in names for spell in (plain, bare))


class Mentions:
    """`people` are the display names that a campaign has kept, by id."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        data: Any = interaction.data or {}
        self._resolved = data.get("resolved", {})
        self._mentioned: dict[str, str] = {}  # Whom each “@name” was written for: two may share a name.

    def as_names(self, text: str, people: Mapping[str, str]) -> str:
        """A code that names nothing known here is left as it was typed."""

        def name(code: re.Match[str]) -> str:
            kind, key = code.groups()
            known = self._member(key, people)[0] if kind == "@" else self._role_or_channel(kind, key)
            if known and kind == "@":
                self._mentioned[f"@{known}"] = key
            return kind[0] + known if known else code[0]

        return _CODE.sub(name, _EMOJI_OR_COMMAND.sub(r"\1\2", text)) if "<" in text else text

    def with_players(self, typed: str, people: Mapping[str, str], players: set[str]) -> str:
        """What was typed for a character, and which of `players` it may name."""
        if mention := MEMBER.fullmatch(typed):
            return or_played_by("", [mention[1]])
        if typed in self._mentioned:
            return or_played_by("", [self._mentioned[typed]])
        name = plain(unquoted(typed))
        wanted = {name, name.removeprefix("@")} - {""}
        named = [key for key in players if wanted & _spellings(*self._member(key, people))]
        return or_played_by(typed, sorted(named))

    def _member(self, key: str, people: Mapping[str, str]) -> list[str]:
        """Every name that they are known by, the one that the server shows first."""
        guild, asker = self._interaction.guild, self._interaction.user
        user = self._resolved.get("users", {}).get(key, {})
        nick = self._resolved.get("members", {}).get(key, {}).get("nick")
        names = [nick, user.get("global_name"), user.get("username")]
        if key == str(asker.id):
            names += [asker.display_name, asker.name]
        elif guild and key.isdecimal() and (member := guild.get_member(int(key))):
            names += [member.display_name, member.name]
        return [name for name in names if name] + [people.get(key, "")]

    def _role_or_channel(self, kind: str, key: str) -> str:
        if sent := self._resolved.get("channels" if kind == "#" else "roles", {}).get(key):
            return str(sent["name"])
        guild, asker = self._interaction.guild, self._interaction.user
        if guild is None or not isinstance(asker, discord.Member):
            return ""
        if kind != "#":
            role = guild.get_role(int(key))
            return role.name if role else ""
        # The cache also holds places that are hidden from this person.
        place = guild.get_channel_or_thread(int(key))
        if isinstance(place, discord.Thread) and (place.is_private() or place.parent is None):
            return ""
        return place.name if place and place.permissions_for(asker).view_channel else ""
