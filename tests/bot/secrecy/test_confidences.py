import logging
import sqlite3
from contextlib import closing


def everything_stored(room):
    with closing(sqlite3.connect(room.address.file)) as db:
        return "\n".join(line for line in db.iterdump() if line.startswith("INSERT"))


async def everything_readable(seat):
    cards = [
        await seat.say(name)
        for name in ("log", "board", "pending", "campaign info", "lines list", "undo", "map")
    ]
    cards += [await seat.sheet("Ange"), await seat.say("log", character="Ange")]
    return "\n".join(card.text for card in cards) + (await seat.download("recap")).decode()


async def test_a_secret_reaches_its_owner_and_the_gms_and_nobody_else(spies):
    await spies.ann.say("character secret")
    await spies.ann.fill(secret="loyal to the Kingdom")
    own_form = spies.ann.result
    roll = await spies.ann.say("roll", stat="lies", note="poison the tea", secret=True)
    assert roll.private

    seen = await everything_readable(spies.bea)
    assert ("Kingdom" in seen, "poison" in seen) == (False, False)
    assert "isn't your spy" in await spies.bea.say("character secret", character="Ange")
    campaign, theirs = await spies.stored(), await spies.bea.sheet()
    for forged in (roll.id_of("Reveal"), f"{campaign.id}:page:entry:{campaign.revision}:0"):
        assert "don't know that control" in await spies.bea.forge(theirs, forged)

    await spies.gm.say("character secret", character="Ange")
    assert (spies.gm.form, own_form.response.ephemeral) == ({"secret": "loyal to the Kingdom"}, True)
    assert all(["poison" in await spies.gm.say("log"), "poison" in await spies.ann.say("log")])
    assert b"poison" not in await spies.gm.download("recap")


async def test_a_secret_roll_is_revealed_once(spies):
    roll = await spies.ann.say("roll", note="poison the tea", secret=True)
    reveal = roll.id_of("Reveal")
    shown = await spies.ann.press(roll, "Reveal")
    assert (shown.private, "poison" in shown, "poison" in await spies.bea.say("log")) == (False, True, True)
    assert "done already" in await spies.ann.forge(roll, reveal)


async def test_an_undone_characters_secret_does_not_pass_to_the_next(spies):
    await spies.cho.say("character secret")
    await spies.cho.fill(secret="a mole")
    await spies.cho.press(await spies.cho.say("undo"), "Undo")
    await spies.bea.say("character create", name="Chise", stats="2 1 1")
    assert (await spies.stored()).state.characters[-1].player == str(spies.bea.id)
    await spies.bea.say("character secret")
    assert not spies.bea.form["secret"]


async def test_the_author_of_an_x_card_or_a_line_is_nowhere(spies, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    quiet = spies.seat("Quiet")
    marks = [str(quiet.id), "Quiet"]
    for name, options in (
        ("x-card", {}),
        ("lines add", {"text": "spiders"}),
        ("lines add", {"text": "torture", "kind": "veil"}),
    ):
        assert (await quiet.say(name, **options)).private
        marks.append(str(quiet.result._interaction.id))
    posts = spies.public()[-3:]
    assert ["pause" in posts[0], "spiders" in posts[1], "off screen" in posts[2]] == [True] * 3

    await spies.gm.press(await spies.gm.say("undo"), "Undo")
    assert "Lines: never\n• spiders\nVeils: off screen\n• torture" in await spies.ann.say("lines list")
    places = [repr([vars(post.stored) for post in posts]), everything_stored(spies), caplog.text]
    places += [await everything_readable(spies.gm), (await spies.gm.download("campaign export")).decode()]
    assert [mark for mark in marks for place in places if mark in place] == []
    await spies.gm.press(await spies.gm.say("lines remove", text="spi"), "Strike it")
    assert "spiders" not in await spies.ann.say("lines list")


async def test_not_this_returns_the_hooks_and_no_undo_brings_the_move_back(room):
    spies = await room.spies(spends="wait")
    await spies.hooks("Ange", "Beatrice", 3)
    before = (await spies.stored()).state.characters
    card = await spies.ann.move("Open Up", "Beatrice", throw=(2, 2), note="too much")
    not_this = card.id_of("Not this")
    await spies.ann.press(card, "−1")
    await spies.bea.forge(card, not_this)
    assert ("waved off" in card, "too much" in card, card.controls) == (True, False, [])
    for _ in range(2):
        assert (await spies.stored()).state.characters == before
        await spies.gm.press(await spies.gm.say("undo"), "Undo")
        assert ((await spies.stored()).state.open, "waved off" in card) == ((), True)
    assert not any("too much" in message for message in [*spies.public(), await spies.cho.say("log")])


async def test_deleting_a_campaign_erases_all_of_it(spies):
    await spies.ann.move("Flirt", "Beatrice", throw=(3, 3))
    await spies.ann.move("Flirt")
    await spies.ann.say("lines add", text="spiders")
    await spies.ann.say("character secret")
    await spies.ann.fill(secret="a mole")
    await spies.gm.say("homebrew import", file=("m.toml", b'[moves.a]\nname = "A"'))
    stored = everything_stored(spies)
    assert [
        t for t in ("cards", "menus", "lines", "secrets", "homebrew") if f'INTO "{t}"' not in stored
    ] == []
    confirm = await spies.gm.say("campaign delete", name="Cold")
    assert "Only this campaign's GMs" in await spies.ann.forge(
        await spies.ann.sheet(), confirm.id_of("Delete for good")
    )
    await spies.gm.press(confirm, "Delete for good")
    assert everything_stored(spies).count("INSERT") == 1  # The migration's revision.
