"""Reviews and engine lines, for a shell to watch as they fill in."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from boardgames.analysis.judge import Judge, StoppedError, fresh_judge, score_of, to_judge
from boardgames.analysis.review import Finding, Mark, Review
from boardgames.analysis.reviewer import Reviewer, mark_on_last_move, share_done
from boardgames.core.errors import blame
from boardgames.core.game import AnyGame
from boardgames.core.match import History, Match
from boardgames.core.player import Limits, Thought
from boardgames.core.record import Record
from boardgames.jobs.context import Context
from boardgames.jobs.worker import Worker
from boardgames.plugins import Registry

LIVE_SECONDS = (0.03, 0.1, 0.3, 1.0, 2.5, 6.0)
"""The time for each line, in ever longer passes. After the last, the analysis stops."""
ALL_MOVES_SECONDS = 20.0
LINES = 3


def moves_only(history: History) -> Record:
    """A record of the moves, without the result, to send to a job."""
    return replace(Record.of(history.up_to(len(history.plies))), result="*")


@contextmanager
def judging(context: Context[Any], game: AnyGame, spec: str = "") -> Iterator[Judge]:
    """A fresh judge, by default the game's usual one. Stopping the job ends the block quietly."""
    registry = context.registry
    spec = spec or registry.judge(game)[0]
    with suppress(StoppedError), fresh_judge(registry, spec, game, context.stopped) as judge:
        yield judge


class Reviewing:
    """A review running in a worker. `review` fills in as this is polled."""

    def __init__(
        self, registry: Registry, worker: Worker, history: History, is_drawn: bool, spec: str
    ) -> None:
        kind = registry.player_class(spec)
        self.review = Review(history, bool(kind and kind.solves is True))
        self.task = worker.start(_review, moves_only(history), spec, is_drawn)

    @property
    def share(self) -> float:
        return share_done(len(self.task.reports), self.review.history)

    def poll(self, wait: float = 0.0) -> bool:
        """Add the findings that have arrived. Returns whether anything did."""
        known = len(self.task.reports)
        news = self.task.poll(wait)
        self.review.add(*self.task.reports[known:])
        return news


def _review(context: Context[Finding], record: Record, spec: str, is_drawn: bool) -> None:
    history = context.replay(record).history
    with judging(context, history.game, spec) as judge:
        for finding in Reviewer(history, judge, is_drawn).run():
            context.report(finding)


def judge_last_move(context: Context[None], record: Record, spec: str) -> Mark | None:
    history = context.replay(record).history
    with judging(context, history.game, spec) as judge:
        return mark_on_last_move(history, judge)


def live_lines(context: Context[list[Thought]], record: Record, spec: str) -> None:
    """Report the best lines after each pass. A solver then scores every move exactly."""
    match = to_judge(context.replay(record).history, len(record.moves))
    judge = Judge(context.player(spec, match.game), context.stopped, live=True)
    with suppress(StoppedError):
        for seconds in LIVE_SECONDS:
            lines = judge.best_lines(match, LINES, seconds)
            lines = [replace(each, line=judge.lengthened(match, each.line)) for each in lines]
            context.report(lines)
            if all(line.proven for line in lines) or judge.has_own_limit:
                break
        if judge.solves and not match.position.chances:
            _score_all_moves(context, match, judge, lines)


def _score_all_moves(
    context: Context[list[Thought]], match: Match, judge: Judge, lines: list[Thought]
) -> None:
    known = {line.move: line for line in lines}
    limits = Limits(ALL_MOVES_SECONDS, stopped=context.stopped)
    with blame(judge.player.title):
        for decision in judge.player.analyse(match.request(None, limits)):
            thought = Thought.of(replace(decision, line=[decision.move]), match.position)
            if not (thought.move in known and known[thought.move].proven):
                known[thought.move] = thought
                context.report(sorted(known.values(), key=lambda each: -int(score_of(each))))
