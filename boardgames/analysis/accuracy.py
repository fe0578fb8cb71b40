"""A side's accuracy over a game, by lichess's published method (lichess.org/page/accuracy)."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean, harmonic_mean, pstdev


def accuracy(losses: Mapping[int, float], chances: Sequence[float]) -> float:
    """From 0 to 100, given a side's `losses` by ply, and the chance to win in every position.

    A plain mean would hide a few blunders among many easy moves. So this averages the harmonic mean
    with a mean that weighs each move by how much the chances swing around it.
    """
    grades = [_grade(loss) for loss in losses.values()]
    weights = [_volatility(chances, ply) for ply in losses]
    return (fmean(grades, weights) + harmonic_mean([max(1.0, grade) for grade in grades])) / 2


def _grade(loss: float) -> float:
    """One move's accuracy, by lichess's curve, plus a point since no analysis is perfect."""
    return min(max(103.1668 * math.exp(-4.354 * loss) - 3.1669 + 1, 0.0), 100.0)


def _volatility(chances: Sequence[float], ply: int) -> float:
    """The standard deviation of the chances, in per cent, over the positions up to the move."""
    size = min(max((len(chances) - 1) // 10, 2), 8)
    start = max(0, ply + 2 - size)
    return min(max(100 * pstdev(chances[start : start + size]), 0.5), 12.0)
