"""The examples beside their twins in OpenSpiel, which serve as an oracle and as an opponent."""

from collections.abc import Callable
from typing import Any

import pyspiel

from boardgames import Game

FILES_BY_RANK = {7: "adg", 6: "bdf", 5: "cde", 4: "abcefg", 3: "cde", 2: "bdf", 1: "adg"}
MORRIS_POINTS = [f"{file}{rank}" for rank, files in FILES_BY_RANK.items() for file in files]


def _morris(game: Any, move: Any) -> tuple[int, ...]:
    """OpenSpiel takes a man by a move of its own."""
    number = MORRIS_POINTS.index
    step = number(move.target) + (24 * (1 + number(move.origin)) if move.origin else 0)
    return (step, number(move.taken)) if move.taken else (step,)


TWINS: dict[str, tuple[str, Callable[[Any, Any], tuple[int, ...]]]] = {
    "gomoku": ("gomoku", lambda game, move: (move,)),
    "hex": ("hex(swap=true,board_size={size})", lambda game, move: (move % (game.size**2 + 1),)),
    "kalah": ("mancala", lambda game, move: (move + 1,)),
    "morris": ("nine_mens_morris", _morris),
}


def twin_of(game: Game[Any, Any]) -> Any:
    return pyspiel.load_game(TWINS[game.id][0].format(**game.settings))


def actions_of(game: Game[Any, Any], move: Any) -> tuple[int, ...]:
    """What the twin calls a move."""
    return TWINS[game.id][1](game, move)
