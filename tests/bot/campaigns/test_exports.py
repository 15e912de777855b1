import gzip
import json
from importlib.resources import files
from pathlib import Path

import pytest
import tomli_w
from sqlalchemy import select

from bot.store.tables import homebrew, schema
from engine import load_game
from engine.rulebook.schema.parts import Track
from engine.rulebook.schema.rules import Library, Parts
from tests.kit.exports import BOMBS, lengthened, packed, tiny_entries

SPECIAL = (
    "m.toml",
    (Path(__file__).parents[3] / "tests/fixtures/homebrew-1/special-moves.toml").read_bytes(),
)


def elsewhere(room, seat):
    """The same person, in a channel of another server."""
    guild = room.env.create_guild("Elsewhere")
    return type(seat)(room, guild.add_member(seat.member.user), guild.create_text_channel("new"))


async def download(seat):
    """On a slow machine, the file follows a message that says how far it is."""
    await seat.say("campaign export")
    return await [seat.result.response, *seat.result.followups][-1].attachments[0].read()


@pytest.fixture
async def exported(spies):
    await spies.gm.say("campaign settings", spends="wait")
    await spies.gm.say("campaign settings", pace="post", gm_role=spies.guild.create_role("Handlers"))
    await spies.gm.say("homebrew import", file=SPECIAL)
    await spies.gm.say("board")
    await spies.ann.say("lines add", text="spiders")
    await spies.ann.say("character secret")
    await spies.ann.fill(secret="a mole")
    await spies.ann.say("roll", secret=True)
    await spies.hooks("Beatrice", "Ange", 1)
    await spies.ann.move("Flirt", "Beatrice", throw=(3, 4))
    return await spies.gm.download("campaign export")


async def test_a_campaign_moves_to_another_server_in_mid_move(spies, exported):
    assert spies.gm.messages[0].private
    discords = [
        *spies.env.backend.interactions,
        spies.guild.id,
        spies.channel.id,
        *(m.id for m in spies.public()),
    ]
    assert [
        key for key in [*discords, spies.guild.roles["Handlers"].id] if str(key).encode() in exported
    ] == []

    bea = elsewhere(spies, spies.bea)
    card = await bea.say("campaign import", file=("c.json", exported))
    assert await bea.download("campaign export") == exported
    await bea.press(card, "+1")
    await bea.press(card, "Two Hooks each way")
    assert "Ange: Hooks in Beatrice 0 → 2" in card
    assert "Ange joins" in await bea.say("log", character="Ange")
    assert len((await spies.stored()).state.open) == 1


async def test_a_large_export_is_compressed_and_imports(spies, exported):
    long = lengthened(exported, 6000)
    long["history"][4321]["undone"] = True
    gm = spies.gm.at(spies.guild.create_text_channel("copy"))
    await gm.say("campaign import", file=("c.json.gz", packed(long)))
    assert any("Cold Hearts 2" in message for message in gm.messages)
    assert json.loads(gzip.decompress(await download(gm))) == long | {"name": "Cold Hearts 2"}


async def test_players_names_travel_and_each_copy_takes_the_next_number(spies, exported):
    stranger = spies.seat("Dee", channel=spies.env.create_guild("Elsewhere").create_text_channel("one"))
    for name in ("Cold Hearts", "Cold Hearts 2", "Cold Hearts 3"):
        seat = stranger.at(stranger.channel.guild.create_text_channel(name))
        await seat.say("campaign import", file=("c.json", exported))
        campaign, exported = await spies.stored(seat.channel), await download(seat)
        assert (campaign.name, campaign.settings.people[str(spies.ann.id)]) == (name, "Ann")


async def test_a_tables_own_game_and_tracks_travel(pacts):
    rules = files("engine").joinpath("games/sealed-pacts.toml").read_text("utf-8")
    rules = rules.replace('id = "sealed-pacts"', 'id = "our-pacts"', 1)
    campaign = await pacts.stored()
    async with pacts.env.bot.services.database.writing() as db:
        await homebrew.set_game(db, campaign.id, load_game(rules.encode()), rules)
        await homebrew.set_library(db, campaign.id, Library({}, Parts({"dread": Track("Dread", top=3)})))
    gm = elsewhere(pacts, pacts.gm)
    await gm.say("campaign import", file=("c.json", await download(pacts.gm)))
    game = (await pacts.stored(gm.channel)).game
    assert (game.id, game.tracks["dread"].top, game) == ("our-pacts", 3, (await pacts.stored()).game)


async def test_private_play_stays_private_and_names_no_channel(spies):
    thread = spies.private_thread("aside", spies.ann)
    await spies.ann.at(thread).move("Assess the Situation", note="the hidden door", throw=(6, 6))
    exported = await download(spies.gm)
    assert (b"the hidden door" in exported, str(thread.id).encode() in exported) == (True, False)

    forged = exported.replace(b'"privacy": {', b'"privacy": {"place": "%d",' % thread.id)
    gm = spies.gm.at(spies.guild.create_text_channel("copy"))
    await gm.say("campaign import", file=("c.json", forged))
    assert str(thread.id) not in repr((await spies.stored(gm.channel)).state)
    assert not any("the hidden door" in message for message in spies.public(gm.channel))
    readers = (gm, spies.ann.at(gm.channel), spies.bea.at(gm.channel))
    assert ["the hidden door" in await seat.say("log") for seat in readers] == [True, True, False]


async def test_a_hidden_character_is_on_no_map_and_in_no_imports_announcement(spies):
    await spies.gm.say("gm npc", name="Zelda", hidden=True)
    gm = spies.gm.at(spies.guild.create_text_channel("copy"))
    await gm.say("campaign import", file=("c.json", await download(spies.gm)))
    assert "Zelda" in (await spies.stored(gm.channel)).state.names.values()
    assert "Chise" in await gm.say("map")
    assert not any("Zelda" in message for message in spies.public(gm.channel))


