"""Where the user's own files live."""

import os
from pathlib import Path

import platformdirs

APP = "boardgames"


def home() -> Path:
    """The folder of the settings, the library and trained models. It may not exist yet."""
    moved = os.environ.get("BOARDGAMES_HOME")
    return Path(moved).expanduser() if moved else platformdirs.user_data_path(APP, appauthor=False)
