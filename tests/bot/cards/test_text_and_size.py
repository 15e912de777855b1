import json
import re

import pytest
from markdown_it import MarkdownIt

from bot.cards.kit.markup import escape, story
from engine import limits
from tests.kit.seen import source_of

HOSTILE = [
    "@everyone",
    "**x",
    "[a](https://example.com)",
    "<@123> <#1> <t:1>",
    "# big `x` ||y|| ~~z",
    "1. _a_ \\",
    "> q :smile: &amp;",
    "שלום -1",
    "👩‍👩‍👧 a\u200db",
]


def as_rendered(markdown):
    """Its text, if a Markdown parser finds nothing in it but text."""
    (opening, inline, _) = MarkdownIt("gfm-like").parse(markdown)
    assert opening.type == "paragraph_open"
    assert {token.type for token in inline.children} <= {"text", "softbreak"}
    return (
        "".join(token.content or "\n" for token in inline.children)
        .replace("\u2068", "")
        .replace("\u2069", "")
    )


@pytest.mark.parametrize(
    "text", [*HOSTILE[:2], *HOSTILE[3:], "[a](b) [c](d)", "a\n- b\n2) c\n===", "<b>x</b>", "+ x"]
)
def test_escaped_text_renders_as_typed(text):
    assert as_rendered(escape(text)) == text


@pytest.mark.parametrize("text", HOSTILE)
async def test_text_in_every_field_stays_text_and_pings_nobody(room, text):
    gm, ann = room.gm, room.ann
    await gm.say("campaign start", game="in-love-and-war", name=text)
    await ann.say("character create", name=text, stats="2 1 1", playbook=text, pronouns=text)
    await gm.say("gm npc", name="Duke")
    await gm.say("mission start", name=text)
    await gm.say("scene end", next=text)
    await gm.say("gm hooks", holder=text, target="Duke", by=1, reason=text)
    await gm.say("gm tag", character=text, text=text)
    await gm.say("lines add", text=text)
    await gm.say("homebrew add")
    await gm.fill(
        name=text, roll=["lies"], on_flawless=text.replace("-1", "")
    )  # The form would ask about that.
    await ann.say("homebrew learn", name=text)
    await ann.say("bribe", target="Duke", request=text)
    await ann.move(text, "Duke", throw=(6, 6), note=text)
    cards = [
        await ann.say(name)
        for name in (
            "sheet",
            "log",
            "board",
            "pending",
            "undo",
            "map",
            "campaign info",
            "homebrew list",
            "lines list",
        )
    ]
    cards += [await ann.say("rules", topic=text)]
    recap = (await ann.download("recap")).decode()

    assert [c for c in [*cards, await ann.say("sheet", character=f"no {text}")] if text not in c] == []
    for card in [*cards, *room.public()]:
        assert not card.stored.mention_everyone
        assert set(card.pinged) <= {gm.id, ann.id}
        # An embed's author line and footer are not Markdown.
        embeds = [{**embed, "author": {}, "footer": {}} for embed in card.stored.embeds]
        markdown = source_of({"content": card.stored.content, "embeds": embeds})
        if escape(text).strip("\u2068\u2069") != text:
            assert text not in markdown.replace(escape(text), "").replace(story(text), "")
    assert not re.search("<(?:a|code|s|img)[ >]", MarkdownIt().enable("strikethrough").render(recap))


async def test_a_direction_override_is_dropped(spies):
    assert "\u202e" not in (await spies.ann.say("character create", name="a\u202ebc", stats="2 1 1")).source


async def crowd(room, count):
    """Long names, all holding Hooks in each other. By import, as thousands of commands would be slow."""

    await room.gm.say("campaign start", game="in-love-and-war")
    await room.gm.say("campaign settings", spends="wait")  # So that a roll's card names every holder.
    file = json.loads(await room.gm.download("campaign export"))
    names = [f"Spy {n:02} " + "_*" * 16 for n in range(count)]
    file["state"]["characters"] = [
        {
            "id": f"c{n}",
            "name": name,
            "player": str(room.ann.id if n == 0 else room.bea.id),
            "stats": {"lies": 2, "clues": 1, "weapons": 1},
            "tracks": {"heat": 4, "pain": 1},
            "experience": 5,
            "hooks": {f"c{other}": 1 for other in range(count) if other != n},
        }
        for n, name in enumerate(names)
    ]
    await room.gm.say("campaign end")
    await room.gm.say("campaign import", file=("c.json", json.dumps(file).encode()))
    return names


@pytest.mark.parametrize("count", [30, limits.CHARACTERS])
async def test_a_crowd_fits_or_pages_and_nobody_is_hidden(room, count):
    names, gm, ann = await crowd(room, count), room.gm, room.ann

    async def shows_everyone(card, among=names):
        text = await ann.every_page(card)
        assert [name for name in among if name not in text] == []

    await shows_everyone(await ann.press(await ann.sheet(), "More"))
    for command in ("board", "campaign info"):
        await shows_everyone(await ann.say(command))
    card = await ann.move("Assess the Situation", throw=(6, 6))
    await shows_everyone(card)
    await shows_everyone(await ann.say("pending"))
    await gm.press(card, "Settle")
    menu = await ann.press(card, "Choose…")
    for start in range(1, count, 25):
        await ann.pick(menu, *names[start : start + 25])
    await ann.press(menu, "Done")
    await shows_everyone(card)
    await shows_everyone(await ann.say("log"))

    assert (await ann.move("Flirt")).options == [*names[1:], "Someone else"]
    assert await ann.suggestions("move", "target", names[-1]) == [names[-1]]
    advances = await ann.pick(await ann.say("advance"), "−1 to a Peril…")
    offered = set(advances.options)
    for _ in range(2 * ("More" in advances.buttons)):
        offered |= set((await ann.press(advances, "More")).options)
    assert {f"Heat −1 for {name}" for name in names} <= offered

    await gm.say("gm heat", character=names[0])
    await gm.say("mission start", name="All hands")
    crisis = await gm.press(await gm.say("mission end", experience=1), "Award")
    await shows_everyone(gm.messages[-2])
    assert len((await ann.press(crisis, "With a helper…")).options) >= count - 1


async def test_limits_are_refused_clearly(room):
    names = await crowd(room, limits.CHARACTERS)
    assert "holds 100 characters" in await room.cho.say("character create", name="One more", stats="2 1 1")
    for name in names[1 : limits.OPEN_ITEMS_EACH + 1]:
        await room.ann.say("bribe", target=name, request="x" * limits.NOTE)
    assert "You have 15 things open" in await room.ann.move("Escape Notice")
    await room.gm.say("gm assign", character=names[-1], member=room.gm)
    for name in names[limits.OPEN_ITEMS_EACH : limits.OPEN_ITEMS]:
        await room.gm.say("bribe", target=name, request="x" * limits.NOTE)
    assert "50 things are open" in await room.ann.move("Escape Notice")
    assert len((await room.gm.say("gm cancel")).options) == 50
    page, listed = await room.gm.say("pending"), ""
    while "Later" in page.buttons:
        listed += page.text
        await room.gm.press(page, "Later")
    assert (listed + page.text).count("bribe") == 50
