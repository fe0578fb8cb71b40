"""Tunes all the numbers in `tuning.py` together, by SPSA, and writes them into that file.

Each step nudges every number up or down at random, plays that against the opposite nudge, and moves
toward the winner. The state is kept in FILE, and a run goes on from it.
"""

import argparse
import json
import re
from pathlib import Path

import numpy as np

from scripts.chess_search.games import Referee, Search

# isort: split
from boardgames.ai.compiled import tuning

NUDGE = 0.45
"""In the logarithm of each number, so that all stay above zero."""
FIRST_RATE, LAST_RATE = 0.012, 0.003
"""How far a logarithm moves when one side wins both games."""
PAIRS_BETWEEN_SAVES = 50


def write(values: list[int]) -> None:
    path, rest = Path(tuning.__file__), iter(values)
    pattern = r"(?m)(?<=\()[\d_]+(?=\)$)"
    path.write_text(re.sub(pattern, lambda _: f"{next(rest):_}", path.read_text()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, default=8_000, help="in all (8,000)")
    parser.add_argument("--seconds", type=float, default=0.008, help="for a move (0.008)")
    options = parser.parse_args()
    first, values = 0, tuning.VALUES
    if options.file.exists():
        first, values = json.loads(options.file.read_text())
    logarithms, pairs = np.log(values), options.games // 2
    referee, sides = Referee(), [Search(10_000, options.seconds) for _ in range(2)]
    for pair in range(first, pairs):
        signs = np.random.default_rng(pair).choice((-1, 1), len(logarithms))
        for side, nudge in zip(sides, (NUDGE, -NUDGE), strict=True):
            side.workspace.tune(np.exp(logarithms + nudge * signs).tolist())
        lead = 2 * referee.play_pair(sides[0], sides[1], seed=2**32 + pair) - 1
        logarithms += np.interp(pair, (0, pairs), (FIRST_RATE, LAST_RATE)) * lead * signs
        if (pair + 1) % PAIRS_BETWEEN_SAVES == 0:
            options.file.write_text(json.dumps([pair + 1, np.exp(logarithms).tolist()]))
    write([round(value) for value in np.exp(logarithms)])


if __name__ == "__main__":
    main()
