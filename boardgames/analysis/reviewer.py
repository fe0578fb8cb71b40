"""Working out a review: a look at every position, and a longer one where a mark is in question."""

from collections.abc import Iterator, Sequence

from boardgames.analysis.judge import Judge, final, to_judge
from boardgames.analysis.reasons import lapse_in, reason, with_forced_win
from boardgames.analysis.review import KINDS, SHORT_WIN, Finding, Mark, Review
from boardgames.core.abilities import Slip
from boardgames.core.match import History, Match

FIRST_LOOK, SECOND_LOOK = 0.09, 0.3
"""The judge's efforts."""
SUSPECT = 0.04
"""A move with this drop is worth a second look."""
POSITIONS_FOR_A_SECOND_LOOK = 5
"""So that a game full of mistakes takes little longer than another."""


class Reviewer:
    """A game that `is_drawn` by a rule ends there, with moves left. `care` scales the efforts."""

    def __init__(
        self, history: History, judge: Judge, is_drawn: bool = False, care: float = 1
    ) -> None:
        self.review = Review(history, judge.solves)
        self._history, self._judge, self._is_drawn, self._care = history, judge, is_drawn, care

    def run(self) -> Iterator[Finding]:
        """It goes from the end, since what the judge has seen there helps it before."""
        last = len(self._history.plies)
        for ply in range(last, -1, -1):
            yield from self.look(ply, FIRST_LOOK)
        seen, allowed = set[int](), 4 + last // POSITIONS_FOR_A_SECOND_LOOK
        while pair := self._in_question(seen, len(seen) < allowed):
            seen.update(pair)
            for ply in pair:
                yield from self.look(ply, SECOND_LOOK)

    def look(self, ply: int, effort: float) -> list[Finding]:
        """Score a position, and judge the moves on either side of it anew."""
        review, here, last = self.review, self._history.positions[ply], len(self._history.plies)
        if here.outcome and ply == last and self._is_drawn:
            thought = final(here.outcome, here.turn)
        else:
            thought = self._judge.think(self._match_at(ply), effort * self._care)
        review.add(Finding(ply, thought))
        plies = [each for each in (ply, ply - 1) if each in review.findings]
        review.add(*(Finding(each, review.thought(each), self._mark(each)) for each in plies))
        return [review.findings[each] for each in plies]

    def _match_at(self, ply: int) -> Match:
        return to_judge(self._history, ply, self._is_drawn)

    def _in_question(self, seen: set[int], has_time: bool) -> list[int]:
        """The positions around the move that is nearest to being a mistake, or not being one.

        A mark that rests on doubtful scores is looked at whatever the time.
        """
        review, doubts = self.review, {}
        for ply in range(len(self._history.plies)):
            open_ = [
                each
                for each in (ply + 1, ply)
                if each not in seen and not review.thought(each).proven
            ]
            is_doubtful = any(review.score(each, 0).doubt for each in open_)
            if open_ and (
                review.mark(ply) if is_doubtful else has_time and review.drop(ply) >= SUSPECT
            ):
                doubts[abs(review.drop(ply) - KINDS["mistake"].loss)] = open_
        return doubts[min(doubts)] if doubts else []

    def _mark(self, ply: int) -> Mark | None:
        review, history = self.review, self._history
        if (loss := review.loss(ply)) is None:
            return None
        here, after, played = history.positions[ply], history.positions[ply + 1], history.plies[ply]
        best, got = (review.score(each, played.side) for each in (ply, ply + 1))
        better, refutation = review.thought(ply).line, review.thought(ply + 1).line
        if lapse := lapse_in(here, played.move, review.thought(ply).move):
            is_moot = got.result == "win" or (best.result == "loss" and best.plies <= SHORT_WIN + 1)
            loss = max(loss, KINDS["inaccuracy" if is_moot else "mistake"].loss)
            better = better if better[0] == lapse.better else [lapse.better]
            refutation = lapse.punishment or refutation
        if review.is_glaring(ply):
            loss = max(loss, KINDS["inaccuracy"].loss)
        kinds = [name for name, kind in KINDS.items() if loss >= kind.loss]
        if not kinds:
            return None
        better = self._judge.lengthened(self._match_at(ply), better)
        refutation = self._judge.lengthened(self._match_at(ply + 1), refutation)
        slip = Slip(
            here.state, played.move, here.read_line(better), after.read_line(refutation), best, got
        )
        if lapse:
            slip = slip._replace(misses=1) if lapse.punishment is None else slip._replace(allows=1)
        elif (
            history.alternates
            and self._alternates(ply, better)
            and self._alternates(ply + 1, refutation)
        ):
            slip = with_forced_win(slip)
        return Mark(kinds[-1], reason(here, slip), better, refutation)

    def _alternates(self, ply: int, line: Sequence[str]) -> bool:
        ahead = self._history.up_to(ply)
        ahead.replay(line)
        return ahead.history.alternates


def share_done(findings: int, history: History) -> float:
    """Each look gives two findings, and the second looks take about the last third of the time."""
    return min(findings / (2.6 * len(history.positions)), 0.98)


def mark_on_last_move(history: History, judge: Judge) -> Mark | None:
    """None if it is nearly as good as the best."""
    reviewer, last = Reviewer(history, judge), len(history.plies)
    for ply in (last, last - 1):
        reviewer.look(ply, SECOND_LOOK)
    return reviewer.review.mark(last - 1)
