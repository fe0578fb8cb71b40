"""Scoring each position of a game, for a review that fills in as it goes."""

from dataclasses import replace

from boardgames.analysis.review import Finding, Review
from boardgames.core.errors import blame
from boardgames.core.game import Notation, Outcome
from boardgames.core.match import Match
from boardgames.core.player import Limits, Thought
from boardgames.core.record import Record
from boardgames.core.score import Score
from boardgames.jobs.context import Context
from boardgames.jobs.worker import Task, Worker
from boardgames.plugins import Registry

SECONDS_A_POSITION = 0.12
SECONDS_TO_MAKE_SURE = 0.5
"""A judge that has doubts gets this for the positions around each move that it would mark."""
SECONDS_FOR_A_PROOF = 5.0
"""A solver gets this for each position, back from the end, until one is too hard for it."""


def start_review(
    registry: Registry, worker: Worker, match: Match
) -> tuple[Review, Task[Finding, None]]:
    """The review reads the task's reports, so polling the task fills it in."""
    spec, solves = registry.judge(match.game)
    task = worker.start(_review, replace(Record.of(match), notes={}), spec, solves)
    return Review(match, solves, task.reports), task


def _review(context: Context[Finding], record: Record, spec: str, solves: bool) -> None:
    match = context.replay(record)
    player = context.player(spec, match.game)
    with blame(player.title):
        player.prepare(match.game)
    last, history = len(match.plies), match.history
    findings: list[Finding] = []
    if match.decided_off_the_board:
        match.undo()
    for index in range(last, -1, -1):
        here = match.position
        if here.outcome and (not here.moves or (index == last and record.result == "1/2-1/2")):
            finding = Thought(Notation(""), _final_score(here.outcome, here.turn), proven=True)
        else:
            seconds = SECONDS_FOR_A_PROOF if solves else SECONDS_A_POSITION
            limits = Limits(time=seconds, stopped=context.stopped)
            finding = Thought.of(match.ask(player, 0, limits), here)
            solves = solves and finding.proven
        if context.stopped():
            return
        findings.append((index, finding))
        context.report(findings[-1])
        match.undo()
    review, sure = Review(history.up_to(last), solves, findings), set[int]()
    while unsure := _unsure(review) - sure:
        sure.add(index := max(unsure))
        earlier, limits = (
            history.up_to(index),
            Limits(SECONDS_TO_MAKE_SURE, stopped=context.stopped),
        )
        findings.append((index, Thought.of(earlier.ask(player, 0, limits), earlier.position)))
        if context.stopped():
            return
        context.report(findings[-1])


def _unsure(review: Review) -> set[int]:
    """The positions whose doubtful scores stand behind a mark."""
    marked = [ply for ply in range(len(review.match.plies)) if review.mark(ply)]
    return {index for ply in marked for index in (ply, ply + 1) if review.score(index, 0).doubt}


def _final_score(outcome: Outcome, side: int) -> Score:
    if outcome.winner is None:
        return Score(result="draw")
    return Score(result="win" if outcome.winner == side else "loss")
