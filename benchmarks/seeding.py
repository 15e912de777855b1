"""Variants of a played database that differ from it in one thing."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import tomli
import tomli_w

from engine import limits
from engine.rulebook.loader import game_source
from tests.kit import exports


def _copy(source: Path, target: Path) -> sqlite3.Connection:
    copy = sqlite3.connect(target)
    with closing(sqlite3.connect(source)) as live:
        live.backup(copy)
    return copy


def trimmed(source: Path, target: Path, keep: int | None) -> str:
    """The same one campaign, with only its latest `keep` entries of history."""
    with closing(_copy(source, target)) as db:
        if keep:
            for table in ("journal", "appearances"):
                db.execute(
                    f"DELETE FROM {table} WHERE revision <= (SELECT revision FROM campaigns) - ?", [keep]
                )
            db.execute(
                "DELETE FROM cards WHERE message_id NOT IN "
                "(SELECT message_id FROM cards ORDER BY 1 DESC LIMIT ?)",
                [keep],
            )
            db.commit()
            db.execute("VACUUM")
    return f"sqlite:///{target}"


def crowded(source: Path, target: Path, campaigns: int) -> str:
    """The one campaign, and copies of it with their history and five snapshots each.

    They share a hundred servers, as a bot that starts asks Discord about each that the stand-in doesn't list.
    """
    copies = f"WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < {campaigns - 1})"
    with closing(_copy(source, target)) as db:
        for table, columns in {
            "campaigns": "n.id, 1 + n.id % 100, name, n.id, game, revision, depth, '', NULL, "
            "settings, state, version FROM campaigns",
            "pieces": "n.id, digest, parts, piece FROM pieces",
            "channels": "n.id, n.id FROM channels",
            "journal": "n.id, revision, n.id * 1000 + revision % 1000, secret_of, undone, entry, place "
            "FROM journal",
            "appearances": "n.id, character_id, revision FROM appearances",
            "cards": "n.id, item, n.id, message_id FROM cards",
            "snapshots": "n.id, slot, revision, state FROM (SELECT * FROM snapshots LIMIT 5)",
        }.items():
            db.execute(f"{copies} INSERT INTO {table} SELECT {columns}, n")
        db.commit()
    return f"sqlite:///{target}"


def large_export(export: bytes, actions: int, characters: int) -> bytes:
    """A real one's history over and over, and a cast in which everyone has Hooks in everyone."""
    document = exports.lengthened(export, actions)
    history, cast = document["history"], document["state"]["characters"]
    # Where that many wouldn't fit in a file, the shortest entry stands in for enough of them.
    lengths = [len(json.dumps(past, separators=(",", ":"))) + 1 for past in history]
    least, over = min(lengths), sum(lengths) - (limits.EXPORT_UNPACKED_BYTES - 1024**2)
    shortest = history[lengths.index(least)]
    for number, length in enumerate(lengths):
        if over > 0:
            history[number], over = shortest, over - (length - least)
    for number in range(len(cast), characters):
        cast.append(
            {"id": f"spy{number}", "name": f"Spy {number}", "player": None, "stats": cast[0]["stats"]}
        )
    for number, spy in enumerate(cast):
        spy["hooks"] = {other["id"]: 1 + (number + n) % 3 for n, other in enumerate(cast) if other is not spy}
    return exports.packed(document)


def large_game(moves: int, playbooks: int) -> bytes:
    """In Love And War, with more playbooks, and more moves to choose from them."""
    game = tomli.loads(game_source("in-love-and-war").decode())
    kinds = (
        {"then": [{"say": "{roller} knows a trick for this."}, {"experience": 1}]},
        {"changes": [{"move": "flirt", "modifier": 1}]},
        {"reacts": [{"on": "track-raised", "then": [{"experience": 1}]}]},
    )
    knacks = [f"knack-{n}" for n in range(moves - len(game["moves"]))]
    for n, key in enumerate(knacks):
        game["moves"][key] = {"name": f"Knack {n}", "learned": True, **kinds[n % len(kinds)]}
    books = playbooks - len(game["playbooks"])
    for n in range(books):
        game["playbooks"][f"book-{n}"] = {"name": f"Book {n}", "choose": knacks[n::books]}
    return tomli_w.dumps(game).encode()


def bytes_per_action(file: Path) -> float:
    """All that the database uses, indexes and slack included, less the snapshots' text."""
    with closing(sqlite3.connect(file)) as db:
        pages, size = (db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "page_size"))
        (snapshots,) = db.execute("SELECT sum(length(state)) FROM snapshots").fetchone()
        (actions,) = db.execute("SELECT count(*) FROM journal").fetchone()
    return float((pages * size - snapshots) / actions)
