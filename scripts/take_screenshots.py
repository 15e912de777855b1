"""Takes the docs' pictures from the real bot, at phone width: `uv run python -m scripts.take_screenshots`."""

import asyncio
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot.host.practice.page import Page
from bot.store.address import Address
from tests.kit.browser import PHONE, visit
from tests.kit.room import Room, Seat
from tests.kit.seen import Seen

IMAGES = Path(__file__).parents[1] / "docs/images"


async def shot(seat: Seat, card: Seen) -> Image.Image:
    async with (
        Page(seat.room.env, seat.channel, [seat.member], lambda: seat.room.now) as page,
        visit(page.url, PHONE | {"height": 1600}, scale=2) as visitor,
    ):
        return Image.open(
            BytesIO(await visitor.page.locator(f'.channel-message[data-message-id="{card.id}"]').screenshot())
        )


def save(name: str, *shots: Image.Image) -> None:
    width = shots[0].width
    strip = Image.new(
        "RGB", (width * len(shots), max(s.height for s in shots) + 16), shots[0].getpixel((width - 2, 2))
    )
    for number, picture in enumerate(shots):
        strip.paste(picture, (number * width, 0))
    strip.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
        IMAGES / f"{name}.png", optimize=True
    )


async def spies(room: Room) -> None:
    gm, ann, bea, cho = room.gm, room.ann, room.bea, room.cho
    await room.spies()
    await gm.say("mission start", name="The Embassy Ball")
    await room.hooks("Chise", "Ange", 1)
    card = await ann.move("Flirt", "Beatrice", throw=(3, 4), note="One dance, for the cover story.")
    rolled = await shot(cho, card)
    await cho.press(card, "+1")
    asked = await shot(bea, card)
    await bea.press(card, "Both")
    save("move", rolled, asked, await shot(ann, card))

    await room.hooks("Beatrice", "Chise", 1)
    await room.hooks("Chise", "Ange", 3)
    await gm.say("gm pain", character="Chise", by=2)
    await gm.say("gm heat", character="Ange", by=5, reason="the photographs")
    await gm.say("scene end", next="The rooftops")
    save("table", *[await shot(ann, await ann.say(command)) for command in ("sheet", "board", "map")])
    save(
        "history",
        await shot(gm, await gm.say("log", character="Beatrice")),
        await shot(gm, await gm.say("undo")),
    )


async def pacts(room: Room) -> None:
    await room.pacts()
    card = await room.ann.move("Make Miracles Happen", throw=(6, 6), note="Hold the bridge up!")
    await room.ann.pick(card, *card.options[2:])
    asked = await shot(room.ann, card)
    await room.ann.press(card, "Uncertain")
    recovery = await room.ann.say("recover", condition="Uncertain", ally="Noor")
    save("pacts", asked, await shot(room.ann, await room.ann.sheet()), await shot(room.ann, recovery))


async def main() -> None:
    with TemporaryDirectory() as folder:
        for play in (spies, pacts):
            async with Room(Address.of_file(Path(folder, f"{play.__name__}.db"))).open() as room:
                room.env.backend.bot_user.name = "Hooks & Pacts"
                await play(room)


if __name__ == "__main__":
    asyncio.run(main())
