"""The score of a position: an estimate, or a forced result."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from boardgames.core import phrase
from boardgames.core.phrase import tr

WIN = 1_000_000
"""As a number, a win in n plies is `WIN - n`, and a loss in n plies is `n - WIN`."""

FORCED = WIN - 10_000
"""Numbers at least this far from zero are forced results, not estimates."""

ESTIMATE_SCALE = 270
"""The default scale from estimates to chances: a lead of this much expects 73% of the points."""


@dataclass(frozen=True)
class Score:
    """A score for the side to move: an `estimate`, or a `result` that is forced within `plies`.

    `scale` replaces the game's `estimate_scale` when the estimate is turned into a `chance`.
    `doubt` is the likely error of that chance: a review does not mark a move that loses less.
    """

    estimate: int = 0
    result: Literal["win", "draw", "loss"] | None = None
    plies: int = 0
    scale: float | None = field(default=None, compare=False, repr=False)
    doubt: float = field(default=0.0, compare=False, repr=False)

    @classmethod
    def from_chance(cls, chance: float, doubt: float = 0.0) -> Self:
        """The inverse of `chance`."""
        chance = min(max(chance, 0.001), 0.999)
        estimate = round(ESTIMATE_SCALE * math.log(chance / (1 - chance)))
        return cls(estimate, scale=ESTIMATE_SCALE, doubt=doubt)

    @classmethod
    def from_number(cls, number: int) -> Self:
        """The inverse of `int(score)`."""
        if abs(number) < FORCED:
            return cls(number)
        return cls(result="win" if number > 0 else "loss", plies=WIN - abs(number))

    @property
    def moves(self) -> int:
        """How many moves the winner needs."""
        return (self.plies + 1) // 2

    def chance(self, scale: float = ESTIMATE_SCALE) -> float:
        """The expected points, from 0 to 1. `scale` is used if the score has none of its own."""
        if self.result:
            return {"win": 1.0, "draw": 0.5, "loss": 0.0}[self.result]
        return (1 + math.tanh(self.estimate / (self.scale or scale) / 2)) / 2

    def __int__(self) -> int:
        if self.result == "win":
            return WIN - self.plies
        return self.plies - WIN if self.result == "loss" else self.estimate

    def __lt__(self, other: "Score") -> bool:
        return int(self) < int(other)

    def __neg__(self) -> Self:
        if self.result == "draw":
            return self
        return replace(self.from_number(-int(self)), scale=self.scale, doubt=self.doubt)

    def __str__(self) -> str:
        if self.result is None:
            return phrase.number(self.estimate / 100, "+.2f")
        if self.result == "draw":
            return tr.in_context("a position's score", "draw")
        if not self.plies and self.result == "win":
            return tr.in_context("a position's score", "won")
        if not self.plies:
            return tr.in_context("a position's score", "lost")
        if self.result == "win":
            # Translators: A score in a narrow column. {moves} is a number of moves.
            return tr("wins in {moves}", moves=self.moves)
        # Translators: A score in a narrow column. {moves} is a number of moves.
        return tr("loses in {moves}", moves=self.moves)


def percent(chance: float) -> str:
    """A chance as a percentage from 1% to 99%, so that an estimate never looks certain."""
    return phrase.number(min(max(chance, 0.01), 0.99), ".0%")


def signed_percent(change: float) -> str:
    """A change of a chance, such as +3%."""
    return phrase.number(round(100 * change) / 100, "+.0%")
