MOVE = b"""
[tracks.favours]
name = "Favours"
start = 1

[moves.knock]
name = "Knock"
everyone = true
then = [{ experience = 1 }, { ask = "roller", options = [
  { label = "A way in", needs = [{ track = "favours" }] },
  { label = "The gossip", needs = [{ track = "favours" }] },
] }]
"""


async def test_a_question_whose_options_the_table_has_taken_away_still_finishes_and_travels(spies):
    await spies.gm.say("homebrew import", file=("m.toml", MOVE))
    card = await spies.ann.move("Knock")
    await spies.gm.say("homebrew import", file=("m.toml", MOVE.replace(b"start = 1", b"start = 0")))
    gm = spies.gm.at(spies.guild.create_text_channel("again"))
    await gm.say("campaign import", file=("c.json", await spies.gm.download("campaign export")))
    assert len((await spies.stored(gm.channel)).state.open) == 1
    await spies.ann.say("pending")
    assert "Experience 0 → 1" in await spies.ann.press(card, "Carry on")
