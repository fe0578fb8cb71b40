"""Reviews and engine lines, for a shell to watch as they fill in."""

from contextlib import suppress
from dataclasses import replace

from boardgames.analysis.judge import Judge, StoppedError, fresh_judge, score_of, to_judge
from boardgames.analysis.review import Finding, Mark, Review
from boardgames.analysis.reviewer import Reviewer, mark_on_last_move, share_done
from boardgames.core.errors import blame
from boardgames.core.match import History, Match
from boardgames.core.player import Limits, Thought
from boardgames.core.record import Record
from boardgames.jobs.context import Context
from boardgames.jobs.worker import Worker
from boardgames.plugins import Registry

LIVE_SECONDS = (0.03, 0.1, 0.3, 1.0, 2.5, 6.0)
"""For each line, round after round. Then the processor rests."""
SECONDS_FOR_THE_REST = 20.0
LINES = 3


def bare(history: History, result: str = "*") -> Record:
    """The moves alone, for a job."""
    return replace(Record.of(history.up_to(len(history.plies))), result=result)


class Reviewing:
    """A `review` that fills in as it is polled. A game that `is_drawn` ends there."""

    def __init__(
        self, registry: Registry, worker: Worker, history: History, is_drawn: bool, spec: str
    ) -> None:
        kind = registry.kind_of(spec)
        self.review = Review(history, bool(kind and kind.solves is True))
        self.task = worker.start(_review, bare(history), spec, is_drawn)

    @property
    def share(self) -> float:
        return share_done(len(self.task.reports), self.review.history)

    def poll(self, wait: float = 0.0) -> bool:
        """Says if there is news."""
        known = len(self.task.reports)
        news = self.task.poll(wait)
        self.review.add(*self.task.reports[known:])
        return news


def _review(context: Context[Finding], record: Record, spec: str, is_drawn: bool) -> None:
    history = context.replay(record).history
    with (
        suppress(StoppedError),
        fresh_judge(context.registry, spec, history.game, context.stopped) as judge,
    ):
        for finding in Reviewer(history, judge, is_drawn).run():
            context.report(finding)


def judge_last_move(context: Context[None], record: Record, spec: str) -> Mark | None:
    history = context.replay(record).history
    with (
        suppress(StoppedError),
        fresh_judge(context.registry, spec, history.game, context.stopped) as judge,
    ):
        return mark_on_last_move(history, judge)
    return None


def live_lines(context: Context[list[Thought]], record: Record, spec: str) -> None:
    """Each report has the best lines so far. A solver goes on to give every move's exact worth."""
    match = to_judge(context.replay(record).history, len(record.moves))
    judge = Judge(context.player(spec, match.game), context.stopped, live=True)
    with suppress(StoppedError):
        for seconds in LIVE_SECONDS:
            lines = judge.best_lines(match, LINES, seconds)
            lines = [replace(each, line=judge.lengthened(match, each.line)) for each in lines]
            context.report(lines)
            if all(line.proven for line in lines) or judge.has_own_limit:
                break
        if judge.solves:
            _value_the_rest(context, match, judge, lines)


def _value_the_rest(
    context: Context[list[Thought]], match: Match, judge: Judge, lines: list[Thought]
) -> None:
    known = {line.move: line for line in lines}
    with blame(judge.player.title):
        for decision in judge.player.analyse(
            match.request(None, Limits(SECONDS_FOR_THE_REST, stopped=context.stopped))
        ):
            thought = Thought.of(replace(decision, line=[decision.move]), match.position)
            if not (thought.move in known and known[thought.move].proven):
                known[thought.move] = thought
                context.report(sorted(known.values(), key=lambda each: -int(score_of(each))))
