import re
from pathlib import Path

import pytest

from bot.delivery.reply import Reply

BOT = Path(__file__).parents[2] / "bot"


def test_only_the_context_opens_a_write_for_an_interaction():
    sources = [*BOT.glob("commands/**/*.py"), *BOT.glob("interaction/*.py")]
    opening = [f.name for f in sources if re.search(r"database\.writing|batches\.run", f.read_text("utf-8"))]
    assert opening == ["context.py"]


@pytest.mark.parametrize("command", ["start", "resume", "link", "delete"])
async def test_an_error_after_the_commit_says_that_it_was_saved(spies, command, monkeypatch, logged_errors):
    async def fail(*_, **__):
        raise RuntimeError

    gm = spies.gm.at(spies.guild.create_text_channel("other"))
    if command == "resume":
        await spies.gm.say("campaign end")
    monkeypatch.setattr(Reply, "public", fail)
    options = {"game": "sealed-pacts"} if command == "start" else {"name": "Cold Hearts"}
    reply = await gm.say(f"campaign {command}", **options)
    if command == "delete":
        reply = await gm.press(reply, "Delete for good")
        assert await spies.stored() is None
    else:
        assert await spies.stored(gm.channel)
    assert "That was saved" in reply
    assert "RuntimeError" in logged_errors.pop()
