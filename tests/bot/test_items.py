"""Items, from the command and from the sheet."""


async def test_a_player_adds_uses_and_hands_over_items(spies):
    ann, bea = spies.ann, spies.bea
    assert "Herbs 0 → 3" in (await ann.say("item add", name="Herbs", count=3)).text
    assert await ann.suggestions("item use", "name") == ["Herbs ×3"]
    await ann.say("item give", name="herbs", to="Beatrice")
    assert "Herbs ×1" in (await bea.sheet()).text
    await ann.press(await ann.press(await ann.sheet(), "Use one up"), "Herbs")
    await ann.press(await ann.sheet(), "Add an item")
    await ann.fill(name="@everyone's *rope*", count="2")
    assert "Herbs ×1 · " in (await ann.sheet()).text
    assert "@everyone's *rope* ×2" in (await ann.sheet()).text
