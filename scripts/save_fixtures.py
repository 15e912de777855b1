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


GAME = ROOT / "docs/games/night-kitchen.toml"


async def play_spies(room: Room) -> None:
    gm, ann, bea, cho = room.gm, room.ann, room.bea, room.cho
    await room.spies(pace="post")
    await gm.say("mission start", name="The Opera", briefing="Find the courier.")
    await ann.say("homebrew learn", name="Friends in Low Places")
    await ann.say("character secret")
    await ann.fill(secret="A mole")
    await ann.say("lines add", text="Spiders")
    await ann.say("note", text="A private note", private=True)
    await gm.say("gm npc", name="Wren", hidden=True)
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
    await gm.say("gm xp", character="Ange", by=1)
    await gm.press(await gm.say("undo"), "Undo")


async def play_pacts(room: Room) -> None:
    await room.pacts()
    await room.gm.say("gm condition", character="Noor", condition="Spiteful")
    await room.bea.say("recover", condition="Spiteful", ally="Mira")
    await room.gm.say("gm combat", character="Noor", deathbells=True)
    await room.ann.move("Make Miracles Happen", throw=(6, 6))


async def play_kitchen(room: Room) -> None:
    await room.gm.say("campaign start", rules=(GAME.name, GAME.read_bytes()), name="Late Service")
    spreads = await room.ann.say("character create", name="Odile")
    await (
        room.ann.pick(spreads, spreads.options[0])
        if spreads.options
        else room.ann.press(spreads, spreads.buttons[0])
    )


async def save() -> None:
    FOLDER.mkdir()
    controls = {}
    with TemporaryDirectory() as scratch:
        for name, play in (("spies", play_spies), ("pacts", play_pacts), ("kitchen", play_kitchen)):
            async with Room(Address.of_file(Path(scratch, f"{name}.db"))).open() as room:
                await play(room)
                await back_up(room.address, FOLDER / f"{name}.db")
                (FOLDER / f"{name}.json").write_bytes(await room.gm.download("campaign export"))
                if name == "spies":
                    (FOLDER / "moves.toml").write_bytes(await room.gm.download("homebrew export"))
                controls[name] = {
                    f"{card.stored.embeds[0]['title']}: {label}": card.id_of(label)
                    for card in room.public()
                    for label in card.buttons
                }
                interface = {"commands": definitions(room.env.bot.tree), "controls": controls}
    (FOLDER / "game.toml").write_bytes(GAME.read_bytes())
    (FOLDER / "interface.snapshot").write_text(json.dumps(interface, indent=1, ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    asyncio.run(save())
