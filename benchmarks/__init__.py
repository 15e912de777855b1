"""The real process beside a bare discord.py bot, over the loopback stand-in: `python -m benchmarks`."""
