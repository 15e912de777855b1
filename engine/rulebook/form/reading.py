"""The text of all of a form's boxes, read as one move."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress

from msgspec.structs import replace

from engine import limits
from engine.grammar import capital
from engine.refusals import Refused
from engine.rulebook.form import printed
from engine.rulebook.form.doubts import Doubt, Unclear, Why
from engine.rulebook.form.effects import VERB, EffectReader
from engine.rulebook.form.layout import SENTENCE
from engine.rulebook.form.made import HOLD, Made
from engine.rulebook.form.passages import PassageReader, joined
from engine.rulebook.form.printed import TRIGGER, Passage
from engine.rulebook.form.sentences import only_effects
from engine.rulebook.form.vocabulary import ROLLER, Vocabulary
from engine.rulebook.schema.rules import CRITICAL, NO_ROLL, THEN, Game, MoveRule
from engine.rulebook.schema.steps import Ask, ChangeTrack, Effect, Say, Span, Step
from engine.text import numerals, tidy

AS_PRINTED = "as printed"  # In place of a roll: whatever the text says. No stat's key has a space.


class MoveReader:
    """`boxes` has each box's text, by the bands that it is for. The one for no band is the description."""

    def __init__(
        self,
        game: Game,
        made: Made,
        roll: str,
        boxes: Mapping[tuple[str, ...], str],
        literal: Collection[str],
    ) -> None:
        self._game, self._words, self._literal = game, Vocabulary(game), literal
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
            raise Refused("I can't tell what it rolls. Pick that under the name, or write it like “roll +…”.")
        roll = NO_ROLL if self._roll == AS_PRINTED else self._roll
        reader = PassageReader(self._effects, self._literal, self.is_printed)
        *read, bought = reader.read([*(passage.text for passage in self._passages), "\n".join(self._bought)])
        self.doubts += reader.doubts
        outcomes: dict[str, tuple[Step, ...]] = {}
        previous: tuple[Step, ...] = ()
        for passage, steps in zip(self._passages, read, strict=True):
            if roll != NO_ROLL and not passage.bands and all(isinstance(step, Say) for step in steps):
                self._about += [step.say for step in steps if isinstance(step, Say)]
                continue
            also = re.search(r"(?i)^[^.\n]*\b(?:also|as well|in addition)\b", passage.text)
            if (
                also
                and passage.bands not in ((), (CRITICAL,))
                and any(map(_slot, previous))
                and not any(map(outcomes.get, passage.bands))
            ):
                self._doubt(passage.text, "also")
            previous = steps
            bands = passage.bands or tuple(band.id for band in self._game.bands)
            if roll == NO_ROLL:
                outcomes[THEN] = joined((*outcomes.get(THEN, ()), *steps))
            elif bands == (CRITICAL,):  # It can only add to the top band.
                top = outcomes.get(self._game.bands[-1].id, ())
                if self._after(top, steps, passage.text) != joined((*top, *steps)):
                    self._doubt(passage.text, "twice")
                outcomes[CRITICAL] = steps
            else:
                outcomes |= {band: self._after(outcomes.get(band, ()), steps, passage.text) for band in bands}
        if self._bought:
            self._made.hold()
        about = tidy("\n".join(self._about), limits.MOVE_TEXT, "description", lines=True)
        critical_at = next((passage.critical_at for passage in self._passages if passage.critical_at), None)
        outcomes = {band: steps for band, steps in outcomes.items() if steps}
        move = MoveRule(name, about, roll=roll, outcomes=outcomes, cost=self._cost, once=self._once)
        return replace(move, critical_at=critical_at), bought

    def _box(self, bands: tuple[str, ...], text: str) -> None:
        kept = all(line in self._literal for line in text.split("\n") if line)
        opening, *headed = printed.passages(self._game, printed.plainer(text), self._literal)
        roll = None if kept or opening.text in self._literal else printed.roll_in(self._words, opening.text)
        unrolled = self._roll in (NO_ROLL, AS_PRINTED)
        alone = sum(map(bool, self._boxes.values())) == 1
        triggered = not kept and TRIGGER.search(opening.text) and (bool(headed) or (unrolled and alone))
        if (roll and not bands) or (roll and (headed or TRIGGER.search(roll.before) or not roll.before)):
            self._rolling(roll)
            opening = Passage((), capital(roll.after))
        elif triggered and (
            bands or headed or self._words.names_a_sheet(text) or "\n" in text or ":" in text
        ):
            self.is_printed = True
            opening = Passage((), self._after_trigger(opening.text))
        else:
            opening, *headed = printed.passages(self._game, text, self._literal)
            if not bands:
                self._describe(opening.text)
            opening = Passage(bands, opening.text if bands else "")
            if opening.text and len(bands) > 1 and not unrolled:
                top = self._game.bands[-1].name
                raise Refused(
                    f"I can't tell when “{opening.text[:60]}” happens. Put it under a line like “{top}:”."
                )
        if headed and self._roll == NO_ROLL and self.is_printed:
            raise Refused(
                "That has results for a roll, and the form says that it has none. Pick what it rolls."
            )
        for passage in (opening, *headed):
            rest, bought = printed.spending(passage.text, self._literal)
            self._passages += [passage._replace(text=rest)] if rest else []
            self._bought += [] if bought is None else [bought]

    def _rolling(self, roll: printed.Roll) -> None:
        """What comes before the roll is the trigger, but for a price: "spend a Hook and roll"."""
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
        """The trigger ends at the first comma that a subject, an effect or a choice follows."""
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
        """A description does nothing, so one that names a sheet is asked about."""
        mission = self._game.words.mission.lower()
        if self.is_printed and (found := re.search(r"(?i)\bonce (?:per|a|each) (\w+)", text)):
            spans: dict[str, Span] = {"scene": "scene", mission: "mission"}
            self._once = spans.get(found[1].lower())
            if not self._once and found[0] not in self._literal:
                self.doubts.append(Doubt(found[0]))
        self._about += [text] if text else []
        for line in text.split("\n"):
            for sentence in () if line in self._literal else SENTENCE.findall(line):
                if sentence not in self._literal and self._words.names_a_sheet(sentence):
                    self.doubts.append(Doubt(sentence))

    def _after(self, earlier: tuple[Step, ...], steps: tuple[Step, ...], text: str) -> tuple[Step, ...]:
        """What a band comes to when two passages speak of it: "On a hit, hold 1. On a 10+, hold 3"."""
        both = {_slot(step) for step in earlier} & {_slot(step) for step in steps} - {None}
        adds = re.search(r"\b(?:also|more|another|additional|extra|too|as well)\b", numerals(text))
        instead = re.search(r"^[^.]*\binstead\b", numerals(text))
        if (
            both
            and not adds
            and (instead or all(slot == HOLD or isinstance(slot, frozenset) for slot in both))
        ):
            earlier = tuple(
                Say(getattr(step, "prompt", "")) if _slot(step) in both else step for step in earlier
            )
        elif (both and not adds) or (instead and any(map(_slot, earlier))):
            self._doubt(text, "twice")
        return joined((*earlier, *steps))

    def _doubt(self, text: str, why: Why) -> None:
        sentence = next(iter(SENTENCE.findall(text.partition("\n")[0])), "")
        self.doubts += [] if sentence in self._literal else [Doubt(sentence, why)]


def _slot(step: Step) -> object:
    """What two steps share if one might be meant in place of the other."""
    if isinstance(step, Ask):
        return frozenset(option.label for option in step.options) or step.among
    if isinstance(step, ChangeTrack) and step.track.endswith(f"--{HOLD}"):
        return HOLD
    whose = getattr(step, "who", getattr(step, "holder", ""))
    return None if isinstance(step, Say) else (type(step), getattr(step, "track", ""), whose)
