"""Wins and losses within two moves, which a selective search can miss. They stop at a roll."""

import math
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from boardgames.ai.cost import cost_of
from boardgames.ai.search.nearness import last_spots, nearest_first
from boardgames.core.chance import chances_in
from boardgames.core.game import AnyGame, Move
from boardgames.core.player import Decision, Request
from boardgames.core.score import Score

SECONDS = 0.25
"""The budget of one `Tactics`, at the rules' cost. Once that is spent, it finds nothing more."""
WIN_SHARE = 0.4
"""The most of it that goes on looking for a win, so that some is left for stopping a loss."""


class Tactics:
    """Finds a win in one, and the moves that lose at once or to a double threat.

    Trying every reply to every move is too slow on a large board. But a reply that beats one move
    beats most, so it is kept as a killer move, and tried first against the others.
    """

    def __init__(
        self, request: Request, seconds: float = SECONDS, deadline: float = math.inf
    ) -> None:
        """The `deadline`, by `time.monotonic`, is for rules that are slower than they measured."""
        self._deadline = deadline
        self._request, self._game, self._state = request, request.game, request.state
        self._cost, self._seconds_left = cost_of(request.game), seconds
        self._opponent = 1 - request.game.turn(request.state)
        self._chances = chances_in(request.game)
        self._killers: list[Move] = []
        self._loses: dict[Move, bool] = {}

    @property
    def is_spent(self) -> bool:
        return self._seconds_left <= 0 or time.monotonic() > self._deadline

    def win_in_one(self) -> Decision | None:
        moves = self._affordable(self._state, self._request.candidates, WIN_SHARE)
        for tried, move in enumerate(moves, 1):
            if self._wins(self._state, move):
                return Decision(move, Score(result="win", plies=1), 1, tried, (move,), proven=True)
        return None

    def loses(self, move: Move) -> bool:
        """Whether the move loses on the spot, or lets the opponent win in one."""
        if move not in self._loses:
            self._loses[move] = self._is_refuted(self._state, move)
        return self._loses[move]

    def without_blunders(self, moves: list[Move]) -> list[Move]:
        """A quick filter: the moves that no killer beats, or all of them if every one is beaten."""
        if not any(map(self.loses, moves[:2])):  # Two, since the first may be the block itself.
            return moves
        # The block is often the killer's own move. Slow rules may leave no time to find it.
        blocks = [move for move in self._killers if move in moves and not self.loses(move)]
        if blocks and len(moves) * (self._cost.moves + 2 * self._cost.play) > self._seconds_left:
            return blocks
        state = self._state
        return [move for move in moves if not self._is_refuted(state, move, quickly=True)] or moves

    def checked(self, decision: Decision, ranking: Iterable[Move]) -> Decision:
        """The decision or, if its move loses at once, the first safe move of `ranking`."""
        if not self.loses(decision.move):
            return decision
        for move in ranking:
            if not self.loses(move):
                unknown = Score.from_chance(0.5, doubt=1)
                return Decision(move, unknown, nodes=decision.nodes, line=(move,))
        return replace(decision, score=Score(result="loss", plies=2), proven=True)

    def double_threat(self, move: Move, replies: Sequence[Move]) -> list[Move]:
        """The first of the opponent's `replies` to a move after which every move loses, if any."""
        game = self._game
        after = self._play(self._state, move)
        if game.outcome(after) or game.turn(after) != self._opponent:
            return []
        legal = set(self._moves(after))
        for reply in filter(legal.__contains__, replies):
            state = self._play(after, reply)
            if game.outcome(state) or game.turn(state) == self._opponent:
                continue
            answers = self._moves(state)
            if answers and all(self._is_refuted(state, answer) for answer in answers):
                return [reply]
        return []

    def _is_refuted(self, state: Any, move: Move, quickly: bool = False) -> bool:
        """With `quickly`, only the killers are tried."""
        if self.is_spent:
            return False
        after = self._play(state, move)
        if outcome := self._game.outcome(after):
            return outcome.winner == self._opponent
        if self._game.turn(after) != self._opponent:
            return False
        legal = self._moves(after)
        if any(reply in legal and self._wins(after, reply) for reply in self._killers):
            return True
        for reply in () if quickly else self._affordable(after, legal, share=1):
            if self._wins(after, reply):
                self._killers.append(reply)
                return True
        return False

    def _affordable(self, state: Any, moves: Sequence[Move], share: float) -> Sequence[Move]:
        """All the moves or, if they cost over a share of what is left, those near the last two."""
        count = max(share * self._seconds_left / self._cost.play, 0)
        if len(moves) <= count:
            return moves
        nearest = nearest_first(self._game, state, moves, last_spots(self._request, 2))
        return nearest[: math.ceil(count)]

    def _wins(self, state: Any, move: Move) -> bool:
        if self.is_spent:
            return False
        outcome = self._game.outcome(self._play(state, move))
        return outcome is not None and outcome.winner == self._game.turn(state)

    def _play(self, state: Any, move: Move) -> Any:
        self._seconds_left -= self._cost.play
        return self._game.play(state, move)

    def _moves(self, state: Any) -> Sequence[Move]:
        """Those that a side may choose."""
        self._seconds_left -= self._cost.moves
        return () if self.is_spent or self._chances(state) else self._game.moves(state)


def is_beaten(game: AnyGame, state: Any, move: Move, reply: Move) -> bool:
    """Whether the move loses on the spot, or to this reply."""
    opponent = 1 - game.turn(state)
    after = game.play(state, move)
    if not game.outcome(after) and game.turn(after) == opponent and reply in game.moves(after):
        after = game.play(after, reply)
    outcome = game.outcome(after)
    return outcome is not None and outcome.winner == opponent
