"""/recap: which play it tells, and how its file reads."""

import random

import pytest
from markdown_it import MarkdownIt

from bot.cards.kit.files import for_a_file
from bot.cards.kit.markup import escape


async def mission(room, name, note, experience):
    await room.gm.say("mission start", name=name, briefing=f"Find ||{name}'s mole||")
    await room.gm.say("note", text=note)
    await room.gm.press(await room.gm.say("mission end", experience=experience), "Award")


async def told(seat, **options):
    return await seat.say("recap", **options), (await seat.download("recap", **options)).decode()


async def test_card_and_file_tell_each_mission_of_a_sitting_and_any_earlier_one(spies):
    ann, gm = spies.ann, spies.gm
    await mission(spies, "Opera", "At 10:30, the buyer is ||Kessler||", 2)
    assert "the buyer is ||Kessler||" in (await ann.say("log")).source
    await mission(spies, "Docks", "Fog.", 3)
    for span in ({}, {"span": "sitting"}):
        card, file = await told(ann, **span)
        for text in (card.source, file):
            assert "Mission: **Opera** · over, for 2 Experience\n" in text
            assert "Mission: **Docks** · over, for 3 Experience\n" in text
            assert ("||Kessler||" in text, "> Find ||Docks's mole||" in text) == (True, True)
    assert ("(UTC)" in file, "10:30" in file, "\\" in file) == (True, True, False)
    assert not any("Opera" in text for text in await told(ann, span="mission"))

    spies.now += 86400
    await gm.say("mission start", name="A slip")
    await gm.press(await gm.say("undo"), "Undo")
    await gm.say("mission start", name="Opera")
    spies.now += 86400
    await gm.say("note", text="A secret sitting", private=True)
    titles = await ann.suggestions("recap", "mission")
    assert [title.partition(" of ")[0] for title in titles] == [
        *("Opera (2)", "Sitting", "Docks", "Opera", "Sitting")
    ]
    card, file = await told(ann, mission="opera")
    posted = await ann.press(card, "Post the card")
    for text in (card, file, posted):
        assert ("Kessler" in text, "Fog" in text, "under way" in text) == (True, False, False)
    assert "How everyone ended up" not in file
    assert all("Fog" in text and "Kessler" in text for text in await told(ann, mission=list(titles)[-1]))
    assert all("under way" in text and "Fog" not in text for text in await told(ann))
    assert "Did you mean Docks" in await ann.say("recap", mission="Dcoks")


@pytest.mark.parametrize("typed", ["10:30 @ann", "a_b 2 * 3 > 1 < 4", "[sic] a|b ~5 C:\\dir", "#1", "-5"])
def test_a_file_escapes_nothing_needlessly(typed):
    assert for_a_file(escape(typed)) == typed


def test_a_file_still_reads_as_it_was_typed():
    dice, parser = random.Random(1), MarkdownIt().enable(["strikethrough", "table"])
    for _ in range(2000):
        pieces = dice.choices([*"ab1 \\*_~`|[]()<>#+-=.:!", "&amp;", "a@b.c"], k=dice.randint(1, 8))
        typed = "".join(pieces).strip() or "a"
        opening, inline, *_ = parser.parse(for_a_file(escape(typed)))
        assert (opening.type, [(t.type, t.content) for t in inline.children]) == (
            "paragraph_open",
            [("text", typed)],
        )
