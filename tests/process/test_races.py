"""Whatever happens at once, the result is that of some one order. On both databases."""

import asyncio
import copy
import re

import pytest

from tests.kit.audit import audit
from tests.kit.remote import ANGE, BEATRICE, CHISE, GM, eventually, is_private, text_of


@pytest.fixture
def url(either_url):
    return either_url


async def sheets(url):
    (campaign,), _ = await audit(url)
    return campaign.state.characters


async def at_once(*sendings):
    exchanges = await asyncio.gather(*sendings)
    await asyncio.gather(*(exchange.answered.wait() for exchange in exchanges))
    return exchanges


def private_words(exchanges):
    return [
        text_of(message) for exchange in exchanges for message in exchange.messages if is_private(message)
    ]


async def rolled(table, move, dice, **options):
    await table.say(GM, "campaign settings", own_dice=True)
    return copy.deepcopy(await table.say(ANGE, "move", name=move, dice=dice, **options))


async def test_a_double_click_and_two_people_pressing_at_once(discord, table, url):
    card = await rolled(table, "Flirt", "3 3", target="Beatrice")
    presses = await at_once(*(table.click(person, card, "Both") for person in (BEATRICE, BEATRICE, CHISE)))
    await eventually(lambda: len(private_words(presses)) == 2)
    assert [list(sheet.hooks.values()) for sheet in await sheets(url)] == [[1], [1], [], []]
    assert "Waiting for" not in text_of(discord.messages[card["id"]])


async def test_two_spends_of_one_last_hook(table, url):
    await table.say(GM, "gm hooks", holder="Beatrice", target="Ange", by=1)
    first = await rolled(table, "Resort to Violence", "3 3")
    second = await table.say(CHISE, "move", name="Resort to Violence", target="Ange", dice="3 3")
    presses = await at_once(table.click(BEATRICE, first, "−1"), table.click(BEATRICE, second, "−1"))
    await eventually(lambda: len(private_words(presses)) == 1)
    ange, beatrice, chise, _ = await sheets(url)
    assert (beatrice.hooks, ange.tracks.get("pain", 0) + chise.tracks.get("pain", 0)) == ({}, 1)


async def test_a_redelivered_interaction_applies_once(discord, table, url):
    first = await table.command(GM, "gm heat", character="Ange")
    await discord.deliver(first.payload)
    await first.answered.wait()
    await discord.deliver(first.payload)
    assert "Heat 1 → 2" in text_of(await table.say(GM, "gm heat", character="Ange"))
    assert sum("Heat 0 → 1" in text_of(message) for message in discord.messages.values()) == 1


@pytest.mark.parametrize("undo_first", [True, False])
async def test_undo_against_an_answer(discord, table, url, undo_first):
    card = await rolled(table, "Flirt", "3 3", target="Beatrice")
    preview = await table.say(GM, "undo")
    both = [table.click(GM, preview, "Undo"), table.click(BEATRICE, card, "Both")]
    presses = await at_once(*(both if undo_first else both[::-1]))
    await eventually(
        lambda: any("moved on" in word or "already over" in word for word in private_words(presses))
    )
    shown = "Hooks in Beatrice 0 → 1" if (await sheets(url))[0].hooks else "undone"
    await eventually(lambda: shown in text_of(discord.messages[card["id"]]))


async def test_a_hundred_gm_raises_at_once(table, url):
    raises = await at_once(*(table.command(GM, "gm xp", character="Ange", by=1) for _ in range(100)))

    def results():
        return sorted(int(n) for e in raises for m in e.messages for n in re.findall(r"→ (\d+)", text_of(m)))

    await eventually(lambda: results() == list(range(1, 101)))
    assert (await sheets(url))[0].experience == 100


async def test_two_starts_in_one_channel_make_one_campaign(table, url):
    await table.say(GM, "campaign end")
    starts = await at_once(*(table.command(p, "campaign start", game="sealed-pacts") for p in (ANGE, CHISE)))
    assert ["plays there already" in word for word in private_words(starts)] == [True]


