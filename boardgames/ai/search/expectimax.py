"""Expectimax: minimax for games of chance, in which a roll is worth the mean of its outcomes.

Means are taken of the chances to win, and not of the evaluation, since twice the lead is not twice
as good. Depth counts the moves that a side chooses, and also a roll that leads to another roll.
"""

import math
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from boardgames.ai.search.alphabeta import MAX_DEPTH, MAX_TABLE_ENTRIES, OutOfBudgetError
from boardgames.core.abilities import Preference
from boardgames.core.chance import chances_in, probabilities
from boardgames.core.game import AnyGame, Move
from boardgames.core.player import Decision, Limits, Request
from boardgames.core.score import ESTIMATE_SCALE, Score

Evaluate = Callable[[Any], float]
"""Gives side 0's log-odds of winning from an unfinished state."""

FORCED = 2.0
"""A value is from -1 to 1. That of a win which needs no roll is this, less `PLY` for each ply."""
PLY = 1e-3
SUREST_ESTIMATE, CERTAIN = 0.999, 1e6
DELAY = 1e-6
"""Each roll shrinks a value by this share, so that a sooner win is preferred."""
ROOT_MOVES, INNER_MOVES = 6, 2
MARGIN = 0.16
"""A selective search looks deeper at only that many moves, whose values are this near the best."""
DOUBT = 0.001


@lru_cache(maxsize=8)  # So that what is measured of the result can be cached too.
def by_written_evaluation(game: AnyGame, evaluate: Callable[[Any], int]) -> Evaluate:
    return lambda state: evaluate(state) / game.estimate_scale * (-1 if game.turn(state) else 1)


@dataclass(slots=True)
class Child:
    """The state after a move. `value` is for the side that made it."""

    move: Move
    state: Any
    value: float
    is_over: bool


