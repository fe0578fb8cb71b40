"""Elo with error bars, and a sequential test.

The two games of an opening are not independent, so each sample is a pair's mean score.
"""

import math
from collections.abc import Sequence
from statistics import fmean, pvariance

ERROR_RATE = 0.05
BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
"""A sequential test ends when its log-likelihood ratio is this far from zero."""

MOST_ELO = 1_200


def elo(score: float) -> float:
    """The lead in rating that makes this the expected share of the points."""
    if not 0 < score < 1:
        return math.copysign(MOST_ELO, score - 0.5)
    return max(-MOST_ELO, min(MOST_ELO, 400 * math.log10(score / (1 - score))))


def expected_score(lead: float) -> float:
    return 1 / (1 + math.pow(10, -lead / 400))


def _variance(samples: Sequence[float]) -> float:
    """With a win and a loss added, so that a few equal results do not look like certainty."""
    return pvariance([*samples, 0.0, 1.0])


def interval(samples: Sequence[float]) -> tuple[float, float]:
    """The range of Elo that holds the true lead with 95% confidence."""
    margin = 1.96 * math.sqrt(_variance(samples) / len(samples))
    return elo(fmean(samples) - margin), elo(fmean(samples) + margin)


def log_likelihood_ratio(samples: Sequence[float], low: float, high: float) -> float:
    """How much better a lead of `high` Elo explains the results than one of `low`."""
    if not samples:
        return 0.0
    null, alternative = expected_score(low), expected_score(high)
    surplus = fmean(samples) - (null + alternative) / 2
    return len(samples) * (alternative - null) * surplus / _variance(samples)
