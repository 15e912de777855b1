import gzip
import json
from pathlib import Path

import pytest

from bot.store.exports import format as export_format

SPECIAL = ("m.toml", (Path(__file__).parents[2] / "docs/examples/special-moves.toml").read_bytes())


def elsewhere(room, seat):
    """The same person, in a channel of another server."""
    guild = room.env.create_guild("Elsewhere")
    return type(seat)(room, guild.add_member(seat.member.user), guild.create_text_channel("new"))


@pytest.fixture
async def exported(spies):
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


async def test_a_large_export_is_compressed_and_imports(spies, exported, monkeypatch):
    monkeypatch.setattr(export_format, "PLAIN_BYTES", 100)
    packed = await spies.gm.download("campaign export")
    assert json.loads(gzip.decompress(packed)) == json.loads(exported)
    gm = spies.gm.at(spies.guild.create_text_channel("copy"))
    await gm.say("campaign import", file=("c.json.gz", packed))
    assert "Cold Hearts 2" in gm.messages[0]


async def test_an_export_resaved_by_windows_imports_the_same(spies, exported):
    gm = elsewhere(spies, spies.gm)
    await gm.say("campaign import", file=("c.json", exported.decode().replace("\n", "\r\n").encode("utf-16")))
    assert await gm.download("campaign export") == exported


async def test_a_bad_file_is_refused_by_cause_and_nothing_changes(spies, exported):
    files = {
        "isn't whole, valid JSON": exported[:900],
        "cut short": gzip.compress(exported)[:-20],
        "newer release": exported.replace(b'"format": 1', b'"format": 3'),
        "isn't a campaign": SPECIAL[1],
        "which this bot lacks": exported.replace(b"in-love-and-war", b"chess"),
        "fault in its stats": exported.replace(b'"lies": 2', b'"lies": 20'),
        "isn't a Discord id": exported.replace(str(spies.ann.id).encode(), b"1> @everyone <1"),
        "text is too long": exported.replace(
            b'"rule": "flirt"', b'"note": "' + b"x" * 999 + b'", "rule": "flirt"'
        ),
        "unknown field": exported.replace(b'"pace"', b'"channel"'),
        "is over 10 MB": b" " * (10 * 1024**2 + 1),
        "unpacks to over 100 MB": gzip.compress(b" " * (100 * 1024**2 + 1), 1),
    }
    gm = elsewhere(spies, spies.gm)
    for cause, data in files.items():
        reply = await gm.say("campaign import", file=("c.json", data))
        assert (reply.private, cause in reply) == (True, True), reply
    assert await spies.stored(gm.channel) is None
    assert "plays there already" in await spies.gm.say("campaign import", file=("c.json", exported))
