"""A command that was typed out in one line, as `/move Flirt target: Beatrice`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

CommandJson = Mapping[str, Any]  # A command or an option, as simcord lists it.


def read_command(line: str, commands: Iterable[CommandJson]) -> dict[str, Any]:
    """What simcord needs to run it, or nothing. Words with no option's name go to the first option."""
    for command in commands:
        name = r"\s+".join(map(re.escape, command["path"]))
        if found := re.fullmatch(rf"/{name}(\s.*)?", line, re.IGNORECASE | re.DOTALL):
            return {
                "command_id": command["commandId"],
                "path": command["path"],
                "schema_fingerprint": command["schemaFingerprint"],
                "options": _options(
                    found[1] or "", {option["name"]: option for option in command["options"]}
                ),
            }
    return {}


def _options(text: str, options: Mapping[str, CommandJson]) -> dict[str, str | bool]:
    if not options:
        return {}
    parts = [next(iter(options)), *re.split(rf"\s({'|'.join(options)}):", text)]
    typed = {name: value.strip() for name, value in zip(parts[::2], parts[1::2], strict=True)}
    return {name: _value(value, options[name]) for name, value in typed.items() if value}


def _value(text: str, option: CommandJson) -> str | bool:
    if option["type"] == "boolean":
        return {"true": True, "false": False}.get(text.lower(), text)
    return text
