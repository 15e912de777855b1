"""A campaign whose game is a file that its GM uploaded."""

import re
from pathlib import Path

import pytest

from bot.cards.reference.rules import topics
from bot.store.tables import schema
from engine import built_in_games, load, load_game, save
from engine.rulebook.loader import game_source
from engine.rulebook.schema.rules import Game
from tests.bot.cards.test_lookups import whole_help
from tests.kit.games.third_games import KITCHEN, UNDERSTUDIES

FIXTURES = Path(__file__).parents[2] / "fixtures"
LIGHTHOUSE = (FIXTURES / "lighthouse.toml").read_bytes()
NO_CONDITION = LIGHTHOUSE.replace(b"soaked", b"frozen").replace(b"Soaked", b"Frozen")


@pytest.fixture
async def keepers(room):
    started = await room.gm.say("campaign start", rules=("game.toml", LIGHTHOUSE))
    assert started.buttons == ["Make a keeper"]
    await room.ann.say("character create", name="Ida", stats="3 1")
    return room


async def replace_with(room, data):
    return await room.gm.say("campaign rules", file=("game.toml", data))


async def test_an_uploaded_game_plays_after_a_restart_and_comes_back_as_it_was_sent(keepers):
    await keepers.gm.say("homebrew add")
    await keepers.gm.fill(name="Row", roll=["nerve"], on_lit="Ashore.")
    await keepers.restart()
    assert "The beam sweeps out." in await keepers.ann.move("Trim", throw=(8, 8, 8))
    assert "Ashore." in await keepers.ann.say("rules", topic="Row")
    assert await keepers.gm.download("campaign rules") == LIGHTHOUSE
    assert "GMs can do that" in await keepers.ann.say("campaign rules")


async def test_with_no_game_it_asks_and_keeps_the_name_and_pace(room):
    menu = await room.gm.say("campaign start", name="Act 2: Dusk", pace="post")
    assert (menu.private, menu.options) == (True, ["In Love And War", "Sealed Pacts"])
    await room.gm.pick(menu, "Sealed Pacts")
    stored = await room.stored()
    assert (stored.name, stored.game.id, stored.settings.style.pace) == (
        "Act 2: Dusk",
        "sealed-pacts",
        "post",
    )


async def test_a_faulty_file_or_two_games_at_once_start_nothing(room):
    faulty = ("game.toml", LIGHTHOUSE.replace(b'roll = "craft"', b'roll = "carft"'))
    assert "Did you mean “craft”" in await room.gm.say("campaign start", rules=faulty)
    assert "either" in await room.gm.say("campaign start", game="sealed", rules=("game.toml", LIGHTHOUSE))
    assert await room.stored() is None


async def test_a_changed_copy_of_a_built_in_game_is_one_campaigns_alone(spies):
    source = await spies.gm.download("campaign rules")
    assert source == game_source("in-love-and-war")
    changed = source.replace(b'name = "Flirt"', b'name = "Charm"')
    assert "is built in" in await replace_with(spies, changed)
    channel = spies.env.create_guild("Another").create_text_channel("table")
    other = spies.seat("Dee", channel=channel)
    await other.say("campaign start", rules=("game.toml", changed))
    assert ("Charm" in await other.say("rules"), "Charm" in await spies.gm.say("rules")) == (True, False)
    assert (await spies.stored()).game == built_in_games()["in-love-and-war"]


async def test_replacing_shows_the_changes_first_and_nothing_trips_on_the_old_keys(keepers):
    gm, ann = keepers.gm, keepers.ann
    await ann.press(await ann.move("Trim", throw=(1, 1, 1)), "Go outside (condition: Soaked)")
    refusal = await replace_with(keepers, NO_CONDITION)
    assert ("The sheet of Ida has Soaked" in refusal, refusal.buttons) == (True, [])
    await gm.say("gm condition", character="Ida", condition="Soaked", clear=True)
    await gm.say("scene end")
    menu = await keepers.bea.say("character create", name="Jo")

    card = await replace_with(keepers, NO_CONDITION)
    assert all(text in card for text in ("added: Frozen", "removed: Soaked", "undo starts afresh"))
    assert "soaked" in (await keepers.stored()).game.conditions
    await keepers.restart()
    await gm.press(card, "Replace the game")
    assert await gm.result.followups[-1].attachments[0].read() == LIGHTHOUSE
    assert "Undo starts afresh" in keepers.public()[-1]
    assert "nothing left to undo" in await gm.say("undo")
    assert "very old" in await keepers.bea.press(menu, menu.buttons[0])
    assert "Trim the Wick" in await gm.say("log")
    assert b"Trim the Wick" in await gm.download("recap", span="sitting")
    assert "Go outside (condition: Frozen)" in (await ann.move("Trim", throw=(1, 1, 1))).buttons


