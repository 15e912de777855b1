"""Items, from the command and from the sheet, and a fight's cards."""

from tests.kit.games.third_games import UNDERLAMP_FILE


async def test_a_player_adds_uses_and_hands_over_items(spies):
    ann, bea = spies.ann, spies.bea
    assert "Herbs 0 → 3" in (await ann.say("item add", name="Herbs", count=3)).text
    assert await ann.suggestions("item use", "name") == ["Herbs ×3"]
    await ann.say("item give", name="herbs", to="Beatrice")
    assert "Herbs ×1" in (await bea.sheet()).text
    await ann.press(await ann.pick(await ann.sheet(), "Use up an item"), "Herbs")
    await ann.pick(await ann.sheet(), "Add an item")
    await ann.fill(name="@everyone's *rope*", count="2")
    assert "Herbs ×1 · " in (await ann.sheet()).text
    assert "@everyone's *rope* ×2" in (await ann.sheet()).text


async def test_a_blow_brings_a_crisis_at_once_and_all_of_it_survives_an_export(room):
    await room.gm.say("campaign start", rules=("game.toml", UNDERLAMP_FILE))
    await room.ann.say("character create", name="Brann", playbook="Doorbreaker")
    await room.bea.say("character create", name="Wick", playbook="Wickfinder")
    await room.bea.move("Take Their Measure", "the troll", throw=(6, 6))
    await room.ann.move("Cleave", "Wick", throw=(6, 6, 10))
    await room.ann.move("Cleave", "Wick", throw=(6, 6, 3))
    blow, crisis = room.ann.messages[-2:]
    assert "HP 2 → 0 (🎲 1d10: 3, plus Brawn 2)" in blow
    assert crisis.buttons == ["Roll it"]
    copy = room.gm.at(room.guild.create_text_channel("copy"))
    await copy.say("campaign import", file=("c.json", await room.gm.download("campaign export")))
    text = (await copy.sheet("Wick")).text
    assert all(part in text for part in ("HP 0/14", "Measure (the troll) 3/3", "Salve ×3"))
