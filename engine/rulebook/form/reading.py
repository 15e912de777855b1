"""The text of all of a form's boxes, read as one move."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress

from msgspec.structs import replace

from engine import limits
from engine.grammar import capital
from engine.refusals import Refused
from engine.rulebook.form import printed
from engine.rulebook.form.doubts import Doubt, Unclear
from engine.rulebook.form.effects import VERB, EffectReader
from engine.rulebook.form.layout import SENTENCE
from engine.rulebook.form.made import Made
from engine.rulebook.form.outcomes import Steps, by_band
from engine.rulebook.form.passages import PassageReader, joined
from engine.rulebook.form.printed import TRIGGER, Passage
from engine.rulebook.form.sentences import only_effects
from engine.rulebook.form.vocabulary import ROLLER, Lexicon
from engine.rulebook.schema.moves import NO_ROLL, THEN, MoveRule
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Effect, Say, Span, Step
from engine.text import tidy

AS_PRINTED = "as printed"  # In place of a roll: whatever the text says. No stat's key has a space.
_ONCE = re.compile(r"(?i)\bonce (?:per|a|each) (\w+)")
_LIMIT = re.compile(
    r"(?:You (?:can|may) (?:only )?(?:do|use|make) this(?: move)?(?: only)? o|O)nce (?:per|a|each) \w+\."
)


class MoveReader:
    """Reads a form's `boxes`, keyed by the bands that each is for, as a move. No band is the description."""

    def __init__(
        self,
        game: Game,
        made: Made,
        roll: str,
        boxes: Mapping[tuple[str, ...], str],
        literal: Collection[str],
    ) -> None:
        self._game, self._words, self._literal = game, Lexicon(game), literal
        self._effects = EffectReader(self._words, made, "\n".join(boxes.values()))
        self._roll, self._about, self._passages = roll or AS_PRINTED, list[str](), list[Passage]()
        self._cost: tuple[Effect, ...] = ()
        self._once: Span | None = None
        self._bought: list[str] = []
        self._made, self._boxes = made, boxes
        self.is_printed = False
        self.doubts: list[Doubt] = []

    def read(self, name: str) -> tuple[MoveRule, tuple[Step, ...]]:
        """The move, and what spending its hold does."""
        for bands, text in self._boxes.items():
            if text:
                self._box(bands, text)
        headed = any(passage.bands for passage in self._passages)
        if self._roll == AS_PRINTED and (headed or not (self.is_printed or self._about)):
            raise Refused(
                "I can't tell what it rolls. Pick that under the name, or write it like “roll +…”. "
                "One that changes another move, or happens by itself, needs a file: see /homebrew import."
            )
        roll = NO_ROLL if self._roll == AS_PRINTED else self._roll
        reader = PassageReader(self._effects, self._literal, self.is_printed)
        *read, bought = reader.read([*(passage.text for passage in self._passages), "\n".join(self._bought)])
        outcomes, doubts = self._outcomes(roll, read)
        self.doubts += [*reader.doubts, *(doubt for doubt in doubts if doubt.typed not in self._literal)]
        if self._bought:
            self._made.hold()
        about = tidy("\n".join(self._about), limits.MOVE_TEXT, "description", lines=True)
        critical_at = next((passage.critical_at for passage in self._passages if passage.critical_at), None)
        outcomes = {band: steps for band, steps in outcomes.items() if steps}
        move = MoveRule(name, about, roll=roll, outcomes=outcomes, cost=self._cost, once=self._once)
        return replace(move, critical_at=critical_at), bought

    def _outcomes(self, roll: str, read: list[Steps]) -> tuple[dict[str, Steps], list[Doubt]]:
        """Each band's steps, and any doubts. Plain text before the first result joins the description."""
        if roll == NO_ROLL:
            return {THEN: joined(step for steps in read for step in steps)}, []
        results = []
        for passage, steps in zip(self._passages, read, strict=True):
            if passage.bands or not all(isinstance(step, Say) for step in steps):
                results.append((passage, steps))
            else:
                self._about += [step.say for step in steps if isinstance(step, Say)]
        return by_band(self._game, results)

    def _box(self, bands: tuple[str, ...], text: str) -> None:
        """Read one box: a whole move with a roll, a whole move with none, or just what its label says."""
        kept = all(line in self._literal for line in text.split("\n") if line)
        opening, *headed = printed.passages(self._game, printed.plainer(text), self._literal)
        roll = None if kept or opening.text in self._literal else printed.roll_in(self._words, opening.text)
        unrolled = self._roll in (NO_ROLL, AS_PRINTED)
        only_box = sum(map(bool, self._boxes.values())) == 1
        more_than_a_trigger = bands or self._words.names_a_sheet(text) or re.search("[\n:]", text)
        whole = not kept and (headed or (unrolled and only_box and more_than_a_trigger))
        if roll and (not bands or headed or not roll.before or TRIGGER.search(roll.before)):
            self._rolling(roll)
            opening = Passage((), capital(roll.after))
        elif whole and TRIGGER.search(opening.text):
            self.is_printed = True
            opening = Passage((), self._after_trigger(opening.text))
        else:
            opening, *headed = printed.passages(self._game, text, self._literal)
            self._describe("" if bands else opening.text)
            opening = Passage(bands, opening.text if bands else "")
            if opening.text and len(bands) > 1 and not unrolled:
                words, top = opening.text[:60], self._game.bands[-1].name
                raise Refused(f"I can't tell when “{words}” happens. Put it under a line like “{top}:”.")
        if headed and self._roll == NO_ROLL and self.is_printed:
            raise Refused("That has results for a roll, but “No roll” is picked. Pick what it rolls.")
        for passage in (opening, *headed):
            text = passage.text
            if self.is_printed and (limit := _LIMIT.search(text)) and limit[0] not in self._literal:
                self._describe(limit[0])
                text = text.replace(limit[0], "").strip()
            rest, bought = printed.spending(text, self._literal)
            self._passages += [passage._replace(text=rest)] if rest else []
            self._bought += [] if bought is None else [bought]

    def _rolling(self, roll: printed.PrintedRoll) -> None:
        """Read a printed roll. What comes before it is the trigger, or a price: "spend a Hook and roll"."""
        if self._roll not in (AS_PRINTED, NO_ROLL, roll.roll):
            raise Refused("Its text and the menu under its name give different rolls. Make them agree.")
        self._roll, self.is_printed = roll.roll, True
        trigger = re.sub(r"(?i),? ?(?:(?:and|then) )*$", "", roll.before).strip()
        found = re.fullmatch(r"(?s)(.+?), ([^,]+?),? (?:and |then )+", roll.before)
        if found:
            with suppress(Unclear):
                if cost := only_effects(self._effects.read(found[2], ROLLER)):
                    trigger, self._cost = found[1], cost
        self._describe(trigger if not trigger or trigger[-1] in ".!?:" else f"{trigger}.")

    def _after_trigger(self, text: str) -> str:
        """The text after its trigger, which ends at the first comma before a subject, effect or choice."""
        start = trigger.end() if (trigger := TRIGGER.search(text)) else 0
        sentence = re.split(r"\n|\. ", text[start:])[0]
        commas = list(re.finditer(r"[,:] (?!and |or |but )", sentence))
        opening = [comma for comma in commas if self._opens(sentence[comma.end() :])]
        end = start + next((comma.start() for comma in (*opening, *commas)), len(sentence))
        self._describe(text[:end].rstrip(".,:") + ".")
        return capital(text[end:].lstrip(".,: \n"))

    def _opens(self, text: str) -> bool:
        clause = re.split(r"[,.;:]| and | or ", text)[0]
        role, rest = self._effects.subject(clause)
        return bool(role or re.match(rf"(?:if|ask|{VERB})\b", rest) or self._words.names_a_sheet(clause))

    def _describe(self, text: str) -> None:
        """Add text to the description. That does nothing in play, so text that names a sheet is doubted."""
        mission = self._game.words.mission.lower()
        if self.is_printed and (found := _ONCE.search(text)):
            spans: dict[str, Span] = {"scene": "scene", mission: "mission"}
            self._once = spans.get(found[1].lower())
            if not self._once and found[0] not in self._literal:
                self.doubts.append(Doubt(found[0]))
        self._about += [text] if text else []
        for line in text.split("\n"):
            for sentence in () if line in self._literal else SENTENCE.findall(line):
                if sentence not in self._literal and self._words.names_a_sheet(_ONCE.sub("", sentence)):
                    self.doubts.append(Doubt(sentence))
