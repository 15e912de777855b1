import discord


async def test_two_channels_with_two_games_share_nothing(spies):
    other = spies.guild.create_text_channel("stars")
    gm, ann = spies.bea.at(other), spies.ann.at(other)
    await gm.say("campaign start", game="sealed")
    await ann.say("character create", name="Mira", stats="2 1 0 -1")
    assert await ann.suggestions("sheet", "character") == ["Mira"]
    assert await ann.suggestions("move", "name", "cha") == [
        "Charge In (Leather +2)",
        "Have A Chat (Empathy −1)",
    ]
    assert await spies.ann.suggestions("move", "target") == ["Beatrice", "Chise"]
    assert "Heat" not in await ann.sheet()
    assert "Conditions" not in await spies.ann.sheet()
    assert "Only this campaign's GMs" in await spies.gm.at(other).say("scene end")


async def test_threads_play_in_their_parents_campaign_unless_they_have_their_own(spies):
    one, two = spies.thread("one"), spies.thread("two")
    await spies.ann.at(one).move("Escape Notice", throw=(3, 3))
    assert "Heat 0 → 1" in await spies.ann.at(two).move("Escape Notice", throw=(1, 1))
    await spies.cho.at(two).say("campaign start", game="sealed-pacts")
    assert "no pactbearer" in await spies.ann.at(two).sheet()
    assert "Heat ●○○○○" in await spies.ann.at(one).sheet()


async def test_a_linked_channel_or_forum_plays_the_same_campaign(spies):
    side, forum = spies.guild.create_text_channel("side"), spies.guild.create_forum_channel("posts")
    assert "GM of none" in await spies.ann.at(side).say("campaign link", name="Cold Hearts")
    await spies.gm.at(side).say("campaign link", name="cold")
    await spies.gm.say("campaign link", name="cold", channel=forum)
    await spies.ann.at(spies.thread("a post", forum)).move("Escape Notice", throw=(1, 1))
    assert "Heat ●○○○○" in await spies.ann.at(side).sheet()
    await spies.gm.at(side).say("campaign unlink")
    await spies.gm.say("campaign unlink", channel=forum)
    assert "no campaign" in await spies.ann.at(side).sheet()
    assert "only channel" in await spies.gm.say("campaign unlink")


async def test_ending_shelves_it_and_resuming_brings_it_back_elsewhere(spies):
    old = await spies.ann.move("Flirt", "Beatrice", throw=(3, 3))
    assert "plays there already" in await spies.gm.say("campaign start", game="sealed-pacts")
    await spies.gm.say("campaign end")
    await spies.gm.say("campaign start", game="sealed-pacts")
    assert "no longer plays here" in await spies.bea.press(old, "Both")
    new = spies.guild.create_text_channel("new")
    assert await spies.gm.at(new).suggestions("campaign resume", "name") == ["Cold Hearts"]
    await spies.gm.at(new).say("campaign resume", name="cold hearts")
    card = await spies.bea.at(new).say("pending")
    await spies.bea.at(new).press(card, "Both")
    assert "Hooks in Ange 0 → 1" in card


async def test_a_deleted_channel_shelves_its_campaign(spies):
    new = spies.guild.create_text_channel("new")
    spies.env.backend.delete_channel(spies.channel.id)
    await spies.env.settle()
    asked = await spies.gm.at(new).say("campaign resume", name="Cold Hearts")  # It may have been private.
    await spies.gm.at(new).press(asked, "Resume it")
    assert "Ange" in await spies.ann.at(new).sheet()


async def test_a_server_manager_can_take_over_in_public_but_is_no_gm_until_then(spies):
    role = spies.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    admin = spies.seat("Admin", roles=[role])
    assert "isn't your spy" in await admin.say("character secret", character="Ange")
    assert "Only this campaign's GMs" in await admin.say("campaign export")
    assert not (await admin.say("campaign end")).private
    assert not (await admin.say("campaign resume", name="Cold Hearts")).private
    assert not (await admin.say("campaign add-gm", member=admin)).private
    await admin.say("campaign remove-gm", member=spies.gm)
    assert "last GM" in await admin.say("campaign remove-gm", member=admin)
    assert "Only this campaign's GMs" in await spies.gm.say("gm heat", character="Ange")