async def test_an_import_is_stored_and_indexed_as_play_stored_it(spies):
    await spies.ann.say("roll", secret=True)
    await spies.ann.move("Escape Notice", throw=(6, 6))
    gm = elsewhere(spies, spies.gm)
    await gm.say("campaign import", file=("c.json", await download(spies.gm)))
    played, imported = (await spies.stored()).id, (await spies.stored(gm.channel)).id
    async with spies.env.bot.services.database.reading() as db:
        for table in (schema.journal, schema.appearances):
            query = select(*(column for column in table.c if column.name not in ("campaign_id", "once")))
            one, other = [
                set(await db.execute(query.filter_by(campaign_id=key))) for key in (played, imported)
            ]
            assert one == other != set()


async def test_an_export_imports_with_its_keys_in_any_order(spies, exported):
    gm = elsewhere(spies, spies.gm)
    backwards = dict(reversed(json.loads(exported).items()))
    await gm.say("campaign import", file=("c.json.gz", gzip.compress(json.dumps(backwards).encode("utf-16"))))
    assert await download(gm) == exported


async def test_the_longest_moves_that_play_can_open_and_finish_import(spies):
    says = [{"say": "😀" * 600}] * 99
    ask = {"ask": "gm", "options": [{"label": "Yes"}, {"label": "No"}]}
    moves = {
        "epic": {"name": "Epic", "everyone": True, "then": [ask, *says]},
        "saga": {"name": "Saga", "everyone": True, "then": [*says, ask]},
    }
    file = ("m.toml", tomli_w.dumps({"moves": moves}).encode())
    assert "Imported 2 moves" in await spies.gm.say("homebrew import", file=file)
    for seat in (spies.ann, spies.bea, spies.cho):
        for name in ("Epic", "Saga") * 4:
            assert not (await seat.move(name)).private
    await spies.gm.say("character retire", name="Chise")  # One entry, which closes eight of them.
    if spies.gm.messages[0].private:
        await spies.gm.press(spies.gm.messages[0], spies.gm.messages[0].buttons[0])
    exported = gzip.decompress(await download(spies.gm))
    whole = json.loads(exported)
    assert len(whole["state"]["open"]) == 16
    assert len(json.dumps(whole["history"][-1], ensure_ascii=False)) > 200_000

    gm = elsewhere(spies, spies.gm)
    await gm.say("campaign import", file=("c.json.gz", gzip.compress(exported, 1)))
    assert gzip.decompress(await download(gm)) == exported


@pytest.mark.usefixtures("real_workers")  # With their cap on memory.
async def test_a_small_file_that_unpacks_to_more_than_play_could_make_is_refused(spies, exported, long):
    gm = elsewhere(spies, spies.gm)
    for cause, make in BOMBS.items():
        if long or make is not tiny_entries:  # test_export_stream.py meets that limit with fewer.
            reply = await gm.say("campaign import", file=("c.json", make(exported)))
            assert (reply.private, cause in reply) == (True, True), reply
    assert await spies.stored(gm.channel) is None


async def test_a_server_at_its_quota_imports_nothing_more_and_plays_on(spies, exported):
    history = ("c.json.gz", packed(lengthened(exported, 2000)))
    spies.env.bot.services.history_quota = 1024**2
    first, second = (spies.gm.at(spies.guild.create_text_channel(name)) for name in "ab")
    await first.say("campaign import", file=history)
    assert "may store 1 MB" in await second.say("campaign import", file=history)
    assert await spies.stored(second.channel) is None

    other = elsewhere(spies, spies.gm)
    await other.say("campaign import", file=history)
    assert (await spies.stored(other.channel)).revision == 2000

    spies.env.bot.services.history_quota = 1
    assert "Heat 0 → 1" in await first.say("gm heat", character="Ange")
    assert len(json.loads(await download(first))["history"]) == 2001


async def test_an_export_resaved_by_windows_imports_the_same(spies, exported):
    gm = elsewhere(spies, spies.gm)
    await gm.say("campaign import", file=("c.json", exported.decode().replace("\n", "\r\n").encode("utf-16")))
    assert await gm.download("campaign export") == exported


async def test_a_bad_file_is_refused_by_cause_and_nothing_changes(spies, exported):
    bad = {
        "isn't whole, valid JSON": exported[:900],
        "file is empty": b"",
        "cut short": gzip.compress(exported)[:-20],
        "newer release": exported.replace(b'"format": ', b'"format": 9'),
        "isn't a campaign": SPECIAL[1],
        "which this bot lacks": exported.replace(b"in-love-and-war", b"chess"),
        "fault in its stat": exported.replace(b'"lies": 2', b'"lies": 20'),
        "isn't a Discord id": exported.replace(str(spies.ann.id).encode(), b"1> @everyone <1"),
        "text is too long": exported.replace(
            b'"rule": "flirt"', b'"note": "' + b"x" * 999 + b'", "rule": "flirt"'
        ),
        "unknown field": exported.replace(b'"pace"', b'"channel"'),
        "is over 10 MB": b" " * (10 * 1024**2 + 1),
        "unpacks to over 100 MB": gzip.compress(b" " * (100 * 1024**2 + 1), 1),
    }
    gm = elsewhere(spies, spies.gm)
    for cause, data in bad.items():
        reply = await gm.say("campaign import", file=("c.json", data))
        assert (reply.private, cause in reply) == (True, True), reply
    assert await spies.stored(gm.channel) is None
    assert "plays there already" in await spies.gm.say("campaign import", file=("c.json", exported))