class Expectimax:
    """The search for one move. It always scores every move once, whatever the limits.

    `noise` is the typical error, in log-odds, that is added to the score of each.
    """

    def __init__(
        self,
        request: Request,
        limits: Limits,
        evaluate: Evaluate,
        selective: bool = True,
        noise: float = 0.0,
        doubt: float = DOUBT,
    ) -> None:
        self._request, self._game, self._limits = request, request.game, limits
        self._evaluate, self._chances = evaluate, chances_in(request.game)
        self._selective, self._doubt = selective, doubt
        self._deadline = time.monotonic() + limits.time_budget()[0]
        self._table: dict[tuple[Hashable, int], float] = {}
        self._may_stop = self._has_guessed = False
        self.nodes = 0

        # Between moves of equal value, the one that comes first wins.
        moves, game, rng = request.candidates, request.game, request.rng
        rng.shuffle(moves)
        if isinstance(game, Preference):
            moves.sort(key=lambda move: -game.preference(request.state, move))
        self._errors = {move: rng.gauss(0, noise) for move in moves}
        self._root = self._children(request.state, moves)
        self._root.sort(key=self._as_seen, reverse=True)
        self._may_stop = True

    def run(self) -> Decision:
        """Deepen one move at a time, until a limit is reached or the value is exact."""
        decision = self._decision(self._root[0], 1)
        for depth in range(2, min(self._limits.depth or MAX_DEPTH, MAX_DEPTH) + 1):
            if decision.proven or not self._has_guessed or self._is_clear():
                break
            self._request.report(decision)
            self._has_guessed = False
            searched: list[Child] = []
            try:
                searched.extend(self._deepened(self._request.state, self._root, depth, ROOT_MOVES))
            except OutOfBudgetError:
                if searched and all(child.value < -1 for child in searched):  # Try the next.
                    decision = self._decision(self._root[len(searched)], depth - 1)
                elif len(searched) > 1:  # The best move so far was searched first.
                    decision = self._decision(max(searched, key=self._as_seen), depth)
                break
            searched.sort(key=self._as_seen, reverse=True)
            self._root[: len(searched)] = searched
            decision = self._decision(searched[0], depth)
        return replace(decision, nodes=self.nodes)

    def ranking(self) -> list[Move]:
        """The root's moves, the most promising first."""
        return [child.move for child in self._root]

    def gap(self) -> float:
        """Between the best move and the middle one, in log-odds; 0 if either ends the game."""
        best, middle = self._root[0].value, self._root[len(self._root) // 2].value
        return 2 * (math.atanh(best) - math.atanh(middle)) if -1 < middle <= best < 1 else 0.0

    def _is_clear(self) -> bool:
        """Whether only one move would be searched, and its score is not wanted."""
        best, *rest = (child.value for child in self._root)
        is_alone = not rest or (self._selective and max(rest) < best - MARGIN)
        return is_alone and not self._limits.analysing

    def _as_seen(self, child: Child) -> float:
        """Its log-odds, with its error. A result that is certain lies beyond all of those."""
        if abs(child.value) >= SUREST_ESTIMATE:
            return child.value * CERTAIN
        return 2 * math.atanh(child.value / SUREST_ESTIMATE) + self._errors[child.move]

    def _children(self, state: Any, moves: Sequence[Move]) -> list[Child]:
        side = self._game.turn(state)
        return [self._child(state, move, side) for move in moves]

    def _child(self, state: Any, move: Move, side: int) -> Child:
        after = self._play(state, move)
        if outcome := self._game.outcome(after):
            result = 0 if outcome.winner is None else 1 if outcome.winner == side else -1
            return Child(move, after, result * (FORCED - PLY), True)
        return Child(move, after, self._value(after, 0, side), False)

    def _deepened(
        self, state: Any, children: list[Child], depth: int, most: int
    ) -> Iterator[Child]:
        """Those of the sorted children that are worth it, each with a deeper value."""
        side, first, best = self._game.turn(state), children[0].value, -math.inf
        for index, child in enumerate(children):
            is_unlikely = index >= most or child.value < first - MARGIN
            if best > 1 or (self._selective and is_unlikely and best >= -1):
                self._has_guessed |= best <= 1
                return
            value = child.value
            if not child.is_over:
                value = self._value(child.state, depth - 1, side)
                value -= math.copysign(PLY, value) if abs(value) > 1 else 0
            best = max(best, value)
            yield replace(child, value=value)

    def _value(self, state: Any, depth: int, side: int) -> float:
        """Of an unfinished state, for a side."""
        if not depth:
            self._has_guessed = True
            value = SUREST_ESTIMATE * math.tanh(self._evaluate(state) / 2)
        elif (known := self._table.get(key := (self._game.key(state), depth))) is not None:
            value, self._has_guessed = known, True
        else:
            value = self._search(state, depth)
            if len(self._table) >= MAX_TABLE_ENTRIES:
                self._table.clear()
            self._table[key] = value
        return -value if side else value

    def _search(self, state: Any, depth: int) -> float:
        """Its value for side 0."""
        game = self._game
        if chances := self._chances(state):
            shares = probabilities(chances).items()
            mean = sum(share * self._after_roll(state, roll, depth) for roll, share in shares)
            return mean * (1 - DELAY)
        children = self._children(state, game.moves(state))
        if depth > 1:
            children.sort(key=lambda child: -child.value)
            children = list(self._deepened(state, children, depth, INNER_MOVES))
        best = max(child.value for child in children)
        return -best if game.turn(state) else best

    def _after_roll(self, state: Any, roll: Move, depth: int) -> float:
        after = self._play(state, roll)
        if outcome := self._game.outcome(after):
            return 0.0 if outcome.winner is None else -1.0 if outcome.winner else 1.0
        value = self._value(after, depth - bool(self._chances(after)), 0)
        return min(max(value, -1.0), 1.0)

    def _play(self, state: Any, move: Move) -> Any:
        limits = self._limits
        if self._may_stop and (
            self.nodes >= (limits.nodes or math.inf)
            or time.monotonic() >= self._deadline
            or limits.stopped()
        ):
            raise OutOfBudgetError
        self.nodes += 1
        return self._game.play(state, move)

    def _decision(self, child: Child, depth: int) -> Decision:
        value = child.value
        if abs(value) > 1:
            plies = round((FORCED - abs(value)) / PLY)
            score = Score(result="win" if value > 0 else "loss", plies=plies)
        else:
            estimate = 2 * ESTIMATE_SCALE * math.atanh(value * SUREST_ESTIMATE)
            score = Score(round(estimate), scale=ESTIMATE_SCALE, doubt=self._doubt)
        return Decision(child.move, score, depth, self.nodes, (child.move,), abs(value) > 1)
