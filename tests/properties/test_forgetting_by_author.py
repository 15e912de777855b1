"""After random play, one person is forgotten: all of their words go, and nobody else's."""

import json
import random
import re
import sqlite3
from collections import Counter
from contextlib import closing

from bot.store.address import Address
from bot.store.db.database import Database
from bot.store.forgetting.people import forget_person
from engine.model import packing
from tests.kit.chance.wordy_play import WordyPlay

MARK = re.compile(r"(?:said|look|secret|about|drawn)-(?:gm|ann|bea|cho)-\d+-")
SIGNATURES = ("author", "look_by", "portrait_by", "ties_by", "briefing_by")
STORED = {
    "campaigns": "state",
    "snapshots": "state",
    "journal": "entry",
    "secrets": "secret",
    "menus": "menu",
}


def unsigned(text):
    """As format 2 stored it. A kept post has always had its author."""

    def strip(value):
        return (
            value
            if "text" in value and "by" in value
            else {k: v for k, v in value.items() if k not in SIGNATURES}
        )

    if text[0] != "{":
        return text
    return json.dumps(json.loads(text, object_hook=strip), separators=(",", ":"))


def alike(text):
    return MARK.sub("sister", text)


def put_pieces_back(db):
    """How a state is cut into pieces depends on its words."""
    pieces = dict(db.execute("SELECT digest, piece FROM pieces"))
    db.create_function("whole", 1, lambda state: packing.unpack(state, pieces))
    for table in ("campaigns", "snapshots"):
        db.execute(f"UPDATE {table} SET state = whole(state)")
    db.execute("DELETE FROM pieces")


def contents(file):
    with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(":memory:")) as db:
        source.backup(db)
        put_pieces_back(db)
        return "\n".join(db.iterdump())


async def forgotten(room, person, copy, rewrite=str):
    """The database as it would be, had it been rewritten so and then had this person been forgotten."""
    with closing(sqlite3.connect(room.address.file)) as source, closing(sqlite3.connect(copy)) as db:
        source.backup(db)
        db.create_function("rewrite", 1, rewrite)
        with db:
            if rewrite is not str:
                put_pieces_back(db)
            for table, column in STORED.items():
                db.execute(f"UPDATE {table} SET {column} = rewrite({column})")
            if rewrite is unsigned:
                db.execute("UPDATE secrets SET author = NULL")
    database = Database(Address.of_file(copy))
    await forget_person(database, str(person), room.guild.id)
    await database.close()
    return contents(copy)


def marks(text, keep):
    return Counter(mark for mark in MARK.findall(text) if keep(mark))


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(4 if metafunc.config.getoption("--long") else 1))


async def test_all_of_theirs_go_and_nobody_elses(seed, tmp_path, spies):
    play = WordyPlay(spies, random.Random(seed))
    await play.play(60)
    export = await spies.gm.download("campaign export")
    await spies.gm.at(spies.guild.create_text_channel("again")).say(
        "campaign import", file=("a.json", export)
    )
    before = contents(spies.address.file)
    for who, seat in play.seats.items():

        def theirs(mark, who=who):
            return f"-{who}-" in mark

        def others(mark):
            return not theirs(mark)

        assert marks(before, theirs)
        after = await forgotten(spies, seat.id, tmp_path / f"{who}.db")
        stored = after + (tmp_path / f"{who}.db").read_bytes().decode("latin-1")  # With any stray piece.
        assert (marks(stored, theirs), str(seat.id) in stored) == ({}, False)
        assert marks(after, others) == marks(before, others)

        # Had everyone typed the same word everywhere, the very same places would be emptied.
        assert await forgotten(spies, seat.id, tmp_path / f"{who}-alike.db", alike) == alike(after)

        # With no authors stored, the journal settles all but some looks and secrets.
        old = await forgotten(spies, seat.id, tmp_path / f"{who}-old.db", unsigned)
        assert marks(old, lambda mark: theirs(mark) and mark.startswith("said")) == {}
        lost = marks(before, others) - marks(old, others)
        # There, a secret that a GM wrote for someone counts as the player's.
        assert [mark for mark in lost if not mark.startswith(("secret-gm", "secret-ann"))] == []
