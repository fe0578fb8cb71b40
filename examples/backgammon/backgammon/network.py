"""The evaluation: a small neural network that gives the chance to win before a roll.

`python -m scripts.backgammon_network` trains it, on positions that are model-labelled by GNU
Backgammon.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from backgammon.rules import BAR, MEN, Men

WEIGHTS = Path(__file__).with_name("network.npz")
PLACES = 2 * (BAR + 1)
UNITS = np.array([(n >= 1, n >= 2, n >= 3, max(n - 3, 0) / 2) for n in range(MEN + 1)], np.float32)
"""The four inputs of a place, by the number of men on it."""
_FIRST_ROWS = np.arange(PLACES) * (MEN + 1)

Floats = NDArray[np.float32]


def log_odds(men: Men) -> float:
    """For the side that is about to roll."""
    table, second, second_bias, output, output_bias = _layers()
    rows = _FIRST_ROWS + np.frombuffer(men[0] + men[1], np.uint8)
    hidden = np.maximum(np.add.reduce(table.take(rows, 0)), 0)
    return float(np.maximum(hidden @ second + second_bias, 0) @ output + output_bias)


@cache
def _layers() -> tuple[Floats, ...]:
    """The first is multiplied out: a row for each place and number of men."""
    with np.load(WEIGHTS) as stored:
        first, first_bias, *rest, output, output_bias = (
            array.astype(np.float32) for array in stored.values()
        )
    table = UNITS @ first.reshape(PLACES, UNITS.shape[1], -1) + first_bias / PLACES
    return table.reshape(PLACES * (MEN + 1), -1), *rest, output[:, 0], output_bias[0]
