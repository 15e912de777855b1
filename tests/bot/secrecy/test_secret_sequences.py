"""Seeded random play, in which no outsider reads a marked word and only a forgotten person's words go.

To add a kind of action, write a function under `@step`. It may be refused. Whatever it types in private comes
from `story.secret()`, and words that must last go through `story.wrote` or `story.signed`.
"""

import json
import random
import re
from collections import Counter

import pytest

from tests.bot.play.test_being_told import dms
from tests.bot.secrecy.test_authors import send

MARK = re.compile(r"xyzzy|served it|, and \d+ in secret", re.IGNORECASE)
STEPS = []
SAFE = ("Keep it private", "Only this place", "Make it in secret")  # Answers that show outsiders nothing.


def step(weight=1):
    def register(function):
        STEPS.extend([function] * weight)
        return function

    return register


class Story:
    """Ann and the GM are in every private place. Bea is in none, and Cho is a GM now and then."""

    def __init__(self, room, seed):
        self.room, self.random, self.count = room, random.Random(seed), 0
        self.name = "Cold Hearts"
        self.halls, self.dens = [], []  # Where it plays now: in the open, and in private.
        self.every_hall, self.written, self.done = [], [], []
        self.cho_is_gm = False

    def word(self, stem):
        self.count += 1
        return f"{stem}{self.count}q"

    def secret(self):
        return self.word("Xyzzy")

    def signed(self, seat, *, secret=False):
        """A word that names its writer."""
        return self.word(f"{'Xyzzy' if secret else 'Said'}-by-{seat.id % 1000}-")

    def hall(self):
        self.every_hall.append(self.room.guild.create_text_channel(self.word("hall")))
        return self.every_hall[-1]

    def den(self, hall=None):
        return self.room.private_thread(self.word("den"), self.room.ann, parent=hall)

    def settle_in(self, place, *, private):
        self.halls, self.dens = ([], [place]) if private else ([place], [self.den(place), self.den(place)])

    async def stored(self):
        return await self.room.stored([*self.halls, *self.dens][0])

    def inside(self, seat):
        return seat.at(self.random.choice(self.dens))

    def anywhere(self, seat):
        return seat.at(self.random.choice([*self.halls, *self.dens]))

    def a_gm(self):
        """Who may do a GM's secret work, and where."""
        if self.cho_is_gm and self.halls and self.random.random() < 0.7:
            return self.room.cho.at(self.halls[0])
        return self.anywhere(self.room.gm)

    async def say(self, seat, command, /, **options):
        card = await seat.say(command, **options)
        safe = [label for label in card.buttons if label in SAFE] if card and card.private else []
        return await seat.press(card, safe[0]) if safe else card

    async def wrote(self, seat, text, **options):
        await seat.say("note", text=text, **options)
        assert text in seat.messages[0]
        self.written.append((seat.id, text))


@step(3)
async def note_in_private(story):
    await story.wrote(story.inside(story.random.choice([story.room.ann, story.room.gm])), story.secret())


@step(2)
async def note_the_same_words(story):
    for seat in (story.room.ann, story.room.bea, story.room.gm) if story.halls else ():
        await story.wrote(seat.at(story.halls[0]), "My sister")


@step()
async def keep_a_secret(story):
    await story.wrote(story.anywhere(story.room.ann), story.secret(), private=True)
    await story.anywhere(story.room.ann).say("roll", note=story.secret(), secret=True)


async def _loyalty(seat):
    sheet = await seat.sheet("Ange")
    if "Loyalty" in sheet.buttons:
        return await seat.press(sheet, "Loyalty")
    return await seat.pick(sheet, "Loyalty" if "Loyalty" in sheet.options else "Your loyalty")


@step(2)
async def serve_a_loyalty(story):
    ann, gm = story.anywhere(story.room.ann), story.anywhere(story.room.gm)
    await story.say(gm, "mission start", name="Job")
    if "Award" in (card := await gm.say("mission end", experience=1)).buttons:
        await gm.press(card, "Award")
    card = await _loyalty(ann)
    if "Yes" in card.buttons:
        await ann.press(card, "Yes")
        card = await _loyalty(ann)
    await ann.press(card, next(label for label in card.buttons if label in ("My own words", "Change it")))
    await ann.fill(secret=story.secret())
    await story.say(ann, "sheet", share=True)


@step(3)
async def meet_a_stranger(story):
    ann, name = story.inside(story.room.ann), story.random.choice(["the courier", story.secret()])
    story.room.dice.load(*story.random.choice([(1, 1), (3, 3), (6, 6)]))
    await story.say(ann, "move", name="Resort to Violence", target=f'"{name}"', note=story.secret())


@step(2)
async def rename(story):
    gm, spy, name = story.inside(story.room.gm), story.secret(), story.secret()
    await gm.say("gm npc", name=spy)
    story.room.dice.load(6, 6)
    await story.say(gm, "move", name="Resort to Violence", character=spy, target='"the courier"')
    await story.say(gm, "gm cast", name="the courier", rename=story.secret())
    await gm.say("character edit", character=spy)
    await send(gm, name=name)
    assert name in (await story.stored()).state.names.values()


