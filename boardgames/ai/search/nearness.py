"""Ordering moves by where they are made, for searches that cannot look at a whole large board."""

import math
from collections.abc import Sequence
from typing import Any

from boardgames.core.chance import chances_in
from boardgames.core.game import AnyGame, Move
from boardgames.core.layout import Spot
from boardgames.core.player import Request


def end_of(game: AnyGame, state: Any, move: Move) -> list[Spot]:
    """The spot of a move's last click. A button has none, and nor has a roll."""
    if chances_in(game)(state):
        return []
    layout = game.view(state).layout
    steps = game.gesture(state, move).steps[-1:]
    return [layout[step.cells[0]].spot for step in steps if step.cells[0] in layout]


def last_spots(request: Request, count: int) -> list[Spot]:
    """Where the last `count` moves ended."""
    last = zip(request.history[-count:], request.moves[-count:], strict=False)
    return [spot for state, move in last for spot in end_of(request.game, state, move)]


def nearest_first(
    game: AnyGame, state: Any, moves: Sequence[Move], centres: list[Spot]
) -> list[Move]:
    """With no `centres`, by their distance from the middle of the board."""
    layout = game.view(state).layout
    centres = centres or [layout.bounds.centre]

    def distance(move: Move) -> float:
        steps = game.gesture(state, move).steps[-1:]
        spots = (layout[step.cells[0]].spot for step in steps if step.cells[0] in layout)
        return min((math.dist(spot, centre) for spot in spots for centre in centres), default=0)

    return sorted(moves, key=distance)
