"""A card says only what will happen, and all that is at stake."""

from itertools import product

import pytest

from bot.campaign import Campaign, Settings
from bot.cards.play.items import open_card
from bot.cards.sheets.sheet import more_card
from bot.delivery.messages import to_edit
from engine import actions
from tests.kit.seen import rendered, source_of
from tests.kit.table import GM, PACTS, SPIES, Table

BUST, SHAKY, FLAWLESS = (1, 1), (3, 4), (6, 6)
INTIMATE = [move.name for move in SPIES.official().moves.values() if move.intimate]


def cast(game=SPIES):
    if game is PACTS:
        return Table(game).join("Mira", "2 1 0 -1").join("Noor", "-1 0 1 2").interrupting()
    return Table(game).join("Ange", "2 1 1").join("Beatrice", "1 2 1").join("Chise", "0 1 3").interrupting()


def campaign(table):
    return Campaign(1, 1, "Test", table.game, Settings((GM,)), table.state)


def read(card):
    """Its text, and its controls' labels."""
    sent = to_edit(card, 0)
    controls = (
        [control for row in sent["view"].to_components() for control in row["components"]]
        if card.rows
        else []
    )
    labels = [each["label"] for control in controls for each in control.get("options", [control])]
    return rendered(source_of({"embeds": [sent["embed"].to_dict()]})), labels


def shown(table):
    text, labels = read(open_card(campaign(table), table.item))
    return "\n".join([text, *labels])


@pytest.mark.parametrize("interrupt", [False, True])
def test_nobody_is_said_to_lose_a_hook_that_she_does_not_hold(interrupt):
    table = cast().hooks("Chise", "Ange", 2)
    table.house = actions.HouseRules(interrupt=interrupt)
    assert "lose" not in shown(table.move("Ange", "Push Her Away", "Beatrice", dice=SHAKY))
    assert "Ange loses 1 Hook" in shown(table.hooks("Ange", "Beatrice", 1))


@pytest.mark.parametrize(("move", "dice"), list(product(INTIMATE, [SHAKY, FLAWLESS])))
def test_someone_with_no_sheet_is_promised_no_hooks(move, dice):
    table = cast().move("Ange", move, '"the guard"', dice=dice)
    assert not table.state.open or "Hook" not in shown(table).replace("Hooks +0", "")


def test_a_full_peril_is_not_said_to_rise():
    table = cast().track("Ange", "heat", 5).move("Ange", "Escape Notice", dice=(3, 3))
    assert ("Heat +1" in shown(table), "Heat stays at 5" in shown(table)) == (False, True)


@pytest.mark.parametrize(
    ("move", "dice", "picks"),
    [
        ("Make Miracles Happen", (8, 8), ()),
        ("Make Miracles Happen", (10, 10), ()),
        ("Charge In", (6, 6), ()),
        ("Charge In", (10, 10), ("Take a condition",)),
    ],
)
@pytest.mark.parametrize("marked", [3, 4])
def test_whatever_would_make_a_villain_says_so_first(move, dice, picks, marked):
    table = cast(PACTS).mark("Mira", *list(PACTS.conditions)[:marked]).move("Mira", move, dice=dice)
    if picks:
        table.answer("Mira", *picks)
    assert ("villain" in shown(table)) == (marked == 4)


def test_a_recovery_warns_one_who_is_cut_off():
    table = cast(PACTS).move("Mira", "Charge In", dice=(9, 9)).answer("Mira", "Take a condition")
    table.answer("Mira", "Cut off from your allies").answer("Mira", "Spiteful")
    assert "Cut off from allies' help" in shown(table.do("Mira", actions.Recover("", "Noor")))


@pytest.mark.parametrize(
    ("peril", "fate"), [("heat", "captured or killed"), ("suspicion", "a cell, or a grave"), ("pain", "dies")]
)
def test_a_crisis_names_its_stake_and_its_helper(peril, fate):
    table = cast().hooks("Chise", "Ange", 1).hooks("Ange", "Beatrice", 1).track("Ange", peril, 5).end_scene()
    assert (fate in shown(table), "retired" in shown(table)) == (True, False)
    table.dice.load(2, 3)
    rolled = shown(table.answer("Ange", "Helped by Beatrice +1"))
    assert ("Ange, helped by Beatrice" in rolled, fate in rolled) == (True, True)
    assert "retired" not in rolled


