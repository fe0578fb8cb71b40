"""Computing a review: a quick search of every position, and a longer one near each mistake."""

from collections.abc import Iterator, Sequence

from boardgames.analysis.judge import LINE_EFFORT, Judge, final, score_of, to_judge
from boardgames.analysis.reasons import find_oversight, reason, with_forced_win
from boardgames.analysis.review import KINDS, SHORT_WIN, Finding, Mark, Review, loss_weight
from boardgames.core.abilities import Slip
from boardgames.core.match import History, Match

FIRST_EFFORT, SECOND_EFFORT = 0.09, 0.3
"""The judge's effort for every position, and for one that is checked again."""
SUSPECT_DROP = 0.04
"""A move that loses this much of the chance to win is checked again."""
WORTH_FINDING = 0.35
"""An only move is praised if it keeps at least this chance to win."""
MIN_RECHECKS, PLIES_A_RECHECK = 4, 5
"""The budget of second looks, so that a game full of mistakes takes little longer than another."""


class Reviewer:
    """`is_drawn` says that the game ended in a claimed draw. `care` scales the judge's efforts."""

    def __init__(
        self, history: History, judge: Judge, is_drawn: bool = False, care: float = 1
    ) -> None:
        self.review = Review(history, judge.solves)
        self._history = history
        self._judge = judge
        self._is_drawn = is_drawn
        self._care = care

    def run(self) -> Iterator[Finding]:
        """Yield findings from the last move back, since later positions help with earlier ones."""
        last = len(self._history.plies)
        for ply in range(last, -1, -1):
            yield from self.look(ply, FIRST_EFFORT)
        seen: set[int] = set()
        budget = MIN_RECHECKS + last // PLIES_A_RECHECK
        while pair := self._next_to_recheck(seen, len(seen) < budget):
            seen.update(pair)
            for ply in pair:
                yield from self.look(ply, SECOND_EFFORT)
        for ply in range(last if self._care >= 1 else 0):
            if self._is_only_move(ply):
                self.review.add(finding := self.review.findings[ply]._replace(is_only_move=True))
                yield finding

    def look(self, ply: int, effort: float) -> list[Finding]:
        """Score a position, and update the marks on the moves before and after it."""
        review, here = self.review, self._history.positions[ply]
        if here.outcome and ply == len(self._history.plies) and self._is_drawn:
            thought = final(here.outcome, here.turn)
        else:
            thought = self._judge.settled(self._match_at(ply), effort * self._care)
        review.add(Finding(ply, thought))
        plies = [each for each in (ply, ply - 1) if each in review.findings]
        review.add(*(Finding(each, review.thought(each), self._mark(each)) for each in plies))
        return [review.findings[each] for each in plies]

    def _is_only_move(self, ply: int) -> bool:
        """Whether the best move was played, was not obvious, and any other would be a blunder."""
        review, history = self.review, self._history
        played, here = history.plies[ply], history.positions[ply]
        if played.is_roll or review.mark(ply) or not review.played_best(ply):
            return False
        if _is_obvious(history, ply) or (self._judge.solves and not review.is_proven(ply)):
            return False
        best = review.chance(ply, played.side) - review.score(ply, 0).doubt
        others, match = [move for move in here.moves if move != played.move], self._match_at(ply)

        def others_are_blunders(effort: float) -> bool:
            thought = self._judge.think(match, effort, others)
            second = score_of(thought)
            loss = best - second.chance(history.game.estimate_scale) - second.doubt
            is_sure = thought.move != played.text and (thought.proven or not self._judge.solves)
            return is_sure and loss * loss_weight(history.game) >= KINDS["blunder"].loss

        efforts = (LINE_EFFORT,) if self._judge.solves else (LINE_EFFORT, FIRST_EFFORT)
        return best >= WORTH_FINDING and all(map(others_are_blunders, efforts))

    def _match_at(self, ply: int) -> Match:
        return to_judge(self._history, ply, self._is_drawn)

    def _next_to_recheck(self, seen: set[int], has_budget: bool) -> list[int]:
        """The positions around the move whose drop is nearest to the threshold of a mistake.

        A mark that rests on doubtful scores is checked even when the budget is spent.
        """
        review = self.review
        candidates = {}
        for ply in range(len(self._history.plies)):
            unsure = [p for p in (ply + 1, ply) if p not in seen and not review.thought(p).proven]
            is_doubtful = any(review.score(each, 0).doubt for each in unsure)
            if unsure and (
                review.mark(ply) if is_doubtful else has_budget and review.drop(ply) >= SUSPECT_DROP
            ):
                candidates[abs(review.drop(ply) - KINDS["mistake"].loss)] = unsure
        return candidates[min(candidates)] if candidates else []

    def _mark(self, ply: int) -> Mark | None:
        review, history = self.review, self._history
        if (loss := review.loss(ply)) is None:
            return None
        loss *= loss_weight(history.game)
        here, after, played = history.positions[ply], history.positions[ply + 1], history.plies[ply]
        best, got = review.before_and_after(ply)
        better, refutation = review.thought(ply).line, review.thought(ply + 1).line
        if oversight := find_oversight(here, played.move, review.thought(ply).move):
            is_moot = got.result == "win" or (best.result == "loss" and best.plies <= SHORT_WIN + 1)
            loss = max(loss, KINDS["inaccuracy" if is_moot else "mistake"].loss)
            better = better if better[0] == oversight.better else [oversight.better]
            refutation = oversight.punishment or refutation
        if review.is_glaring(ply):
            loss = max(loss, KINDS["inaccuracy"].loss)
        kinds = [name for name, kind in KINDS.items() if loss >= kind.loss]
        if not kinds:
            return None
        better = self._judge.lengthened(self._match_at(ply), better)
        refutation = self._judge.lengthened(self._match_at(ply + 1), refutation)
        lines = here.read_line(better), after.read_line(refutation)
        slip = Slip(here.state, played.move, *lines, best, got)
        if oversight:
            missed = oversight.punishment is None
            slip = slip._replace(misses=1) if missed else slip._replace(allows=1)
        elif self._alternates(ply, better) and self._alternates(ply + 1, refutation):
            slip = with_forced_win(slip)
        return Mark(kinds[-1], reason(here, slip), better, refutation)

    def _alternates(self, ply: int, line: Sequence[str]) -> bool:
        """Whether the sides take turns in the game and the line, so "win in N" makes sense."""
        if not self._history.alternates:
            return False
        ahead = self._history.up_to(ply)
        ahead.replay(line)
        return ahead.history.alternates


def _is_obvious(history: History, ply: int) -> bool:
    """Whether a move ends the game, is one of two at most, or takes the piece that just moved."""
    here = history.positions[ply]
    if history.positions[ply + 1].outcome or len(here.moves) <= 2:
        return True
    last, own = (
        history.positions[each].gestures[history.plies[each].move].path[-1:] if each >= 0 else ()
        for each in (ply - 1, ply)
    )
    return bool(own) and own == last


def share_done(findings: int, history: History) -> float:
    """Estimate the progress. A look gives two findings, and rechecks add about a third more."""
    return min(findings / (2.6 * len(history.positions)), 0.98)


def mark_on_last_move(history: History, judge: Judge, effort: float = SECOND_EFFORT) -> Mark | None:
    """The mark on the last move, or None if it is nearly as good as the best."""
    reviewer, last = Reviewer(history, judge), len(history.plies)
    for ply in (last, last - 1):
        reviewer.look(ply, effort)
    return reviewer.review.mark(last - 1)
