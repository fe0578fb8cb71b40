"""The chess kernel's `scale`: the one with which Master's scores best foretell real results."""

import argparse
from pathlib import Path

import numpy as np

import boardgames as bg
from benchmarks.report import header, public_data, row
from boardgames.core.record import WINNERS

FIRST_PLY, EVERY = 16, 3
SCALES = np.arange(40, 600, 2)


def losses(record: bg.Record, master: bg.Player) -> np.typing.NDArray[np.float64]:
    """For each scale, the log loss of a game's positions. Every game counts alike."""
    match, scores = record.replay(bg.load_game("chess")), []
    for ply in range(FIRST_PLY, len(match.plies), EVERY):
        before = match.up_to(ply)
        score = before.ask(master, 1).score or bg.Score()
        scores.append(np.clip(int(score), -1_000, 1_000) * (1 - 2 * before.turn))
    white = {0: 1.0, None: 0.5, 1: 0.0}[WINNERS[record.result]]
    odds = np.outer(1 / SCALES, scores)
    return np.asarray((np.logaddexp(0, odds) - white * odds).mean(axis=1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", help="by default, the public games")
    paths = parser.parse_args().files or sorted(public_data("chess/pgn").glob("*.pgn"))
    master = bg.load_player("master:nodes=10000,table=1")
    master.prepare(bg.load_game("chess"))
    records = [record for path in paths for record in bg.read_games(path)]
    played = [r for r in records if r.result != "*" and not r.start and len(r.moves) > FIRST_PLY]
    table, rng = np.array([losses(record, master) for record in played]), np.random.default_rng(1)
    resampled = [SCALES[rng.choice(table, len(table)).sum(axis=0).argmin()] for _ in range(1_000)]
    header("Games", "Scale", "95% range")
    low, high = np.percentile(resampled, [2.5, 97.5])
    row(len(played), SCALES[table.sum(axis=0).argmin()], f"{low:.0f} to {high:.0f}")


if __name__ == "__main__":
    main()
