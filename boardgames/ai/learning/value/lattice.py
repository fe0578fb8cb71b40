"""The board's geometry: which place lies at a given offset from each other place."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from boardgames.core.layout import Spot

Offset = tuple[int, int]
"""From one place to another, in the layout's units, to the right and downward."""

COMMON_SHARE = 0.2
"""An offset is part of the board's pattern if this share of the places have a place at it."""


class Lattice:
    """Places are numbered in the order of their spots. The number `size` means off the board."""

    def __init__(self, spots: Sequence[Spot]) -> None:
        self.size = len(spots)
        points = np.array(spots, np.float64)
        self._offsets = np.rint(points[None] - points[:, None]).astype(np.int32)

    def offset(self, origin: int, target: int) -> Offset:
        right, down = self._offsets[origin, target].tolist()
        return right, down

    def shifts(self, offsets: Iterable[Offset]) -> NDArray[np.int32]:
        """For each offset, a row with the place at that offset from each place, and from none."""
        offsets = list(offsets)
        table = np.full((len(offsets), self.size + 1), self.size, np.int32)
        for row, (right, down) in zip(table, offsets, strict=True):
            matches = (self._offsets[..., 0] == right) & (self._offsets[..., 1] == down)
            origins, targets = matches.nonzero()
            row[origins] = targets
        return table

    def offsets_within(self, reach: float) -> list[Offset]:
        """The common offsets up to this length, the shortest first."""
        near = self._offsets[reach >= np.hypot(*self._offsets.T).T]
        counts = Counter((right, down) for right, down in near.tolist())
        common = [offset for offset, count in counts.items() if count >= COMMON_SHARE * self.size]
        return sorted(common, key=lambda offset: (math.hypot(*offset), offset))

    def nearest_offsets(self, factor: float) -> list[Offset]:
        """The common offsets up to `factor` times the usual gap between places, but not (0, 0)."""
        lengths = np.sort(np.hypot(*self._offsets.T), axis=1)
        return self.offsets_within(factor * float(np.median(lengths[:, 1])))[1:]
