"""Writes the pages that restate code or data: `uv run python -m scripts.write_docs`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import discord

from bot.campaign import LONGEST_WAIT
from bot.client import CAMPAIGNS_PER_SERVER
from bot.commands import build_tree
from bot.commands.homebrew.drafts import UNKNOWN_MOVES
from bot.delivery.anonymous import X_CARD_SHARED
from bot.interaction.routing.sync import definitions
from bot.interaction.workers.queue import JOBS_PER_SERVER, WAIT_SECONDS
from bot.store.exports import bounds
from bot.store.exports.quota import HISTORY_BYTES
from bot.store.tables.menus import KEPT_PER_PERSON
from engine import built_in_games, limits
from engine.files import size
from engine.rulebook.schema import sizes, tables

DOCS = Path(__file__).parents[1] / "docs"
NOTICE = "<!-- Written by scripts/write_docs.py. Change the source, and run it again. -->"


def commands() -> Iterator[str]:
    yield "# Commands\n"
    yield "`[x]` is optional. Names work in any case, with or without accents, and by their first letters."
    yield "A member's context menu also has **Apps → Sheet**, and a message's has **Apps → Add to the story**."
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
    yield "Going past one is refused in private, and changes nothing. Data that is already past one stays usable."
    yield "At these limits every card still fits in Discord, in pages if need be."
    yield "Autocomplete shows 25 matches: type more to narrow it.\n"
    yield "| what | most |\n|---|---|"
    rows = {
        "campaigns on a server, shelved ones included ([the host may change it](hosting.md))": f"{CAMPAIGNS_PER_SERVER}. One person may start a fifth of them, and the last fifth is kept for managers",
        "stored history on a server (the host may change it)": f"{size(HISTORY_BYTES)}. It refuses imports, never play",
        "a server's imports and exports, or maps and uploads, waiting their turn": f"{JOBS_PER_SERVER}, for {WAIT_SECONDS // 60} minutes",
        "X-cards": f"no limit. Those within {X_CARD_SHARED} seconds share one notice",
        "characters in a campaign, retired ones included": f"{limits.CHARACTERS}, and {limits.CHARACTERS_EACH} for a player who isn't a GM",
        "open moves, offers and conditions due (Crises don't count)": f"{limits.OPEN_ITEMS}, and {limits.OPEN_ITEMS_EACH} for a player who isn't a GM",
        "the text and steps of all open moves": f"{size(limits.OPEN_BYTES)}, and {size(limits.OPEN_BYTES_EACH)} for one move",
        "fights at once, and enemies in each": f"{limits.FIGHTS} and {limits.ENEMIES}",
        "places with a scene of their own": limits.SCENES,
        "clocks": f"{limits.CLOCKS}, of size {limits.CLOCK_SIZE}",
        "people with no sheet who are remembered": f"the latest {limits.STRANGERS}",
        "moves that wait for the GM's narration": f"the latest {limits.UNNARRATED}",
        "relationships in one session zero": f"{limits.TIES}, of {limits.TIE} characters and {limits.STARTING_HOOKS} Hooks",
        "bonuses and standing moves on one roll": limits.OFFERS,
        "reactions to one move, times the characters in play, who share them. Any more are skipped": limits.REACTIONS,
        "all the reactions to one action. Any more are skipped, and the log says so": f"{size(limits.REACTIONS_BYTES)} of steps, and {limits.REACTIONS_CHANGES:,} changes",
        "people who are away": f"{limits.AWAY}, for {limits.AWAY_DAYS} days or until they say",
        "moves that follow one another by `make`": f"{limits.CHAIN} in a row, and {limits.CHAINED} from one action",
        "a typed answer": f"{limits.ANSWER} characters",
        "notes that are corrected, struck or revealed, and renamings": f"{limits.CORRECTIONS}, of {limits.CORRECTIONS_TEXT:,} characters in all",
        "named GMs": limits.GMS,
        "lines and veils": limits.LINES,
        "tags on a sheet": limits.TAGS,
        "different items on a sheet": limits.ITEMS,
        "counters for each target, on a sheet": limits.TARGET_COUNTERS,
        "the count of one item": limits.ITEM_COUNT,
        "the table's own moves on a sheet, unless the game allows fewer": limits.KNOWN_MOVES,
        "changes that undo can step back through": limits.UNDO_STEPS,
        "a person's private menus and unsaved moves that still work": f"their latest {KEPT_PER_PERSON}",
        "actions in a recap": f"the latest {limits.RECAP_ENTRIES:,}, or {size(limits.RECAP_TEXT)}",
        "a roll's modifier": f"±{limits.MODIFIER}",
        "one-off bonuses on a sheet": f"{limits.ONE_OFFS}, of ±{limits.MODIFIER} and {limits.NAME} characters",
        "dice in a `/roll`": f"{limits.POOL_DICE}, of {limits.POOL_SIDES:,} sides, typed in {limits.NAME} characters",
        "one change by a GM": f"±{limits.GM_CHANGE}",
        "grace time, or the wait before a reminder": f"{LONGEST_WAIT // 86400} days",
        "a character's name, pronouns or playbook, or an item's name": f"{limits.NAME} characters",
        "the name of a campaign, mission, scene, move or someone met": f"{limits.TITLE} characters",
        "a note, reason, request, Active Threat, tag, line or veil": f"{limits.NOTE} characters",
        "a look, or each part of a description": f"{limits.LOOK} characters",
        "a portrait link": f"{limits.LINK} characters",
        "a narration, a `/note` or a briefing": f"{limits.STORY:,} characters",
        "a secret or loyalty": f"{limits.SECRET:,} characters",
        "homebrew moves in a campaign": limits.HOMEBREW_MOVES,
        "a homebrew file, and all of a campaign's homebrew": size(limits.HOMEBREW_BYTES),
        "moves that nobody in play knows, beyond which a player's new move needs a GM": UNKNOWN_MOVES,
        "steps in a move": limits.MOVE_STEPS,
        "options in a question": limits.MOVE_OPTIONS,
        "questions inside questions": f"{limits.MOVE_NESTING} deep",
        "a move's description, or one `say` or `prompt`": f"{limits.MOVE_TEXT} characters",
        "an option's label": f"{limits.LABEL} characters",
        "changes on a move, and as many reactions": sizes.CHANGES,
        "questions, loyalties and details of a playbook": f"{sizes.QUESTIONS}, {sizes.LOYALTIES} and {sizes.DETAILS}",
        "tests in one list, or effects in one cost": sizes.TESTS,
        "steps that a table's changes add to one move": sizes.ADDED_STEPS,
        "tracks, bonuses and playbooks in a game or a table's files": f"{sizes.TRACKS}, {sizes.BONUSES} and {sizes.PLAYBOOKS}",
        "tables to draw from, in a game or a table's files": f"{tables.TABLES}, of {tables.ENTRIES} entries or {tables.PARTS} parts, and {tables.ALL_ENTRIES:,} entries in all",
        "tables within one drawn text": f"{tables.NESTED_DRAWS}, and {tables.NESTING} deep",
        "a drawn text, and all the parts of a draw": f"{tables.TEXT:,} and {tables.CARD:,} characters",
        "a game's file": size(sizes.GAME_BYTES),
        "bands, stats and conditions in a game": f"{sizes.BANDS}, {sizes.STATS} and {sizes.CONDITIONS}",
        "tracks on every sheet, tolls and Advances in a game": f"{sizes.SHEET_TRACKS}, {sizes.TOLLS} and {sizes.ADVANCES}",
        "spreads and topics in a game": f"{sizes.SPREADS} and {sizes.TOPICS}",
        "an export": f"{size(limits.EXPORT_BYTES)}, and {size(limits.EXPORT_UNPACKED_BYTES)} unpacked",
        "actions in an export": f"{limits.EXPORT_ENTRIES:,}",
        "one open move in an export": size(limits.EXPORT_PART_BYTES),
        "all of an export but its history, and one action in it": f"{size(bounds.HEAD.characters)} and {size(bounds.ENTRY.characters)}",
    }
    yield from (f"| {what} | {most} |" for what, most in rows.items())


def pages() -> dict[Path, str]:
    made = {"commands.md": commands, "rulings.md": rulings, "limits.md": stated_limits}
    return {DOCS / name: "\n".join([NOTICE, *lines(), ""]) for name, lines in made.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
