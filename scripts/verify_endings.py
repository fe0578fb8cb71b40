"""Checks each chess ending with Stockfish: against itself, it must reach exactly the goal."""

import argparse

import chess
import chess.engine

from boardgames.games.chess.practice import ENDINGS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="/usr/games/stockfish")
    parser.add_argument("--nodes", type=int, default=200_000, help="for each move (200,000)")
    options = parser.parse_args()
    wrong = []
    with chess.engine.SimpleEngine.popen_uci(options.engine) as engine:
        for ending in ENDINGS:
            board = chess.Board(ending.position)
            side, limit = board.turn, chess.engine.Limit(nodes=options.nodes)
            while not (
                outcome := board.outcome(claim_draw=board.is_repetition() or board.is_fifty_moves())
            ):
                move = engine.play(board, limit, game=ending).move
                assert move is not None
                board.push(move)
            result = {side: "win", None: "draw"}.get(outcome.winner, "loss")
            line = chess.Board(ending.position).variation_san(board.move_stack[:7])
            print(f"{ending.title:30}{result:6}{len(board.move_stack):4} plies  {line}", flush=True)
            wrong += [ending.title] if result != ending.goal else []
    if wrong:
        raise SystemExit(f"The goal is wrong in: {', '.join(wrong)}")


if __name__ == "__main__":
    main()
