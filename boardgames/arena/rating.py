"""Elo with error bars, and the sequential probability ratio test (SPRT).

The two games from one opening are not independent, so each sample is the mean score of a pair.
"""

import math
from collections.abc import Sequence
from statistics import fmean, pvariance

ERROR_RATE = 0.05
LLR_BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
"""A sequential test ends when its log-likelihood ratio is this far from zero."""

MAX_ELO = 1_200
Z_95 = 1.96  # 95% of a normal distribution lies within this many standard deviations.


def elo(score: float) -> float:
    """The Elo difference at which `score` is the expected share of the points."""
    if not 0 < score < 1:
        return math.copysign(MAX_ELO, score - 0.5)
    return max(-MAX_ELO, min(MAX_ELO, 400 * math.log10(score / (1 - score))))


def expected_score(lead: float) -> float:
    return 1 / (1 + math.pow(10, -lead / 400))


def _variance(samples: Sequence[float]) -> float:
    """The variance with a win and a loss added, so that a few equal results do not give zero."""
    return pvariance([*samples, 0.0, 1.0])


def interval(samples: Sequence[float]) -> tuple[float, float]:
    """The 95% confidence interval of the Elo difference."""
    margin = Z_95 * math.sqrt(_variance(samples) / len(samples))
    return elo(fmean(samples) - margin), elo(fmean(samples) + margin)


def log_likelihood_ratio(samples: Sequence[float], low: float, high: float) -> float:
    """How much better a lead of `high` Elo explains the results than one of `low`."""
    if not samples:
        return 0.0
    null, alternative = expected_score(low), expected_score(high)
    surplus = fmean(samples) - (null + alternative) / 2
    return len(samples) * (alternative - null) * surplus / _variance(samples)
