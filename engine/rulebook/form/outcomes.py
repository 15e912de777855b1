"""What each band comes to when several passages speak of it: "On a hit, hold 1. On a 10+, hold 3"."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from engine.rulebook.form.doubts import Doubt, Why
from engine.rulebook.form.layout import SENTENCE
from engine.rulebook.form.made import HOLD
from engine.rulebook.form.passages import joined
from engine.rulebook.form.printed import Passage
from engine.rulebook.schema.moves import CRITICAL
from engine.rulebook.schema.rules import Game
from engine.rulebook.schema.steps import Ask, ChangeTrack, Say, Step

Steps = tuple[Step, ...]
_ALSO = re.compile(r"(?i)\b(?:also|as well|in addition)\b")
# Words that open a result, and mean nothing without the one before it.
_LEANS = re.compile(
    r"(?i)(?:you (?:get|gain|take|do) )?(?:choose |pick )?(?:(?:only|just) (?:\d|one|two)$|(?:the )?same|half"
    r"|double|twice|either|one or the other|(?:both|all|all of) that|both$|that,? (?:and|but|plus)|vice versa"
    r"|(?:you|you both|they|she|he) do(?:es)?$|.*the other way)\b"
)
_ADDS = re.compile(r"(?i)\b(?:also|more|another|additional|extra|too|as well)\b")
_INSTEAD = re.compile(r"(?i)\binstead\b")


def by_band(game: Game, read: Iterable[tuple[Passage, Steps]]) -> tuple[dict[str, Steps], list[Doubt]]:
    """Each band's steps, and any doubts about them. A passage under no heading is for every band."""
    outcomes: dict[str, Steps] = {}
    doubts: list[Doubt] = []
    previous: Steps = ()
    for passage, steps in read:
        opening = "".join(SENTENCE.findall(passage.text.partition("\n")[0])[:1])
        why: Why | None = None
        leans = any(isinstance(step, Say) for step in steps[:1]) and _LEANS.match(opening.rstrip(".;"))
        for band in passage.bands or [each.id for each in game.bands]:
            earlier = outcomes.get(game.bands[-1].id if band == CRITICAL else band, ())
            together = _together(earlier, steps, passage.text, opening)
            if together is None or (band == CRITICAL and together != (*earlier, *steps)):
                why, together = "twice", (*earlier, *steps)
            elif any(map(_slot, previous)) and (leans or (_ALSO.search(opening) and not earlier)):
                why = "also"
            outcomes[band] = steps if band == CRITICAL else joined(together)
        doubts += [Doubt(opening, why)] if why else []
        previous = steps
    return outcomes, doubts


def _together(earlier: Steps, steps: Steps, text: str, opening: str) -> Steps | None:
    """Two passages' steps for one band, merged. None if it is unclear whether the later adds or replaces."""
    both = {_slot(step) for step in earlier} & {_slot(step) for step in steps} - {None}
    instead = _INSTEAD.search(opening)
    if both and not _ADDS.search(text):
        if not (instead or all(slot == HOLD or isinstance(slot, frozenset) for slot in both)):
            return None
        return (*(Say(getattr(s, "prompt", "")) if _slot(s) in both else s for s in earlier), *steps)
    match earlier, steps:
        case (*before, Ask(most=None) as ask), (Ask(most=None) as more, *after) if ask.options and replace(
            ask, least=1, prompt=""
        ) == replace(more, least=1):
            return (*before, replace(ask, least=min(ask.least + more.least, len(ask.options))), *after)
    return None if instead and any(map(_slot, earlier)) else (*earlier, *steps)


def _slot(step: Step) -> object:
    """What two steps share if one might be meant in place of the other."""
    if isinstance(step, Ask):
        return frozenset(option.label for option in step.options) or step.among
    if isinstance(step, ChangeTrack) and step.track.endswith(f"--{HOLD}"):
        return HOLD
    whose = getattr(step, "who", getattr(step, "holder", ""))
    return None if isinstance(step, Say) else (type(step), getattr(step, "track", ""), whose)
