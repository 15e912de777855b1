"""Saves this format's compatibility fixtures, each in mid-move: `uv run python -m scripts.save_fixtures`.

Run it once for each new format. A released format's fixtures are never written again.
"""

import asyncio
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.interaction.sync import definitions
from bot.store.address import Address
from bot.store.maintenance.backups import back_up
from engine.saves import FORMAT
from tests.kit.room import Room

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / f"tests/fixtures/format-{FORMAT}"


def example(name: str) -> tuple[str, bytes]:
    return name, (ROOT / "tests/fixtures/homebrew-1" / name).read_bytes()


async def play_spies(room: Room) -> None:
    gm, ann, bea, cho = room.gm, room.ann, room.bea, room.cho
    await room.spies(pace="post")
    await gm.say("homebrew import", file=example("special-moves.toml"))
    await gm.say("mission start", name="The Opera")
    await ann.say("homebrew learn", name="Take the Fall")
    await ann.say("character secret")
    await ann.fill(secret="A mole")
    await ann.say("lines add", text="Spiders")
    await ann.say("roll", secret=True)
    await room.hooks("Beatrice", "Ange", 3)
    await gm.say("gm pain", character="Chise", by=5)
    await gm.say("scene end", next="The foyer")
    await bea.say("bribe", target="Ange", request="Cover for me")
    await bea.press(await cho.move("Read Her", "Beatrice", throw=(6, 6)), "Evade")
    await bea.press(await ann.move("Take the Fall", "Beatrice", throw=(3, 3)), "+1")
    await bea.move("Flirt")
    await gm.say("gm xp", character="Ange", by=1)
    await gm.press(await gm.say("undo"), "Undo")


async def play_pacts(room: Room) -> None:
    await room.pacts()
    await room.gm.say("gm condition", character="Noor", condition="Spiteful")
    await room.bea.say("recover", condition="Spiteful", ally="Mira")
    await room.gm.say("gm combat", character="Noor", deathbells=True)
    await room.ann.move("Make Miracles Happen", throw=(6, 6))


async def save() -> None:
    FOLDER.mkdir()
    controls = {}
    with TemporaryDirectory() as scratch:
        for name, play in (("spies", play_spies), ("pacts", play_pacts)):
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
    (FOLDER / "interface.snapshot").write_text(json.dumps(interface, indent=1, ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    asyncio.run(save())
