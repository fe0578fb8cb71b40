"""A tournament's results table."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean
from typing import Any

from boardgames.arena import rating
from boardgames.arena.schedule import Pairing
from boardgames.core.record import WINNERS
from boardgames.core.text import printable

KEYS = ("player", "wins", "draws", "losses", "score", "elo", "elo_range")


class Standing:
    """One player's results. `score`, `elo` and `elo_range` are None until it has any."""

    def __init__(self, player: str) -> None:
        self.player = player
        self.wins = self.draws = self.losses = 0
        self.points_by_opening: dict[tuple[int, int], list[float]] = defaultdict(list)

    def __repr__(self) -> str:
        return f"Standing({', '.join(f'{k}={v!r}' for k, v in self.as_dict().items())})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Standing) and self.as_dict() == other.as_dict()

    @property
    def score(self) -> float | None:
        games = self.wins + self.draws + self.losses
        return (self.wins + self.draws / 2) / games if games else None

    @property
    def elo(self) -> int | None:
        return None if self.score is None else round(rating.elo(self.score))

    @property
    def elo_range(self) -> tuple[int, int] | None:
        if not self.points_by_opening:
            return None
        low, high = rating.interval([fmean(points) for points in self.points_by_opening.values()])
        return round(low), round(high)

    def as_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in KEYS}


class Standings(list[Standing]):
    """A `Standing` for each player, in the order the players were given. It prints as a table."""

    def __init__(
        self, players: Iterable[str], seed: int, sprt: tuple[float, float] | None = None
    ) -> None:
        super().__init__(map(Standing, players))
        self.seed = seed
        self._elo_bounds = sprt

    @property
    def sprt(self) -> dict[str, Any] | None:
        """The state of the sequential test, if there is one."""
        if not self._elo_bounds:
            return None
        low, high = self._elo_bounds
        pairs = [fmean(points) for points in self[0].points_by_opening.values() if len(points) == 2]
        ratio = rating.log_likelihood_ratio(pairs, low, high)
        verdict = (
            "high" if ratio >= rating.LLR_BOUND else "low" if ratio <= -rating.LLR_BOUND else None
        )
        return {"low": low, "high": high, "llr": round(ratio, 2), "verdict": verdict}

    def __repr__(self) -> str:
        width = max(len(name) for name in ("Player", *(row.player for row in self)))
        lines = [
            f"{'Player':{width}}   Wins  Draws Losses   Score  Elo against the others (95% range)"
        ]
        for row in self:
            lines.append(f"{row.player:{width}}{row.wins:7}{row.draws:7}{row.losses:7}")
            if bounds := row.elo_range:
                lines[-1] += f"{row.score:8.1%}  {row.elo:+d} ({bounds[0]:+d} to {bounds[1]:+d})"
        if test := self.sprt:
            verdict = test["verdict"]
            finding = f"the lead is nearer {test[verdict]:g} Elo" if verdict else "undecided"
            ratio = f"log-likelihood ratio {test['llr']}, bound {rating.LLR_BOUND:.2f}"
            lines.append(f"Sequential test: {finding} ({ratio})")
        return "\n".join(map(printable, lines))


def add_result(standings: Standings, pairing: Pairing, result: str) -> None:
    winner = WINNERS[result]
    for side, seat in enumerate(pairing.seats):
        row = standings[seat]
        points = 0.5 if winner is None else float(winner == side)
        row.wins += points == 1
        row.draws += points == 0.5
        row.losses += points == 0
        row.points_by_opening[pairing.seats[1 - side], pairing.opening_number].append(points)
