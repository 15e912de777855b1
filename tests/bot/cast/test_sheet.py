"""The sheet: it fits a phone, a player does everything from it, and it is never silently old."""

import pytest

from bot.host.practice.page import Page
from tests.kit.browser import CHROMIUM, PHONE, visit
from tests.kit.games.full_sheets import late_delvers, late_pacts, late_spies

BARS = 110  # Pixels of a phone that Discord's header and its box for typing take.


def missing(text, *facts):
    return [fact for fact in facts if fact not in text]


async def test_a_first_sheet_has_no_zeros_and_no_definitions(spies):
    sheet = await spies.ann.sheet()
    assert sheet.text == "Ange\nshe/her\nLies +2 · Clues +1 · Weapons +1\nCold Hearts"
    assert (sheet.buttons, "Offer a bribe" in sheet.options) == (["More", "Refresh"], False)
    more = await spies.ann.press(sheet, "More")
    assert missing(more, "Lies +2 · masks and cover stories", "Heat ○○○○○ 0/5") == []
    assert "Flirt (Lies +2)" in (await spies.ann.press(more, "Back")).options


@pytest.mark.skipif(not CHROMIUM, reason="It needs Chromium.")
async def test_a_late_sheet_fits_a_phone_with_its_controls(room):
    await late_spies(room)
    sheet = await room.ann.sheet()
    async with (
        Page(room.env, room.channel, [room.ann.member], lambda: room.now) as page,
        visit(page.url) as ann,
    ):
        box = await ann.page.locator(f'.channel-message[data-message-id="{sheet.id}"]').bounding_box()
    assert box["height"] <= PHONE["height"] - BARS


async def test_what_matters_now_is_first_and_nothing_is_lost_or_leaked(room):
    await late_spies(room)
    ann, bea = room.ann, room.bea
    sheet = await ann.sheet()
    assert sheet.text.splitlines()[2:4] == [
        "Waits for you: Beatrice's bribe → Ange",
        "Experience: 8 · 1 Advance ready",
    ]
    assert (
        missing(sheet, "5/5 · Crisis due", "held: Beatrice 3", "in her: Beatrice 2", "Secret loyalty, Look")
        == []
    )
    secrets = ("Side order, in private", "raised me")
    facts = ("Rope ×1", "Wanted in Vienna", "Rehearsed ×2", "Gadgets", "Glass Face", "her sights", "a limp")
    assert missing(await ann.whole_sheet(), *facts, *secrets) == []
    assert missing(await bea.whole_sheet("Ange"), *facts, *secrets) == list(secrets)
    shared = await ann.say("sheet", share=True)
    theirs = shared.text + await bea.every_page(await bea.press(shared, "More"))
    assert missing(theirs, *secrets, "Waits for you") == [*secrets, "Waits for you"]
    dossier = await room.gm.pick(await room.gm.say("screen"), "Ange")
    assert (
        missing(dossier.text + await room.gm.every_page(await room.gm.press(dossier, "More")), *secrets) == []
    )


@pytest.mark.parametrize("late", [late_spies, late_pacts, late_delvers])
async def test_no_control_is_offered_only_to_be_refused(room, late):
    await late(room)
    ann, sheet = room.ann, await room.ann.sheet()
    assert len(sheet.stored.components) <= 5
    rarer = [option["label"] for option in sheet.controls[2]["options"]]
    for label in (*sheet.buttons, *rarer):
        sheet = await ann.sheet()
        await (ann.pick if label in rarer else ann.press)(sheet, label)
        assert ann.result.modal or [seen.id for seen in ann.messages if seen.private] == [sheet.id], label
        assert ann.result.modal or {"Back", "Sheet", "Refresh"} & set(sheet.buttons), label


async def test_she_bribes_answers_and_rolls_without_a_command(spies):
    ann, bea = spies.ann, spies.bea
    await spies.hooks("Ange", "Beatrice", 2)
    sheet, (_, beatrice, _) = await ann.sheet(), (await spies.stored()).state.characters
    await ann.pick(sheet, "Offer a bribe")
    await ann.fill(target=[beatrice.id], request="Look away")
    offer, hers = spies.public()[-1], await bea.sheet()
    assert ("Hooks held: Beatrice 1" in sheet, "Waits for you: Ange's bribe" in hers) == (True, True)
    await bea.press(await bea.press(hers, "Answer"), "Accept")
    assert (hers.buttons, "Accept" in offer.buttons) == (["More", "Refresh"], False)

    for stat, total in (("lies", "= 10"), ("?", "= 8")):
        spies.dice.load(3, 4)
        await ann.pick(sheet, "Roll the dice")
        await ann.fill(stat=[stat], modifier="1", advantage=["0"])
        assert total in spies.public()[-1]


