"""Whose words are whose: in session zero, on sheets and in secrets."""

import shutil
from pathlib import Path

from bot.store.address import Address
from tests.kit.room import Room
from tests.store.test_forgetting import everything, forget


async def send(seat, words=None, **boxes):
    """Send the open form, with these words for every relationship, and the rest as it came."""
    form = {box: words if words and box.startswith("to-") else text or "" for box, text in seat.form.items()}
    return await seat._do(seat.member.submit_modal(seat.result, form | boxes))


async def secret(seat, character, text=None):
    await seat.say("character secret", character=character)
    return seat.form["secret"] if text is None else await seat.fill(secret=text)


def files_holding(room, text):
    file = room.address.file
    return [part.name for part in file.parent.glob(f"{file.name}*") if text.encode() in part.read_bytes()]


async def test_only_her_sister_goes_and_what_she_wrote_of_a_character_since_handed_on(spies):
    gm, ann, bea = spies.gm, spies.ann, spies.bea
    zero = await gm.say("gm session-zero")
    for seat in (ann, bea):
        await seat.press(zero, "Add mine")
        await send(seat, "sister")
        await seat.say("character edit")
        await send(seat, look="tall")
    await gm.press(zero, "Confirm")
    await secret(ann, "Ange", "a mole")
    await secret(bea, "Beatrice", "a mole")
    await gm.say("gm assign", character="Ange", member=spies.cho)
    # Her next player sends the forms back with Ann's words untouched.
    await spies.cho.say("character edit", character="Ange")
    await send(spies.cho, pronouns="they", portrait="https://example.com/new.png")
    await secret(spies.cho, "Ange", "a mole")

    await forget(ann)
    ange, beatrice, _ = (await spies.stored()).state.characters
    assert (ange.ties, ange.look, ange.portrait) == ({}, "", "https://example.com/new.png")
    assert (list(beatrice.ties.values()), beatrice.look) == (["sister", "sister"], "tall")
    assert (await secret(gm, "Ange") or "", await secret(gm, "Beatrice")) == ("", "a mole")
    log = await gm.every_page(await gm.say("log"))
    assert ("someone" in log, "@0" in log) == (True, False)


async def test_a_removed_characters_secret_comes_back_unless_its_writer_is_forgotten(spies):
    gm = spies.gm
    await gm.say("gm npc", name="Wren")
    await secret(gm, "Wren", "the buyer")
    await secret(spies.bea, "Beatrice", "a mole")
    for name in ("Wren", "Beatrice"):
        await gm.press(await gm.say("gm remove", character=name), f"Yes, remove {name}")
    await forget(spies.ann)
    await forget(spies.bea)
    for _ in range(2):
        await gm.press(await gm.say("undo"), "Undo")
    assert (await secret(gm, "Wren"), await secret(gm, "Beatrice") or "") == ("the buyer", "")


async def test_a_replaced_or_emptied_secret_is_in_no_file(spies):
    await secret(spies.ann, "Ange", "the first truth")
    await secret(spies.ann, "Ange", "the second truth")
    assert (files_holding(spies, "first truth"), bool(files_holding(spies, "second truth"))) == ([], True)
    await secret(spies.ann, "Ange", "")
    assert files_holding(spies, "second truth") == []


async def test_a_mistyped_count_keeps_her_words_until_they_are_sent(spies):
    ann, zero = spies.ann, await spies.gm.say("gm session-zero")
    await ann.press(zero, "Add mine")
    refusal = await send(ann, "my sister", hooks="one")
    assert (refusal.private, "can't read “one” as 2 numbers" in refusal) == (True, True)
    await ann.press(refusal, "Correct it")
    assert list(ann.form.values()) == ["my sister", "my sister", "one"]
    assert "from 0 to" in await send(ann, hooks="1 999")
    await ann.press(zero, "Add mine")
    assert list(ann.form.values()) == ["my sister", "my sister", "1 999"]
    await send(ann, "my twin", hooks="1 2")
    await ann.press(zero, "Add mine")
    assert list(ann.form.values()) == ["my twin", "my twin", "1 2"]


async def test_someone_is_forgotten_in_a_database_of_format_2(tmp_path, logged_errors):
    file = shutil.copy(Path(__file__).parents[2] / "fixtures/format-2/spies.db", tmp_path)
    async with Room(Address.of_file(Path(file))).open() as room:
        await room.env.advance_time(1)  # Past the ids that the fixture used.
        hers = [str(room.ann.id), "A mole", "A private note"]
        assert all([text in await everything(room) for text in hers])
        await room.gm.say("gm assign", character="Ange", member=room.bea)
        await forget(room.ann)
        left = await everything(room)
        assert ([text for text in hers if text in left], "The maid." in left) == ([], True)
        assert "@0" not in await room.gm.every_page(await room.gm.say("log"))


async def test_and_in_an_export_of_format_2(room):
    await room.env.advance_time(1)
    export = (Path(__file__).parents[2] / "fixtures/format-2/spies.json").read_bytes()
    await room.gm.say("campaign import", file=("old.json", export))
    await room.gm.say("gm assign", character="Ange", member=room.bea)
    assert await secret(room.bea, "Ange") == "A mole"
    await forget(room.ann)
    assert [text for text in ("A mole", "A private note") if text in await everything(room)] == []


async def test_a_form_that_was_left_open_does_not_erase_a_later_secret(spies):
    await spies.gm.say("character secret", character="Ange")
    await secret(spies.ann, "Ange", "A twin")
    refusal = await spies.gm.fill(secret="A mole")
    assert ("has changed" in refusal, "A mole" in refusal) == (True, True)
    assert await secret(spies.ann, "Ange") == "A twin"
