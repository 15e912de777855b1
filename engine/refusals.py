"""The ways the engine says no. A refusal's text is plain, and tells a player what to do next."""


class Refused(Exception):
    """The action can't be taken, and nothing has changed."""


class Stale(Refused):
    """A control answered a question that is no longer being asked."""

    def __init__(self, *, still_open: bool) -> None:
        super().__init__(
            "That card had moved on, so your press changed nothing. Look at it again."
            if still_open
            else "That is already over, so your press changed nothing. /pending shows what is open."
        )


class TooLate(Stale):
    """A control would have cut in on a move that play has left behind."""

    def __init__(self, why: str) -> None:
        Refused.__init__(self, f"Too late: {why}. Your press cost nothing.")


class NotInThisGame(Refused):
    """The action needs a part of the rules, such as Hooks, that this game doesn't have."""

    def __init__(self, game: str, part: str) -> None:
        super().__init__(f"{game} has no {part}, so that command belongs to another game.")
        self.game, self.part = game, part
