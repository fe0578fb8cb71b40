"""An evaluation for any game, learned from its rules and its views, and a search that uses it.

Importing this package loads neither numpy nor numba.
"""

from pathlib import Path

ARITHMETIC = "boardgames.ai.learning.value.arithmetic"
FIRST_SECONDS = 5.0
"""Of training, until there is something to play with."""


def checkpoint_of(path: Path) -> Path:
    """Where a model is saved while its training goes on."""
    return path.with_suffix(".early.npz")
