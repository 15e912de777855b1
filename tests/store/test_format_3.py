"""What format 3 saved or posted keeps working. Mend a failure here in the code, never in the fixtures."""

import json
from pathlib import Path

import pytest

from engine import load_game
from tests.kit.saved import room_on_a_copy

FOLDER = Path(__file__).parents[1] / "fixtures/format-3"
CONTROLS = json.loads((FOLDER / "interface.snapshot").read_text("utf-8"))["controls"]


async def press(room, seat, name, button):
    stored = await room.stored()
    card = await room.gm.say("sheet", character=stored.state.characters[0].name, share=True)
    return await seat.forge(card, f"{stored.id}:{CONTROLS[name][button].split(':', 1)[1]}")


async def spies(room):
    screen, board = await room.gm.say("screen"), await room.gm.say("board")
    assert ("Wren" in screen, "Wren" in board, "The Opera" in board) == (True, False, True)
    assert "Lockpick ×2" in await room.ann.sheet()
    await press(room, room.ann, "spies", "Escape Notice · ✗ Bust: Cover +1")
    state = (await room.stored()).state
    assert (state.characters[0].tracks, state.open[-1].band) == ({}, "shaky")
    assert "High ground +1" in await room.cho.move("Escape Notice", throw=(6, 6))


async def pacts(room):
    await press(room, room.bea, "pacts", "A condition falls due: Hopeless")
    await room.gm.say("fight harm", target="The Far Whale", amount="7")
    await room.gm.say("fight end")
    over = [message for message in room.public() if "The fight is over" in message][-1]
    assert ("The Far Whale is down" in over, "Mira: Deathbells" in over) == (True, True)


async def dungeon(room):
    assert await room.gm.download("campaign rules") == (FOLDER / "game.toml").read_bytes()
    assert "Wick" in await room.ann.sheet()


@pytest.mark.parametrize("play", [spies, pacts, dungeon])
async def test_a_saved_database_opens_plays_and_undoes(play, tmp_path, logged_errors):
    async with room_on_a_copy(FOLDER / f"{play.__name__}.db", tmp_path) as room:
        await play(room)
        depth = (await room.stored()).depth
        for _ in range(min(depth, 5)):
            await room.gm.press(await room.gm.say("undo"), "Undo")
        assert (await room.stored()).depth == max(depth - 5, 0)


@pytest.mark.parametrize("play", [spies, pacts, dungeon])
async def test_a_saved_export_imports_and_plays(room, play):
    await room.env.advance_time(1)
    await room.gm.say("campaign import", file=("old.json", (FOLDER / f"{play.__name__}.json").read_bytes()))
    await play(room)


async def test_saved_homebrew_and_game_files_load(room):
    await room.spies()
    await room.gm.say("homebrew import", file=("m.toml", (FOLDER / "moves.toml").read_bytes()))
    assert "False papers" in await room.ann.move("Go to Ground", throw=(6, 6, 2))
    assert load_game((FOLDER / "game.toml").read_bytes()).moves
