"""What a table wrote beside what the game has, through an export and Forget me."""

from tests.store.test_forgetting import forget

STRIKE = b"""
[moves.strike]
name = "Strike"
then = ["Ours."]

[playbooks.brawler]
name = "Brawler"
moves = ["strike"]
"""
MARK = b"""
[moves.mark]
name = "Mark"
everyone = true
then = [{ ask = "roller", prompt = "Whom?", typed = true, then = [{ tag = "Prey" }] }]
"""


async def test_a_move_stays_while_the_games_own_could_not_take_its_place(room):
    await room.pacts()
    await room.gm.say("homebrew import", file=("moves.toml", STRIKE))
    await room.cho.say("character create", name="Dot", stats="2 1 0 -1", playbook="Brawler")
    assert "change this first" in await room.gm.say("homebrew remove", name="Strike")
    await room.gm.say("homebrew remove", name="Brawler")
    await room.gm.say("homebrew remove", name="Strike")
    assert (await room.stored()).game.homebrew == {}
    file, elsewhere = await room.gm.download("campaign export"), room.guild.create_text_channel("other")
    assert "Imported" in await room.gm.at(elsewhere).say("campaign import", file=("export.json", file))


async def test_a_forgotten_answer_reads_as_erased(room):
    await room.spies()
    await room.gm.say("homebrew import", file=("moves.toml", MARK))
    await room.ann.press(await room.ann.move("Mark"), "Write it…")
    await room.ann.fill(**dict.fromkeys(room.ann.form, "The consul"))
    await forget(room.ann)
    assert "Ange answers “(erased)”" in await room.gm.say("log")
