"""The simulated Discord that the tests run the bot in."""

from typing import Any

from simcord import Env


class Simulation(Env):
    """Looks for the end of the bot's work every millisecond. At simcord's 50, each tap mostly sleeps.

    simcord has no setting for that. If it renames this method, the tests only get slower.
    """

    async def _settle_internal(self, **options: Any) -> None:
        options["idle"] = 0.001
        await super()._settle_internal(**options)
