"""A sequential test of this code's chess against that of another checkout.

The results are kept in FILE, and a run goes on from them.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from boardgames.arena.rating import LLR_BOUND, elo, interval, log_likelihood_ratio
from scripts.chess_search.games import Referee, Search, State

PAIRS_AT_A_TIME = 25


class OtherCheckout:
    def __init__(self, folder: Path, nodes: int, seconds: float) -> None:
        command = [sys.executable, "-m", "scripts.chess_search.games", str(nodes), str(seconds)]
        self._process = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.nodes_per_second = 0.0

    def __call__(self, state: State, keys: Sequence[int]) -> tuple[int, int]:
        assert self._process.stdout
        print(json.dumps([state, keys]), file=self._process.stdin, flush=True)
        move, score, self.nodes_per_second = json.loads(self._process.stdout.readline())
        return move, score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("file", type=Path)
    parser.add_argument("--seconds", type=float, default=0.008, help="for a move (0.008)")
    parser.add_argument("--nodes", type=int, help="for a move, in place of seconds")
    parser.add_argument("--elo", type=float, default=15, help="the gain to tell from none (15)")
    parser.add_argument("--games", type=int, default=20_000, help="the most to play (20,000)")
    options = parser.parse_args()
    limits = (options.nodes, 0.0) if options.nodes else (10_000, options.seconds)
    referee, ours, theirs = Referee(), Search(*limits), OtherCheckout(options.checkout, *limits)
    pairs: list[float] = json.loads(options.file.read_text()) if options.file.exists() else []
    ratio = log_likelihood_ratio(pairs, 0, options.elo)
    while abs(ratio) < LLR_BOUND and 2 * len(pairs) < options.games:
        for _ in range(PAIRS_AT_A_TIME):
            pairs.append(referee.play_pair(ours, theirs, len(pairs)))
        options.file.write_text(json.dumps(pairs))
        ratio = log_likelihood_ratio(pairs, 0, options.elo)
        lead = "{:+.0f} Elo ({:+.0f} to {:+.0f})".format(elo(fmean(pairs)), *interval(pairs))
        speed = f"{ours.nodes_per_second / theirs.nodes_per_second:.2f} times as fast"
        print(f"{2 * len(pairs):,} games: {lead}, LLR {ratio:+.2f}, {speed}", flush=True)
    print("Stronger" if ratio >= LLR_BOUND else "Not stronger" if ratio <= -LLR_BOUND else "Unsure")


if __name__ == "__main__":
    main()
