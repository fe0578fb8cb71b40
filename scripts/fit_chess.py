"""Fits the chess kernel's weights to the positions from `label_positions`, and writes them.

It minimises the squared difference in expected points between the evaluation and the label, with
a pull toward zero that keeps rare terms small. One position in twenty is held out.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from boardgames.ai import jit
from boardgames.games.chess.game import StandardChess

kernel = jit.load("boardgames.games.chess.kernel")

from boardgames.ai.compiled.machine import address, compiled, pointer  # noqa: E402
from boardgames.games.chess.kernel import terms  # noqa: E402
from boardgames.games.chess.kernel.endings import adjust_for_ending  # noqa: E402
from boardgames.games.chess.kernel.evaluation import phase, piece_score, structure_score  # noqa: E402

SCALE = 220.0
"""Centipawns at which the odds of winning are e to 1."""
EPOCHS = 150
DECAY = 1e-9
FIRST_GUESS = (100, 320, 330, 500, 950)

Array = NDArray[Any]


@compiled
def count_terms(place: int, weights: int, own: int, enemy: int) -> int:
    """Returns the phase, or -1 in an ending that is not judged by the weights."""
    state = pointer(place)
    piece_score(state, pointer(weights), pointer(own), pointer(enemy))
    structure_score(state, pointer(weights), pointer(own), pointer(enemy))
    adjusted = (
        adjust_for_ending(state, 99, True) != 99 or adjust_for_ending(state, -99, True) != -99
    )
    return -1 if adjusted else phase(state)


def samples(paths: list[Path]) -> Iterator[tuple[Array, Array, float, float]]:
    """For each position: its terms, their counts, its share of opening, and its label."""
    game, seen = StandardChess(), set()
    weights, own, enemy = np.zeros((3, terms.TERM_COUNT), np.int64)
    for path in paths:
        for line in path.read_text().splitlines():
            fen, label = line.split(";")
            state = game.read_position(fen)
            words = np.array(kernel.encode_state(state), np.int64)
            own[:] = enemy[:] = 0
            early = count_terms(address(words), address(weights), address(own), address(enemy))
            if early >= 0 and hash(state.key) not in seen:
                seen.add(hash(state.key))
                counts = own - enemy
                used = np.flatnonzero(counts)
                yield (
                    used.astype(np.int16),
                    counts[used].astype(np.int8),
                    early / terms.FULL_PHASE,
                    int(label),
                )


@numba.njit(fastmath=True)  # type: ignore[untyped-decorator]
def error_and_slope(
    weights: Array, starts: Array, used: Array, counts: Array, early: Array, wanted: Array
) -> tuple[float, float, Array]:
    """The mean error of the fitted positions and of those held out, and the first one's slope."""
    errors, slope = np.zeros(2), np.zeros_like(weights)
    for row in range(len(wanted)):
        score, share = 0.0, early[row]
        for at in range(starts[row], starts[row + 1]):
            score += counts[at] * (
                weights[used[at], 0] * share + weights[used[at], 1] * (1 - share)
            )
        points = 1 / (1 + np.exp(-score / SCALE))
        held_out = int(row // 200 % 20 == 0)  # In runs, since a game's positions are alike.
        errors[held_out] += (points - wanted[row]) ** 2
        if not held_out:
            pull = 2 * (points - wanted[row]) * points * (1 - points) / SCALE
            for at in range(starts[row], starts[row + 1]):
                slope[used[at], 0] += pull * counts[at] * share
                slope[used[at], 1] += pull * counts[at] * (1 - share)
    return errors[0] / (0.95 * len(wanted)), errors[1] / (0.05 * len(wanted)), slope / len(wanted)


def fit(paths: list[Path]) -> Array:
    used, counts, early, labels = zip(*samples(paths), strict=True)
    starts = np.cumsum([0, *map(len, used)])
    wanted = 1 / (1 + np.exp(-np.array(labels) / SCALE))
    data = starts, np.concatenate(used), np.concatenate(counts), np.array(early), wanted
    weights, mean, square = np.zeros((3, terms.TERM_COUNT, 2))
    weights[: len(FIRST_GUESS)] = np.array(FIRST_GUESS)[:, None]
    for epoch in range(1, EPOCHS + 1):  # Adam.
        fitted, held_out, slope = error_and_slope(weights, *data)
        slope[terms.PLACEMENT :] += DECAY * weights[terms.PLACEMENT :]
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        spread = np.sqrt(square / (1 - 0.99**epoch)) + 1e-12
        weights -= 4 * (1.02 - epoch / EPOCHS) * mean / (1 - 0.9**epoch) / spread
        if epoch == 1 or epoch % 50 == 0:
            print(f"epoch {epoch}: error {fitted:.5f}, held out {held_out:.5f}, of {len(labels):,}")
    return np.rint(weights).astype(int)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", type=Path, nargs="+")
    weights = fit(parser.parse_args().positions)
    blocks = np.split(weights, np.cumsum(list(terms.SIZES.values()))[:-1])
    rows = (f' "{n}": {json.dumps(b.T.tolist())}' for n, b in zip(terms.SIZES, blocks, strict=True))
    Path(terms.__file__).with_name("weights.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    main()
