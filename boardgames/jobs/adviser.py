"""A worker that gives hints. It starts only when the first one is asked for."""

from boardgames.core.match import Match, Position
from boardgames.core.player import Decision
from boardgames.core.record import Record
from boardgames.jobs import thinking
from boardgames.jobs.worker import Worker

SECONDS = 1.0
SECONDS_FOR_A_PROOF = 3.0


class Adviser:
    def __init__(self, spec: str, solves: bool) -> None:
        self._spec = spec
        self._seconds = SECONDS_FOR_A_PROOF if solves else SECONDS
        self._worker: Worker | None = None
        self._position: Position | None = None
        self.hint: Decision | None = None
        """With its moves as text."""
        self.failure = ""

    @property
    def thinking(self) -> bool:
        return self._position is not None and self.hint is None

    def ask(self, match: Match) -> None:
        if self._position is not match.position:
            self._worker = self._worker or Worker()
            self._position, self.hint, self.failure = match.position, None, ""
            self._worker.submit(thinking.choose, Record.of(match), self._spec, None, self._seconds)

    def poll(self, timeout: float = 0.0) -> None:
        for event in self._worker.poll(timeout) if self._worker else ():
            if event.kind == "done":
                self.hint = event.value
            elif event.kind == "failed":
                self._position, self.failure = None, event.value

    def forget(self) -> None:
        """A hint for an earlier position is never heard."""
        self._position = self.hint = None
        if self._worker:
            self._worker.cancel()

    def close(self) -> None:
        if self._worker:
            self._worker.close()
