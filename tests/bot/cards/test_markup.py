"""How people's text is shown: names that run right to left, spoilers, emoji and long pages."""

import random
import re

import pytest

import bot.commands  # noqa: F401 (it registers them)
from bot.cards.kit.card import Card, Field
from bot.cards.kit.markup import clip, escape, label, length, prose, quote, story
from bot.cards.kit.paging import page
from bot.commands.options.uploads import file_name
from tests.bot.secrecy.test_authors import send

EMOJI = "<:dagger_2:123456789012345678>"


def shown(text):
    return text.replace("\u2068", "(").replace("\u2069", ")")


def in_the_open(markdown):
    return re.sub(r"\|\|.+?\|\|", "", markdown)


@pytest.mark.parametrize(
    "line",
    [
        "(נועה) is retired.",
        "(נועה כהן) owes (שרה לוי) 2",
        "Did you mean (נועה), (ليلى) or Ange?",
        "(נועה) → (שרה)",
        "(נועה 2)",
        "(שלום, מה קורה?)",
        "Zoë and 美咲",
    ],
)
def test_each_right_to_left_name_is_isolated_once(line):
    typed = re.sub("[()]", "", line)
    assert {shown(text) for text in (escape(typed), prose(typed), label(label(typed, 80), 80))} == {line}


def test_a_clipped_name_stays_isolated():
    assert shown(label("Pay נועה כהן now", 10)) == "Pay (נוע)…"


def test_a_spoiler_stays_one_in_story_text_and_nowhere_else():
    assert story("The *buyer* is ||K_1||, a|b ||") == r"The \*buyer\* is ||K\_1||, a\|b \|\|"
    assert quote("a ||b\n\nc|| d") == ["> a ||b||", "> ", "> ||c|| d", ""]
    assert escape("||a||") == r"\|\|a\|\|"


def test_no_clip_lays_a_spoiler_bare():
    typed = "ab ||XX XX|| c😀 ||X|| שלום ||XXXX||"
    for limit in range(6, 50):
        for clipped in (clip(story(typed), limit), story(clip(typed, limit))):
            assert not {"X", "|"} & set(in_the_open(clipped)), clipped
        assert length(clip(story(typed), limit)) <= limit


@pytest.mark.parametrize("by_screen", [False, True])
def test_no_page_lays_a_spoiler_bare_or_loses_a_word(by_screen):
    dice = random.Random(1)
    pieces = ["o", "o*", EMOJI, "||X||", f"||{'X ' * 700}X||", f"||{'X' * 1500}||"]
    lines = quote(" ".join(dice.choices(pieces, k=40)))
    card = Card(body=lines, fields=[Field("Said", lines)], source="s", by_screen=by_screen)
    pages = [page(card, n) for n in range(int(page(card).footer.split()[-1]))]
    texts = [text for each in pages for text in (*each.body, *(field.lines[0] for field in each.fields))]
    assert not any({"X", "|"} & set(in_the_open(text)) for text in texts)
    for kept in ("X", "o", "\\*", EMOJI):
        assert "".join(texts).count(kept) == 2 * lines[0].count(kept)


def test_a_servers_emoji_shows_as_itself_or_by_name_on_a_button():
    assert escape(f"Stab_{EMOJI} <@1>") == rf"Stab\_{EMOJI} \<\@1\>"
    assert label(f"Stab {EMOJI}", 80) == "Stab :dagger_2:"
    assert clip(f"Stab {EMOJI}", 20) == "Stab …"


@pytest.mark.parametrize(
    ("title", "name"),
    [("Тихая гавань", "тихая-гавань"), ("Thủy's ../x", "thủy-s-x"), ("किला", "किला"), ("🌹", "campaign")],
)
def test_a_file_is_named_in_its_own_script(title, name):
    assert file_name(title, ".json") == f"{name}.json"


async def test_an_early_advance_points_to_a_real_command(spies):
    assert re.search(r"/rules(`|:\d+>) says", (await spies.ann.say("advance")).source)


def test_only_a_real_command_is_set_as_one():
    said = prose("/rules says how, /clock remove makes room (/gm session-zero), not /shrug or “/move”.")
    assert (
        said == "`/rules` says how, `/clock remove` makes room (`/gm session-zero`), not /shrug or “/move”."
    )


async def test_a_spoiler_is_kept_in_all_that_a_table_writes_of_its_story(spies):
    gm, ann, said = spies.gm, spies.ann, "knows ||Kessler||"
    zero = await gm.say("gm session-zero")
    await ann.press(zero, "Add mine")
    await send(ann, said)
    await gm.press(zero, "Confirm")
    await gm.say("mission start", name="The Ball", briefing=said)
    await gm.say("gm tag", character="Ange", text=said)
    await gm.say("gm hooks", holder="Ange", target="Beatrice", by=1, reason=said)
    await ann.say("bribe", target="Beatrice", request=said)
    await ann.say("lines add", text=said)
    await ann.say("character edit")
    await send(ann, look=said)
    await ann.move("Escape Notice", note=said, throw=(1, 1))
    cards = [await gm.say(command) for command in ("log", "recap", "cast", "undo", "lines list")]
    read = [card.source for card in (*cards, await ann.sheet(), *spies.public())]
    read.append((await gm.download("recap")).decode())
    assert [line for line in "\n".join(read).split("\n") if "Kessler" in in_the_open(line)] == []
