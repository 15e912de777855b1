"""The words for each kind of slot. Every button, card, log line and rule page tells a change by these."""

from bot.cards.phrases.kinds import marks, numbers
from bot.cards.phrases.kinds.base import Mark, Wording

_WORDINGS: dict[str, Wording] = {
    "stat": numbers.Stat(),
    "hooks": numbers.Hooks(),
    "experience": numbers.Experience(),
    "track": numbers.Track(),
    "top": numbers.Top(),
    "target-counter": numbers.TargetCounter(),
    "toll": marks.Toll(),
    "item": numbers.Item(),
    "condition": marks.Condition(),
    "bonus": marks.Bonus(),
    "one-off": numbers.OneOff(),
    "tag": marks.Tag(),
    "move": marks.KnownMove(),
    "advance": marks.Advance(),
    "relationship": marks.Relationship(),
    "level": marks.Level(),
    "loyalty": marks.Loyalty(),
    "villain": marks.Villain(),
    "retired": marks.Retired(),
    # Told as changes, though no slot holds them.
    "crisis": marks.Crisis(),
    "hidden": marks.Said("is hidden", "is revealed"),
    "active": marks.Said("takes the stage", ""),
}


def wording(kind: str) -> Wording:
    """The words for a kind of slot. One with none, such as a once-only use, changes in silence."""
    return _WORDINGS.get(kind) or Mark()
