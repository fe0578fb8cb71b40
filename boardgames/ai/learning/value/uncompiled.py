"""What `arithmetic.score` computes, in numpy, so that a model can play before that is compiled."""

import numpy as np
from numpy.typing import NDArray

from boardgames.ai.learning.value import NARROW, OUT, WIDE
from boardgames.ai.learning.value.features import TURN

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]


def uncompiled_scores(
    rows: NDArray[np.uint8],
    inputs: Ints,
    links: Ints,
    patterns: Ints,
    tables: Floats,
    first: Floats,
    upper: Floats,
) -> Floats:
    """Each row's score for side 0. `arithmetic` describes the other arguments."""
    firsts, caps, largest, begins, ends = inputs.T
    features, turns = rows[:, : len(inputs)].astype(np.int32), rows[:, TURN]
    everyone = np.arange(len(rows))[:, None]

    by_pattern = links[:, 0].argsort(kind="stable")
    slots = np.repeat(np.arange(len(inputs)), ends - begins)[by_pattern]
    starts = np.searchsorted(links[by_pattern, 0], np.arange(len(patterns)))
    indices = np.add.reduceat(features[:, slots] * links[by_pattern, 1], starts, axis=1)
    entries = (tables[patterns[:, table] + indices, turns[:, None]] for table in (0, 1))
    scores: Floats = np.sum([each.sum(axis=1) for each in entries], axis=0)

    encoded = np.zeros((len(rows), len(first)), np.float32)
    encoded[everyone, firsts + np.minimum(features, caps)] = 1
    encoded[:, firsts] = np.where(largest, 2 * features / np.maximum(largest, 1), 0)
    hidden = first[0] + encoded @ first
    active = np.maximum(hidden, 0)
    active[:, 0] = 1
    for turn, weights in enumerate(upper):
        top = np.maximum(active @ weights[:OUT].reshape(NARROW, WIDE).T, 0)
        scores += (turns == turn) * (hidden[:, 0] + top @ weights[OUT:-1] + weights[-1])
    return scores
