"""A worker that scores each position of a game, for a review that fills in as it goes."""

from boardgames.analysis.review import Review
from boardgames.core.errors import blame
from boardgames.core.game import Outcome
from boardgames.core.match import Match
from boardgames.core.player import Decision, Limits
from boardgames.core.record import Record
from boardgames.core.score import Score
from boardgames.jobs.thinking import notated
from boardgames.jobs.worker import Context, Worker
from boardgames.plugins import Registry

SECONDS_A_POSITION = 0.12
SECONDS_FOR_A_PROOF = 5.0
"""A solver gets this for each position, back from the end, until one is too hard for it."""


class Reviewer:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._worker: Worker | None = None
        self.running = False
        self.failure = ""

    def start(self, match: Match) -> Review:
        spec, solves = self._registry.judge(match.game)
        self._review = Review(match, solves)
        self._worker = self._worker or Worker()
        self._worker.submit(_review, Record.of(match), spec, solves)
        self.running, self.failure = True, ""
        return self._review

    @property
    def note(self) -> str:
        return "" if self._review.findings else "Getting ready…"

    def poll(self, timeout: float = 0.0) -> bool:
        """Returns whether there is news."""
        events = self._worker.poll(timeout) if self._worker else []
        for event in events:
            if event.kind == "progress":
                index, self._review.findings[index] = event.value
            else:
                self.running, self.failure = False, event.value or ""
        return bool(events)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker, self.running = None, False


def _review(context: Context, record: Record, spec: str, solves: bool) -> None:
    match = context.replay(record)
    player = context.player(spec, match.game)
    with blame(player.title):
        player.prepare(match.game)
    last = len(match.plies)
    if match.decided_off_the_board:
        match.undo()
    for index in range(last, -1, -1):
        here = match.position
        if here.outcome and (not here.moves or (index == last and record.result == "1/2-1/2")):
            finding = Decision("", _final_score(here.outcome, here.turn), proven=True)
        else:
            seconds = SECONDS_FOR_A_PROOF if solves else SECONDS_A_POSITION
            limits = Limits(time=seconds, stopped=context.stopped)
            finding = notated(match, match.ask(player, 0, limits))
            solves = solves and finding.proven
        if context.stopped():
            return
        context.progress((index, finding))
        match.undo()


def _final_score(outcome: Outcome, side: int) -> Score:
    if outcome.winner is None:
        return Score(result="draw")
    return Score(result="win" if outcome.winner == side else "loss")
