"""Master's check of a repertoire's own moves. Each verdict is stored, so a move is judged once."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from boardgames.analysis.reasons import stored_reason
from boardgames.analysis.reviewer import mark_on_last_move
from boardgames.core import template
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame, Notation
from boardgames.core.record import Record
from boardgames.jobs.context import Context
from boardgames.jobs.reviewing import judging
from boardgames.jobs.worker import Task, Worker
from boardgames.practice.repertoire import Repertoire
from boardgames.storage.documents import parse_json
from boardgames.storage.library import Library

SCREENING_EFFORT = 0.03
"""Only a move that looks bad after this is searched as a review would."""
MOVES_A_TASK = 8


class Blunder(NamedTuple):
    why: str
    better: Notation


class OwnMove(NamedTuple):
    """The last of these `moves` from `start`. It is played in the position with this id."""

    position: bytes
    start: str | None
    moves: tuple[Notation, ...]

    @property
    def key(self) -> tuple[bytes, Notation]:
        return self.position, self.moves[-1]


def own_moves(repertoire: Repertoire) -> list[OwnMove]:
    """The earliest first, since those are played the most."""
    moves = [
        OwnMove(place.id, reply.origin.start, tuple(reply.origin.line))
        for place in repertoire.questions
        for reply in place.moves.values()
    ]
    return sorted(moves, key=lambda each: len(each.moves))


class BlunderCheck:
    """Call `poll` often. It judges the moves that `watch` was last given, in their order."""

    def __init__(self, library: Library, game: AnyGame) -> None:
        self._library, self._game = library, game
        self._worker = Worker()
        self._task: Task[Blunder | None, None] | None = None
        self._judging: list[OwnMove] = []
        self._waiting: list[OwnMove] = []
        self._verdicts: dict[tuple[bytes, Notation], Blunder | None] = {}
        self.has_failed = False
        self.reload()

    @property
    def unchecked(self) -> int:
        return len(self._waiting) + len(self._judging)

    def reload(self) -> None:
        rows = self._library.read("SELECT digest, move, blunder FROM checked_moves")
        self._verdicts |= {(digest, move): _from_text(text) for digest, move, text in rows}

    def watch(self, moves: Sequence[OwnMove]) -> None:
        known = self._verdicts.keys() | {each.key for each in self._judging}
        self._waiting = [] if self.has_failed else [m for m in moves if m.key not in known]

    def verdict(self, move: OwnMove) -> Blunder | None:
        return self._verdicts.get(move.key)

    def poll(self) -> bool:
        """Returns whether there is news. If the judge fails, this raises once and then stops."""
        if not self._task and self._waiting:
            self._judging, self._waiting = (
                self._waiting[:MOVES_A_TASK],
                self._waiting[MOVES_A_TASK:],
            )
            game = self._game
            lines = [Record(game.id, game.settings, m.start, moves=m.moves) for m in self._judging]
            self._task = self._worker.start(_judge_lines, lines)
        if not ((task := self._task) and task.poll()):
            return False
        found = dict(zip((each.key for each in self._judging), task.reports, strict=False))
        del self._judging[: len(task.reports)], task.reports[:]
        self._verdicts |= found
        self._task = task if task.running else None

        def store(db: sqlite3.Connection) -> None:
            rows = [(*key, _to_text(verdict)) for key, verdict in found.items()]
            db.executemany("INSERT OR REPLACE INTO checked_moves VALUES (NULL, ?, ?, ?)", rows)

        with suppress(InputError):  # They are judged again next time.
            self._library.write(store)
        if task.failure:
            self.has_failed = True
            self.close()
            raise InputError(task.failure)
        return True

    def close(self) -> None:
        self._worker.close()
        self._task, self._judging, self._waiting = None, [], []


def _judge_lines(context: Context[Blunder | None], lines: Sequence[Record]) -> None:
    with judging(context, context.replay(lines[0]).game) as judge:
        for line in lines:
            history = context.replay(line).history
            mark = mark_on_last_move(history, judge, SCREENING_EFFORT)
            mark = mark_on_last_move(history, judge) if mark and mark.is_serious else None
            context.report(
                Blunder(mark.why, mark.better[0]) if mark and mark.kind == "blunder" else None
            )


def _to_text(verdict: Blunder | None) -> str | None:
    return verdict and json.dumps([template.to_json(verdict.why), verdict.better])


def _from_text(text: object) -> Blunder | None:
    if text is not None:
        with suppress(InputError, TypeError, ValueError):
            why, better = parse_json(str(text))
            return Blunder(stored_reason(why), Notation(str(better)))
    return None
