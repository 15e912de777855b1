"""The host's settings: from the environment, then ./.env, then the file that the first run saved."""

import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values

from bot.folders import config_folder, data_folder
from bot.store.address import Address, BadAddress
from engine import Refused
from engine.files import read_text

NAMES = (
    "DISCORD_TOKEN",
    "DATABASE_URL",
    "LOG_LEVEL",
    "SHARD_COUNT",
    "SHARD_IDS",
    "PRIVACY_URL",
    "CAMPAIGNS_PER_SERVER",
    "HISTORY_MB_PER_SERVER",
)
_LONGEST_URL = 500
_WRAPPING = " \t\r\n\"'“”‘’`<>\u00a0\u200b"


class BadSetting(Exception):
    pass


@dataclass(frozen=True)
class HostSettings:
    token: str = field(repr=False)
    database: Address
    log_level: int = logging.INFO
    shard_count: int | None = None
    shard_ids: list[int] | None = None
    privacy_url: str = ""
    campaigns_per_server: int | None = None
    history_mb_per_server: int | None = None


def env_files() -> list[Path]:
    """The .env files that exist, the one that takes precedence first."""
    # Path.is_file raises inside a folder that this user may not enter.
    return [file for file in (Path.cwd() / ".env", config_folder() / ".env") if os.path.isfile(file)]  # noqa: PTH113


def read_env_file(file: Path) -> dict[str, str]:
    try:
        text = re.sub(r"(?im)^[ \t]*(set[ \t]+|\$env:)", "", read_text(file.read_bytes()))
    except (OSError, Refused) as error:
        raise BadSetting(f"{file} can't be read. {error}") from None
    values = _settings_in(text)
    # dotenv skips a line that it can't read, and a host should hear of that.
    continued = {part for value in values.values() for part in value.split("\n") if "\n" in value and part}
    for number, line in enumerate(text.split("\n"), 1):
        if (
            line.strip(_WRAPPING)[:1] not in ("", "#")
            and not _settings_in(line)
            and not any(p in line for p in continued)
        ):
            # Never the line itself: it may be the token.
            raise BadSetting(
                f"Line {number} of {file} isn't a setting. Write it as NAME=value, with any quotes closed."
            )
    return {name: value for name, value in values.items() if value}


def _settings_in(text: str) -> dict[str, str]:
    logging.getLogger("dotenv").setLevel(logging.ERROR)
    found = dotenv_values(stream=StringIO(text), interpolate=False)
    return {name.upper(): value for name, value in found.items() if value is not None}


def load_settings(environment: Mapping[str, str] = os.environ) -> HostSettings:
    values: dict[str, str] = {}
    folder = Path.cwd()
    for file in reversed(env_files()):
        values |= (found := read_env_file(file))
        folder = file.parent if "DATABASE_URL" in found else folder
    values |= {name: environment[name] for name in NAMES if environment.get(name, "").strip()}
    folder = Path.cwd() if environment.get("DATABASE_URL") else folder
    given = {name: values.get(name, "").strip(_WRAPPING) for name in NAMES}
    count, ids = _shards(given["SHARD_COUNT"], given["SHARD_IDS"])
    database = address_from(given["DATABASE_URL"], folder) if given["DATABASE_URL"] else default_database()
    token, level = clean_token(given["DISCORD_TOKEN"]), _level(given["LOG_LEVEL"])
    quotas = [_quota(name, given[name]) for name in ("CAMPAIGNS_PER_SERVER", "HISTORY_MB_PER_SERVER")]
    return HostSettings(token, database, level, count, ids, _policy(given["PRIVACY_URL"]), *quotas)


def default_database() -> Address:
    return Address.of_file(data_folder() / "hooks-and-pacts.db")


def address_from(url: str, folder: Path, name: str = "DATABASE_URL") -> Address:
    if not url.isprintable():
        raise BadSetting(
            f"{name} has a backslash inside double quotes. Use single quotes, or forward slashes."
        )
    try:
        return Address.parse(url, folder)
    except BadAddress as error:
        raise BadSetting(f"{name} {error}") from None


def clean_token(pasted: str) -> str:
    token = re.sub(r"(?i)^bot\s+", "", pasted.strip(_WRAPPING)).strip(_WRAPPING)
    if not re.fullmatch(r"[!-~]*", token):
        raise BadSetting(
            "DISCORD_TOKEN has a space or an odd character in it. Copy the token again, and nothing else."
        )
    return token


def _policy(url: str) -> str:
    if url and not (re.fullmatch(r"https?://[^\s<>]+", url) and len(url) <= _LONGEST_URL):
        raise BadSetting(
            f"PRIVACY_URL must be a link like https://example.com, of up to {_LONGEST_URL} characters."
        )
    return url


def _level(name: str) -> int:
    level = logging.getLevelNamesMapping().get(name.upper() or "INFO")
    if not level:
        raise BadSetting(f"LOG_LEVEL is “{name}”. Use DEBUG, INFO, WARNING or ERROR.")
    return level


def _shards(count: str, ids: str) -> tuple[int | None, list[int] | None]:
    if count and not re.fullmatch(r"[1-9][0-9]{0,4}", count):
        raise BadSetting(f"SHARD_COUNT is “{count}”. Use a whole number from 1, or leave it out.")
    if not ids:
        return int(count) if count else None, None
    if not count:
        raise BadSetting("SHARD_IDS needs SHARD_COUNT: how many shards there are across all processes.")
    spans = [
        re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
        for part in re.split(r"[\s,;]+", ids.strip("[], "))
    ]
    numbers = sorted({n for span in spans if span for n in range(int(span[1]), int(span[2] or span[1]) + 1)})
    if not all(spans) or not numbers or numbers[-1] >= int(count):
        raise BadSetting(f"SHARD_IDS is “{ids}”. List numbers from 0 to {int(count) - 1}, like 0,1 or 0-3.")
    return int(count), numbers


def _quota(name: str, typed: str) -> int | None:
    if typed and not re.fullmatch(r"[1-9][0-9]{0,6}", typed):
        raise BadSetting(f"{name} is “{typed}”. Use a whole number from 1, or leave it out.")
    return int(typed) if typed else None
