"""Where a result appears, what is left behind, and commands that can be tapped."""

import re

import pytest

from bot.cards.kit.card import Card, Field
from bot.delivery.messages import to_edit
from tests.kit import limits

MENTION = r"</[a-z -]+:\d+>"


def private_messages(room):
    return [m for m in room.env.backend.messages[room.channel.id].values() if m.is_ephemeral]


async def test_a_move_from_a_private_menu_is_the_bots_own_post_and_the_menu_goes(spies):
    menu = await spies.ann.move("Flirt", throw=(3, 3))
    card = await spies.ann.press(menu, "Chise")
    assert ("Ange → Chise" in card, card.private, spies.ann.result.followups) == (True, False, [])
    assert (spies.public()[-1].id, private_messages(spies)) == (card.id, [])
    await spies.cho.press(card, "Both")
    assert "Hooks in Ange 0 → 1" in card


@pytest.mark.parametrize("denied", ["send_messages", "embed_links", "view_channel"])
async def test_where_the_bot_can_not_post_the_move_is_a_follow_up(spies, denied):
    menu = await spies.ann.move("Flirt", throw=(3, 3))
    spies.deny_bot(denied)
    card = await spies.ann.press(menu, "Chise")
    assert ("Ange → Chise" in card, card.private) == (True, False)
    assert [message.id for message in spies.ann.result.followups] == [card.id]


async def test_a_lost_card_is_not_posted_as_a_reply_to_the_private_list(spies):
    spies.delete(await spies.ann.move("Flirt", "Chise", throw=(3, 3)))
    card = await spies.cho.say("pending")
    assert ("Ange → Chise" in card, card.private, spies.cho.result.followups) == (True, False, [])


async def test_commands_on_cards_can_be_tapped_even_after_a_restart(room):
    await room.restart()
    started = await room.gm.say("campaign start", game="in-love-and-war")
    ids = {name: command["id"] for (name, _), command in room.env.backend.commands[None].items()}
    assert f"</character create:{ids['character']}>" in started.source
    assert f"</x-card:{ids['x-card']}>" in started.source
    assert "/character create" in started
    refusal = await room.gm.say("campaign start", game="in-love-and-war")
    assert f"</campaign end:{ids['campaign']}>" in refusal.source


@pytest.mark.parametrize("typed", ["`/gm heat`", "\\`/help`", "a /help b"])
async def test_a_command_in_someones_own_words_stays_text(spies, typed):
    await spies.ann.say("lines add", text=typed)
    assert typed in spies.public()[-1]
    refusal = await spies.ann.sheet(typed)
    for seen in (spies.public()[-1], refusal):
        assert not re.search(r"(?<!\\)</(help|gm heat):", seen.source)


def test_only_real_commands_are_mentioned():
    sent = to_edit(Card(content="`/gm heat` `/gm` `/nope` `x`/gm heat`y`"), 0, {"gm heat": 7})
    assert sent["content"] == "</gm heat:7> `/gm` `/nope` `x`/gm heat`y`"


@pytest.mark.parametrize("count", [1, 60, 113, 220, 440])
def test_mentions_never_push_a_message_past_a_limit(count):
    lines = ["`/help`"] * count
    card = Card("🎲" * 128, lines, [Field("A", lines)] * 3, content=" ".join(lines), source="1:page:x:")
    sent = to_edit(card, 0, {"help": 10**18})
    embed = sent["embed"].to_dict()
    limits.check_message({"content": sent["content"], "embeds": [embed]})
    assert re.search(MENTION, embed["description"])
    assert embed["description"].count("/help") == count
