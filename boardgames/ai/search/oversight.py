"""How the levels make human mistakes: they overlook some moves, and search the rest."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from boardgames.ai.search.alphabeta import AlphaBeta
from boardgames.ai.search.nearness import end_of, last_spots, nearest_first
from boardgames.ai.search.tactics import Tactics
from boardgames.core.chance import chances_in
from boardgames.core.game import AnyGame, Level, Move
from boardgames.core.layout import Spot
from boardgames.core.player import Limits, Request

MOVES_AT_A_GLANCE, NEARBY_MOVES = 40, 14
"""With more moves than the first, a level looks only at the second number of them."""


def restricted_to(request: Request, moves: Sequence[Move]) -> Request:
    return replace(request, limits=replace(request.limits, root_moves=moves))


def noticed_moves(request: Request, oversight: float, obvious: Iterable[Move] = ()) -> list[Move]:
    """Each candidate is overlooked with the probability `oversight`, unless it is `obvious`."""
    rng, moves, obvious = request.rng, request.candidates, set(obvious)
    noticed = [move for move in moves if move in obvious or rng.random() >= oversight]
    return noticed or [rng.choice(moves)]


def near_the_last_moves(request: Request) -> list[Move]:
    """The candidates or, on a large board, those of them that end nearest to the last two moves."""
    moves = request.rng.sample(moves := request.candidates, len(moves))
    return _nearest(request.game, request.state, moves, last_spots(request, 2))


def moves_against_a_double_threat(request: Request, move: Move, tactics: Tactics) -> list[Move]:
    """If the move lets the opponent set a threat that cannot be met, some moves that do not.

    As a person does, on a large board it looks only around the opponent's last move.
    """
    game, state = request.game, request.state
    after = game.play(state, move)
    if game.outcome(after) or chances_in(game)(after) or not request.moves:
        return []
    replies = _nearest(game, after, game.moves(after), last_spots(request, 1))
    if not (threat := tactics.double_threat(move, replies)):
        return []
    moves = _nearest(game, state, request.candidates, end_of(game, after, threat[0]))
    return [
        each
        for each in moves
        if not (tactics.double_threat(each, threat + replies) or tactics.loses(each))
        and not tactics.is_spent
    ]


def _nearest(game: AnyGame, state: Any, moves: Sequence[Move], centres: list[Spot]) -> list[Move]:
    if len(moves) <= MOVES_AT_A_GLANCE:
        return list(moves)
    return nearest_first(game, state, moves, centres)[:NEARBY_MOVES]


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
