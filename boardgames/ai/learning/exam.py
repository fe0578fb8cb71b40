"""The exam behind a learning curve: a model, with no search, plays an opponent."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from boardgames.core.game import AnyGame, Move

MAX_PLIES = 1_000
"""A game that gets this long is a draw."""

Opponent = Callable[[list[Any], list[Move]], Move]
"""Takes a game's states, the last of which is to be moved in, and the moves between them."""


@dataclass(frozen=True)
class Exam:
    """The model takes each side in turn, in `batch` games at once.

    The first `random_plies` of a game are random. No batch begins after `most_positions`.
    """

    opponent: Opponent
    games: int
    batch: int
    random_plies: int = 0
    most_positions: float = math.inf

    def score(self, game: AnyGame, choose: Callable[[Sequence[Any]], list[Move]]) -> float:
        """The share of the points that the model takes. `choose` gives its move in each state."""
        rng, points, played, positions = Random(0), 0.0, 0, 0
        while played < self.games and positions < self.most_positions:
            games = [_Game(game, side=number % 2) for number in range(self.batch)]
            while waiting := [each for each in games if self._play_to_its_turn(each, rng)]:
                moves = choose([each.states[-1] for each in waiting])
                for each, move in zip(waiting, moves, strict=True):
                    each.play(move)
            points += sum(each.points for each in games)
            positions += sum(len(each.moves) for each in games)
            played += len(games)
        return points / played

    def _play_to_its_turn(self, each: "_Game", rng: Random) -> bool:
        """Says whether the game goes on."""
        while not each.outcome and len(each.moves) < MAX_PLIES:
            if len(each.moves) < self.random_plies:
                each.play(rng.choice(each.game.moves(each.states[-1])))
            elif each.game.turn(each.states[-1]) != each.side:
                each.play(self.opponent(each.states, each.moves))
            else:
                return True
        return False


class _Game:
    """A `Match` would check and write down each move, which takes many times as long."""

    def __init__(self, game: AnyGame, side: int) -> None:
        self.game, self.side = game, side
        self.states, self.moves = [game.start()], list[Move]()
        self.outcome = game.outcome(self.states[0])

    def play(self, move: Move) -> None:
        self.states.append(self.game.play(self.states[-1], move))
        self.moves.append(move)
        self.outcome = self.game.outcome(self.states[-1])

    @property
    def points(self) -> float:
        winner = self.outcome.winner if self.outcome else None
        return 0.5 if winner is None else float(winner == self.side)
