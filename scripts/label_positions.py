"""Generates quiet chess positions, each labelled with Stockfish's score, for `fit_chess`.

Stockfish plays itself from random openings, with a few random moves thrown in so that uneven
material turns up. Each line of output is a FEN, a semicolon, and centipawns for the side to move.
"""

import argparse
import time
from collections.abc import Iterator
from contextlib import closing
from random import Random

from boardgames.games.chess.board import EMPTY
from boardgames.games.chess.game import StandardChess
from boardgames.games.chess.rules import king_attacked
from boardgames.games.chess.uci.client import Engine

DEPTH = 6
RANDOM_MOVES = 0.04
DECIDED = 1_200
MOST_PLIES = 220


def labelled_game(engine: Engine, rng: Random) -> Iterator[str]:
    game = StandardChess()
    state, opening = game.start(), rng.randrange(2, 10)
    for ply in range(MOST_PLIES):
        if game.outcome(state) or state.halfmove_clock > 30:
            return
        move = rng.choice(game.moves(state))
        if ply >= opening:
            fen = game.write_position(state)
            analysis = engine.go(f"fen {fen}", f"depth {DEPTH}", 60)
            if analysis.score is None or abs(int(analysis.score)) > DECIDED:
                return
            best = game.parse(state, analysis.move)
            quiet = state.board[best.target] == EMPTY and not best.promotion
            if quiet and not king_attacked(state, state.turn):
                yield f"{fen};{analysis.score.estimate}"
            move = move if rng.random() < RANDOM_MOVES else best
        state = game.play(state, move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="/usr/games/stockfish")
    parser.add_argument("--minutes", type=float, default=8)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, end = Random(options.seed), time.monotonic() + 60 * options.minutes
    with closing(Engine(options.engine)) as engine:
        while time.monotonic() < end:
            for line in labelled_game(engine, rng):
                print(line)


if __name__ == "__main__":
    main()
