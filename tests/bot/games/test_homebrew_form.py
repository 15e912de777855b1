"""Moves with effects, written on a phone."""

import pytest

from bot.commands.homebrew import drafts, saving
from bot.interaction.workers.worker import Worker
from engine.rulebook.library import homebrew
from engine.rulebook.library.revision import adding
from engine.rulebook.schema.moves import MoveRule
from engine.rulebook.schema.rules import Library
from tests.bot.play.test_being_told import dms

CHECKPOINT = """They wave you through, but the clerk looks twice.
Pick 1:
- Pay him off: Suspicion +1
- Walk on: Heat +1"""


async def write(seat, name="Checkpoint", **boxes):
    await seat.say("homebrew add")
    return await seat.fill(name=name, roll=["lies"], **boxes)


async def own_moves(room):
    return [move.name for move in (await room.stored()).game.homebrew.values()]


async def test_a_move_is_previewed_then_saved_after_a_restart_then_played(spies):
    preview = await write(spies.gm, on_shaky=CHECKPOINT)
    assert (preview.private, await own_moves(spies)) == (True, [])
    assert "Text: “They wave you through, but the clerk looks twice.”\nLive: Roller picks 1:" in preview
    assert "• Pay him off Live: Suspicion +1 for Roller.\n• Walk on Live: Heat +1 for Roller." in preview
    await spies.restart()
    await spies.gm.press(preview, "Save")
    assert "The table has a Special Move" in spies.public()[-1]
    await spies.ann.say("homebrew learn", name="Checkpoint")
    card = await spies.ann.move("Checkpoint", throw=(3, 3))
    await spies.ann.press(card, "Walk on (Heat +1)")
    assert "Heat 0 → 1" in card

    await spies.gm.say("homebrew add", name="checkpoint")
    assert spies.gm.form["on-shaky"] == CHECKPOINT


async def test_near_misses_are_asked_about_one_at_a_time(spies):
    card = await write(spies.gm, on_bust="Haet  +1\nTake 2 strings")
    assert "Did you mean Heat +1?" in card
    first = card.id_of("Keep as text")
    await spies.gm.press(card, "Use “Heat +1”")
    assert "“Take 2 strings” looks like an effect" in card
    assert "changed since" in await spies.gm.forge(card, first)
    await spies.gm.press(card, "Keep as text")
    assert "Live: Heat +1 for Roller.\nText: “Take 2 strings”" in card


async def test_going_back_to_the_form_keeps_the_text_even_after_a_refusal(spies):
    card = await write(spies.gm, on_bust="Pick 3:\n- a\n- b")
    assert "its list has 2" in card
    await spies.gm.press(card, "Back to the form")
    assert (spies.gm.form["name"], spies.gm.form["on-bust"]) == ("Checkpoint", "Pick 3:\n- a\n- b")
    await spies.gm.fill(name="Checkpoint", roll=["lies"], on_bust="Pick 2:\n- a\n- b")
    assert (card.buttons, await own_moves(spies)) == (["Save", "Back to the form"], [])


async def test_stored_text_stays_text_until_its_writer_says_otherwise(spies):
    await spies.gm.say("homebrew import", file=("m.toml", b'[moves.old]\nname = "Old"\nthen = "Heat +1"'))
    await spies.gm.say("homebrew add", name="Old")
    card = await spies.gm.fill(name="Old", roll=["none"], on_flawless=spies.gm.form["on-flawless"])
    assert ("stays text" in card, "for Roller" in card) == (True, False)
    await spies.gm.press(card, "Read it as effects")
    assert "Heat +1 for Roller." in card


async def test_typing_a_taken_name_asks_and_hands_the_old_move_back(spies):
    await write(spies.gm, on_bust="The first.")
    before = (await spies.stored()).game.homebrew
    card = await write(spies.gm, name="checkpoint", on_bust="The second.")
    assert ("already. Replace it?" in card, (await spies.stored()).game.homebrew) == (True, before)
    await spies.gm.press(card, "Replace it")
    copy = await spies.gm.result.followups[-1].attachments[0].read()
    assert "The second." in await spies.ann.say("rules", topic="checkpoint")
    await spies.gm.say("homebrew import", file=("m.toml", copy))
    assert (await spies.stored()).game.homebrew == before


