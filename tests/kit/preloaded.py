"""Importing this does what every start of the bot would repeat. See `forked.py`."""

from importlib import import_module
from pkgutil import walk_packages

import bot.commands
from engine import built_in_games

_MODULES = [
    "bot.host.run",
    "bot.host.erasing",
    "bot.host.doctor.examine",
    "bot.store.maintenance.migrate",
    "sqlalchemy.dialects.sqlite.aiosqlite",
    *(module.name for module in walk_packages(bot.commands.__path__, "bot.commands.")),
]

for name in _MODULES:
    import_module(name)
built_in_games()
