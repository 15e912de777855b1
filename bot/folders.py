"""Where the bot keeps things, on any system and whatever the working directory."""

from pathlib import Path

import platformdirs

_APP = "hooks-and-pacts"


def data_folder() -> Path:
    return platformdirs.user_data_path(_APP, appauthor=False)


def config_folder() -> Path:
    return platformdirs.user_config_path(_APP, appauthor=False)
