"""Matches: each of Easy, Medium, Hard and Master against the one below, and `mcts`."""

import argparse
from itertools import pairwise

from benchmarks.report import arena, header, row
from boardgames.plugins import Registry

LADDER = ["random", "easy", "medium", "hard", "master:time=0.05"]
"""In checkers, that is about the time that Hard takes."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("ladder", "mcts"))
    parser.add_argument("only", nargs="*", metavar="GAME", help="for the ladder; by default, all")
    parser.add_argument("--games", type=int)
    parser.add_argument("--jobs", default="2")
    options = parser.parse_args()
    games = options.only or list(Registry.installed().games)
    count, matches = {
        "ladder": (
            40,
            [(g, b, a) for g in games for a, b in pairwise(LADDER)],
        ),
        "mcts": (40, [(game, "mcts:time=0.2", "random") for game in ("connect4", "reversi")]),
    }[options.part]
    header("Game", "Player", "Against", "Result", "Score", "Elo (95% range)")
    for game, first, second in matches:
        # Four random plies all but decide a game on nine squares.
        plies = "1" if game == "tictactoe" else "4"
        extra = ("--jobs", options.jobs, "--opening-plies", plies)
        row(
            *(f"`{word}`" for word in (game, first, second)),
            *arena(game, first, second, options.games or count, *extra),
        )


if __name__ == "__main__":
    main()