async def test_a_name_taken_after_the_preview_is_asked_about_too(spies):
    card = await write(spies.gm, on_bust="Heat +1")
    await write(spies.gm, on_bust="The quicker one.")
    await spies.gm.press(card, "Save")
    assert card.buttons[0] == "Replace it"


async def test_a_corrected_name_is_corrected_on_every_sheet_and_a_part_of_one_is_a_new_move(spies):
    await write(spies.gm, name="Moon Lanse", on_bust="It shatters.")
    await spies.ann.say("homebrew learn", name="Moon Lanse")
    await spies.gm.say("homebrew add", name="Moon Lanse")
    await spies.gm.fill(name="Moon Lance", roll=["lies"], on_bust="It shatters.")
    assert ("Moon Lance" in await spies.ann.sheet(), await own_moves(spies)) == (True, ["Moon Lance"])
    await spies.gm.say("homebrew add", name="Moon")
    assert (spies.gm.form["name"], spies.gm.form["on-bust"]) == ("Moon", None)
    await spies.gm.fill(name="Moon", roll=["lies"], on_bust="It sets.")
    await spies.gm.say("homebrew add", name="Moon")
    assert "already" in await spies.gm.fill(name="Moon Lance", roll=["lies"], on_bust="It sets.")
    assert await own_moves(spies) == ["Moon Lance", "Moon"]


async def test_a_player_writes_her_starting_moves_and_no_more(spies):
    await write(spies.ann, name="One", on_bust="Text.")
    await write(spies.ann, name="Two", on_bust="Text.")
    assert {"One (Lies +2)", "Two (Lies +2)"} <= set((await spies.ann.sheet()).options)
    assert "2 starting moves" in await spies.ann.say("homebrew add")
    assert "already" in await write(spies.bea, name="One", on_bust="Mine.")
    assert "GMs can do that" in await spies.bea.say("homebrew add", name="One")


async def proposed(room, preview):
    await room.ann.press(preview, "Send to the GM")
    return room.public()[-1]


async def test_a_players_move_with_effects_is_not_playable_until_a_gm_approves(spies):
    card = await proposed(spies, await write(spies.ann, on_bust="Experience +1"))
    assert (card.pinged, "Experience +1 for Roller" in card) == ([spies.gm.id], True)
    assert "GMs can do that" in await spies.ann.press(card, "Approve")
    assert "waits for a GM" in await spies.ann.forge(
        card, card.id_of("Approve").replace("approve", "save") + ":0"
    )
    assert await own_moves(spies) == []
    for _ in range(26):
        await spies.ann.say("move", name="Flirt")  # Menus don't push it out.
    await spies.restart()
    await spies.gm.press(card, "Approve")
    assert ("Approved." in card, card.buttons) == (True, [])
    assert "Experience 0 → 1" in await spies.ann.move("Checkpoint", throw=(1, 1))


async def test_pending_has_a_move_that_waits_for_approval_even_if_its_card_is_lost(spies):
    spies.delete(await proposed(spies, await write(spies.ann, on_bust="Experience +1")))
    assert "Checkpoint waits for a GM's approval" in await spies.ann.say("pending")
    outsiders = await spies.bea.say("pending")
    assert "Nothing is open" in outsiders
    await spies.gm.pick(await spies.gm.say("pending"), "Checkpoint")
    card = spies.public()[-1]
    campaign, _, key = card.id_of("Approve").split(":")
    assert "GMs can do that" in await spies.bea.forge(outsiders, f"{campaign}:proposal", [key])
    await spies.gm.press(card, "Approve")
    assert ("Approved." in card, await own_moves(spies)) == (True, ["Checkpoint"])
    assert "Nothing is open" in await spies.gm.say("pending")


async def test_a_move_proposed_in_private_is_posted_again_only_there_and_pings_no_outsider(spies):
    thread = spies.private_thread("mine", spies.ann)
    await spies.gm.say("campaign add-gm", member=spies.cho)
    ann = spies.ann.at(thread)
    await ann.press(await write(ann, on_bust="Experience +1"), "Send to the GM")
    first = spies.public(thread)[-1]
    assert first.pinged == [spies.gm.id]
    await spies.gm.pick(await spies.gm.say("pending"), "Checkpoint")
    assert ("has moved" in first, spies.public(thread)[-1].buttons) == (True, ["Approve", "Decline"])
    assert [card for card in spies.public() if "Checkpoint" in card] == []


