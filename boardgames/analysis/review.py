"""Judging the moves of a game from a score for each of its positions."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from boardgames.core.game import Notation
from boardgames.core.match import Match
from boardgames.core.player import Thought
from boardgames.core.score import Score, percent
from boardgames.core.wording import spoken

Finding = tuple[int, Thought]


class Kind(NamedTuple):
    """A move is of this kind if it costs at least `loss` of the chance to win."""

    loss: float
    symbol: str
    plural: str


KINDS = {
    "inaccuracy": Kind(0.06, "?!", "inaccuracies"),
    "mistake": Kind(0.12, "?", "mistakes"),
    "blunder": Kind(0.2, "??", "blunders"),
}
EVEN = 0.55
"""Up to this chance to win, neither side is said to be ahead."""
HALVING_LOSS = 0.15
"""A move that costs this much of the chance to win has an accuracy of 50%."""


class Mark(NamedTuple):
    kind: str
    better: Notation
    better_in_words: str

    def __str__(self) -> str:
        return f"{self.kind.capitalize()}; {self.better_in_words} was better"


class Review:
    """It grows with its `reports`, which give a thought on a position, by the position's index.

    If the judge `solves` the game, a proven finding is the position's exact result.
    """

    def __init__(self, match: Match, solves: bool, reports: Sequence[Finding]) -> None:
        self.match = match
        self.solves = solves
        self._reports = reports
        self._findings: dict[int, Thought] = {}
        self._read = 0

    @property
    def findings(self) -> dict[int, Thought]:
        self._findings.update(self._reports[self._read :])  # A later one replaces an earlier.
        self._read = len(self._reports)
        return self._findings

    def score(self, index: int, side: int) -> Score:
        """What a position that has its finding is worth to a side."""
        score = self.findings[index].score or Score()
        return score if side == self.match.positions[index].turn else -score

    def chance(self, index: int, side: int) -> float:
        return self.score(index, side).chance(self.match.game.estimate_scale)

    def loss(self, ply: int) -> float | None:
        """How much of its chance the mover gave up, beyond doubt. None while that is not known."""
        if not (ply in self.findings and ply + 1 in self.findings):
            return None
        move = self.match.plies[ply]
        # A guess and a proof are not on one scale, and the judge's own move loses nothing.
        unlike = self.solves and self.findings[ply].proven != self.findings[ply + 1].proven
        if unlike or move.text == self.findings[ply].move:
            return 0.0
        doubt = self.score(ply, move.side).doubt + self.score(ply + 1, move.side).doubt
        return max(0.0, self.chance(ply, move.side) - self.chance(ply + 1, move.side) - doubt)

    def mark(self, ply: int) -> Mark | None:
        loss = self.loss(ply) or 0.0
        kinds = [name for name, kind in KINDS.items() if loss >= kind.loss]
        if not kinds:
            return None
        better = self.findings[ply].move
        return Mark(kinds[-1], better, spoken(self.match.positions[ply], better))

    def is_proven(self, ply: int) -> bool:
        pair = self.findings.get(ply), self.findings.get(ply + 1)
        return self.solves and all(finding and finding.proven for finding in pair)

    def accuracy(self, side: int) -> float | None:
        """From 0 to 100; None if the side has no judged move."""
        losses = [loss for ply in self._plies_of(side) if (loss := self.loss(ply)) is not None]
        grades = [100 * math.pow(0.5, loss / HALVING_LOSS) for loss in losses]
        return round(sum(grades) / len(grades), 1) if grades else None

    def summary(self, side: int) -> str:
        kinds = [mark.kind for ply in self._plies_of(side) if (mark := self.mark(ply))]
        counts = ((kinds.count(name), name, kind) for name, kind in reversed(KINDS.items()))
        words = [f"{n} {name if n == 1 else kind.plural}" for n, name, kind in counts if n]
        return ", ".join(words) or "no mistakes"

    def lead(self, index: int, names: Sequence[str]) -> str:
        """Who is ahead in a position that has its finding."""
        side = int(self.chance(index, 1) > 0.5)
        if (score := self.score(index, side)).result == "draw":
            return "A draw with best play"
        if score.result:
            return f"{names[side]} can win in {score.moves}"
        if score.doubt:  # It has no unit but the chance itself.
            is_even = self.chance(index, side) <= EVEN + score.doubt
            return (
                "About even"
                if is_even
                else f"{names[side]} is ahead ({percent(self.chance(index, side))})"
            )
        if self.chance(index, side) > EVEN:
            return f"{names[side]} is ahead ({score})"
        return f"About even ({self.score(index, 0)})"

    def turning_point(self) -> int | None:
        """The last move that is proven to have worsened its side's result."""
        plies = reversed(range(len(self.match.plies)))
        return next((ply for ply in plies if self.is_proven(ply) and self.loss(ply)), None)

    def moral(self, names: Sequence[str]) -> str:
        """Where the result changed; or else what limits a judge that has doubts."""
        if (ply := self.turning_point()) is None:
            doubtful = (each for each in self.findings.values() if each.score and each.score.doubt)
            return next((each.note for each in doubtful if each.note), "")
        move = self.match.plies[ply]
        played, better = (
            words
            if (words := spoken(self.match.positions[ply], word)) == word
            else words.capitalize()
            for word in (move.text, self.findings[ply].move)
        )
        lost = self.score(ply, move.side).result
        return (
            f"Move {move.number}, by {names[move.side]}: "
            f"{played} lost the {lost}. {better} would have kept it."
        )

    def _plies_of(self, side: int) -> list[int]:
        return [index for index, ply in enumerate(self.match.plies) if ply.side == side]
