"""The trained model that a plugin carries beside its game's module, so that nobody has to wait.

Importing this module loads neither numpy nor numba.
"""

import inspect
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame

if TYPE_CHECKING:
    from boardgames.ai.learning.value.model import Value

SUFFIX = ".model.npz"


def shipped_path(game: AnyGame, suffix: str = SUFFIX) -> Path:
    """Such as hex.model.npz or, with an option that is not its default, hex-size7.model.npz."""
    changed = [
        f"{name}{game.settings[name]}"
        for name, option in game.options().items()
        if game.settings[name] != option.default
    ]
    name = re.sub(r"[^\w.-]", "_", "-".join([game.id, *changed]))
    return Path(inspect.getfile(type(game))).with_name(name + suffix)


def is_shipped(game: AnyGame) -> bool:
    """Whether there is such a file. The rules may have changed since it was trained."""
    with suppress(TypeError, OSError, AttributeError):  # The game may have no file, or no id.
        return shipped_path(game).exists()
    return False


def ships_any_model(game: AnyGame) -> bool:
    """For any of its options."""
    with suppress(TypeError, OSError, AttributeError):
        files = shipped_path(game).parent.glob(f"*{SUFFIX}")
        return any(file.name.startswith((f"{game.id}.", f"{game.id}-")) for file in files)
    return False


def load_shipped(game: AnyGame) -> "Value":
    """Raises an `InputError` unless it was trained on this game's very rules."""
    from boardgames.ai.learning import files
    from boardgames.ai.learning.value.model import Value

    model = files.load(path := shipped_path(game), game)
    if not (isinstance(model, Value) and model.fits_the_rules()):
        raise InputError(f"{path} was trained on other rules; run train {game.id} --ship again")
    return model


def shipped_model(game: AnyGame) -> "Value | None":
    with suppress(InputError):
        return load_shipped(game) if is_shipped(game) else None
    return None


def finish_for_shipping(game: AnyGame) -> None:
    """Let the newly trained model play the game's own evaluation, if any, and store it smaller."""
    from boardgames.ai.learning import files
    from boardgames.ai.learning.value.model import Value

    model = files.load(path := shipped_path(game), game)
    assert isinstance(model, Value)
    model.progress = 1.0
    model.hold_trial()
    model.shrink()
    files.save(path, model)
