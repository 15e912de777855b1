"""Notes and names that are put right: in the log, the recap and the cards, and under undo and forgetting."""

from tests.store.test_forgetting import forget


async def history(seat):
    """The log, the card of /recap and its file."""
    log = await seat.say("log")
    text = log.text
    while "Older" in log.buttons:
        await seat.press(log, "Older")
        text += log.text
    file = (await seat.download("recap")).decode()
    return text, seat.messages[-1].text, file


async def undo(seat):
    await seat.press(await seat.say("undo"), "Undo")


async def change(seat, verb, number=1):
    """By the select whose placeholder has this verb."""
    card = await seat.say("notes")
    select = next(control for control in card.controls if verb in control.get("placeholder", ""))
    (value,) = [option["value"] for option in select["options"] if option["label"].startswith(f"{number}.")]
    await seat.forge(card, select["custom_id"], [value])
    return card


async def correct(seat, text):
    card = await change(seat, "correct")
    await seat.fill(text=text)
    return card


def offered(card):
    return [control["placeholder"] for control in card.controls if "placeholder" in control]


async def test_a_correction_is_read_everywhere_and_undo_takes_it_back(spies):
    posted = await spies.ann.say("note", text="We meet in Prague")
    assert "Vienna" in await correct(spies.ann, "We meet in Vienna")
    for text in (*await history(spies.bea), posted.text):
        assert ("Vienna" in text, "Prague" in text) == (True, False)
    await undo(spies.ann)
    for text in (*await history(spies.bea), posted.text):
        assert ("Vienna" in text, "Prague" in text) == (False, True)
    assert "None yet" in await change(spies.gm, "Strike")
    assert not any("Prague" in text for text in (*await history(spies.gm), posted.text))


async def test_who_may_change_which_note(spies):
    await spies.ann.say("note", text="In the open")
    assert offered(await spies.bea.say("notes")) == []
    await change(spies.ann, "Strike")
    await spies.ann.say("note", text="I am the mole", private=True)
    assert offered(await spies.gm.say("notes")) == ["Strike"]
    card, campaign = await spies.bea.say("notes"), await spies.stored()
    for verb in ("correct-note:{}", "strike-note:{}", "note-revealed:{}", "page:revealing:{}:0"):
        answer = await spies.bea.forge(card, f"{campaign.id}:{verb.format(campaign.revision)}")
        assert "mole" not in answer.text + card.text
    assert "isn't yours" in await spies.gm.forge(card, f"{campaign.id}:note-revealed:{campaign.revision}")

    await correct(spies.ann, "I am the second mole")
    asked = await change(spies.ann, "Reveal")
    assert not any("mole" in text for text in (*await history(spies.bea), *(m.text for m in spies.public())))
    await spies.ann.press(asked, "Yes, show everyone")
    assert "I am the second mole" in spies.public()[-1]
    assert (await spies.ann.say("notes")).text.count("mole") == 1
    assert all("second mole" in text for text in await history(spies.bea))


async def test_both_versions_are_exported_and_each_goes_with_its_author(spies):
    gm = spies.gm
    await spies.ann.say("note", text="Ann's frist words")
    await correct(gm, "Ann's first words")
    await spies.bea.say("note", text="Bea's own words")
    await correct(gm, "The GM's rewording")
    copy = gm.at(spies.guild.create_text_channel("copy"))
    await copy.say("campaign import", file=("c.json", await gm.download("campaign export")))
    assert "Ann's first words" in await copy.say("notes")

    await forget(spies.ann)
    exported = await gm.download("campaign export")
    assert (b"Ann's" in exported, b"Bea's own" in exported, b"rewording" in exported) == (False, True, True)
    await forget(gm)
    notes = await spies.bea.say("notes")
    assert ("Bea's own words" in notes, "rewording" in notes) == (True, False)


async def test_missions_scenes_and_clocks_are_renamed_in_history_but_not_their_namesakes(spies):
    gm, cellar = spies.gm, spies.gm.at(spies.thread("cellar"))
    await gm.say("mission start", name="Oldmission")
    await gm.say("clock add", name="Alarm", size=4)
    await gm.say("clock remove", name="Alarm")
    await gm.say("clock add", name="Alarm", size=2, hidden=True)
    await gm.say("clock edit", name="Alarm", rename="The mole runs")
    await gm.say("clock add", name="Oldclock", size=2)
    await gm.say("clock tick", name="Oldclock", by=2)
    await gm.say("scene end", next="Oldscene")
    await cellar.say("scene start", name="Oldcellar")
    for seat in (gm, cellar):
        await seat.say("note", text="Something happens")
    assert "can't be smaller" in await gm.say("clock edit", name="Oldclock", size=1)
    assert "Dawn ●●○○○○ 2/6" in await gm.say("clock edit", name="Oldclock", rename="Dawn", size=6)
    await cellar.say("scene rename", name="The vault")
    await gm.say("scene rename", name="Oldroof")
    await gm.say("scene end")
    await gm.say("scene rename", name="The roof", number=2)
    await gm.say("mission rename", name="Nightjar")
    log, card, file = await history(spies.ann)
    assert not any(word in log + card + file for word in ("Old", "mole"))
    assert all(name in log and name in file for name in ("Nightjar", "Dawn", "The roof", "The vault"))
    assert "Alarm" in log
    await undo(gm)
    assert "Oldmission" in await spies.ann.say("recap")

    await gm.press(await gm.say("mission end", experience=1), "Award")
    await gm.say("mission start", name="Kestrel")
    await gm.say("mission rename", name="Nightjar", mission="Oldmission")
    assert {"Nightjar", "Kestrel"} <= set(await spies.ann.suggestions("recap", "mission"))
