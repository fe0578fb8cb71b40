"""Fills a folder with positions from self-play, labelled with Stockfish's static score.

Once the folder is full, each new file replaces the oldest, so it can run on beside `train`.
"""

import argparse
import time
from pathlib import Path

from scripts.chess_network import selfplay, shards
from scripts.chess_network.teacher import Teacher

CHECKED_EVERY = 20_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--millions", type=int, default=2_000, help="positions to make (2,000)")
    parser.add_argument("--keep", type=int, default=400, help="millions, of 32 MB each (400)")
    parser.add_argument("--first", type=int, default=0, help="the first file's number and seed")
    parser.add_argument("--engine", default="/usr/games/stockfish", help="Stockfish 15.1")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    teacher, end = Teacher(options.engine), options.first + options.millions
    made = [int(path.stem) for path in shards.paths_in(options.folder)]
    first = max((n + 1 for n in made if options.first <= n < end), default=options.first)
    for number in range(first, end):
        began = time.monotonic()
        rows, games = selfplay.positions(shards.ROWS, seed=number)
        played = time.monotonic()
        scores = teacher.scores(rows)
        teacher.check(rows[::CHECKED_EVERY], scores[::CHECKED_EVERY])
        rows[:, shards.FACTS] |= scores << shards.SCORE_SHIFT
        shards.save(shards.path_of(options.folder, number), rows)
        for path in shards.paths_in(options.folder)[1 : -options.keep]:  # The first is held out.
            path.unlink(missing_ok=True)
        times = f"{played - began:.1f} s, labelled in {time.monotonic() - played:.1f} s"
        print(f"File {number}: {games:,} games in {times}", flush=True)


if __name__ == "__main__":
    main()