async def test_a_proposal_whose_name_has_been_taken_can_be_sent_back(spies):
    spies.delete(await proposed(spies, await write(spies.ann, on_bust="Experience +1")))
    await write(spies.gm, on_bust="Text.")
    card = await spies.ann.pick(await spies.ann.say("pending"), "Checkpoint")
    assert (card.private, "called Checkpoint already" in card) == (True, True)
    await spies.ann.press(card, "Send it back")
    assert (card.buttons, "Nothing is open" in await spies.gm.say("pending")) == (["Back to the form"], True)


async def test_a_declined_move_goes_back_to_its_writer_alone(spies):
    card = await proposed(spies, await write(spies.ann, on_bust="Experience +5"))
    approve = card.id_of("Approve")
    assert "GMs can do that" in await spies.bea.press(card, "Decline")
    await spies.gm.press(card, "Decline")
    assert "no longer waits" in await spies.gm.forge(card, approve)
    assert "Only its writer" in await spies.bea.press(card, "Back to the form")
    await spies.ann.press(card, "Back to the form")
    assert spies.ann.form["on-bust"] == "Experience +5"
    preview = await spies.ann.fill(name="Checkpoint", roll=["lies"], on_bust="Experience +1")
    assert (preview.private, preview.buttons[0], card.buttons) == (True, "Send to the GM", [])


async def test_a_players_change_to_a_move_that_she_knows_needs_a_gm(spies):
    await write(spies.ann, name="Chekpoint", on_bust="Text.")
    await spies.ann.say("homebrew add", name="Chekpoint")
    card = await proposed(spies, await spies.ann.fill(name="Checkpoint", roll=["lies"], on_bust="Text."))
    assert ("a change to Chekpoint" in card, await own_moves(spies)) == (True, ["Chekpoint"])
    await spies.gm.press(card, "Approve")
    assert "Checkpoint" in await spies.ann.sheet()


async def test_an_advances_move_with_effects_is_paid_for_when_it_is_approved(spies):
    await spies.gm.say("gm xp", character="Ange", by=5)
    await spies.ann.pick(await spies.ann.say("advance"), "Write a new Special Move")
    card = await proposed(spies, await spies.ann.fill(name="Checkpoint", roll=["lies"], on_shaky=CHECKPOINT))
    assert "Experience: 5" in await spies.ann.sheet()
    await spies.gm.press(card, "Approve")
    sheet = await spies.ann.sheet()
    assert ("Experience" not in sheet, "Checkpoint" in sheet) == (True, True)


async def test_counters_bonuses_and_playbooks_are_imported_listed_exported_and_removed(spies):
    file = b'[tracks.favours]\nname = "Favours"\n[bonuses.edge]\nname = "Edge"\n'
    file += b'[playbooks.fixer]\nname = "Fixer"'
    card = await spies.gm.say("homebrew import", file=("m.toml", file))
    assert "Imported 1 counter, 1 bonus and 1 Classification" in card
    await spies.restart()
    assert "Counters\nFavours\nBonuses\nEdge\nClassifications\nFixer" in await spies.ann.say("homebrew list")
    parts, exported = (await spies.stored()).game.parts, await spies.gm.download("homebrew export")
    for name in await spies.gm.suggestions("homebrew remove", "name"):
        assert "bring it back" in await spies.gm.say("homebrew remove", name=name)
    assert "Favours" not in await spies.ann.say("homebrew list")
    await spies.gm.say("homebrew import", file=("m.toml", exported))
    assert (await spies.stored()).game.parts == parts


async def test_writing_and_undoing_cannot_fill_the_library(spies):
    for number in range(6):
        await write(spies.ann, name=f"Junk {number}", on_bust="Text.")
        undo = await spies.ann.say("undo")
        if undo.buttons:
            await spies.ann.press(undo, undo.buttons[0])
    preview = await write(spies.ann, name="One More", on_bust="Text.")
    assert len(await own_moves(spies)) == 6
    await spies.gm.press(await proposed(spies, preview), "Approve")
    assert "One More" in await spies.ann.sheet()


