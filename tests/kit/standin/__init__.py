"""Discord on loopback, for running the bot as a real process: kills, races, failures and benchmarks."""

from tests.kit.standin.server import TOKEN, StandIn

__all__ = ["TOKEN", "StandIn"]