async def test_the_fit_is_checked_again_when_the_button_is_pressed(keepers):
    card = await replace_with(keepers, NO_CONDITION)
    await keepers.gm.say("gm condition", character="Ida", condition="Soaked")
    assert "nothing changed" in await keepers.gm.press(card, "Replace the game")
    assert await keepers.gm.download("campaign rules") == LIGHTHOUSE


async def test_a_file_that_the_tables_own_moves_do_not_fit_is_refused(keepers):
    await keepers.gm.say(
        "homebrew import", file=("m.toml", b'[moves.dip]\nname = "Dip"\nthen = [{ condition = "soaked" }]')
    )
    assert "Dip" in await replace_with(keepers, NO_CONDITION)


async def test_only_the_latest_file_shown_can_be_put_in_play(keepers):
    first = await replace_with(keepers, NO_CONDITION)
    await replace_with(keepers, LIGHTHOUSE + b"# A comment.\n")
    assert "Another file" in await keepers.gm.press(first, "Replace the game")


@pytest.mark.parametrize(
    "file", [FIXTURES / "understudies.toml", FIXTURES.parents[1] / "docs/games/night-kitchen.toml"]
)
async def test_help_rules_and_the_form_speak_only_the_games_own_words(room, file):
    gm = room.gm
    text = (await gm.say("campaign start", rules=("game.toml", file.read_bytes()))).text + await whole_help(
        gm
    )
    game = (await room.stored()).game
    for topic in topics(game).values():
        text += await gm.every_page(await gm.say("rules", topic=topic))
    await gm.say("homebrew add")
    for box in gm.result.modal["components"]:
        text += " ".join(f"\n{each['label']}" for each in [box, *box["component"].get("options", [])])
    said = re.sub(r"/[a-z-]+( (start|end|hooks))?", "", text.replace("Hooks & Pacts", "")).lower()
    foreign = ["spy", "hook", "experience", "advance", "crisis", "mission", "bribe", "villain", "peril"]
    values = [getattr(game.words, name).lower() for name in game.words.__struct_fields__]
    unused = "|".join(word for word in foreign if word not in values)
    assert re.findall(rf".*\b(?:{unused}).*", said) == []


async def test_a_stored_game_is_loaded_without_reading_its_file_again(keepers):
    copy = keepers.gm.at(keepers.guild.create_text_channel("copy"))
    await copy.say("campaign import", file=("c.json", await keepers.gm.download("campaign export")))
    async with keepers.env.bot.services.database.writing() as db:
        await db.execute(schema.homebrew.update().values(rules="Not a game."))
    await keepers.restart()
    for campaign in (await keepers.stored(), await keepers.stored(copy.channel)):
        assert campaign.game.base == load_game(LIGHTHOUSE)


@pytest.mark.parametrize("game", [*built_in_games().values(), KITCHEN, UNDERSTUDIES], ids=lambda g: g.id)
def test_a_game_is_the_same_once_saved(game):
    assert load(save(game), Game) == game


def with_oil(keys):
    last = b'crisis = "face-the-sea" }'
    return (
        LIGHTHOUSE.replace(last, last + b', oil = { name = "Oil", %s }' % keys.encode())
        if keys
        else LIGHTHOUSE
    )


@pytest.mark.parametrize(
    ("old", "by", "new", "said"),
    [
        ("top=6, shared=true", 5, "top=2, shared=true", "table's Oil is at 5, which the new “top”"),
        ("top=6, shared=true", 5, "top=6", "isn't shared"),
        ("top=6, shared=true", 5, "", "no “oil” among its tracks"),
        ("top=6, shared=true", 0, "top=6, shared=true, start=2", "table's Oil is at 0, and the new “start”"),
        ("top=6, start=5", 0, "top=6, start=1", "Ida's Oil is at 5, and the new “start” would make it 1"),
        ("top=6, shared=true", 5, "top=5, shared=true, start=1", "Replace the game"),
        ("top=6, shared=true", 0, "", "Replace the game"),
    ],
)
async def test_a_new_file_never_moves_a_track(room, old, by, new, said):
    await room.gm.say("campaign start", rules=("game.toml", with_oil(old)))
    await room.ann.say("character create", name="Ida", stats="3 1")
    if by:
        await room.gm.say("gm track", character="Ida", track="Oil", by=by)
    card = await replace_with(room, with_oil(new))
    assert said in (card.buttons or card)


async def test_a_replacement_that_had_to_queue_takes_its_button_away(keepers):
    card = await replace_with(keepers, NO_CONDITION)
    jobs = keepers.env.bot.services.jobs.short._jobs
    jobs[0] += 1  # Another server's.
    await keepers.gm.press(card, "Replace the game")
    del jobs[0]
    await keepers.env.bot.services.jobs.short._worker.stop()
    assert "frozen" in (await keepers.stored()).game.conditions
    with pytest.raises(Exception, match="Unknown Message"):
        await keepers.gm.press(card, "Replace the game")
