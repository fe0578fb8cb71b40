"""The results so far."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import fmean

from boardgames.arena.schedule import Fixture
from boardgames.core.record import WINNERS


@dataclass
class Standing:
    player: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    _points: dict[tuple[int, int], list[float]] = field(default_factory=lambda: defaultdict(list))

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / self.games

    def samples(self, whole_pairs: bool = False) -> list[float]:
        """Its mean score in each opening against each opponent."""
        return [fmean(points) for points in self._points.values() if len(points) > whole_pairs]

    def add(self, fixture: Fixture, side: int, result: str) -> None:
        winner = WINNERS[result]
        points = 0.5 if winner is None else float(winner == side)
        self.wins += points == 1
        self.draws += points == 0.5
        self.losses += points == 0
        self._points[fixture.seats[1 - side], fixture.opening_number].append(points)