async def test_a_small_library_needs_no_worker(spies, monkeypatch):
    monkeypatch.delattr(Worker, "ask")
    await write(spies.ann, on_bust="Text.")
    assert b"Checkpoint" in await spies.gm.download("homebrew export")
    assert "bring it back" in await spies.gm.say("homebrew remove", name="Checkpoint")


@pytest.mark.usefixtures("real_workers")
async def test_a_large_library_is_never_checked_in_the_bots_own_process(spies, monkeypatch):
    text = "a" * 400
    count = saving.SMALL_LIBRARY_BYTES // 800 + 1
    file = "".join(
        f'[moves.m{n}]\nname = "M{n}"\neveryone = true\nthen = ["{text}", "{text}"]\n' for n in range(count)
    )
    assert "Imported" in await spies.gm.say("homebrew import", file=("m.toml", file.encode()))
    for slow in ("merged", "without"):
        monkeypatch.delattr(homebrew, slow)
    await write(spies.ann, on_bust="Text.")
    assert "Checkpoint" in await spies.ann.sheet()
    assert "bring it back" in await spies.gm.say("homebrew remove", name="M0")


async def test_a_move_saved_while_another_is_checked_is_kept(spies, monkeypatch):
    check = drafts.checked

    async def overtaken(context, game, draft):
        monkeypatch.undo()
        async with context.writing() as (db, campaign):
            other = adding(game, Library({"other": MoveRule("Other", "Text.")}))
            await saving.store(db, campaign, game, other)
        return await check(context, game, draft)

    monkeypatch.setattr(drafts, "checked", overtaken)
    await write(spies.ann, on_bust="Text.")
    assert await own_moves(spies) == ["Other", "Checkpoint"]


async def test_a_count_over_a_list_is_asked_about(spies):
    card = await write(spies.gm, on_bust="Two things go wrong:\n- Who?\n- Where?\n- Why?")
    assert "who picks, or how many" in card
    await spies.gm.press(card, "The GM picks two")
    assert "The GM picks 2" in card


async def test_a_standing_move_sent_back_unchanged_is_not_rewritten(spies):
    await spies.gm.say(
        "homebrew import",
        file=("m.toml", b'[moves.velvet-glove]\nname = "Velvet Glove"\nchanges = [{ modifier = 1 }]'),
    )
    before = (await spies.stored()).game
    await spies.gm.say("homebrew add", name="Velvet Glove")
    await spies.gm.fill(name=spies.gm.form["name"], roll=["none"])
    assert ("is as it was" in spies.public()[-1], (await spies.stored()).game) == (True, before)


async def test_a_pasted_move_is_previewed_with_what_is_live_and_then_played(spies):
    await spies.gm.say("homebrew add")
    text = "Slip Away: When you leave unseen, roll +Lies. On a hit, you do. On a 7–9, take −1 forward."
    card = await spies.gm.fill(name=text, roll=["as printed"])
    assert "\nText: “You do.”\nLive: " in card
    await spies.gm.press(card, "Save")
    await spies.ann.say("homebrew learn", name="Slip Away")
    await spies.ann.move("Slip Away", throw=(3, 3))
    assert "−1 forward (Slip Away)" in await spies.ann.move("Escape Notice", throw=(3, 3))


async def test_a_change_for_good_says_that_it_is_one(spies):
    card = await write(spies.gm, on_bust="Take +1 to Lies.")
    assert "How long" in card
    await spies.gm.press(card, "For good")
    assert "This is for good." in card


async def a_change_that_waits(spies):
    await write(spies.ann, on_bust="They stop you.", on_shaky="They stare.")
    await spies.ann.say("homebrew add", name="Checkpoint")
    form = {"name": "Checkpoint", "roll": ["lies"], "on_bust": "They arrest you.", "on_shaky": "They stare."}
    return await proposed(spies, await spies.ann.fill(**form))


async def gm_rewrites(spies, shaky):
    await spies.gm.say("homebrew add", name="Checkpoint")
    await spies.gm.fill(name="Checkpoint", roll=["lies"], on_bust="They stop you.", on_shaky=shaky)


