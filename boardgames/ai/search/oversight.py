"""Going wrong as a person does: by playing the best of the moves that came to mind."""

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

CROWDED, NEAREST = 40, 14


def noticed_moves(request: Request, oversight: float, nearby: bool) -> list[Move]:
    """What leaps to the eye is overlooked far less often: a win, a threat to win, or a capture.

    Among very many moves, those `nearby` the last ones may be all that it looks at.
    """
    game, rng, moves, obvious = request.game, request.rng, request.candidates, []
    if rng.random() >= oversight**2:
        if win := win_in_one(request):
            return [win.move]
        moves = BlunderCheck(request).sift(moves)
        obvious = list(game.noisy_moves(request.state)) if isinstance(game, NoisyMoves) else []
    if nearby and len(moves) > CROWDED:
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

    return sorted(request.rng.sample(moves, len(moves)), key=distance)[:NEAREST]


def among(request: Request, moves: Sequence[Move]) -> Request:
    return replace(request, limits=replace(request.limits, root_moves=moves))


class OverlookingSearch(AlphaBeta):
    """A move that it overlooks, it overlooks in every line."""

    def __init__(self, request: Request, limits: Limits, level: Level) -> None:
        super().__init__(request, limits, request.game.evaluate, level.noise)
        self._oversight = level.oversight
        self._seen: dict[tuple[int, Move], bool] = {}
        if level.oversight:
            self._moves = partial(self._noticed, self._moves, 1)
            if self._noisy_moves:
                self._noisy_moves = partial(self._noticed, self._noisy_moves, 0)

    def _noticed(
        self, listing: Callable[[Any], Sequence[Move]], least: int, state: Any
    ) -> Sequence[Move]:
        moves, side, seen = listing(state), self._game.turn(state), self._seen
        for move in moves:
            if (side, move) not in seen:
                seen[side, move] = self._request.rng.random() >= self._oversight
        return [move for move in moves if seen[side, move]] or moves[:least]
