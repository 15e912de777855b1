"""Saves this format's compatibility fixtures, each in mid-move: `uv run python -m scripts.save_fixtures`.

Run it once for each new format. A released format's fixtures are never written again.
"""

import asyncio
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.interaction.routing.sync import definitions
from bot.store.address import Address
from bot.store.maintenance.backups import back_up
from engine.saves import FORMAT
from tests.kit.room import Room

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / f"tests/fixtures/format-{FORMAT}"
GAME = ROOT / "docs/games/underlamp.toml"
MOVES = b"""
[moves.go-to-ground]
name = "Go to Ground"
roll = "lies"
everyone = true
flawless = [{ item = "False papers", by = "1d4" }]
"""


async def play_spies(room: Room) -> None:
    gm, ann, bea, cho = room.gm, room.ann, room.bea, room.cho
    await room.spies(pace="post")
    await gm.say("homebrew import", file=("moves.toml", MOVES))
    await gm.press(await gm.say("draw", table="Mission"), "Use it")
    await gm.say("mission rename", name="The Opera")
    await ann.say("homebrew learn", name="Friends in Low Places")
    await ann.say("item add", name="Lockpick", count=2)
    dot = room.seat("Dot")
    asked = await dot.say("character create", name="Dorothy", stats="2 2 0", playbook="Knife")
    await (dot.pick(asked, asked.options[0]) if asked.options else dot.press(asked, asked.buttons[0]))
    await dot.say("away")
    await ann.say("character secret")
    await ann.fill(secret="A mole")
    await ann.say("lines add", text="Spiders")
    await ann.say("note", text="A private note", private=True)
    await gm.say("gm npc", name="Wren", about="A porter", secret="The mole", hidden=True)
    await gm.say("clock add", name="Midnight", size=4)
    await gm.say("clock tick", name="Midnight")
    await gm.at(room.thread("vault")).say("scene start", name="The vault")
    await ann.at(room.private_thread("handler", ann)).move("Escape Notice", '"the handler"', throw=(3, 3))
    await room.hooks("Beatrice", "Ange", 3)
    await gm.say("gm pain", character="Chise", by=5)
    await gm.say("scene end", next="The foyer")
    await gm.say("gm session-zero")
    await gm.press(await cho.move("Assess the Situation", throw=(3, 3)), "Narrate")
    await gm.fill(text="The maid.")
    await bea.move("Assess the Situation", throw=(3, 3))
    await gm.say("gm bonus", character="Ange", bonus="Cover")
    await ann.move("Escape Notice", throw=(2, 2))
    await bea.move("Flirt")
    await gm.say("gm bonus", character="Chise", bonus="High ground", by=1)
    await gm.say("gm call", character="Chise", move="Escape Notice", note="Boots on the stairs")
    await gm.say("gm xp", character="Ange", by=1)
    await gm.press(await gm.say("undo"), "Undo")


async def play_pacts(room: Room) -> None:
    await room.pacts()
    await room.gm.press(await room.gm.say("draw", table="Episode"), "Use it")
    await room.gm.say("gm level", character="Mira")
    await room.gm.say("fight start", name="The pool")
    await room.gm.say("fight enemy", name="The Far Whale", hp=12, threat="It will call.")
    await room.gm.say("fight harm", target="The Far Whale", amount="5")
    await room.gm.say("fight harm", target="Mira", amount="12")
    await room.gm.say("gm condition", character="Noor", condition="Spiteful")
    await room.bea.say("recover", condition="Spiteful", ally="Mira")
    await room.gm.say("gm combat", character="Noor", deathbells=True)
    await room.ann.move("Make Miracles Happen", throw=(6, 6))


async def play_dungeon(room: Room) -> None:
    await room.gm.say("campaign start", rules=(GAME.name, GAME.read_bytes()), name="Below")
    asked = await room.ann.say("character create", name="Wick")
    while not (await room.stored()).state.characters:
        first = [*asked.options, *asked.buttons][0]
        asked = await (room.ann.pick(asked, first) if asked.options else room.ann.press(asked, first))


async def save() -> None:
    FOLDER.mkdir()
    controls = {}
    with TemporaryDirectory() as scratch:
        for name, play in (("spies", play_spies), ("pacts", play_pacts), ("dungeon", play_dungeon)):
            async with Room(Address.of_file(Path(scratch, f"{name}.db"))).open() as room:
                await play(room)
                await back_up(room.address, FOLDER / f"{name}.db")
                (FOLDER / f"{name}.json").write_bytes(await room.gm.download("campaign export"))
                if name == "spies":
                    (FOLDER / "moves.toml").write_bytes(await room.gm.download("homebrew export"))
                controls[name] = {
                    f"{card.stored.embeds[0].get('title')}: {label}": card.id_of(label)
                    for card in room.public()
                    if card.stored.embeds
                    for label in card.buttons
                }
                interface = {"commands": definitions(room.env.bot.tree), "controls": controls}
    (FOLDER / "game.toml").write_bytes(GAME.read_bytes())
    (FOLDER / "interface.snapshot").write_text(json.dumps(interface, indent=1, ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    asyncio.run(save())
