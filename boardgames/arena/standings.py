"""A tournament's results table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from boardgames.arena import rating
from boardgames.arena.schedule import Pairing
from boardgames.columns import columns_of, flush_left, flush_right
from boardgames.core.language import Language
from boardgames.core.phrase import joined, number, tr, translate, worded
from boardgames.core.record import WINNERS
from boardgames.core.text import printable

KEYS = ("player", "wins", "draws", "losses", "score", "elo", "elo_range")
_HEADINGS = (
    tr("Player"),
    tr("Wins"),
    tr("Draws"),
    tr("Losses"),
    tr("Score"),
    tr("Elo against the others (95% range)"),
)
_LEAST_WIDTHS = (6, 6, 6, 7)
"""Of the columns between the first and the last."""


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
        return {key: getattr(self, key) for key in KEYS} | {"player": str(self.player)}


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
        table = worded(_table, [_HEADINGS, *map(_cells, self)])
        return joined("\n", [table, _describe_test(test) if (test := self.sprt) else ""])


def _cells(row: Standing) -> list[str]:
    cells = [printable(row.player), *map(str, (row.wins, row.draws, row.losses))]
    if not (bounds := row.elo_range):
        return [*cells, "", ""]
    elo = tr("{elo:+d} ({low:+d} to {high:+d})", elo=row.elo, low=bounds[0], high=bounds[1])
    return [*cells, number(row.score or 0.0, ".1%"), elo]


def _table(language: Language, rows: Sequence[Sequence[str]]) -> str:
    texts = [[translate(cell, language) for cell in row] for row in rows]
    name_width, *widths, _ = (max(map(columns_of, column)) for column in zip(*texts, strict=True))
    lines = []
    for name, *figures, elo in texts:
        line = flush_left(name, name_width)
        for figure, width, least in zip(figures, widths, _LEAST_WIDTHS, strict=True):
            line += flush_right(figure, 1 + max(width, least))
        lines.append(f"{line}  {elo}".rstrip())
    return "\n".join(lines)


def _describe_test(test: dict[str, Any]) -> str:
    figures = tr(
        "log-likelihood ratio {ratio}, bound {bound:.2f}", ratio=test["llr"], bound=rating.LLR_BOUND
    )
    if verdict := test["verdict"]:
        message = tr("Sequential test: the lead is nearer {elo:g} Elo ({figures})")
        return message.format(elo=test[verdict], figures=figures)
    return tr("Sequential test: undecided ({figures})", figures=figures)


def add_result(standings: Standings, pairing: Pairing, result: str) -> None:
    winner = WINNERS[result]
    for side, seat in enumerate(pairing.seats):
        row = standings[seat]
        points = 0.5 if winner is None else float(winner == side)
        row.wins += points == 1
        row.draws += points == 0.5
        row.losses += points == 0
        row.points_by_opening[pairing.seats[1 - side], pairing.opening_number].append(points)
