"""Whatever is typed into the form is refused or read, and its preview marks every effect as live."""

import re
from random import Random

import pytest

from bot.cards.phrases.outlines import outline, speaking_of
from bot.cards.setup.understood import LIVE, understood_card
from engine import Refused, load, save
from engine.rulebook.form import moves as form
from engine.rulebook.schema.rules import Library
from engine.rulebook.schema.steps import Ask, Effect, Say, walk
from tests.engine.rulebook.test_form_phrases import DELVE, GAMES, PRINTED
from tests.kit.drawing import check_card
from tests.kit.readings import pasted, saved

ODD = [
    *'\n:;,.()“”"*•—?{}\\\u200b\u00a0٣²İß',
    "\n- ",
    "\n\n",
    "{target}",
    "Tag:",
    "Item:",
    "1d8",
    "999",
    "0",
    "+0",
]
ODD += ["if", "or", "may", "Otherwise,", "instead", "damage", "this scene", "an ally", "Peril", "Pick 2:"]
TEXTS = [re.findall(r"\S+\s*", move["text"]) for move in PRINTED]


def mangled(chance):
    """A printed move, with words dropped, and runs of others' words and odd marks put in."""
    words = list(chance.choice(TEXTS))
    for _ in range(chance.randrange(1, 7)):
        at, other = chance.randrange(len(words) + 1), chance.choice(TEXTS)
        start = chance.randrange(len(other))
        run = chance.choice([[], [f"{chance.choice(ODD)} "], other[start : start + chance.randrange(9)]])
        words[at : at + chance.randrange(3)] = run
    return "".join(words)


@pytest.mark.parametrize("game", [*GAMES.values(), DELVE], ids=lambda game: game.id)
def test_the_form_never_fails_and_never_makes_an_effect_unmarked(game, long):
    read = 0
    for seed in range(600 if long else 60):
        chance = Random(f"{game.id} {seed}")
        stat = chance.choice(list(game.stats.values())).name
        text = re.sub(r"(?i)roll ?(\+ ?|with )\w+( Work| of House)?", f"roll +{stat}", mangled(chance))
        try:
            reading = pasted(game, text)
            played = saved(game, reading)
        except Refused:
            continue
        read += 1
        assert load(save(reading.library), Library) == reading.library, text
        card = understood_card(game, reading)
        check_card(card)
        lines = [line for field in card.fields for line in field.lines]
        live = " ".join(line.partition(LIVE)[2] for line in lines).lower()
        for move in reading.library.moves.values():
            steps = [step for band in move.outcomes.values() for step in walk(band)]
            # An effect on "an ally" is told by the question that it is under.
            among = [step for step in steps if isinstance(step, Ask) and step.among]
            under = [inner for step in among for inner in step.then]
            for step in (*among, *(each for each in steps if isinstance(each, Effect) and each not in under)):
                assert " ".join(outline(speaking_of(played), [step])).lower().rstrip(".") in live, text
            assert not any(LIVE in step.say for step in steps if isinstance(step, Say))
        form.fits(played, reading.key)
    assert read > 20


@pytest.mark.parametrize(
    "run", ["Heat +1, ", "if you a, ", "you may ", "a or Heat ", "(", "Pick 1: a; b. ", "• a "]
)
def test_a_full_box_of_one_phrase_is_refused_or_read(run):
    game, text = GAMES["spies"], run * (form.BOX_TEXT // len(run))
    with pytest.raises(Refused):
        saved(game, pasted(game, text, roll="none"))