@step(3)
async def write_on_a_sheet(story):
    seat = story.anywhere(story.random.choice([story.room.ann, story.room.gm]))
    if refusal := await seat.say("character secret", character="Ange"):
        assert "isn't your" in refusal  # She was forgotten, and an undo took back Ange's return to her.
        return
    await send(seat, secret=story.signed(seat, secret=True))
    if story.halls:
        await (seat := seat.at(story.halls[0])).say("character edit", character="Ange")
        await send(seat, look=story.signed(seat))


@step(2)
async def ask_the_gm_in_secret(story):
    ann, gm = story.anywhere(story.room.ann), story.a_gm()
    await ann.move("Assess the Situation", secret=True, note=story.signed(ann, secret=True), throw=(3, 3))
    listing = await gm.say("pending")
    if listing.options.count(asked := "Ange: Assess the Situation") == 1:
        prompts = await gm.pick(listing, asked)
        if "Narrate" in prompts.buttons:
            await gm.press(prompts, "Narrate")
            await gm.fill(text=story.signed(gm, secret=True))


@step()
async def go_away_or_come_back(story):
    ann = story.inside(story.room.ann)
    if "I'm back" in (card := await ann.say("away")).buttons and card.private:
        await story.anywhere(story.room.ann).say("away", until="back")


@step(3)
async def hide_something(story):
    gm, name = story.a_gm(), story.secret()
    await gm.say("gm npc", name=name, hidden=True)
    await gm.say("gm tag", character=name, text=story.secret())
    await gm.say("clock add", name=story.secret(), size=4, hidden=True)
    await story.wrote(gm, story.secret(), private=True)
    if story.random.random() < 0.5:
        await story.say(story.inside(story.room.gm), "gm reveal", character=name)
        await story.inside(story.room.gm).say("gm hooks", holder="Ange", target=name, by=1)
    else:
        await gm.say("gm reveal", character=name, to="Ange")


@step(2)
async def run_a_private_scene(story):
    gm = story.inside(story.room.gm)
    await gm.say("gm tag", character="Ange", text=story.secret())
    await gm.say("gm heat", character="Ange", reason=story.secret())
    await gm.say("gm npc", name=story.secret())
    await gm.say("scene start", name=story.secret())


@step(2)
async def describe_someone(story):
    gm, name = story.a_gm(), story.word("Otto")
    await gm.say("gm npc", name=name, about="A baker", secret=story.secret())
    await story.say(story.inside(story.room.gm), "gm npc", name=name, secret=story.secret())
    ann, name = story.inside(story.room.ann), story.secret()
    story.room.dice.load(6, 6)
    await story.say(ann, "move", name="Escape Notice", target=f'"{name}"')
    gm = story.room.gm.at(ann.channel)
    card = await gm.say("gm npc", name=name, about=story.secret())
    if "Give them a sheet" in card.buttons and story.random.random() < 0.5:
        await gm.press(card, "Give them a sheet")


@step(2)
async def use_a_drawn_mission(story):
    gm = story.a_gm()
    story.room.dice.load()
    card = await gm.say("mission start")
    for part in ("twist", "order", "want"):
        await gm.forge(card, card.controls[1]["custom_id"], [part])
        if gm.result.modal:  # There is no side order while every spy is hidden or unplayed.
            card = await gm.fill(text=story.secret())
    await gm.press(card, "Show the table")
    await gm.press(card, "Use it")


@step(2)
async def before_the_roll(story):
    gm = story.inside(story.room.gm)
    ann = story.room.ann.at(gm.channel)
    call = await gm.say("gm call", character="Ange", move="Escape Notice", note=story.secret())
    if "Roll" in call.buttons and story.random.random() < 0.5:
        await ann.press(call, story.random.choice(call.buttons))
    await gm.say("gm bonus", character="Ange", bonus=story.secret())
    await ann.say("roll", dice="3d6kh2", note=story.secret())
    await ann.pick(await ann.sheet("Ange"), "Add a tag")
    await ann.fill(tag=story.secret())


@step(2)
async def correct_in_private(story):
    gm, name = story.inside(story.room.gm), story.word("clock")
    await gm.say("clock add", name=name, size=4, hidden=True)
    await story.anywhere(story.room.gm).say("clock edit", name=name, rename=story.secret())
    await gm.say("scene rename", name=story.secret())
    await gm.say("mission rename", name=story.secret())
    ann = story.anywhere(story.room.ann)
    await story.wrote(ann, story.word("note"), private=True)
    notes = await ann.say("notes")
    await ann.pick(notes, notes.options[0])
    await ann.fill(text=story.secret())


@step(2)
async def work_from_the_screen(story):
    gm, name = story.anywhere(story.room.gm), story.secret()
    screen = await gm.say("screen")
    await gm.pick(screen, "Add someone")
    await gm.fill(name=name, secret=story.secret(), seen=["hidden"])
    await gm.pick(screen, f"{name} (hidden)")
    await gm.pick(screen, "Hooks in Ange 0 → 1")
    await gm.press(screen, "Bonus")
    await gm.fill(name=story.secret(), by=["1"])
    await gm.press(screen, "Call for a move")
    await gm.fill(move=["escape-notice"], note=story.secret())


