"""Drafts, an uploaded game and a table's parts, on each kind of database."""

from pathlib import Path

from tests.kit.room import Room

GAME = (Path(__file__).parents[1] / "fixtures/lighthouse.toml").read_bytes()


async def test_a_move_saved_from_a_draft_outlives_a_new_game(either, logged_errors):
    async with Room(either).open() as room:
        gm = room.gm
        await gm.say("campaign start", rules=("game.toml", GAME))
        await gm.say("homebrew add")
        await gm.press(await gm.fill(name="Row", roll=["nerve"], on_dark="Dread +1"), "Save")
        renamed = GAME.replace(b'"Dread"', b'"Fear"')
        await gm.press(await gm.say("campaign rules", file=("game.toml", renamed)), "Replace the game")
        assert "You gain 1 Fear" in await gm.say("rules", topic="Row")
