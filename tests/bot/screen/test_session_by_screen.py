"""A whole session for which the GM types only /screen, and no task takes more than three taps."""


class Screen:
    """A tap is a button, a pick in a select, or sending a form. Each task starts from the screen itself."""

    def __init__(self, gm, card):
        self.gm, self.card = gm, card

    async def do(self, *taps):
        assert len(taps) <= 3
        assert "The GM's screen" in self.card
        for tap in taps:
            if isinstance(tap, dict):
                await self.gm.fill(**tap)
            elif tap in self.card.buttons:
                await self.gm.press(self.card, tap)
            else:
                (label,) = [option for option in self.card.options if option.startswith(tap)]
                await self.gm.pick(self.card, label)
        if "The GM's screen" not in self.card:  # A sheet stays open, for the next change to it.
            assert "Call for a move" in self.card.buttons, self.card
            await self.gm.press(self.card, "Back")


async def test_a_mission_of_three_scenes_with_a_crisis_and_a_mole(spies):
    ann, bea, dice = spies.ann, spies.bea, spies.dice
    screen = await spies.gm.say("screen")
    do = Screen(spies.gm, screen).do

    def latest():
        return spies.public()[-1]

    await do("Start a mission", {"name": "Nightjar", "briefing": "Find the leak."})
    await do(
        "Add someone", {"name": "Wren", "about": "The archivist", "secret": "The mole", "seen": ["hidden"]}
    )
    await do("Add a clock", {"name": "The list is sold", "size": "2", "seen": ["hidden"]})
    await do("Add a note", {"text": "Wren has the key", "seen": ["hidden"]})
    await do("Beatrice", "Write their secret", {"secret": "Reports to Moscow"})
    await do("Wren", "Hooks in Ange 0 → 1")
    for words in ("Hidden: Wren", "Beatrice: Reports to Moscow", "0/2 (hidden)", "Wren has the key"):
        assert words in screen

    await do("Ange", "Bonus", {"name": "Borrowed gown", "by": ["1"]})
    await do("Call", "Ange", "Escape Notice")
    assert "The table waits for Ange" in screen
    dice.load(1, 1)
    await ann.press(latest(), "Roll")
    bust = latest()
    assert "Lies +2 · Borrowed gown +1 = 5" in bust
    await do("Refresh")
    assert "Waiting for you\nAnge's Escape Notice" in screen
    await do("Narrate Ange", "Narrate", {"text": "A flashbulb goes off."})
    assert ("A flashbulb goes off." in bust, "Waiting for you\nNothing" in screen) == (True, True)
    await do("The list is sold 0 → 1")
    await do("End scene", {"next": "The archive"})

    read = await bea.move("Read Her", '"the porter"', throw=(4, 3))
    await do("Refresh")
    await do("Beatrice: Read Her", "Evade")
    assert "The GM picks “Evade”" in read
    await do("Chise", "Pain 0 → 1")
    await do("Undo", "Undo")
    await do("Chise", "Hooks in Ange 0 → 1")
    for heat in range(1, 5):
        await do("Ange", f"Heat {heat} → {heat + 1}")
    assert "In danger\nAnge: Heat 5/5, Crisis due" in screen
    await do("End scene", {"next": "The rooftops"})

    crisis = latest()
    dice.load(4, 4)
    await ann.press(crisis, crisis.buttons[0])
    await do("Refresh")
    await do("Ange: ", "Settle")
    assert "Crisis due" not in screen
    assert not any(word in card.text for card in spies.public() for word in ("Wren", "sold", "Moscow"))

    await do("Wren", "Reveal them", "Only Chise's player")
    assert ("Wren" in await spies.cho.say("cast"), "Wren" in await ann.say("cast")) == (True, False)
    await do("Reveal someone", "Wren", "Everyone")
    assert "Wren is revealed" in latest()
    await do("End the mission", "2 Experience", "Award")

    state = (await spies.stored()).state
    assert (state.mission, state.scene, state.open) == ("", 4, ())
    assert all(sheet.experience >= 2 for sheet in state.in_play if sheet.player)
    assert (state.characters[2].tracks, state.characters[3].experience) == ({}, 0)
