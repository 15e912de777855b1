"""Discord sometimes sends a suggestion's label for its value. Every autocomplete in the tree is tried."""

import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from tests.bot.interaction.test_every_command import leaves, required


async def busy_spies(room):
    await room.spies()
    await room.gm.say("character create", name="Wren", stats="3 1 0")
    await room.hooks("Wren", "Ange", 2)
    await room.gm.say("gm tag", character="Ange", text="A long story, " * 12)
    await room.gm.say("character retire", name="Chise")
    await room.gm.press(room.gm.messages[-1], "Yes, decide for Chise")


async def busy_pacts(room):
    await room.pacts()
    await room.gm.say("character create", name="Wren", stats="2 1 0 -1")
    for name in ("Wren", "Mira"):
        await room.gm.say("gm condition", character=name, condition="Hopeless")


async def offered(room, name, option, typed="", /, **filled):
    return await room.gm.member.autocomplete(room.channel, name, option, typed, **filled)


async def cases(room):
    """Each suggestion whose label isn't its value, with the command's other options filled in."""
    for name, command in leaves(room):
        suggested = [option["name"] for option in command.get("options", []) if option.get("autocomplete")]
        filled = required(command, room.ann, "Dot")
        for option in (option for option in suggested if option in filled):
            filled[option] = next((c["value"] for c in await offered(room, name, option)), "Dot")
        if "stats" in suggested:
            filled["stats"] = (await offered(room, name, "stats"))[0]["value"]
        for option in suggested:
            others = {key: value for key, value in filled.items() if key != option and key in suggested}
            for typed in ("", "the baker"):
                for choice in await offered(room, name, option, typed, **others):
                    if choice["name"] != choice["value"]:
                        yield name, filled, option, choice


async def outcome(room, file, name, options):
    """What a command shows and stores. The database is then put back."""
    with closing(sqlite3.connect(file)) as live, closing(sqlite3.connect(":memory:")) as copy:
        live.backup(copy)
        now = room.now
        await room.gm.say(name, **options)
        shown = [(seen.text, seen.buttons, seen.options) for seen in room.gm.messages]
        cast = [replace(character, id="") for character in (await room.stored()).state.characters]
        copy.backup(live)
        room.now = now
    return shown, cast


@pytest.mark.parametrize("setting", [busy_spies, busy_pacts])
async def test_every_label_does_what_its_value_does(room, tmp_path, setting):
    await setting(room)
    room.dice.randint = lambda least, most: most
    tried = set()
    for name, filled, option, choice in [case async for case in cases(room)]:
        by_value, by_label = [
            await outcome(room, tmp_path / "bot.db", name, filled | {option: choice[part]})
            for part in ("value", "name")
        ]
        assert by_label == by_value, (name, option, choice)
        tried.add((name, option))
    assert {("move", "name"), ("roll", "stat"), ("odds", "move")} <= tried


async def test_a_label_still_counts_once_its_numbers_have_changed(spies):
    await spies.hooks("Ange", "Beatrice", 1)
    await spies.ann.say("bribe", target="Beatrice (Hooks: 2)", request="Look away")
    await spies.ann.move("Flirt (Lies −1)", "Someone else: the baker", throw=(3, 3))
    state = (await spies.stored()).state
    (bribe,), move = state.open, state.recent[-1].move
    assert (state.names[bribe.target], move.name, move.stranger) == ("Beatrice", "Flirt", "the baker")


@pytest.mark.parametrize(("cut", "kept"), [(25, "Prodigy"), (None, "Prodigy: my own way")])
async def test_a_label_cut_short_counts_and_free_text_is_kept(spies, cut, kept):
    (label,) = await spies.ann.suggestions("character create", "playbook", "Prodigy")
    await spies.ann.say(
        "character create", name="Dot", stats="2 1 1", playbook=f"{label[:cut]}…" if cut else kept
    )
    assert (await spies.stored()).state.characters[-1].playbook == kept
