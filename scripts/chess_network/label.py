"""Labels a folder's positions with Stockfish's static score, and checks a sample of each file."""

import argparse
import time
from pathlib import Path

import numpy as np

from scripts.chess_network import shards
from scripts.chess_network.teacher import Teacher

CHECKED_EVERY = 5_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--engine", default="/usr/games/stockfish", help="Stockfish 15.1")
    options = parser.parse_args()
    teacher = Teacher(options.engine)
    for path in shards.paths_in(options.folder, shards.UNLABELLED):
        began, rows = time.monotonic(), np.load(path)
        scores = teacher.scores(rows)
        teacher.check(rows[::CHECKED_EVERY], scores[::CHECKED_EVERY])
        rows[:, shards.FACTS] = scores << shards.SCORE_SHIFT | rows[:, shards.FACTS] & 1
        number = int(path.name.partition(".")[0])
        shards.save(shards.path_of(options.folder, shards.LABELLED, number), rows)
        path.unlink()
        print(f"{path.name}: {time.monotonic() - began:.1f} s", flush=True)


if __name__ == "__main__":
    main()
