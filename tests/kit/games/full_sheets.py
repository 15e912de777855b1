"""A tenth evening in each of three games. Ann's sheet has some of everything that its game can put there."""

from tests.kit.games.third_games import UNDERLAMP_FILE

LOOK = "Tall, in a grey coat that was cut for someone else, with ink on her cuffs and a limp. " * 6


async def make(seat, card, name, *taps):
    """From a card's “Make a…” button. Returns the last card drawn."""
    await seat.press(card, next(label for label in card.buttons if label.startswith("Make a")))
    card = await seat.fill(name=name)
    for label in taps:
        card = await seat.press(card, card.buttons[label] if isinstance(label, int) else label)
    return card


async def _worn_in(room, name, moves, bonuses):
    gm, ann = room.gm, room.ann
    for move in moves:
        await gm.say("homebrew learn", name=move, character=name)
    for bonus in bonuses:
        await gm.say("gm bonus", character=name, bonus=bonus)
    await gm.say("gm bonus", character=name, bonus="High ground", by=1)
    for tag in ("Wanted in Vienna", "Owes the ferryman a favour"):
        await gm.say("gm tag", character=name, text=tag)
    for item in ("Forged papers", "Opera glasses", "Rope"):
        await ann.say("item add", name=item)
    await ann.say("character edit")
    await ann.fill(
        **ann.form | {"pronouns": "she/her", "look": LOOK, "portrait": "https://example.com/a.png"}
    )


async def late_spies(room):
    gm, ann = room.gm, room.ann
    start = await gm.say("campaign start", game="in-love-and-war", name="Cold Hearts")
    others = ("Beatrice", "Chise", "Dorothy", "Eleanor", "Francesca")
    await room.bea.say("character create", name=others[0], stats="1 2 1")
    await make(ann, start, "Ange", "Knife", 0, "Velvet Glove", "First", "Beatrice", "Beatrice")
    await room.bea.say("character retire", name=others[0])  # So that the side order is Ange's.
    await gm.press(await gm.say("mission start"), "Use it")
    await gm.say("gm restore", character=others[0])
    for name in others[1:]:
        await room.cho.say("character create", name=name, stats="0 1 3")
    for name in others:
        await room.hooks("Ange", name, 2)
        await room.hooks(name, "Ange", 1)
    moves = ("Just a Lipstick", "Light Fingers", "Glass Face", "Hold Still")
    await _worn_in(room, "Ange", moves, ("Cover", "Rehearsed"))
    await gm.say("gm xp", character="Ange", by=7)
    for track, by in (("heat", 3), ("suspicion", 2), ("pain", 5)):
        await gm.say("gm track", character="Ange", track=track, by=by)
    await room.bea.say("bribe", target="Ange", request="Look the other way")


async def late_pacts(room):
    gm = room.gm
    start = await gm.say("campaign start", game="sealed-pacts", name="Starfall")
    await room.bea.say("character create", name="Noor", stats="-1 0 1 2")
    await make(room.ann, start, "Mira", "The Endless Choir", 0, "Noor", "Noor")
    moves = [move.name for move in (await room.stored()).game.moves.values() if move.learned]
    await _worn_in(room, "Mira", moves[:7], ("Heartened",))
    await gm.say("gm level", character="Mira")
    for condition in ("hopeless", "spiteful"):
        await gm.say("gm condition", character="Mira", condition=condition)


async def late_delvers(room):
    gm = room.gm
    await gm.say("campaign start", rules=("game.toml", UNDERLAMP_FILE))
    await room.ann.say("character create", name="Wick", playbook="Wickfinder")
    await _worn_in(room, "Wick", ("Cleave",), ())
    await gm.say("gm xp", character="Wick", by=9)
    await gm.say("gm track", character="Wick", track="hp", by=-5)
    await gm.say("gm condition", character="Wick", condition="rattled")
