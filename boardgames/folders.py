"""Where the user's own files live."""

import os
from importlib.util import find_spec
from pathlib import Path

import platformdirs

APP = "boardgames"


def home() -> Path:
    """The folder of the settings, the library and trained models. It may not exist yet."""
    moved = os.environ.get("BOARDGAMES_HOME")
    return Path(moved).expanduser() if moved else platformdirs.user_data_path(APP, appauthor=False)


def cache() -> Path:
    """The folder of compiled code and of what Master has learned. It is safe to delete."""
    moved = os.environ.get("BOARDGAMES_CACHE")
    root = Path(moved).expanduser() if moved else platformdirs.user_cache_path(APP, appauthor=False)
    return root.absolute() / "boardgames-compiled"


def models() -> Path:
    """The folder of the trained models that the launcher offers."""
    return home() / "models"


def package_folder(name: str) -> Path:
    """The folder of an installed package, found without the cost of importing it."""
    spec = find_spec(name)
    if not (spec and spec.submodule_search_locations):
        raise ModuleNotFoundError(f"the package {name} is missing; install boardgames again")
    return Path(spec.submodule_search_locations[0])
