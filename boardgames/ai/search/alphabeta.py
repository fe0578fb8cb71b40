"""Alpha-beta search on any game's Python rules.

No pruning here changes the value that plain minimax gives at the same depth.
"""

import time
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, NamedTuple

from boardgames.core.abilities import MoveOrdering, NoisyMoves, Preference
from boardgames.core.game import Move
from boardgames.core.player import Decision, Limits, Request
from boardgames.core.score import FORCED, WIN, Score

MAX_DEPTH = 100
MAX_TABLE_ENTRIES = 400_000
INFINITY = 2 * WIN
NODES_BETWEEN_CHECKS = 8
GRACE_SECONDS = 0.1
"""Even in a hurry, it searches up to this long for a move that is not absurd."""


class Entry(NamedTuple):
    """A transposition table entry: the position's value at `depth` lies from `low` to `high`."""

    depth: int
    low: int
    high: int
    move: Move
    is_estimate: bool


class OutOfBudgetError(Exception):
    """Unwinds the search, so that nothing is stored from a node that was cut short."""


class AlphaBeta:
    """The search for one move. It keeps nothing, so the same request gets the same answer."""

    def __init__(
        self, request: Request, limits: Limits, evaluate: Callable[[Any], int], noise: int = 0
    ) -> None:
        game = request.game
        self._request = request
        self._game = game
        self._limits = limits
        self._evaluate = evaluate
        self._moves = game.ordered_moves if isinstance(game, MoveOrdering) else game.moves
        self._noisy_moves = game.noisy_moves if isinstance(game, NoisyMoves) else None
        self._started = time.monotonic()
        self._deadline = self._started + limits.time_budget()[0]
        self._table: dict[Hashable, Entry] = {}
        self._killers: dict[int, Move] = {}
        self.nodes = 0
        self._next_check = 0
        self._estimates = 0  # Values so far that came from the evaluation, not from a game's end.
        self._rule_draws = 0  # Values so far that depend on the path to a position.

        # Between moves of equal value, the one that comes first in this list wins.
        self._root_moves = request.candidates
        request.rng.shuffle(self._root_moves)
        if isinstance(game, Preference):
            self._root_moves.sort(key=lambda move: -game.preference(request.state, move))
        self._noise = {move: round(request.rng.gauss(0, noise)) for move in self._root_moves}
        self._root_order = [move for move in self._moves(request.state) if move in self._noise]
        self._best = Decision(self._root_order[0])

    def run(self) -> Decision:
        """Deepen one ply at a time, until a limit is reached or the result is certain."""
        try:
            for depth in range(1, min(self._limits.depth or MAX_DEPTH, MAX_DEPTH) + 1):
                self._search_root(depth)
                self._request.report(self._best)
                if self._best.proven:
                    break
        except OutOfBudgetError:
            pass
        return replace(self._best, nodes=self.nodes)

    def _search_root(self, depth: int) -> None:
        state, rank = self._request.state, self._root_moves.index
        side = self._game.turn(state)
        estimates = self._estimates
        first = self._best.move
        best_move, best_value, best_with_noise = first, 0, -INFINITY
        for move in [first, *(move for move in self._root_order if move != first)]:
            to_beat = best_with_noise - (rank(move) < rank(best_move))
            alpha = to_beat - self._noise[move] if abs(to_beat) < FORCED else to_beat
            value = self._value_of(state, side, move, depth, alpha, INFINITY, 0)
            if value <= alpha:
                continue
            best_move, best_value = move, value
            best_with_noise = value + self._noise[move] if abs(value) < FORCED else value
            # The previous best move was searched first, so this is safe to play if time runs out.
            line = self._line(move, depth)
            self._best = Decision(move, Score.from_number(value), depth, self.nodes, line)

        score = Score.from_number(best_value)
        exhausted = self._estimates == estimates
        if exhausted and best_value == 0:
            score = Score(result="draw")
        proven = exhausted or (score.result is not None and score.plies <= depth)
        self._best = replace(self._best, score=score, nodes=self.nodes, proven=proven)

    def _value_of(
        self, state: Any, side: int, move: Move, depth: int, alpha: int, beta: int, ply: int
    ) -> int:
        """The value of a move for the side that makes it, which may be to move again."""
        self.nodes += 1
        if self.nodes >= self._next_check:
            self._check_budget()
        game = self._game
        child = game.play(state, move)
        if outcome := game.outcome(child):
            if outcome.winner is None:
                self._rule_draws += outcome.claimable
                return 0
            return WIN - ply - 1 if outcome.winner == side else ply + 1 - WIN
        search = self._search if depth > 1 else self._quiesce
        if game.turn(child) == side:
            return search(child, side, depth - 1, alpha, beta, ply + 1)
        return -search(child, 1 - side, depth - 1, -beta, -alpha, ply + 1)

    def _search(self, state: Any, side: int, depth: int, alpha: int, beta: int, ply: int) -> int:
        key = self._game.key(state)
        entry = self._table.get(key)
        if entry and entry.depth == depth:
            low, high = _shift(entry.low, -ply), _shift(entry.high, -ply)
            if low >= beta or high <= alpha or low == high:
                self._estimates += entry.is_estimate
                return low if low >= beta else high

        # The best move of an earlier visit first, then the one that last refuted a sibling.
        moves = list(self._moves(state))
        killer = self._killers.get(ply)
        if killer in moves:
            moves.remove(killer)
            moves.insert(1 if self._noisy_moves else 0, killer)
        if entry and entry.move in moves:
            moves.remove(entry.move)
            moves.insert(0, entry.move)

        estimates, rule_draws = self._estimates, self._rule_draws
        best, best_move = -INFINITY, moves[0]
        for move in moves:
            value = self._value_of(state, side, move, depth, max(alpha, best), beta, ply)
            if value > best:
                best, best_move = value, move
                if best >= beta:
                    self._killers[ply] = move
                    break

        if len(self._table) >= MAX_TABLE_ENTRIES:
            self._table.clear()
        reusable = self._rule_draws == rule_draws
        self._table[key] = Entry(
            depth,
            _shift(best, ply) if reusable and best > alpha else -INFINITY,
            _shift(best, ply) if reusable and best < beta else INFINITY,
            best_move,
            self._estimates != estimates,
        )
        return best

    def _quiesce(self, state: Any, side: int, depth: int, alpha: int, beta: int, ply: int) -> int:
        """Quiescence search: the side to move may stand pat, or try a noisy move."""
        self._estimates += 1
        best = self._evaluate(state)
        if best >= beta or not self._noisy_moves:
            return best
        for move in self._noisy_moves(state):
            best = max(best, self._value_of(state, side, move, 0, max(alpha, best), beta, ply))
            if best >= beta:
                break
        return best

    def _check_budget(self) -> None:
        max_nodes = self._limits.nodes
        if max_nodes and self.nodes >= max_nodes:
            raise OutOfBudgetError
        now = time.monotonic()
        has_fair_move = (self._best.depth or 0) + self.nodes // 1000 > 1
        may_stop = has_fair_move or now > self._started + GRACE_SECONDS
        if may_stop and (now >= self._deadline or self._limits.stopped()):
            raise OutOfBudgetError
        self._next_check = min(self.nodes + NODES_BETWEEN_CHECKS, max_nodes or INFINITY**2)

    def _line(self, move: Move, depth: int) -> tuple[Move, ...]:
        game = self._game
        line = [move]
        state = game.play(self._request.state, move)
        while len(line) < depth and (entry := self._table.get(game.key(state))):
            # A `key` leaves out the history, which may forbid the move here, as a ko does.
            if game.outcome(state) or entry.move not in game.moves(state):
                break
            line.append(entry.move)
            state = game.play(state, entry.move)
        return tuple(line)


def _shift(value: int, plies: int) -> int:
    """Convert a win's or a loss's distance between the table's position and the root."""
    if FORCED <= value <= WIN:
        return value + plies
    return value - plies if -WIN <= value <= -FORCED else value
