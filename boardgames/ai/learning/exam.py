"""An exam measures a model for the learning curve: it plays an opponent, with no search."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from boardgames.ai.learning.episode import Episode, Opponent
from boardgames.core.game import AnyGame, Move


@dataclass(frozen=True)
class Exam:
    """`games` against an opponent, `batch` at a time, with the model on each side in turn.

    The first `random_plies` of a game are random. No batch begins after `max_positions`.
    """

    opponent: Opponent
    games: int
    batch: int
    random_plies: int = 0
    max_positions: float = math.inf

    def score(self, game: AnyGame, choose: Callable[[Sequence[Any]], list[Move]]) -> float:
        """The share of the points that the model takes. `choose` gives its move in each state."""
        rng = Random(0)
        points: list[float] = []
        positions = 0
        while len(points) < self.games and positions < self.max_positions:
            episodes = [self._opening(game, number % 2, rng) for number in range(self.batch)]
            while running := [each for each in episodes if each.wait_for_turn(self.opponent)]:
                moves = choose([episode.states[-1] for episode in running])
                for episode, move in zip(running, moves, strict=True):
                    episode.play(move)
            for episode in episodes:
                points.append(0.5 if episode.winner is None else episode.winner == episode.learner)
                positions += len(episode.moves)
        return sum(points) / len(points)

    def _opening(self, game: AnyGame, side: int, rng: Random) -> Episode:
        episode = Episode(game, side, rng)
        while len(episode.moves) < self.random_plies and not episode.is_over:
            episode.play(rng.choice(game.moves(episode.states[-1])))
        return episode
