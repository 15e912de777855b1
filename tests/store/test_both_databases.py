from tests.kit.room import Room


async def test_every_table_works_on_each_database(either, logged_errors):
    async with Room(either).open() as room:
        gm, ann, bea = (await room.spies()).gm, room.ann, room.bea
        await gm.say(
            "homebrew import", file=("m.toml", b'[moves.wink]\nname = "Wink"\neveryone = true\nthen = "Oh."')
        )
        await gm.say("campaign settings", remind_after="1h")
        await ann.say("lines add", text="spiders \x00🕷")
        await ann.say("character secret")
        await ann.fill(secret="a mole")
        await ann.say("roll", secret=True, note="hush")
        board = await gm.say("board")
        card = await ann.press(await ann.move("Flirt", throw=(3, 3)), "Beatrice")
        await room.wait(3600)
        assert "still waits" in room.public()[-1]
        await bea.press(card, "Both")
        await gm.press(await gm.say("undo"), "Undo")
        assert ("Both" in card.buttons, "waits for Beatrice" in board) == (True, True)
        assert ("hush" in await gm.say("log", character="Ange"), "hush" in await bea.say("log")) == (
            True,
            False,
        )
        assert "Oh." in await bea.move("Wink")
        for forged in ("log:\x00:from:5", "page:log:5/\x00:0", "repost"):
            await ann.forge(await ann.sheet(), f"{(await room.stored()).id}:{forged}", ["\x00"])

        export = await gm.download("campaign export")
        await gm.press(await gm.say("campaign delete", name="Cold Hearts"), "Delete for good")
        await gm.say("campaign import", file=("c.json", export))
        assert await gm.download("campaign export") == export
