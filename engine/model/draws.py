"""What has been drawn from a game's tables, and what a campaign keeps of it."""

from engine.model.written import Written
from engine.rulebook.schema.steps import Step
from engine.values import Value


class Drawn(Value):
    """An entry as it was drawn, with everything filled in."""

    text: str
    character: str | None = None  # The id of the one that it is about: the "roller" of `then`.
    other: str | None = None  # And the "target".
    then: tuple[Step, ...] = ()
    kinds: tuple[str, ...] = ()
    name: str = ""
    number: int | None = None
    threat: str = ""
    secret: bool = False  # It tests its character's secret.
    edited: bool = False


class Draw(Value):
    """What was drawn from a table. A part that nothing could be drawn for is left out."""

    table: str
    parts: dict[str, Drawn]


class DrawnBefore(Value):
    """The entries already drawn from one table, oldest first, as digests with spaces between."""

    now: str = ""  # Since the table was last used up.
    before: str = ""


Memory = dict[str, DrawnBefore]  # By table.


class DrawnEnemy(Value):
    """An enemy that was drawn for a mission, and has yet to enter a fight."""

    name: str
    health: int  # For each character who faces it.
    threat: str = ""
    about: Written = Written()


class Plan(Value):
    """What a drawn mission holds in store, until it ends. Only GMs read it, and a player her own order."""

    award: int | None = None
    enemies: tuple[DrawnEnemy, ...] = ()
    orders: dict[str, Written] = {}  # By character.
    clocks: tuple[str, ...] = ()  # The keys of its deadlines, which end with it.


NO_PLAN = Plan()