@step()
async def end_a_scene(story):
    await story.anywhere(story.room.gm).say("scene end")


@step()
async def undo(story):
    gm = story.anywhere(story.room.gm)
    card = await gm.say("undo")
    if "Undo" in card.buttons:
        await gm.press(card, "Undo")


@step(2)
async def change_gms(story):
    command = "campaign remove-gm" if story.cho_is_gm else "campaign add-gm"
    await story.anywhere(story.room.gm).say(command, member=story.room.cho)
    story.cho_is_gm = not story.cho_is_gm
    campaign = await story.stored()
    assert (str(story.room.cho.id) in campaign.settings.gms) == story.cho_is_gm


@step(2)
async def end_and_resume(story):
    await story.anywhere(story.room.gm).say("campaign end")
    private = story.random.random() < 0.3
    place = story.den() if private else story.hall()
    assert "is back" in await story.say(story.room.gm.at(place), "campaign resume", name=story.name)
    story.settle_in(place, private=private)


@step()
async def link(story):
    hall = story.hall()
    await story.say(story.room.gm.at(hall), "campaign link", name=story.name)
    assert (await story.room.stored(hall)).name == story.name
    story.halls.append(hall)


@step()
async def export_and_import(story):
    data, hall = await story.anywhere(story.room.gm).download("campaign export"), story.hall()
    await story.room.gm.at(hall).say("campaign import", file=("c.json", data))
    if story.cho_is_gm:
        await change_gms(story)  # Or her /pending would rightly list the original's secrets.
    story.settle_in(hall, private=False)
    story.name = (await story.stored()).name


@step(2)
async def forget_someone(story):
    room = story.room
    seat = story.anywhere(story.random.choice([room.ann, room.bea, room.cho] if story.halls else [room.ann]))
    seat = seat if seat.id == room.ann.id else seat.at(story.halls[0])
    card = await seat.say("privacy")
    if "Forget me" not in card.buttons:
        return  # Nothing of hers is held.
    before = await signed_words(story)
    card = await seat.press(card, "Forget me")
    await seat.press(card, card.buttons[0])
    others = {word: count for word, count in before.items() if f"-by-{seat.id % 1000}-" not in word}
    assert await signed_words(story) == others, story.done
    story.written = [(author, text) for author, text in story.written if author != seat.id]
    story.cho_is_gm &= seat.id != room.cho.id
    if seat.id == room.ann.id:
        await story.anywhere(room.gm).say("gm assign", character="Ange", member=seat)


async def signed_words(story):
    data = await story.anywhere(story.room.gm).download("campaign export")
    return Counter(re.findall(r"-by-\d+-\d+q", data.decode()))


async def everything_read_by(seat):
    pages = [
        await seat.say(command)
        for command in ("cast", "notes", "screen", "pending", "campaign info", "recap")
    ]
    files = seat.result.response.attachments
    read = [page.source for page in pages] + [(await file.read()).decode() for file in files]
    read += [await seat.whole_sheet("Ange"), *await seat.suggestions("move", "target")]
    page = await seat.say("log")
    read.append(await seat.every_page(page))
    while "Older" in page.buttons:
        page = await seat.press(page, "Older")
        read.append(page.text)
    return read


async def check(story):
    room = story.room
    read = [card.source for hall in story.every_hall for card in room.public(hall)]
    read += [letter.source for letter in dms(room, room.bea)]
    for hall in story.halls[-1:]:
        for outsider in (room.bea,) if story.cho_is_gm else (room.bea, room.cho):
            read += await everything_read_by(outsider.at(hall))
    assert [line for line in "\n".join(read).split("\n") if MARK.search(line)] == [], story.done
    kept = await notes_kept(story)
    assert kept == Counter(text for _, text in story.written), story.done


async def notes_kept(story):
    """Undone notes too, as the journal keeps them."""
    data = (await story.anywhere(story.room.gm).download("campaign export")).decode()
    entries = json.loads(data)["history"]
    events = [e for past in entries if past["entry"]["deed"] != "use-draw" for e in past["entry"]["events"]]
    return Counter(e["text"] for e in events if e["is"] == "noted" and e["text"] != "(erased)")


@pytest.mark.parametrize("seed", range(6))
async def test_no_outsider_reads_a_marked_word_and_only_a_forgotten_persons_words_go(room, long, seed):
    if seed >= 2 and not long:
        pytest.skip("for --long")
    story, private = Story(room, seed), seed % 2 == 0
    place = story.den() if private else story.hall()
    await room.gm.at(place).say("campaign start", game="in-love-and-war", name=story.name, pace="post")
    ann = room.ann.at(place)
    await ann.press(
        await ann.say("character create", name="Ange", stats="2 1 1", playbook="Knife"), "Velvet Glove"
    )
    story.settle_in(place, private=private)
    for _ in range(2 if long else 1):
        for number, action in enumerate(story.random.sample(STEPS, len(STEPS)), 1):
            story.done.append(action.__name__)
            await action(story)
            if long and number % 6 == 0:
                await check(story)
    await link(story)
    await check(story)
