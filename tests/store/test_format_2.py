"""What format 2 saved or posted keeps working. Mend a failure here in the code, never in the fixtures."""

import json
from pathlib import Path

import pytest

from engine import load_game
from tests.kit.saved import room_on_a_copy

FOLDER = Path(__file__).parents[1] / "fixtures/format-2"
CONTROLS = json.loads((FOLDER / "interface.snapshot").read_text("utf-8"))["controls"]


async def press(room, seat, name, button):
    old = f"{(await room.stored()).id}:{CONTROLS[name][button].split(':', 1)[1]}"
    await seat.forge(
        await room.gm.say("sheet", character=(await room.stored()).state.characters[0].name, share=True), old
    )


async def spies(room):
    board = await room.gm.say("board")
    await room.bea.say("pending")
    pending = room.bea.messages[0]
    assert (
        "Midnight ●○○○ 1/4" in board,
        "Wren" in board,
        "the GM's to narrate" in pending,
        "handler" in pending,
    ) == (True, False, True, False)
    assert "Contacts ●● 2/2" in await room.ann.sheet()
    assert b"The maid." in await room.bea.download("recap")
    await press(room, room.ann, "spies", "Escape Notice · ✗ Bust: Cover +1")
    state = (await room.stored()).state
    assert (state.characters[0].tracks, state.characters[0].bonuses, state.open[-1].band) == ({}, (), "shaky")


async def pacts(room):
    await press(room, room.bea, "pacts", "A condition falls due: Hopeless")
    assert (await room.stored()).state.characters[1].conditions == ("spiteful", "hopeless")


async def kitchen(room):
    assert await room.gm.download("campaign rules") == (FOLDER / "game.toml").read_bytes()
    assert "Odile" in await room.ann.sheet()


@pytest.mark.parametrize("play", [spies, pacts, kitchen])
async def test_a_saved_database_opens_plays_and_undoes(play, tmp_path, logged_errors):
    async with room_on_a_copy(FOLDER / f"{play.__name__}.db", tmp_path) as room:
        await play(room)
        depth = (await room.stored()).depth
        for _ in range(min(depth, 4)):
            await room.gm.press(await room.gm.say("undo"), "Undo")
        assert (await room.stored()).depth == max(depth - 4, 0)


@pytest.mark.parametrize("play", [spies, pacts, kitchen])
async def test_a_saved_export_imports_and_plays(room, play):
    await room.env.advance_time(1)
    await room.gm.say("campaign import", file=("old.json", (FOLDER / f"{play.__name__}.json").read_bytes()))
    await play(room)


async def test_saved_homebrew_and_game_files_load(room):
    await room.spies()
    assert "Imported 12 moves" in await room.gm.say(
        "homebrew import", file=("m.toml", (FOLDER / "moves.toml").read_bytes())
    )
    assert load_game((FOLDER / "game.toml").read_bytes()).moves
