"""Who may see a thing that was played in private."""

from engine.values import Value


class Privacy(Value):
    """Who may see a thing beside the GMs. `engine.sight` is its one reader."""

    by: str = ""  # The player who did it. Empty for a GM's doing, which belongs to whoever is a GM now.
    place: str = ""  # The private thread or channel. Empty for a secret.
    present: tuple[str, ...] = ()  # The people known to be able to see that place.
    within: str = ""  # The channel that the place is a thread of.
    shown_to: tuple[str, ...] = ()  # The people to whom a GM has since revealed it.
    shown_in: tuple[str, ...] = ()  # And the places.
    sealed: bool = False  # It was open to its table, and a `Seal` keeps it there.


class Seal(Value):
    """Keeps all that was played up to a revision in the place that was then the campaign's table."""

    until: int
    privacy: Privacy
    missions: int = 0  # How many had begun, as the last one's briefing is kept too.
