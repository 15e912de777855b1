"""What a release saved or posted keeps working. Mend a failure here in the code, never in the fixtures."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import engine
from bot.interaction.routing.sync import definitions
from bot.store.address import Address
from engine import saves
from engine.model.state import State
from tests.kit.room import Room

FOLDER = Path(__file__).parents[1] / "fixtures/format-1"
INTERFACE = json.loads((FOLDER / "interface.snapshot").read_text("utf-8"))
PLAY = {
    "spies": [
        ("bea", "Take the Fall · ≈ Shaky so far: Let it stand", "Waiting for"),
        ("cho", "Read Her · ★ Flawless: Happy", "Chise: Hooks in Beatrice 0 → 1"),
        ("ann", "Bribe: Refuse", "declined"),
        ("cho", "Crisis · Bleeding Out: Weapons +3", "Pain 5 → 0"),
    ],
    "pacts": [
        ("bea", "A condition falls due: Hopeless", "Noor is now Hopeless"),
        ("bea", "Clearing Spiteful: It worked", "Noor is no longer Spiteful"),
    ],
}


async def finish(room, name):
    """Press the buttons that the release posted, on cards that /pending has drawn from its data."""
    campaign = (await room.stored()).id
    await room.gm.say("pending")
    room.dice.load(6, 6)
    for person, button, outcome in PLAY[name]:
        old = f"{campaign}:{INTERFACE['controls'][name][button].split(':', 1)[1]}"
        card = next(card for card in room.public() if button.split(": ")[0] in card and card.controls)
        await getattr(room, person).forge(card, old)
        assert any(outcome in message for message in getattr(room, person).messages)
    assert "joins" in (await room.gm.download("recap", span="sitting")).decode()


@pytest.mark.parametrize("name", PLAY)
async def test_a_released_database_opens_and_its_moves_finish(name, tmp_path, logged_errors):
    file = shutil.copy(FOLDER / f"{name}.db", tmp_path)
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("DELETE FROM cards")  # Its messages are not in this simulation.
    async with Room(Address.of_file(Path(file))).open() as room:
        await room.env.advance_time(1)  # Past the ids that the fixture used.
        await finish(room, name)
        assert json.loads(await room.gm.download("campaign export"))["name"] in ("Cold Hearts", "Starfall")
        for _ in range(len(PLAY[name]) + 2):
            await room.gm.press(await room.gm.say("undo"), "Undo")
            assert "Undone" in room.gm.messages[0]


@pytest.mark.parametrize("name", PLAY)
async def test_a_released_export_imports_and_its_moves_finish(room, name):
    await room.env.advance_time(1)
    await room.gm.say("campaign import", file=("old.json", (FOLDER / f"{name}.json").read_bytes()))
    await finish(room, name)


async def test_a_released_homebrew_file_imports(spies):
    assert "Imported 3 moves" in await spies.gm.say(
        "homebrew import", file=("m.toml", (FOLDER / "moves.toml").read_bytes())
    )


async def test_every_released_command_and_option_is_still_there(room):
    def check(released, now):
        now = {part["name"]: part for part in now}
        assert [
            name
            for name, part in now.items()
            if part.get("required") and name not in [r["name"] for r in released]
        ] == []
        for old in (old for old in released if old["name"] != "starter"):  # Its moves are in each game now.
            new = now[old["name"]]
            assert (new["type"], new.get("required", False) <= old.get("required", False)) == (
                old["type"],
                True,
            )
            assert all(choice in new.get("choices", [choice]) for choice in old.get("choices", []))
            check(old.get("options", []), new.get("options", []))

    for snapshot in sorted(FOLDER.parent.glob("format-*/interface.snapshot")):
        check(json.loads(snapshot.read_text("utf-8"))["commands"], definitions(room.env.bot.tree))


def test_an_older_format_is_upgraded_and_a_newer_one_refused(monkeypatch):
    older = '{"format": 1, "value": {"act": 3}}'
    with pytest.raises(saves.TooNew):
        engine.load('{"format": 4, "value": {}}', State)
    monkeypatch.setitem(saves.UPGRADES, 1, lambda data: {"scene": data["act"]})
    assert engine.load(older, State) == State(scene=3)
