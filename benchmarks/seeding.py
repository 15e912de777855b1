"""Variants of a played database that differ from it in one thing."""

import sqlite3
from contextlib import closing
from pathlib import Path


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
    """The one campaign, and copies of it with their history and five snapshots each."""
    copies = f"WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < {campaigns - 1})"
    with closing(_copy(source, target)) as db:
        for table, columns in {
            "campaigns": "n.id, n.id, name, folded_name, game, revision, depth, '', NULL, "
            "settings, state FROM campaigns",
            "channels": "n.id, n.id FROM channels",
            "journal": "n.id, revision, n.id * 1000 + revision % 1000, secret_of, undone, entry FROM journal",
            "appearances": "n.id, character_id, revision FROM appearances",
            "cards": "n.id, item, n.id, message_id FROM cards",
            "snapshots": "n.id, slot, revision, state FROM (SELECT * FROM snapshots LIMIT 5)",
        }.items():
            db.execute(f"{copies} INSERT INTO {table} SELECT {columns}, n")
        db.commit()
    return f"sqlite:///{target}"


def bytes_per_action(file: Path) -> float:
    """All that the database uses, indexes and slack included, less the snapshots' text."""
    with closing(sqlite3.connect(file)) as db:
        pages, size = (db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "page_size"))
        (snapshots,) = db.execute("SELECT sum(length(state)) FROM snapshots").fetchone()
        (actions,) = db.execute("SELECT count(*) FROM journal").fetchone()
    return float((pages * size - snapshots) / actions)
