"""The evaluation of a game that is won by holding more of the board, such as Go.

The margin, which is the sum of the ownership map, is far less noisy than the predicted result. It
also tells good moves from bad in a game that is decided. So moves are chosen mostly by the margin.
"""

import math
from collections.abc import Collection, Sequence
from random import Random

import numpy as np

from boardgames.ai.learning.value.convolution import OWNERSHIP_MAP
from boardgames.ai.learning.value.evaluation import (
    WIN,
    Floats,
    Observation,
    ScoredMoves,
    result_for,
)
from boardgames.ai.learning.value.planes import ownership
from boardgames.ai.learning.value.policy_evaluation import SCORE, PolicyEvaluation
from boardgames.core.game import Move

VALUE_WEIGHT, MARGIN_WEIGHT = 0.5, 0.1
"""A position's utility is the sum of its value and its margin, with these weights."""


class TerritoryEvaluation(PolicyEvaluation):
    def owners(self, position: Observation) -> Floats:
        """For each place, from 1 if side 0 will hold it at the end to -1 if side 1 will."""
        if position.outcome:
            return self._present_owners(position)
        maps = self.outputs_of(position)[OWNERSHIP_MAP : self.policy.zero : self.policy.maps]
        return position.sign * np.tanh(maps)

    def score_moves(
        self, here: Observation, moves: Sequence[Move], scored: Collection[Move] = ()
    ) -> ScoredMoves:
        """In a search, a score is the root's own, plus the utility that was gained since."""
        if here.outputs is None:  # Only the root has none: the rest were run as children.
            here.offset = here.sign * self.outputs_of(here)[SCORE] - self._utility(here)
        return super().score_moves(here, moves, scored)

    def sample_moves(
        self, here: Observation, moves: Sequence[Move], rng: np.random.Generator
    ) -> ScoredMoves:
        """A move that decides the game counts by its utility too, as the board then stands.

        Otherwise the loser would fill in its own territory sooner than pass, and so teach the
        network that the winner takes the whole board.
        """
        choices = super().sample_moves(here, moves, rng)
        scores, sign = choices.scores, here.sign
        for index, child in choices.played.items():
            if child.outcome or abs(scores[index]) >= WIN:
                # After a losing pass, the opponent may either end the game or play on.
                predicted, present = self.owners(child), self._present_owners(child)
                margin = min(sign * predicted.sum(), sign * present.sum())
                scores[index] = VALUE_WEIGHT * np.sign(scores[index]) + MARGIN_WEIGHT * margin
        return choices._replace(scores=scores - scores.max())

    def value_of(self, here: Observation, choices: ScoredMoves, index: int) -> float:
        return here.sign * self._value(choices.played[index])

    def explore(self, choices: ScoredMoves, rng: Random) -> int:
        """By the policy, since a pass at random would often cut the game short."""
        assert choices.shortlist is not None
        weights = np.exp(choices.shortlist.log_priors, dtype=float).tolist()
        return rng.choices(range(len(weights)), weights)[0]

    def _estimates(self, here: Observation, children: Sequence[Observation]) -> Floats:
        for child in children:
            child.offset = here.offset
        utilities = np.array([*map(self._utility, children)], np.float32)
        return here.sign * (utilities + np.float32(here.offset))

    def _utility(self, position: Observation) -> float:
        """For side 0."""
        margin = float(self.owners(position).sum())
        return VALUE_WEIGHT * self._value(position) + MARGIN_WEIGHT * margin

    def _value(self, position: Observation) -> float:
        """For side 0."""
        if position.outcome:
            return math.tanh(result_for(0, position.outcome))
        return position.sign * math.tanh(self.outputs_of(position)[SCORE])

    def _present_owners(self, position: Observation) -> Floats:
        planes, _ = self.inputs(np.array([position.row], np.uint8))
        return position.sign * ownership(planes)[0, :-1]