async def test_she_edits_her_look_keeps_a_secret_and_steps_away(spies):
    ann, sheet = spies.ann, await spies.ann.sheet()
    await ann.pick(sheet, "Change name, look or portrait")
    await ann.fill(name="Ange", look="A grey coat.")
    assert ("A grey coat." in sheet, len(ann.messages)) == (True, 1)
    await ann.pick(sheet, "Your secret")
    await ann.fill(secret="The sea.")
    assert "Secret: The sea." in sheet
    await ann.pick(sheet, "I'll be away")
    await ann.fill(until="")
    await ann.press(sheet, "I'm back")
    assert ("is back" in spies.public()[-1], sheet.buttons) == (True, ["More", "Refresh"])


async def test_she_recovers_and_a_debt_leaves_only_what_she_can_do(pacts):
    gm, ann = pacts.gm, pacts.ann
    await gm.say("gm condition", character="Mira", condition="hopeless")
    sheet = await ann.sheet()
    await ann.press(await ann.press(sheet, "Recover"), "Noor")
    assert sheet.buttons == ["Answer", "More", "Refresh"]
    await ann.press(sheet, "Answer")
    await ann.press(sheet, sheet.buttons[0])
    assert "Hopeless" not in sheet
    await gm.say("gm condition", character="Mira")
    await ann.press(sheet, "Refresh")
    assert ("Answer" in sheet.buttons, {"Roll the dice", "Charge In (Leather +2)"} & set(sheet.options)) == (
        True,
        set(),
    )


async def test_a_pool_is_on_the_sheets_that_use_it_and_bars_only_in_a_fight(pacts):
    await pacts.gm.say("homebrew learn", name="All Together Now", character="Mira")
    assert missing(await pacts.ann.whole_sheet(), "Shared: Harmony ○○○○ 0/4", "HP") == ["HP"]
    assert "Harmony" not in await pacts.bea.sheet()
    await pacts.gm.say("fight start")
    await pacts.gm.say("fight enemy", name="Whale", hp=10)
    sheet = await pacts.ann.sheet()
    assert (sheet.text.count("HP ●●●●●●●●●● 10/10"), "Strike (Leather +2 or Acuity +1)" in sheet.options) == (
        1,
        True,
    )
    await pacts.gm.say("fight harm", target="Mira", amount="10")
    assert "Owes 1 condition" in await pacts.ann.sheet()
    assert "HP" not in await pacts.ann.whole_sheet("Whale")
    assert "characters" not in await pacts.ann.say("board")


async def test_an_advance_has_a_way_back_at_each_step(spies):
    ann = spies.ann
    await spies.gm.say("gm xp", character="Ange", by=5)
    for menu, ways in (
        (await ann.say("advance"), []),
        (await ann.press(await ann.sheet(), "Advance"), ["Back"]),
    ):
        first = menu.options
        await ann.pick(menu, "A Special Move…")
        assert menu.buttons == ["Back"]
        await ann.press(menu, "Back")
        assert (menu.options, menu.buttons) == (first, ways)
    await ann.pick(menu, "Lies +1")
    assert ("Lies +3" in menu, menu.buttons) == (True, ["More", "Refresh"])


async def test_an_overtaken_sheet_redraws_even_when_it_is_refused(spies):
    await spies.gm.say("gm xp", character="Ange", by=5)
    sheet = await spies.ann.sheet()
    await spies.gm.say("gm xp", character="Ange", by=-1)
    assert "Ange has 4" in await spies.ann.press(sheet, "Advance")
    assert ("Experience: 4" in sheet, sheet.buttons) == (True, ["More", "Refresh"])


async def test_a_shared_sheet_tells_its_age_and_an_old_private_one_becomes_new(spies):
    ann, campaign = spies.ann, await spies.stored()
    shared = await ann.say("sheet", share=True)
    assert f"As it was <t:{spies.now}:R>" in shared
    await spies.gm.say("gm heat", character="Ange")
    now = await spies.bea.press(shared, "Open the sheet")
    assert (now.private, "Heat" in now, "Heat" in shared) == (True, True, False)
    old = await ann.say("log")  # Any private message will do, with the id that 1.0 gave its list of moves.
    spies.dice.load(1, 1)
    await ann.forge(old, f"{campaign.id}:move:{campaign.state.characters[0].id}", ["escape-notice"])
    assert "Heat ●●○○○" in old


async def test_a_secret_move_is_not_fetched_by_its_id(spies):
    await spies.ann.move("Assess the Situation", throw=(6, 6), secret=True)
    campaign = await spies.stored()
    forged = f"{campaign.id}:waits:{campaign.state.open[0].id}"
    assert "That is over now" in await spies.bea.forge(await spies.bea.sheet(), forged)
