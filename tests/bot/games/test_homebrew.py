from pathlib import Path

SPECIAL = (Path(__file__).parents[3] / "tests/fixtures/homebrew-1/special-moves.toml").read_bytes()


async def test_a_move_written_in_the_form_rolls_and_takes_hook_spends(spies):
    await spies.gm.say("homebrew add")
    await spies.gm.fill(
        name="Dead Drop\nLeave a parcel.", roll=["clues"], on_shaky="{roller} is followed.", on_bust="Lost."
    )
    assert "hasn't learned" in await spies.ann.move("Dead Drop")
    await spies.ann.say("homebrew learn", name="dead")
    await spies.hooks("Beatrice", "Ange", 1)
    card = await spies.ann.move("Dead Drop", throw=(2, 3))
    await spies.bea.press(card, "+1")
    assert "Ange is followed." in card
    assert "Dead Drop (Clues): known by Ange" in await spies.bea.say("homebrew list")

    await spies.gm.say("homebrew add", name="dead drop")
    assert spies.gm.form["on-shaky"] == "{roller} is followed."


async def test_the_advance_offers_the_tables_moves_or_a_new_one(spies):
    await spies.gm.say("campaign settings", unofficial=False)
    await spies.gm.say("homebrew import", file=("m.toml", SPECIAL))
    await spies.gm.say("gm xp", character="Ange", by=10)
    await spies.ann.pick(await spies.ann.say("advance"), "Learn Take the Fall")
    menu = await spies.ann.say("advance")
    await spies.ann.pick(menu, "Write a new Special Move")
    assert "already" in await spies.ann.fill(name="forged papers", roll=["none"], on_bust="Mine now.")
    await spies.ann.pick(menu, "Write a new Special Move")
    await spies.ann.fill(name="Quick Change", roll=["none"], on_flawless="A new coat, a new name.")
    sheet = await spies.ann.sheet()
    assert all(text in sheet for text in ("Take the Fall", "Quick Change"))
    assert "Experience" not in sheet
    assert "A new coat, a new name." in await spies.ann.move("Quick Change")


async def test_forty_moves_can_each_be_found_listed_and_rolled(spies):
    toml = "".join(
        f'[moves.m{n}]\nname = "Trick {n}"\neveryone = true\nroll = "lies"\nflawless = "Ta-da {n}"\n'
        for n in range(40)
    )
    await spies.gm.say("homebrew import", file=("m.toml", toml.encode()))
    listing = await spies.ann.every_page(await spies.ann.say("homebrew list"))
    for n in range(40):
        assert f"Trick {n} (" in listing
        assert f"Trick {n} (Lies +2)" in await spies.ann.suggestions("move", "name", f"trick {n}")
        assert f"Ta-da {n}" in await spies.ann.move(f"Trick {n}", throw=(6, 6))
    menu = await spies.ann.pick(await spies.ann.sheet(), "All moves…")
    assert len(menu.options) == 48


async def test_a_misspelt_key_in_the_third_move_imports_nothing(spies):
    reply = await spies.gm.say("homebrew import", file=("m.toml", SPECIAL.replace(b"most = 2", b"mots = 2")))
    assert all(text in reply for text in ("Open the Safe House", "“mots”", "Did you mean “most”"))
    assert (await spies.stored()).game.homebrew == {}


async def test_an_export_imports_and_a_removed_move_still_finishes(spies):
    starter = await spies.gm.download("homebrew export")
    assert "My Escape Notice" in await spies.gm.say("homebrew import", file=("m.toml", starter))
    await spies.gm.say("homebrew import", file=("m.toml", SPECIAL))
    await spies.ann.say("homebrew learn", name="Take the Fall")
    card = await spies.ann.move("Take the Fall", "Beatrice", throw=(4, 4))
    moves, exported = (await spies.stored()).game.homebrew, await spies.gm.download("homebrew export")
    await spies.gm.say("homebrew remove", name="Take the Fall")
    assert "Take the Fall" not in await spies.ann.sheet()
    await spies.bea.press(card, card.buttons[0])
    assert "Suspicion 0 → 1" in card
    await spies.gm.say("homebrew import", file=("m.toml", exported))
    assert (await spies.stored()).game.homebrew == moves


async def test_a_move_that_the_form_cannot_hold_is_not_opened_in_it(spies):
    toml = '[moves.m]\nname = "Gamble"\nthen = [{ if = { track = "heat" }, then = [{ experience = 1 }] }]'
    await spies.gm.say("homebrew import", file=("m.toml", toml.encode()))
    assert "would lose" in await spies.gm.say("homebrew add", name="Gamble")