async def test_a_gms_edit_while_a_change_waits_is_shown_and_can_be_kept(spies):
    card = await a_change_that_waits(spies)
    await gm_rewrites(spies, "They frown.")
    await spies.gm.press(card, "Approve")
    assert "Bust: “They stop you.” → “They arrest you.”" in card
    assert "Shaky: “They stare.” → “They frown.”" in card
    await gm_rewrites(spies, "They sigh.")
    await spies.gm.press(card, "Keep both changes")
    assert "“They stare.” → “They sigh.”" in card
    await spies.gm.press(card, "Keep both changes")
    rules = await spies.ann.say("rules", topic="Checkpoint")
    assert ("They arrest you." in rules, "They sigh." in rules) == (True, True)


async def test_a_move_removed_while_a_change_waits_comes_back_only_if_the_gm_says(spies):
    card = await a_change_that_waits(spies)
    removal = await spies.gm.say("homebrew remove", name="Checkpoint")
    if removal.buttons:
        await spies.gm.press(removal, removal.buttons[0])
    await spies.gm.press(card, "Approve")
    assert ("has been removed since" in card, await own_moves(spies)) == (True, [])
    await spies.gm.press(card, "Bring it back")
    assert await own_moves(spies) == ["Checkpoint"]


async def test_a_form_never_replaces_what_a_file_has_added_since_it_was_opened(spies):
    card = await a_change_that_waits(spies)
    file = '[moves.checkpoint]\nname = "Checkpoint"\nroll = "lies"\nshaky = "They stare."\n'
    file += 'bust = [{ say = "They stop you.", gm = true }]'
    await spies.gm.say("homebrew import", file=("m.toml", file.encode()))
    before = (await spies.stored()).game
    assert "a form would lose" in await spies.gm.press(card, "Approve")
    assert (await spies.stored()).game == before


@pytest.mark.parametrize(("button", "verdict"), [("Approve", "approved"), ("Decline", "declined")])
async def test_a_writer_is_told_that_her_move_waits_and_then_the_verdict(spies, button, verdict):
    card = await proposed(spies, await write(spies.ann, name="Zigzag", on_bust="Experience +1"))
    assert "Zigzag waits for a GM's approval" in await spies.ann.move("Zigzag")
    assert "approval" not in await spies.bea.move("Zigzag")
    await spies.gm.press(card, button)
    told = spies.public()[-1]
    assert (f"A GM has {verdict} Zigzag" in told, told.pinged) == (True, [spies.ann.id])


@pytest.mark.parametrize("away", [False, True])
async def test_a_verdict_is_no_direct_message_to_someone_who_takes_none(spies, away):
    thread = spies.private_thread("aside", spies.ann, spies.gm)
    ann = spies.ann.at(thread)
    await ann.press(await write(ann, name="Zigzag", on_bust="Experience +1"), "Send to the GM")
    spies.env.backend.remove_thread_member(thread.id, ann.id)
    if away:
        await spies.ann.say("away")
    await spies.gm.at(thread).press(spies.public(thread)[-1], "Decline")
    assert len(dms(spies, spies.ann)) == (not away)


async def test_an_import_says_only_what_it_changed(spies):
    file = "".join(f'[moves.m{n}]\nname = "Move {n}"\nthen = "Text {n}."\n' for n in range(24))
    await spies.gm.say("homebrew import", file=("m.toml", file.encode()))
    exported = await spies.gm.download("homebrew export")
    await spies.gm.say("homebrew import", file=("m.toml", exported.replace(b"Text 7.", b"Other.")))
    card = spies.public()[-1]
    assert "Imported 1 move\nMove 7 (replaced)\n\nUnchanged: 23 others." in card


async def test_a_custom_emoji_in_a_file_is_drawn_as_one(spies):
    emoji = "<:dagger_2:123456789012345678>"
    file = f'[moves.stab]\nname = "Stab"\neveryone = true\nthen = "Quick {emoji}"'
    await spies.gm.say("homebrew import", file=("m.toml", file.encode()))
    card = await spies.ann.move("Stab")
    assert f"Quick {emoji}" in str(card.stored.embeds)