@pytest.mark.parametrize("game", [SPIES, PACTS], ids=lambda game: game.id)
def test_a_sheet_says_what_each_stat_is_for(game):
    table = cast(game)
    text, _ = read(more_card(campaign(table), table.state.characters[0], ""))
    assert [stat.name for stat in game.stats.values() if stat.about not in text] == []


def test_an_open_card_is_short_though_everyone_could_cut_in():
    table, sizes = cast().join("Dorothy", "2 2 0"), []
    for holder, subject in product(table.state.names.values(), repeat=2):
        if holder != subject:
            table.hooks(holder, subject, 1)
    start = table.state
    for move, dice in product(SPIES.official().moves.values(), [BUST, SHAKY, FLAWLESS]):
        table.state = start
        if move.roll != "any":
            table.move("Ange", move.name, "Beatrice" if move.target == "character" else "", dice=dice)
        if table.state.open:
            text, labels = read(open_card(campaign(table), table.item))
            sizes.append((len(text), len(labels)))
    assert sum(length for length, _ in sizes) / len(sizes) <= 350
    assert max(length for length, _ in sizes) <= 450
    assert max(buttons for _, buttons in sizes) <= 6


async def test_a_failure_says_what_it_costs_in_the_story(spies):
    assert "must find another way out" in await spies.ann.move("Escape Notice", throw=BUST)
    assert "must find another way out" in await spies.bea.move("Escape Notice", throw=SHAKY)
    assert "Ange fails" in await spies.ann.move("Resort to Violence", throw=BUST)


async def test_someone_else_from_the_sheets_menu_asks_who(spies):
    await spies.ann.press(await spies.ann.pick(await spies.ann.sheet(), "Flirt (Lies +2)"), "Someone else")
    assert "Ange → the baker" in await spies.ann.fill(name="the baker")


async def test_by_post_whoever_must_speak_is_pinged(room):
    await room.pacts(pace="post")
    for target, speaker in (("Noor", room.bea), ("the mayor", room.gm)):
        card = await room.ann.move("Have A Chat", target, throw=(7, 7))
        assert (await room.ann.press(card, "What do they want?")).pinged == [speaker.id]
        assert "“What do you want?”" in card
    assert (await room.ann.move("Figure It Out", throw=(1, 1))).pinged == [room.gm.id]
    await room.gm.say("gm condition", character="Mira", condition="spiteful")
    assert (await room.ann.say("recover", condition="spiteful", ally="Noor")).pinged == [room.bea.id]


async def test_every_card_of_an_undone_action_says_so(pacts):
    gm, ann = pacts.gm, pacts.ann

    async def fight():
        tolls = await gm.say("gm combat", character="Mira")
        await gm.pick(tolls, "Deathbells", "Taken Out")
        await gm.press(tolls, "Done")

    async def check(do):
        earlier = len(pacts.public())
        await do()
        cards = pacts.public()[earlier:]
        await gm.press(await gm.say("undo"), "Undo")
        assert cards
        assert [card for card in cards if "undone" not in card.text.lower() or card.controls] == []

    await check(lambda: gm.say("gm condition", character="Mira"))
    await check(lambda: gm.say("gm tag", character="Mira", text="Late"))
    await check(lambda: gm.say("scene end"))
    await check(lambda: pacts.cho.say("character create", name="Opal", stats="2 1 0 -1"))
    await check(lambda: ann.move("Charge In", throw=(6, 6)))
    await check(lambda: ann.move("Charge In", throw=(1, 1)))
    await check(fight)
    for condition in ("hopeless", "spiteful", "uncertain"):
        await gm.say("gm condition", character="Mira", condition=condition)
    await check(lambda: ann.say("recover", condition="spiteful", ally="Noor"))
    await check(fight)  # It makes a villain.


def test_a_sheet_says_how_to_clear_a_condition():
    table = cast(PACTS).mark("Mira", "hopeless")
    fields = dict(more_card(campaign(table), table["Mira"], "").fields)
    assert "to clear it, give up on a struggle" in fields["Conditions"][0]
