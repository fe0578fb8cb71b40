"""The agent `value` after two minutes, at 0.3 s a move, against searches that know only the rules.

Models and results are kept in FOLDER, so it can be stopped and run again, and two can run at once
on different games.
"""

import argparse
import json
import resource
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import boardgames as bg
from benchmarks.report import header, row

SECONDS = 0.3
MOST_PLIES = {"spiel": 199, "mcts": 1_000, "hard": 1_000}
"""OpenSpiel's Morris ends after 200. A game that gets this far is a draw."""
OPENING_PLIES = {"spiel": 0, "mcts": 0, "hard": 2}
"""Random ones, the same for each pair of games, against the opponent that has no chance in it."""


def dots_and_boxes() -> bg.Game[Any, Any]:
    from benchmarks.games.dots import DotsAndBoxes

    return DotsAndBoxes()


GAMES: dict[str, tuple[Callable[[], bg.Game[Any, Any]], tuple[str, ...]]] = {
    "gomoku": (lambda: bg.load_game("gomoku"), ("mcts", "spiel")),
    "hex": (lambda: bg.load_game("hex", size=7), ("mcts", "spiel")),
    "kalah": (lambda: bg.load_game("kalah"), ("mcts", "spiel")),
    "morris": (lambda: bg.load_game("morris"), ("mcts", "spiel")),
    "reversi": (lambda: bg.load_game("reversi"), ("hard",)),
    "checkers": (lambda: bg.load_game("checkers"), ("hard",)),
    "dots": (dots_and_boxes, ("mcts",)),
}


def opponent(name: str) -> bg.Player:
    if name == "spiel":
        from benchmarks.spiel import SpielMcts

        return SpielMcts()
    return bg.load_player(f"mcts:time={SECONDS}" if name == "mcts" else name)


def play(game: bg.Game[Any, Any], ours: bg.Player, name: str, number: int) -> float:
    """Our points from one game."""
    match, rng, theirs = bg.Match(game), Random(number // 2), opponent(name)
    while not match.outcome and len(match.plies) < MOST_PLIES[name]:
        if len(match.plies) < OPENING_PLIES[name]:
            match.play(rng.choice(match.position.moves))
        else:
            match.play(match.ask(ours if match.turn == number % 2 else theirs, number).move)
    winner = match.outcome.winner if match.outcome else None
    return 0.5 if winner is None else float(winner == number % 2)


def measure(folder: Path, name: str, games: int) -> None:
    make, opponents = GAMES[name]
    game, model, record = make(), folder / f"{name}.npz", folder / f"{name}.json"
    if not record.exists():
        trained = bg.train(game, "value", model, seed=1, minutes=2, backup=False)[-1].games
        record.write_text(json.dumps({"trained": trained, "megabytes": 0}))
    results = json.loads(record.read_text())
    ours = bg.load_player(f"learned:path={model},time={SECONDS}", game)
    for against in opponents:
        points = results.setdefault(against, [])
        while len(points) < games:
            points.append(play(game, ours, against, len(points)))
            if against != "spiel":  # Its tree is not ours.
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
                results["megabytes"] = max(results["megabytes"], peak)
            record.write_text(json.dumps(results))
        tally = "+{} ={} -{}".format(*map(points.count, (1, 0.5, 0)))
        facts = f"{results['trained']:,}", f"{results['megabytes']} MB"
        row(name, *facts, against, tally, f"{sum(points) / len(points):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("game", nargs="?", choices=GAMES)
    parser.add_argument("--games", type=int, default=40)
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    if options.game:
        measure(options.folder, options.game, options.games)
        return
    header("Game", "Games of training", "Peak memory", "Against", "Result", "Score")
    for name in GAMES:  # Each in a process of its own, for its memory.
        subprocess.run([sys.executable, "-m", "benchmarks.value", *sys.argv[1:], name], check=True)


if __name__ == "__main__":
    main()
