"""Perft: counting move sequences, the standard test of a move generator."""

from typing import Any

from boardgames.core.game import AnyGame


def perft(game: AnyGame, state: Any, depth: int) -> int:
    """How many sequences of exactly `depth` legal moves there are from `state`."""
    if depth == 0:
        return 1
    moves = game.moves(state)
    if depth == 1:
        return len(moves)
    return sum(perft(game, game.play(state, move), depth - 1) for move in moves)
