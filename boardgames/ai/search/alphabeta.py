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
NODES_BETWEEN_CHECKS = 128


class Entry(NamedTuple):
    """What is known of a position: its value at `depth` lies from `low` to `high`."""

    depth: int
    low: int
    high: int
    move: Move
    guessed: bool


class OutOfBudgetError(Exception):
    """Unwinds the search, so that nothing is stored from a node that was cut short."""


class AlphaBeta:
    """One search for one move. Nothing outlives it, so the same request gets the same answer."""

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
        self._deadline = time.monotonic() + limits.time_budget()[0]
        self._table: dict[Hashable, Entry] = {}
        self._killers: dict[int, Move] = {}
        self._nodes = 0
        self._next_check = 0
        self._guesses = 0  # Values so far that came from the evaluation, not from a game's end.
        self._rule_draws = 0  # Values so far that depend on the path to a position.

        # Between moves of equal value, the one that comes first in this list wins.
        self._root_moves = request.candidates
        request.rng.shuffle(self._root_moves)
        if isinstance(game, Preference):
            self._root_moves.sort(key=lambda move: -game.preference(request.state, move))
        self._noise = {move: round(request.rng.gauss(0, noise)) for move in self._root_moves}
        self._root_order = [move for move in self._moves(request.state) if move in self._noise]
        self._best = Decision(self._root_order[0])

    @property
    def nodes(self) -> int:
        return self._nodes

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
        return replace(self._best, nodes=self._nodes)

    def _search_root(self, depth: int) -> None:
        state, rank = self._request.state, self._root_moves.index
        side = self._game.turn(state)
        guesses = self._guesses
        first = self._best.move
        best_move, best_value, best_felt = first, 0, -INFINITY
        for move in [first, *(move for move in self._root_order if move != first)]:
            to_beat = best_felt - (rank(move) < rank(best_move))
            alpha = to_beat - self._noise[move] if abs(to_beat) < FORCED else to_beat
            value = self._value_of(state, side, move, depth, alpha, INFINITY, 0)
            if value <= alpha:
                continue
            best_move, best_value = move, value
            best_felt = value + self._noise[move] if abs(value) < FORCED else value
            # The last depth's choice went first, so even a search cut short improves on it.
            line = self._line(move, depth)
            self._best = Decision(move, Score.from_number(value), depth, self._nodes, line)

        score = Score.from_number(best_value)
        exhausted = self._guesses == guesses
        if exhausted and best_value == 0:
            score = Score(result="draw")
        proven = exhausted or (score.result is not None and score.plies <= depth)
        self._best = replace(self._best, score=score, nodes=self._nodes, proven=proven)

    def _value_of(
        self, state: Any, side: int, move: Move, depth: int, alpha: int, beta: int, ply: int
    ) -> int:
        """The value of a move for the side that makes it, which may be to move again."""
        self._nodes += 1
        if self._nodes >= self._next_check:
            self._check_budget()
        game = self._game
        child = game.play(state, move)
        if outcome := game.outcome(child):
            if outcome.winner is None:
                self._rule_draws += outcome.claimable
                return 0
            return WIN - ply - 1 if outcome.winner == side else ply + 1 - WIN
        search = self._search if depth > 1 else self._search_noisy
        if game.turn(child) == side:
            return search(child, side, depth - 1, alpha, beta, ply + 1)
        return -search(child, 1 - side, depth - 1, -beta, -alpha, ply + 1)

    def _search(self, state: Any, side: int, depth: int, alpha: int, beta: int, ply: int) -> int:
        key = self._game.key(state)
        entry = self._table.get(key)
        if entry and entry.depth == depth:
            low, high = _shift(entry.low, -ply), _shift(entry.high, -ply)
            if low >= beta or high <= alpha or low == high:
                self._guesses += entry.guessed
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

        guesses, rule_draws = self._guesses, self._rule_draws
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
            self._guesses != guesses,
        )
        return best

    def _search_noisy(
        self, state: Any, side: int, depth: int, alpha: int, beta: int, ply: int
    ) -> int:
        """Past the depth, a side may take the evaluation or try a noisy move."""
        self._guesses += 1
        best = self._evaluate(state)
        if best >= beta or not self._noisy_moves:
            return best
        for move in self._noisy_moves(state):
            best = max(best, self._value_of(state, side, move, 0, max(alpha, best), beta, ply))
            if best >= beta:
                break
        return best

    def _check_budget(self) -> None:
        most = self._limits.nodes
        if (most and self._nodes >= most) or (
            # One ply is quick and keeps even a hurried move from being absurd.
            (self._best.depth or 0) + self._nodes // 1000 > 1
            and (time.monotonic() >= self._deadline or self._limits.stopped())
        ):
            raise OutOfBudgetError
        self._next_check = min(self._nodes + NODES_BETWEEN_CHECKS, most or INFINITY**2)

    def _line(self, move: Move, depth: int) -> tuple[Move, ...]:
        game, line = self._game, [move]
        state = game.play(self._request.state, move)
        while len(line) < depth and (entry := self._table.get(game.key(state))):
            if game.outcome(state):
                break
            line.append(entry.move)
            state = game.play(state, entry.move)
        return tuple(line)


def _shift(value: int, plies: int) -> int:
    """The table counts a forced result from its own position; the search, from the root."""
    if FORCED <= value <= WIN:
        return value + plies
    return value - plies if -WIN <= value <= -FORCED else value
