"""Takes the docs' pictures from the real bot, at phone width: `uv run python -m scripts.take_screenshots`.

A room's dice are seeded, so the same mission and episode are drawn each time.
"""

import asyncio
import re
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


async def take_playbooks(room: Room, *books: str) -> None:
    """Give each player a playbook, with a different answer to each question that follows."""
    for seat, book in zip((room.ann, room.bea, room.cho), books, strict=True):
        await seat.say("character edit")
        card, turn = (
            await seat.fill(**{key: text or "" for key, text in seat.form.items()} | {"playbook": book}),
            0,
        )
        while steps := [c for c in card.controls if re.search(":(choose|loyal|relate)[:@]", c["custom_id"])]:
            card, turn = await seat.press(card, steps[turn % 2]["label"]), turn + 1


async def spies(room: Room) -> None:
    gm, ann, bea, cho = room.gm, room.ann, room.bea, room.cho
    await room.spies()
    await take_playbooks(room, "Headliner", "Knife", "Jailbird")
    drawn = await gm.say("draw", table="Mission")
    await ann.member.send(room.channel, "Ready.")  # So that the bot's card has its name above it.
    await gm.press(drawn, "Use it")
    mission = await shot(ann, room.public()[-1])
    await room.hooks("Chise", "Ange", 1)
    card = await ann.move("Flirt", "Beatrice", throw=(3, 4), note="One dance, for the cover story.")
    rolled = await shot(cho, card)
    if (menu := await cho.press(card, "+1")).private:  # Which Hook?
        await cho.press(menu, menu.buttons[0])
    await bea.press(card, "Both")
    save("move", mission, rolled, await shot(ann, card))

    await gm.say("gm pain", character="Chise", by=3)
    await gm.say("gm heat", character="Ange", by=4, reason="the photographs")
    views = ((ann, "sheet"), (gm, "screen"), (ann, "map"))
    save("table", *[await shot(seat, await seat.say(command)) for seat, command in views])
    await bea.move("Resort to Violence", throw=(1, 2), note="The guard by the lift.")
    save(
        "history",
        await shot(gm, await gm.say("log", character="Beatrice")),
        await shot(gm, await gm.say("undo")),
    )


async def pacts(room: Room) -> None:
    gm, ann = room.gm, room.ann
    await room.pacts()
    await room.cho.say("character create", name="Opal", stats="0 -1 2 1")
    await take_playbooks(room, "The Last Ember", "The Endless Choir", "The Drowned Moon")
    await gm.press(await gm.say("draw", table="Episode"), "Use it")
    fight = await gm.press(room.public()[-1], "Start the fight")
    room.dice.load(6, 6, 5, 2, 3)
    strike = await ann.press(fight, "Strike")
    save("pacts", await shot(ann, fight), await shot(ann, strike), await shot(ann, await ann.sheet()))


async def main() -> None:
    with TemporaryDirectory() as folder:
        for play in (spies, pacts):
            async with Room(Address.of_file(Path(folder, f"{play.__name__}.db"))).open() as room:
                room.env.backend.bot_user.name = "Hooks & Pacts"
                await play(room)


if __name__ == "__main__":
    asyncio.run(main())
