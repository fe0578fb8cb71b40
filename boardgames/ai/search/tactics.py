"""Wins and losses in one move, which a selective search can miss."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from boardgames.core.game import AnyGame, Move
from boardgames.core.player import Decision, Request
from boardgames.core.score import Score


def win_in_one(request: Request) -> Decision | None:
    game, state = request.game, request.state
    for tried, move in enumerate(request.candidates, 1):
        if _wins(game, state, move):
            return Decision(move, Score(result="win", plies=1), 1, tried, (move,), proven=True)
    return None


class BlunderCheck:
    """Finds the moves that lose at once.

    Trying every reply to every move is too slow on a large board. But a reply that beats one move
    beats most, so it is kept as a killer move, and tried first against the others.
    """

    def __init__(self, request: Request) -> None:
        self._game, self._state = request.game, request.state
        self._opponent = 1 - request.game.turn(request.state)
        self._killers: list[Move] = []
        self._loses: dict[Move, bool] = {}

    def loses(self, move: Move) -> bool:
        if move not in self._loses:
            self._loses[move] = self._is_refuted(move)
        return self._loses[move]

    def without_blunders(self, moves: list[Move]) -> list[Move]:
        """A quick filter: the moves that no killer beats, or all of them if every one is beaten."""
        if not any(map(self.loses, moves[:2])):  # Two, since the first may be the block itself.
            return moves
        game, state = self._game, self._state
        return [move for move in moves if not is_beaten(game, state, move, self._killers)] or moves

    def checked(self, decision: Decision, ranking: Iterable[Move]) -> Decision:
        """The decision or, if its move loses at once, the first safe move of `ranking`."""
        if not self.loses(decision.move):
            return decision
        for move in ranking:
            if not self.loses(move):
                unknown = Score.from_chance(0.5, doubt=1)
                return Decision(move, unknown, nodes=decision.nodes, line=(move,))
        return replace(decision, score=Score(result="loss", plies=2), proven=True)

    def _is_refuted(self, move: Move) -> bool:
        game = self._game
        after = game.play(self._state, move)
        if _is_lost(game, after, self._opponent, self._killers):
            return True
        if game.turn(after) == self._opponent and not game.outcome(after):
            for reply in game.moves(after):
                if _wins(game, after, reply):
                    self._killers.append(reply)
                    return True
        return False


def is_beaten(game: AnyGame, state: Any, move: Move, replies: Iterable[Move]) -> bool:
    """Whether the move loses on the spot, or to one of these replies."""
    return _is_lost(game, game.play(state, move), 1 - game.turn(state), replies)


def _is_lost(game: AnyGame, after: Any, opponent: int, replies: Iterable[Move]) -> bool:
    if outcome := game.outcome(after):
        return outcome.winner == opponent
    legal = game.moves(after) if game.turn(after) == opponent else ()
    return any(reply in legal and _wins(game, after, reply) for reply in replies)


def _wins(game: AnyGame, state: Any, move: Move) -> bool:
    outcome = game.outcome(game.play(state, move))
    return outcome is not None and outcome.winner == game.turn(state)