async def test_a_gm_role_makes_gms_until_it_is_taken_away(spies):
    role = spies.guild.create_role("Handlers")
    handler = spies.seat("Handler", roles=[role])
    await spies.gm.say("campaign settings", gm_role=role, grace="1h 30m")
    assert "Heat 0 → 1" in await handler.say("gm heat", character="Ange")
    assert "Grace time: 90 minutes" in await spies.ann.say("campaign info")
    await spies.gm.say("campaign settings", gm_role=spies.guild.default_role)
    assert "Heat 1 → 2" in await spies.ann.say("gm heat", character="Ange")
    await spies.gm.say("campaign settings", no_gm_role=True)
    assert "Only this campaign's GMs" in await spies.ann.say("gm heat", character="Ange")


async def test_editing_switching_and_retiring(spies):
    ann = spies.ann
    card = await spies.bea.move("Flirt", "Ange", throw=(3, 3))
    await ann.say("character edit")
    refused = await ann.fill(name="Ange", look="A long story.", portrait="me.png")
    assert ("web link" in refused, "A long story." in refused) == (True, True)
    await ann.say("character edit")
    sheet = await ann.fill(name="Angel", pronouns="they/them", portrait="https://example.com/a.png")
    assert ("they/them" in sheet, "Beatrice → Angel" in card) == (True, True)
    assert sheet.stored.embeds[0]["thumbnail"]["url"] == "https://example.com/a.png"

    assert "Not a standard spread" in await ann.say("character create", name="Dot", stats="3 3 3")
    await ann.say("character switch", name="angel")
    await ann.press(await ann.say("character retire"), "Yes, retire Angel")
    assert (card.controls, "Dot" in await ann.sheet(), "retired" in await ann.sheet("Angel")) == (
        [],
        True,
        True,
    )


async def test_a_members_context_menu_shows_their_sheet(spies):
    result = await spies.ann.member.context_menu(spies.channel, "Sheet", spies.bea.member)
    assert (result.response.embeds[0].title, result.response.ephemeral) == ("Beatrice", True)
    assert [each["label"] for each in result.response.components[0]["components"]] == ["More", "Refresh"]


async def test_help_and_rules_are_for_this_game_and_this_person(spies):
    assert ("/screen" in await spies.gm.say("help"), "/screen" in await spies.ann.say("help")) == (
        True,
        False,
    )
    assert "/recover" not in await spies.ann.say("help")
    assert "Cavegirl" in await spies.ann.say("rules")
    card = await spies.ann.say("rules", topic="left in")
    assert all(text in card for text in ("Flawless: 10 or more", "Suspicion becomes 0", "Our rulings"))
    topics = await spies.ann.suggestions("rules", "topic")
    assert len(topics) > 10
    for topic in topics:
        card = await spies.ann.say("rules", topic=topic)
        assert (topic in card, bool(card.stored.embeds)) == (True, True)  # A refusal quotes the topic too.


async def test_a_new_server_is_greeted(room):
    await room.env.bot.on_guild_join(room.env.bot.get_guild(room.guild.id))
    assert "/campaign start" in room.public()[-1]


async def test_commands_are_registered_only_when_they_differ(room):
    await room.restart()
    assert [request.method for request in room.env.http_requests].count("PUT") == 1


async def test_resuming_in_the_same_channel_keeps_the_cards(spies):
    card = await spies.ann.move("Flirt", "Beatrice", throw=(3, 3))
    await spies.gm.say("campaign end")
    await spies.gm.say("campaign resume", name="Cold Hearts")
    assert str(card.id) in (await spies.bea.say("pending")).source
