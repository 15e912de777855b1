import ast
from pathlib import Path

import pytest

from bot.cards.play import items
from bot.delivery.reply import Reply

BOT = Path(__file__).parents[3] / "bot"


# What can write, or can say that something was written. A reader's connection refuses to, on SQLite.
WRITERS = {"database", "_database", "deleted_channels", "connect"}
DRIVERS = ("sqlite3.connect", "aiosqlite", "asyncpg", "sqlalchemy.create_engine", "sqlalchemy.ext")
DRIVERS += ("bot.store.db.database", "bot.store.db.pools")
DRIVERS += ("bot.store.db.engines", "bot.store.db.batches", "bot.store.maintenance")


def ways_round(source):
    """The lines that reach the database for anything but `database.reading`, or that set `saved`."""
    nodes = list(ast.walk(ast.parse(source)))
    read = [node.value for node in nodes if isinstance(node, ast.Attribute) and node.attr == "reading"]

    def goes_round(node):
        match node:
            case ast.Attribute(attr="saved", ctx=ast.Store()):
                return True
            case ast.Attribute(attr=name):
                return name in WRITERS and node not in read
            case ast.Call(func=ast.Name(id="getattr"), args=[_, ast.Constant(value=name), *_]):
                return name in WRITERS
            case ast.Import(names=names):
                return any(each.name.startswith(DRIVERS) for each in names)
            case ast.ImportFrom(module=module, names=names):
                return any(f"{module}.{each.name}".startswith(DRIVERS) for each in names)

    return [node.lineno for node in nodes if goes_round(node)]


def test_only_the_context_writes_for_an_interaction():
    sources = [*BOT.glob("commands/**/*.py"), *BOT.glob("interaction/**/*.py")]
    found = {str(file.relative_to(BOT)): ways_round(file.read_text("utf-8")) for file in sources}
    del found[str(Path("interaction/context.py"))], found[str(Path("interaction/services.py"))]
    assert {name: lines for name, lines in found.items() if lines} == {}


@pytest.mark.parametrize(
    "source",
    [
        "context.services.database.writing()",
        "store = services.database",
        "erase(context.services.database, 1)",
        "getattr(context.services, 'database')",
        "context.services.deleted_channels.unlink(1)",
        "context.services.boards._database.commit([])",
        "context.saved = True",
        "from bot.store.db import database",
        "import aiosqlite",
        "from sqlite3 import connect",
    ],
)
def test_each_way_round_is_seen(source):
    assert ways_round(source) == [1]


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


async def test_a_card_that_fails_to_draw_during_the_save_loses_no_move(spies, monkeypatch, logged_errors):
    monkeypatch.setattr(items, "closed_card", lambda *_: 1 / 0)
    reply = await spies.ann.move("Escape Notice", throw=(1, 1))
    assert (reply.private, "That was saved" in reply) == (True, True)
    assert (await spies.stored()).state.characters[0].tracks == {"heat": 1}
    assert "ZeroDivisionError" in logged_errors.pop()
