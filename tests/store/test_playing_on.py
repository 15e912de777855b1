"""A table that began under the release plays on, by the commands that the manual teaches."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.address import Address
from tests.kit.room import Room

FOLDER = Path(__file__).parents[1] / "fixtures/format-2"


async def spies(room, name):
    dee = room.seat("Dee")
    await dee.say("character create", name="Dorothy", stats="2 1 1")
    await room.hooks("Dorothy", name, 1)
    card = await room.bea.move("Flirt", "Dorothy", throw=(3, 3))
    await dee.press(card, "A Hook each way")
    assert f"Dorothy: Hooks in {name} 1 → 2" in card
    card = await dee.move("Resort to Violence", throw=(1, 1))
    assert "Bust" in card
    return "Flirt"


async def pacts(room, _):
    dee = room.seat("Dee")
    await dee.say("character create", name="Dorothy", stats="2 1 0 -1")
    card = await dee.move("Make Miracles Happen", throw=(10, 10))
    assert "The impossible happens" in card
    await dee.pick(card, "You endanger someone", *(o for o in card.options if "reputation" in o))
    assert "A reputation that will cause trouble" in await dee.sheet()
    return "Make Miracles Happen"


async def evening(room, play, name):
    move = await play(room, name)
    await room.gm.say("note", text="The rain stops.")
    await room.gm.say("scene end")
    assert name in await room.gm.say("board")
    assert name in await room.bea.sheet()
    recap = (await room.bea.download("recap")).decode()
    assert (move in recap, "The rain stops." in recap) == (True, True)
    scene = (await room.stored()).state.scene
    await room.gm.press(await room.gm.say("undo"), "Undo")
    assert (await room.stored()).state.scene == scene - 1


@pytest.mark.parametrize(("old", "name"), [(spies, "Beatrice"), (pacts, "Noor")])
async def test_its_campaign_plays_on_and_the_other_game_starts_beside_it(old, name, tmp_path, logged_errors):
    file = shutil.copy(FOLDER / f"{old.__name__}.db", tmp_path)
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("DELETE FROM cards")  # Its messages are not in this simulation.
    async with Room(Address.of_file(Path(file))).open() as room:
        await room.env.advance_time(1)  # Past the ids that the fixture used.
        room.now += 7 * 86400
        await evening(room, old, name)
        await room.restart()
        room.channel = room.guild.create_text_channel("another")
        for seat in (room.gm, room.ann, room.bea, room.cho):
            seat.channel = room.channel
        await (room.pacts() if old is spies else room.spies())
        await evening(room, *((pacts, "Noor") if old is spies else (spies, "Beatrice")))
