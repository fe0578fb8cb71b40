"""A game's review: a score for each of its positions, and a mark on each bad move."""

from collections.abc import Sequence
from typing import NamedTuple

from boardgames.analysis.accuracy import accuracy
from boardgames.analysis.judge import score_of
from boardgames.core.game import Notation
from boardgames.core.match import History
from boardgames.core.player import Thought
from boardgames.core.score import Score, percent
from boardgames.core.text import capitalised
from boardgames.core.tree import VERDICTS, Line, Note
from boardgames.wording import spoken


class Kind(NamedTuple):
    """A move is of this kind if it costs at least `loss` of the chance to win."""

    loss: float
    number: int
    plural: str

    @property
    def symbol(self) -> str:
        return VERDICTS[self.number]


KINDS = {
    "inaccuracy": Kind(0.06, 6, "inaccuracies"),
    "mistake": Kind(0.12, 2, "mistakes"),
    "blunder": Kind(0.2, 4, "blunders"),
}
SHORT_WIN = 5
"""In plies. A person can be expected to see it."""
PLUNGE, HOPELESS = 2.5, 6.0
"""In the logarithm of the odds: a fall that is glaring, and a lead beyond which none is."""
EVEN = 0.55
"""Up to this chance to win, neither side is said to be ahead."""


class Mark(NamedTuple):
    """`why` is as in "loses a knight". `better` replaces the move; `refutation` follows."""

    kind: str
    why: str
    better: Sequence[Notation]
    refutation: Sequence[Notation]

    @property
    def headline(self) -> str:
        return f"{self.kind.capitalize()}: {self.why}"

    @property
    def is_serious(self) -> bool:
        return self.kind != "inaccuracy"


class Finding(NamedTuple):
    """A thought on the position after `ply` moves, and any mark on the move played there."""

    ply: int
    thought: Thought
    mark: Mark | None = None


