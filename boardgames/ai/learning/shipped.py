"""The trained models that a plugin carries: ID.npz, or ID-ANYTHING.npz, beside the game's module.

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


def shipped_files(game: AnyGame) -> list[Path]:
    """They may be for other options, or for rules that have since changed."""
    kind = type(game)
    with suppress(TypeError, OSError, AttributeError):  # It may have no file, or no id.
        folder = Path(inspect.getfile(kind)).parent
        return [*folder.glob(f"{kind.id}.npz"), *sorted(folder.glob(f"{kind.id}-*.npz"))]
    return []


def load_shipped(path: Path, game: AnyGame) -> "Value":
    """Raises an `InputError` unless it was trained on this game's very rules and options."""
    from boardgames.ai.learning import files
    from boardgames.ai.learning.value.model import Value

    model = files.load(path, game)
    if not isinstance(model, Value):
        raise InputError(f"{path}: a plugin's model must be trained with --agent value")
    if not model.fits_the_rules():
        raise InputError(f"{path}: it was trained on other rules; train it again")
    return model


def path_to_ship(game: AnyGame) -> Path:
    """The name has those options that differ from their defaults."""
    changed = [
        f"{name}{game.settings[name]}"
        for name, option in game.options().items()
        if game.settings[name] != option.default
    ]
    name = re.sub(r"[^\w.-]", "_", "-".join([game.id, *changed]))
    return Path(inspect.getfile(type(game))).with_name(f"{name}.npz")


def finish_for_shipping(path: Path, game: AnyGame) -> None:
    """Let a trained model play the game's own evaluation, if any, and store it smaller."""
    from boardgames.ai.learning import files
    from boardgames.ai.learning.value.model import Value

    model = files.load(path, game)
    assert isinstance(model, Value)
    model.progress = 1.0
    model.hold_trial()
    model.shrink()
    files.save(path, model)


def shipped_model(game: AnyGame) -> "Value | None":
    for path in shipped_files(game):
        with suppress(InputError):
            return load_shipped(path, game)
    return None
