"""How the levels make human mistakes: they overlook some moves, and search the rest."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from boardgames.ai.search.alphabeta import AlphaBeta
from boardgames.ai.search.tactics import Tactics
from boardgames.core.game import AnyGame, Level, Move
from boardgames.core.layout import Spot
from boardgames.core.player import Limits, Request

MANY_MOVES = 40
NEARBY_MOVES = 14


def restricted_to(request: Request, moves: Sequence[Move]) -> Request:
    return replace(request, limits=replace(request.limits, root_moves=moves))


def noticed_moves(request: Request, oversight: float, obvious: Iterable[Move] = ()) -> list[Move]:
    """Each candidate is overlooked with the probability `oversight`, unless it is `obvious`."""
    rng, moves, obvious = request.rng, request.candidates, set(obvious)
    noticed = [move for move in moves if move in obvious or rng.random() >= oversight]
    return noticed or [rng.choice(moves)]


def near_the_last_moves(request: Request) -> list[Move]:
    """The candidates or, on a large board, those of them that end nearest to the last two moves."""
    last = zip(request.history[-2:], request.moves[-2:], strict=False)
    centres = [spot for state, move in last for spot in _end_of(request.game, state, move)]
    moves = request.rng.sample(moves := request.candidates, len(moves))
    return _nearest(request.game, request.state, moves, centres)


def moves_against_a_double_threat(request: Request, move: Move, tactics: Tactics) -> list[Move]:
    """If the move lets the opponent set a threat that cannot be met, some moves that do not.

    As a person does, on a large board it looks only around the opponent's last move.
    """
    game, state = request.game, request.state
    after = game.play(state, move)
    if game.outcome(after) or not request.moves:
        return []
    last = _end_of(game, request.history[-1], request.moves[-1])
    replies = _nearest(game, after, game.moves(after), last)
    if not (threat := tactics.double_threat(move, replies)):
        return []
    moves = _nearest(game, state, request.candidates, _end_of(game, after, threat[0]))
    return [
        each
        for each in moves
        if not (tactics.double_threat(each, threat + replies) or tactics.loses(each))
        and not tactics.is_spent
    ]


def _end_of(game: AnyGame, state: Any, move: Move) -> list[Spot]:
    """The spot of a move's last click. A button has none."""
    layout = game.view(state).layout
    steps = game.gesture(state, move).steps[-1:]
    return [layout[step.cells[0]].spot for step in steps if step.cells[0] in layout]


def _nearest(game: AnyGame, state: Any, moves: Sequence[Move], centres: list[Spot]) -> list[Move]:
    if len(moves) <= MANY_MOVES:
        return list(moves)
    layout = game.view(state).layout
    centres = centres or [layout.bounds.centre]

    def distance(move: Move) -> float:
        steps = game.gesture(state, move).steps[-1:]
        spots = (layout[step.cells[0]].spot for step in steps if step.cells[0] in layout)
        return min((math.dist(spot, centre) for spot in spots for centre in centres), default=0)

    return sorted(moves, key=distance)[:NEARBY_MOVES]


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
