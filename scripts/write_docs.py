"""Writes the pages that restate code or data: `uv run python -m scripts.write_docs`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import discord

from bot.campaign import LONGEST_WAIT
from bot.commands import build_tree
from bot.interaction.sync import definitions
from bot.store.menus import KEPT_PER_PERSON
from engine import built_in_games, limits
from engine.files import size

DOCS = Path(__file__).parents[1] / "docs"
NOTICE = "<!-- Written by scripts/write_docs.py. Change the source, and run it again. -->"


def commands() -> Iterator[str]:
    yield "# Commands\n"
    yield "`[x]` is optional. Names work in any case, with or without accents, and by their first letters."
    yield "A member's context menu also has **Apps → Sheet**."
    yield "The host's commands are in [Hosting](hosting.md).\n"
    tree = build_tree(discord.Client(intents=discord.Intents(guilds=True)))
    slashes = [command for command in definitions(tree) if command["type"] == 1]
    groups = [c for c in slashes if any(option["type"] == 1 for option in c["options"])]
    yield from _table("", [command for command in slashes if command not in groups])
    for group in groups:
        yield f"\n## /{group['name']}\n\n{group['description']}.\n"
        yield from _table(f"{group['name']} ", group["options"])


def _table(prefix: str, leaves: list[dict[str, Any]]) -> Iterator[str]:
    yield "| command | what it does | options |\n|---|---|---|"
    for leaf in leaves:
        usage = "".join(f" {o['name']}" if o["required"] else f" [{o['name']}]" for o in leaf["options"])
        options = "<br>".join(f"`{option['name']}`: {option['description']}" for option in leaf["options"])
        yield f"| `/{prefix}{leaf['name']}{usage}` | {leaf['description']} | {options} |"


def rulings() -> Iterator[str]:
    yield "# Rulings\n"
    yield "Where a game is silent or unclear, the bot still has to do something."
    yield "These readings are ours, not the authors'."
    yield "`/rules` shows the same ones beside the rules that they belong to."
    for game in built_in_games().values():
        yield f"\n## {game.name}\n\n{game.credit} [Read the game]({game.link})."
        for topic in (*game.topics.values(), *game.moves.values()):
            if topic.rulings:
                yield f"\n### {topic.name}\n"
                yield from (f"- {ruling}" for ruling in topic.rulings)


def stated_limits() -> Iterator[str]:
    yield "# Limits\n"
    yield "Going past one is refused in private, and changes nothing."
    yield "At these limits every card still fits in Discord, in pages if need be."
    yield "Autocomplete shows 25 matches: type more to narrow it.\n"
    yield "| what | most |\n|---|---|"
    rows = {
        "characters in a campaign, retired ones included": limits.CHARACTERS,
        "open moves, offers and conditions due (Crises don't count)": limits.OPEN_ITEMS,
        "named GMs": limits.GMS,
        "lines and veils": limits.LINES,
        "tags on a sheet": limits.TAGS,
        "the table's own moves on a sheet, unless the game allows fewer": limits.KNOWN_MOVES,
        "changes that undo can step back through": limits.UNDO_STEPS,
        "a person's private menus that still work": f"their latest {KEPT_PER_PERSON}",
        "actions in a recap": f"the latest {limits.RECAP_ENTRIES:,}",
        "a roll's modifier": f"±{limits.MODIFIER}",
        "one change by a GM": f"±{limits.GM_CHANGE}",
        "grace time, or the wait before a reminder": f"{LONGEST_WAIT // 86400} days",
        "a character's name, pronouns or playbook": f"{limits.NAME} characters",
        "the name of a campaign, mission, scene or move": f"{limits.TITLE} characters",
        "a note, reason, request, tag, line or veil": f"{limits.NOTE} characters",
        "a look": f"{limits.LOOK} characters",
        "a portrait link": f"{limits.LINK} characters",
        "a secret": f"{limits.SECRET:,} characters",
        "homebrew moves in a campaign": limits.HOMEBREW_MOVES,
        "a homebrew file, and all of a campaign's homebrew": size(limits.HOMEBREW_BYTES),
        "steps in a move": limits.MOVE_STEPS,
        "options in a question": limits.MOVE_OPTIONS,
        "questions inside questions": f"{limits.MOVE_NESTING} deep",
        "a move's description, or one `say` or `prompt`": f"{limits.MOVE_TEXT} characters",
        "an option's label": f"{limits.LABEL} characters",
        "an export": f"{size(limits.EXPORT_BYTES)}, and {size(limits.EXPORT_UNPACKED_BYTES)} unpacked",
        "actions in an export": f"{limits.EXPORT_ENTRIES:,}",
        "one open move or one action in an export": size(limits.EXPORT_PART_BYTES),
    }
    yield from (f"| {what} | {most} |" for what, most in rows.items())


def pages() -> dict[Path, str]:
    made = {"commands.md": commands, "rulings.md": rulings, "limits.md": stated_limits}
    return {DOCS / name: "\n".join([NOTICE, *lines(), ""]) for name, lines in made.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
