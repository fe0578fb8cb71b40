"""One game played for training or for an exam."""

from collections.abc import Callable
from random import Random
from typing import Any

from boardgames.core.chance import chances_in, roll
from boardgames.core.game import AnyGame, Move

MAX_PLIES = 1_000
"""A game that gets this long is a draw."""

Opponent = Callable[[list[Any], list[Move]], Move]
"""Chooses a move, given the game's states so far and the moves between them."""


class Episode:
    """`learner` is the side that the model plays, or None in self-play. It rolls with `dice`.

    A `Match` would check and write down each move, which takes many times as long.
    """

    def __init__(self, game: AnyGame, learner: int | None, dice: Random | None = None) -> None:
        self._game, self._dice, self._chances = game, dice, chances_in(game)
        self.learner = learner
        self.states = [game.start()]
        self.moves: list[Move] = []
        self.winner: int | None = None
        self.is_over = game.outcome(self.states[0]) is not None
        self._roll()

    def play(self, move: Move) -> None:
        self._advance(move)
        self._roll()

    def _roll(self) -> None:
        while self._dice and not self.is_over and (chances := self._chances(self.states[-1])):
            self._advance(roll(chances, self._dice))

    def _advance(self, move: Move) -> None:
        self.states.append(state := self._game.play(self.states[-1], move))
        self.moves.append(move)
        if outcome := self._game.outcome(state):
            self.winner = outcome.winner
        self.is_over = outcome is not None or len(self.moves) >= MAX_PLIES

    def wait_for_turn(self, opponent: Opponent | None) -> bool:
        """Let the opponent move until it is the learner's turn. False if the game is over."""
        while opponent and not self.is_over and self._game.turn(self.states[-1]) != self.learner:
            self.play(opponent(self.states, self.moves))
        return not self.is_over