class Review:
    """It grows as findings are added. If the judge `solves` the game, a proven one is exact."""

    def __init__(self, history: History, solves: bool, judge: str = "") -> None:
        self.history, self.solves, self.judge = history, solves, judge
        self.findings: dict[int, Finding] = {}
        self._marks: dict[int, Mark] = {}
        self._accuracies: dict[int, float | None] = {}

    def add(self, *findings: Finding) -> None:
        """A later one replaces an earlier."""
        self.findings |= {finding.ply: finding for finding in findings}
        for ply, _, mark in findings:
            self._marks.pop(ply, None)
            self._marks |= {ply: mark} if mark else {}
        self._accuracies.clear()

    def thought(self, ply: int) -> Thought:
        return self.findings[ply].thought

    def score(self, ply: int, side: int) -> Score:
        """What a position that has its finding is worth to a side."""
        score = score_of(self.thought(ply))
        return score if side == self.history.positions[ply].turn else -score

    def chance(self, ply: int, side: int) -> float:
        return self.score(ply, side).chance(self.history.game.estimate_scale)

    def drop(self, ply: int) -> float:
        """How far the mover's chance fell across a move. A guess and a proof are not compared."""
        side = self.history.plies[ply].side
        if self.solves and self.thought(ply).proven != self.thought(ply + 1).proven:
            return 0.0
        return self.chance(ply, side) - self.chance(ply + 1, side)

    def loss(self, ply: int) -> float | None:
        """How much of its chance the mover gave up, beyond doubt. None while that is not known."""
        if not (ply in self.findings and ply + 1 in self.findings):
            return None
        if self.history.plies[ply].text == self.thought(ply).move:
            return 0.0
        return max(0.0, self.drop(ply) - self.score(ply, 0).doubt - self.score(ply + 1, 0).doubt)

    def misses_a_short_win(self, ply: int) -> bool:
        move = self.history.plies[ply]
        best, got = (self.score(each, move.side) for each in (ply, ply + 1))
        is_short = best.result == "win" and best.plies <= SHORT_WIN
        return is_short and got.result != "win" and move.text != self.thought(ply).move

    def is_glaring(self, ply: int) -> bool:
        """Whether a move is plainly bad, even if the game was all but decided."""
        move = self.history.plies[ply]
        best, got = (self.score(each, move.side) for each in (ply, ply + 1))
        if move.text == self.thought(ply).move or best.result:
            return self.misses_a_short_win(ply)
        if got.result:
            return got.result == "loss" and got.plies <= SHORT_WIN
        scale = best.scale or self.history.game.estimate_scale
        is_open = abs(best.estimate) < HOPELESS * scale and not best.doubt
        return is_open and best.estimate - got.estimate >= PLUNGE * scale

    def mark(self, ply: int) -> Mark | None:
        return self._marks.get(ply)

    def marked(self, sides: Sequence[int] = (0, 1)) -> dict[int, Mark]:
        """By ply, in order."""
        marks = sorted(self._marks.items())
        return {ply: mark for ply, mark in marks if self.history.plies[ply].side in sides}

    def remark(self, ply: int) -> str:
        """All that a move's mark says, as a sentence."""
        if not (mark := self.mark(ply)):
            return ""
        better = spoken(self.history.positions[ply], mark.better[0])
        return f"{mark.headline}; {better} was better"

    def notes(self) -> dict[int, Note]:
        """The marks and the better lines, as a file carries them."""
        return {
            ply: Note(
                (f"{self.remark(ply)}.",),
                (KINDS[mark.kind].number,),
                (Line(moves=tuple(mark.better)),),
            )
            for ply, mark in self.marked().items()
        }

    @property
    def caveat(self) -> str:
        """What limits a judge that has doubts."""
        thoughts = (finding.thought for finding in self.findings.values())
        return next((each.note for each in thoughts if score_of(each).doubt and each.note), "")

    def is_proven(self, ply: int) -> bool:
        pair = self.findings.get(ply), self.findings.get(ply + 1)
        return self.solves and all(finding and finding.thought.proven for finding in pair)

    def accuracy(self, side: int) -> float | None:
        """From 0 to 100; None if the side has no judged move."""
        if side not in self._accuracies:
            losses = {p: loss for p in self._plies_of(side) if (loss := self.loss(p)) is not None}
            plies = range(len(self.history.positions))
            chances = [self.chance(ply, 0) if ply in self.findings else 0.5 for ply in plies]
            self._accuracies[side] = round(accuracy(losses, chances), 1) if losses else None
        return self._accuracies[side]

    def summary(self, side: int) -> str:
        kinds = [mark.kind for mark in self.marked([side]).values()]
        counts = ((kinds.count(name), name, kind) for name, kind in reversed(KINDS.items()))
        words = [f"{n} {name if n == 1 else kind.plural}" for n, name, kind in counts if n]
        return ", ".join(words) or "no mistakes"

    def verdict(self, side: int) -> str:
        share, summary = self.accuracy(side), self.summary(side)
        return summary if share is None else f"{share:.0f}% accurate; {summary}"

    def lead(self, ply: int, names: Sequence[str]) -> str:
        """Who is ahead in a position that has its finding."""
        side = int(self.chance(ply, 1) > 0.5)
        if (score := self.score(ply, side)).result == "draw":
            return "A draw with best play"
        if score.result:
            how = f"win in {score.moves}" if self.history.alternates else "force a win"
            return f"{names[side]} can {how}"
        if score.doubt:  # It has no unit but the chance itself.
            is_even = self.chance(ply, side) <= EVEN + score.doubt
            return (
                "About even"
                if is_even
                else f"{names[side]} is ahead ({percent(self.chance(ply, side))})"
            )
        if self.chance(ply, side) > EVEN:
            return f"{names[side]} is ahead ({score})"
        return f"About even ({self.score(ply, 0)})"

    def turning_point(self) -> int | None:
        """The last move that is proven to have worsened its side's result."""
        plies = reversed(range(len(self.history.plies) if self.solves else 0))
        return next((ply for ply in plies if self.is_proven(ply) and self.loss(ply)), None)

    def moral(self, names: Sequence[str]) -> str:
        """Where the result changed; or else what limits a judge that has doubts."""
        if (ply := self.turning_point()) is None:
            return self.caveat
        move = self.history.plies[ply]
        played, better = (
            words
            if (words := spoken(self.history.positions[ply], word)) == word
            else capitalised(words)
            for word in (move.text, self.thought(ply).move)
        )
        lost = self.score(ply, move.side).result
        return (
            f"Move {move.number}, by {names[move.side]}: "
            f"{played} lost the {lost}. {better} would have kept it."
        )

    def _plies_of(self, side: int) -> list[int]:
        return [index for index, ply in enumerate(self.history.plies) if ply.side == side]
