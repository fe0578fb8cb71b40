"""An evaluation for any game, learned from its rules and its views, and a search that uses it.

`survey` plays random games to choose the `features`, `symmetry`, `patterns` and `effects`.
`evaluation` holds the weights, `selfplay` trains them, and `best_first` searches with them.
Importing this package loads neither numpy nor numba.
"""

from pathlib import Path

from boardgames.ai.fingerprint import fingerprint
from boardgames.core.game import AnyGame

ARITHMETIC = "boardgames.ai.learning.value.arithmetic"
WIDE, NARROW = 64, 32
"""The units in the first and second hidden layers of the dense network."""
OUT = WIDE * NARROW
UPPER = OUT + NARROW + 1
"""The number of weights above the first layer, for one side. The output layer's start at OUT."""
VERSION = 2
"""Raise it when a change to the learner is worth learning every game again."""
MANY_MOVES = 50
FIRST_SECONDS = 5.0
"""The first checkpoint is saved after this much training."""


def checkpoint_of(path: Path) -> Path:
    """Where a model is saved while its training goes on."""
    return path.with_suffix(".early.npz")


def model_name(game: AnyGame, length: float) -> str:
    """`length` is the seconds or the positions of training."""
    return f"{getattr(game, 'id', 'game')}-{fingerprint(game, VERSION, length)}.npz"


def forecast_of(path: Path) -> Path:
    """The file in which a trainer keeps the seconds that it expects still to need."""
    return path.with_suffix(".left")
