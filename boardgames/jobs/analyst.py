"""A worker that scores every move of a position, for a shell to show as the scores come in."""

from boardgames.core.match import Match, Position
from boardgames.core.record import Record
from boardgames.core.score import Score
from boardgames.jobs import thinking
from boardgames.jobs.worker import Worker


class Analyst:
    def __init__(self, spec: str) -> None:
        self._spec = spec
        self._worker: Worker | None = None
        self.position: Position | None = None
        self.scores: dict[str, Score] = {}
        """By notation, for the side that makes the move."""
        self.failure = ""
        self.note = ""
        """Why no score has come yet, if the player says."""

    def follow(self, match: Match, ply: int | None) -> bool:
        """Work on the position after `ply` moves or, given None, rest. Says if there is news."""
        position = None if ply is None or match.positions[ply].outcome else match.positions[ply]
        if position is not self.position:
            self.position, self.scores, self.failure = position, {}, ""
            if position and ply is not None:
                self._worker = self._worker or Worker()
                self._worker.submit(thinking.analyse, Record.of(match.up_to(ply)), self._spec)
            elif self._worker:
                self._worker.cancel()
            return True
        events = self._worker.poll() if self._worker else []
        for event in events:
            if event.kind == "progress":
                self.note = event.value.note
                if event.value.score:
                    self.scores[event.value.move] = event.value.score
            elif event.kind == "failed":
                self.failure = event.value
        return bool(events)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
