"""What a published game asks of the bot: hundreds of moves, moves that lead on, or no stats at all."""

from tests.engine.moves.test_move_chains import AID, MOVES
from tests.kit.games.bare_game import BARE, large

NO_STATS = b"""
id = "plain"
name = "Plain"
dice = [6, 6]
bands = [{ id = "miss", name = "Miss" }, { id = "hit", name = "Hit", least = 7 }]
moves.try = { name = "Try", roll = "flat", hit = "It works." }
"""


async def test_a_game_of_250_moves_is_browsed_by_playbook(room):
    gm, ann = room.gm, room.ann
    await gm.say("campaign start", rules=("large.toml", large()))
    books = await ann.say(
        "character create",
        name="Ida",
    )
    await ann.pick(await ann.press(await ann.pick(books, "Book 29"), "Wit +1, Grit +0"), "Knack 29.2")

    book = await ann.pick(await ann.say("rules"), "Book 28")
    assert "Roll with Wit" in await ann.pick(book, "Knack 28.4")
    assert len(await ann.suggestions("move", "name")) == 11
    assert len(await ann.suggestions("homebrew learn", "name", "Book 17")) == 8

    await gm.say("gm xp", character="Ida", by=1)
    menu = await ann.pick(await ann.say("advance"), "A move…")
    assert "Learn Knack 29.3" in menu.options
    await ann.pick(await ann.pick(menu, "Book 27"), "Learn Knack 27.0")
    assert "Knack 27.0" in await ann.sheet()


async def test_moves_lead_on_answer_rolls_and_ask_for_words(room):
    gm, ann, bea = room.gm, room.ann, room.bea
    await gm.say("campaign start", rules=("bare.toml", (BARE + MOVES + AID).encode()))
    await ann.say("character create", name="Ida", stats="3 0")
    await bea.say("character create", name="Kit", stats="1 0")

    await ann.move("Forage", throw=(2, 2))
    assert "Wit +3 · Forage +1 = 8" in room.public()[-1]
    assert "+6 is held to +4" in await ann.move("Watch", throw=(1, 1), modifier=3)
    assert "Then you make Watch taking +1" in await ann.say("rules", topic="Forage")
    assert "doesn't make Heal: its cost can't be paid" in await ann.move("Rest")

    roll = await ann.move("Watch", throw=(3, 3))
    room.dice.load(4, 4)
    await bea.press(roll, "Kit: Aid (roll for +1)")
    assert "Aid +1 = 10" in roll
    assert "Ida's roll takes +1" in room.public()[-2]

    hunt = await ann.move("Hunt")
    assert "for Ida to answer" in await bea.press(hunt, "Write it…")
    await ann.press(hunt, "Write it…")
    await ann.fill(name="the *Baron*")
    assert ("answers “the *Baron*”" in hunt, "Prey: the *Baron*" in await ann.sheet()) == (True, True)

    pry = await ann.move("Pry")
    await ann.press(pry, "Someone else…")
    await ann.fill(name="the guard")
    await ann.press(pry, "Wit +3")
    assert "the guard" in room.public()[-1]


async def test_a_game_with_no_stats(room):
    gm, ann = room.gm, room.ann
    await ann.press(await gm.say("campaign start", rules=("plain.toml", NO_STATS)), "Make a character")
    await ann.fill(name="Ida")
    assert "It works." in await ann.move("Try", throw=(3, 4))
    assert "has no stats" in await room.bea.say("character create", name="Kit", stats="1 2")
    assert "21/36" in await ann.say("odds")
    for command in ("sheet", "rules", "help", "board", "log", "roll"):
        assert "stat" not in (await ann.say(command)).text.lower(), command
