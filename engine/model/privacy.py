"""Who may see a thing that was played in private."""

from engine.values import Value


class Privacy(Value):
    """Who may see a thing beside the GMs. `engine.sight` is its one reader."""

    by: str = ""  # The person who did it.
    place: str = ""  # The private thread or channel. Empty for a secret.
    present: tuple[str, ...] = ()  # The people known to be able to see that place.
    within: str = ""  # The channel that the place is a thread of.
