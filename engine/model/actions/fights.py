"""The deeds of a fight."""

from engine.model.actions.base import CharacterDeed, Deed, GmDeed


class StartFight(GmDeed):
    name: str = ""
    drawn: bool | None = None  # Whether the enemies that were drawn for it enter.


class SetEnemy(GmDeed):
    name: str
    health: int | None  # None leaves it as it is.
    threat: str | None = None  # None leaves it as it is.
    fight: str = ""


class BringDrawn(GmDeed):
    fight: str = ""


class NextRound(GmDeed):
    fight: str = ""
    round: int = 0  # The one that the GM saw.


class FinishFight(GmDeed):
    fight: str = ""
    confirmed: bool = False


class SizeBars(GmDeed):
    size: int
    character: str = ""  # Empty for every player's.
    bar: str = ""  # Empty for all.


class Harm(Deed):
    target: str
    amount: str
    bar: str = ""
    fight: str = ""


class JoinFight(CharacterDeed):
    fight: str = ""


class LeaveFight(CharacterDeed):
    pass


class TakeToll(GmDeed, tag="end-fight"):
    """Takes the toll of a fight that was played on paper."""

    character: str
    picks: tuple[str, ...] | None = None  # The tolls paid.