async def test_a_slow_edit_does_not_overwrite_a_later_one(discord, table):
    card = await rolled(table, "Read Her", "6 6", target="Beatrice")
    discord.fail("POST /interactions/*", delay=0.5)
    slow = await table.click(BEATRICE, card, "Evade")
    await eventually(lambda: discord.faults[0].times <= 0)
    later, _ = await at_once(table.click(BEATRICE, card, "Not this"), asyncio.sleep(0, slow))
    await eventually(lambda: later.callback["type"] == 6 or "waved off" in text_of(later.original))
    await eventually(lambda: "waved off" in text_of(discord.messages[card["id"]]))


async def test_a_burst_of_changes_shares_few_board_edits(discord, table):
    board = await table.say(GM, "board")
    await eventually(lambda: board["pinned"])
    await at_once(*(table.command(GM, "scene end") for _ in range(30)))
    await eventually(lambda: "Scene 31" in text_of(board))
    assert sum(r.startswith("PATCH /channels") and r.endswith(board["id"]) for r in discord.requests) < 10


async def heard(exchanges):
    """Waits until each has been saved or refused, and its cards drawn."""
    await eventually(lambda: all(e.callback["type"] in (4, 7) or e.followups or e.edited for e in exchanges))


def in_order(first, *sendings):
    return sendings if first else sendings[::-1]


@pytest.mark.parametrize("spend_first", [True, False])
async def test_a_spend_against_an_answer(discord, table, url, spend_first):
    await table.say(GM, "gm hooks", holder="Chise", target="Ange", by=1)
    card = await rolled(table, "Flirt", "3 4", target="Beatrice")
    both = table.click(CHISE, card, "+1"), table.click(BEATRICE, card, "Both")
    await heard(await at_once(*in_order(spend_first, *both)))
    # In either order, the answer was to a Shaky that is no more.
    await eventually(lambda: "Flawless" in text_of(discord.messages[card["id"]]))
    assert [sheet.hooks for sheet in await sheets(url)] == [{}] * 4
    await table.said(table.click(BEATRICE, discord.messages[card["id"]], "Both"))
    assert [list(sheet.hooks.values()) for sheet in await sheets(url)] == [[2], [2], [], []]


async def finished_bust(table):
    await table.say(GM, "gm hooks", holder="Beatrice", target="Ange", by=1)
    return await rolled(table, "Escape Notice", "2 2")


@pytest.mark.parametrize("spend_first", [True, False])
async def test_a_spend_against_an_undo(discord, table, url, spend_first):
    card = await finished_bust(table)
    both = table.click(BEATRICE, card, "+1"), table.click(GM, await table.say(GM, "undo"), "Undo")
    presses = await at_once(*in_order(spend_first, *both))
    await eventually(lambda: any("moved on" in w or "already over" in w for w in private_words(presses)))
    ange, beatrice, *_ = await sheets(url)
    assert ange.tracks == {}
    await eventually(
        lambda: ("undone" if beatrice.hooks else "Shaky") in text_of(discord.messages[card["id"]])
    )


@pytest.mark.parametrize("spend_first", [True, False])
async def test_a_spend_against_a_gms_change(discord, table, url, spend_first):
    card = await finished_bust(table)
    both = table.click(BEATRICE, card, "+1"), table.command(GM, "gm heat", character="Ange", by=2)
    presses = await at_once(*in_order(spend_first, *both))
    await heard(presses)
    await eventually(lambda: "Shaky" in text_of(discord.messages[card["id"]]) or private_words(presses))
    ange, beatrice, *_ = await sheets(url)
    late = any("Too late" in word for word in private_words(presses))
    assert (ange.tracks, len(beatrice.hooks)) == (({"heat": 3}, 1) if late else ({"heat": 2}, 0))


async def test_a_kill_between_taking_effects_back_and_showing_it(discord, bot, table, url):
    card = await finished_bust(table)
    discord.fail("POST /interactions/*", delay=1, status=500)
    lost = await table.click(BEATRICE, card, "+1")
    await eventually(lambda: any(str(lost.id) in request for request in discord.requests))
    await bot.kill()
    await bot.start()
    assert "Heat 0 → 1" in text_of(discord.messages[card["id"]])

    again = await table.click(BEATRICE, card, "+1")
    await eventually(lambda: private_words([again]) and "Shaky" in text_of(discord.messages[card["id"]]))
    await table.said(table.click(ANGE, discord.messages[card["id"]], "Be spotted"))
    assert [(sheet.tracks, sheet.hooks) for sheet in await sheets(url)] == [({}, {})] * 4
