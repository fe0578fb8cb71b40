"""Estimates of the seconds that the learner needs for one position, from the cost of the rules.

The learner's own costs are fixed figures for an average computer.
"""

from boardgames.ai.cost import Cost

MOVES_SAMPLED = 6
"""With a policy, self-play plays out and scores this many of a position's moves."""
MOVES_AT_A_TIME = 8
"""With a policy, the search does so in batches of this many."""
MOVES_UNPREDICTED = 2
"""Where their effects can be predicted, about this many are still played."""

SECONDS_PER_POSITION, SECONDS_PER_MOVE = 50e-6, 1e-6
SECONDS_PER_WEIGHT = 100e-12
"""At each place of each position that a policy network scores."""
TRAINING_FACTOR = 2.5
"""Learning from a position multiplies the learner's own work by this."""

LEVEL_POSITIONS, LEVEL_SECONDS = 100_000, 60.0
"""The levels' model learns from this many positions, or as many as this time allows."""


def with_patterns(cost: Cost, predicts: bool, training: bool) -> float:
    played = MOVES_UNPREDICTED if predicts else cost.branching
    return _total(cost, played, SECONDS_PER_MOVE * cost.branching, training)


def with_a_policy(cost: Cost, places: int, weights: int, training: bool) -> float:
    played = MOVES_SAMPLED if training else MOVES_AT_A_TIME
    return _total(cost, played, SECONDS_PER_WEIGHT * played * places * weights, training)


def _total(cost: Cost, played: float, own: float, training: bool) -> float:
    own = (SECONDS_PER_POSITION + own) * (TRAINING_FACTOR if training else 1)
    return cost.moves + played * (cost.play + 2 * cost.view) + own  # A view must be read too.
