"""How the numbered levels make human mistakes: they overlook some moves, and search the rest."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from boardgames.ai.search.alphabeta import AlphaBeta
from boardgames.ai.search.tactics import BlunderCheck, win_in_one
from boardgames.core.abilities import NoisyMoves
from boardgames.core.game import Level, Move
from boardgames.core.player import Limits, Request

MANY_MOVES = 40
NEARBY_MOVES = 14


def noticed_moves(request: Request, oversight: float, only_nearby: bool) -> list[Move]:
    """The root moves that a level considers. It overlooks each with probability `oversight`.

    A win in one, a threat to win and a capture are obvious, so are missed only with about the
    cube of that probability. With `only_nearby`, a large board is first cut down to the moves near
    the last two.
    """
    game, rng, moves = request.game, request.rng, request.candidates
    obvious = []
    if rng.random() >= oversight**2:
        if win := win_in_one(request):
            return [win.move]
        moves = BlunderCheck(request).without_blunders(moves)
        obvious = list(game.noisy_moves(request.state)) if isinstance(game, NoisyMoves) else []
    if only_nearby and len(moves) > MANY_MOVES:
        moves = _nearest(request, moves)
    noticed = [move for move in moves if move in obvious or rng.random() >= oversight]
    return noticed or [rng.choice(moves)]


def _nearest(request: Request, moves: list[Move]) -> list[Move]:
    game, layout = request.game, request.game.view(request.state).layout

    def spots(state: Any, move: Move) -> list[tuple[float, float]]:
        steps = game.gesture(state, move).steps[-1:]
        return [layout[step.cells[0]].spot for step in steps if step.cells[0] in layout]

    last = zip(request.history[-2:], request.moves[-2:], strict=False)
    centres = [spot for pair in last for spot in spots(*pair)] or [layout.bounds.centre]

    def distance(move: Move) -> float:
        return min(
            (math.dist(a, b) for a in spots(request.state, move) for b in centres), default=0
        )

    return sorted(request.rng.sample(moves, len(moves)), key=distance)[:NEARBY_MOVES]


def restricted_to(request: Request, moves: Sequence[Move]) -> Request:
    return replace(request, limits=replace(request.limits, root_moves=moves))


class OverlookingSearch(AlphaBeta):
    """Alpha-beta with a level's noise and oversight. An overlooked move is missed in every line."""

    def __init__(self, request: Request, limits: Limits, level: Level) -> None:
        super().__init__(request, limits, request.game.evaluate, level.noise)
        self._oversight = level.oversight
        self._is_noticed: dict[tuple[int, Move], bool] = {}
        if level.oversight:
            self._moves = partial(self._noticed, self._moves, 1)
            if self._noisy_moves:
                self._noisy_moves = partial(self._noticed, self._noisy_moves, 0)

    def _noticed(
        self, list_moves: Callable[[Any], Sequence[Move]], at_least: int, state: Any
    ) -> Sequence[Move]:
        moves = list_moves(state)
        side = self._game.turn(state)
        for move in moves:
            if (side, move) not in self._is_noticed:
                self._is_noticed[side, move] = self._request.rng.random() >= self._oversight
        return [move for move in moves if self._is_noticed[side, move]] or moves[:at_least]
