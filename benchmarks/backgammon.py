"""Backgammon beside GNU Backgammon: the legal plays, and matches with paired dice.

The results of matches are kept in FOLDER, and a run goes on from them.
"""

import argparse
import json
import math
import time
from pathlib import Path
from random import Random

import gnubg_nn

import boardgames as bg
from backgammon import Backgammon
from backgammon.rules import Men, State, plays
from benchmarks.report import header, peak_megabytes, row
from boardgames.core.chance import random_move

GAME = Backgammon()
AT_A_TIME = 20


def as_board(men: Men) -> tuple[tuple[int, ...], ...]:
    """GNU Backgammon's form, which has the side to move second."""
    return tuple(men[1][1:]), tuple(men[0][1:])


class GnuBackgammon(bg.Player):
    """It plays as at double match point, where only the win counts."""

    id = title = "gnubg"
    plies = bg.Option(0, low=0, high=2)

    def choose(self, request: bg.Request) -> bg.Decision:
        state: State = request.state
        legal = plays(state.men, state.unused)
        if len(legal) == 1:
            return bg.Decision(legal[next(iter(legal))])
        gnubg_nn.set.score(1, 1)
        board = list(map(list, as_board(state.men)))
        _, key = gnubg_nn.best_move(board, *state.dice, n=self.plies, b=1)
        chosen = gnubg_nn.board_from_position_key(key)[::-1]
        return bg.Decision(next(play for men, play in legal.items() if as_board(men) == chosen))


def compare_rules(positions: int) -> None:
    """In games that mix random plays with good ones."""
    rng, state, strong = Random(1), GAME.start(), GnuBackgammon()
    compared = differing = total = 0
    while compared < positions:
        state = GAME.start() if GAME.outcome(state) else state
        move = random_move(GAME, state, rng)
        if state.dice:
            board = list(map(list, as_board(state.men)))
            theirs = set(map(gnubg_nn.board_from_position_key, gnubg_nn.moves(board, *state.dice)))
            ours = {as_board(men) for men, play in plays(state.men, state.unused).items() if play}
            has_same_id = gnubg_nn.position_id(board) == GAME.write_position(state).split()[0]
            compared, total = compared + 1, total + len(ours)
            differing += ours != theirs or not has_same_id
            move = strong.choose(bg.Request(GAME, state)).move if rng.random() < 0.6 else move
        state = GAME.play(state, move)
    header("Positions and rolls", "Legal plays", "Positions that differ")
    row(f"{compared:,}", f"{total:,}", differing)


def play_match(folder: Path, first: str, second: str, games: int) -> None:
    """A side is a player spec, or gnubg:PLIES."""
    path = folder / f"{first} against {second}.json".replace(":", " ")
    wins: list[int] = json.loads(path.read_text()) if path.exists() else []
    players = [
        GnuBackgammon(plies=int(spec[6:])) if spec.startswith("gnubg:") else bg.load_player(spec)
        for spec in (first, second)
    ]
    while len(wins) * AT_A_TIME < games:
        wins.append(bg.tournament(GAME, players, AT_A_TIME, len(wins), opening_plies=0)[0].wins)
        path.write_text(json.dumps(wins))
    share = sum(wins[: games // AT_A_TIME]) / games
    error = math.sqrt(share * (1 - share) / games)
    row(f"`{first}`", f"`{second}`", f"{games:,}", f"{share:.1%}", f"{error:.1%}")


def time_master() -> None:
    match, master, slowest = bg.Match(GAME), bg.load_player("master", GAME), 0.0
    while not match.outcome:
        started = time.perf_counter()
        match.play(match.ask(master, 1).move)
        slowest = max(slowest, time.perf_counter() - started)
    header("Master's slowest move in a game", "Peak memory")
    row(f"{slowest:.2f} s", f"{peak_megabytes()} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("rules", "0-ply", "2-ply", "levels", "time"))
    parser.add_argument("folder", type=Path, nargs="?", default=Path())
    parser.add_argument("--games", type=int, default=2_000)
    options = parser.parse_args()
    if options.part == "rules":
        compare_rules(100_000)
    elif options.part == "time":
        time_master()
    else:
        options.folder.mkdir(parents=True, exist_ok=True)
        header("Player", "Against", "Games", "Won", "Standard error")
        pairs = [("master:time=0.05", f"gnubg:{options.part[0]}")]
        if options.part == "levels":
            pairs = [(f"level:n={number}", f"level:n={number - 5}") for number in range(6, 21)]
        for first, second in pairs:
            play_match(options.folder, first, second, options.games)


if __name__ == "__main__":
    main()
