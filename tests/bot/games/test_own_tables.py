"""A table's own tables to draw from, through the commands that store and carry them."""

FILE = b"""
[tables.place]
name = "Our places"
adds = true
entries = [
  "The moon",
  { text = "{character}'s flat", if = { track = "heat" }, then = { track = "heat", by = 1 } },
]
"""


async def test_they_are_stored_listed_exported_and_removed(spies):
    built_in = (await spies.stored()).game.tables
    assert "Our places" in await spies.gm.say("homebrew import", file=("t.toml", FILE))
    assert "Our places" in await spies.ann.say("homebrew list")
    tables = (await spies.stored()).game.tables
    assert [entry.text for entry in tables["place"].entries[-2:]] == ["The moon", "{character}'s flat"]

    gm = spies.gm.at(spies.guild.create_text_channel("copy"))
    await gm.say("campaign import", file=("c.json", await spies.gm.download("campaign export")))
    assert (await spies.stored(gm.channel)).game.tables == tables

    exported = await spies.gm.download("homebrew export")
    await spies.gm.say("homebrew remove", name="Our places")
    assert (await spies.stored()).game.tables == built_in
    await spies.gm.say("homebrew import", file=("t.toml", exported))
    assert (await spies.stored()).game.tables == tables
