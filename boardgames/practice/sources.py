"""Where a person's next puzzle comes from: their own games, a file, or one game's mistakes."""

import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from boardgames.analysis.review import Mark, Review
from boardgames.core.errors import InputError
from boardgames.core.game import Notation
from boardgames.core.match import History
from boardgames.core.player import HUMAN
from boardgames.core.puzzle import Puzzle
from boardgames.core.record import Record
from boardgames.core.text import plural
from boardgames.jobs.reviewing import bare, judge_last_move
from boardgames.jobs.worker import Task, Worker
from boardgames.plugins import Registry
from boardgames.practice.attempt import Attempt
from boardgames.practice.file_cache import USUAL_RATING, PuzzleFileCache
from boardgames.practice.finding import puzzle_at
from boardgames.practice.jobs import Reading, cache_file, from_computer_play, from_game
from boardgames.practice.schedule import DAY, PuzzleSchedule
from boardgames.storage.library import Library
from boardgames.storage.studies import Notebook
from boardgames.wording import occasion

IN_HAND = 2
"""More are looked for only while fewer are ready, so that the processor can rest."""
FRUITLESS_GAMES = 2
"""After so many with no puzzle, one from computer play fills the wait."""


def own_sides(record: Record, known_names: Collection[str]) -> list[int]:
    """The sides that people played; of those, the ones whose names are known here, if any are."""
    people = [side for side in (0, 1) if record.players[side] == HUMAN]
    return [side for side in people if record.names[side] in known_names] or people or [0, 1]


class Practice(ABC):
    """While `take` has no puzzle, `status` says why: it is busy, or `is_over`."""

    def __init__(self) -> None:
        self.worker = Worker()
        self.status, self.is_over = "", False
        self.share: float | None = None
        self.notices: list[str] = []

    @abstractmethod
    def take(self) -> Puzzle | None: ...

    @abstractmethod
    def record(self, attempt: Attempt) -> str:
        """Call it once for each, as it is solved or at its first slip. Returns a remark."""

    @property
    def tally(self) -> str:
        return ""

    def poll(self) -> bool:
        """Says if there is news."""
        return False

    def second_opinion(self, tried: History) -> Task[None, Mark | None] | None:
        """On a last move that is not the solution's, where one that is nearly as good will do."""
        return None

    def close(self) -> None:
        self.worker.close()


class _Remembering(Practice):
    def __init__(self, library: Library) -> None:
        super().__init__()
        self.schedule = PuzzleSchedule(library)

    def record(self, attempt: Attempt) -> str:
        wait = self.schedule.record(attempt.puzzle, attempt.clean, time.time())
        if wait is None:
            return ""
        when = (
            plural(round(wait / DAY), "day") if wait >= DAY else plural(round(wait / 60), "minute")
        )
        return f"It comes back in {when}."


class OwnPuzzles(_Remembering):
    """Those that are due; then any in games not yet searched; then some from computer play."""

    def __init__(self, registry: Registry, library: Library, game_id: str) -> None:
        super().__init__(library)
        self._registry, self._checker = registry, Worker()
        self.game_id, self._library = game_id, library
        self._seen: list[Puzzle] = []
        self._made: list[Puzzle] = []
        self._task: Task[Puzzle, None] | None = None
        self._searching: Notebook | None = None
        self._tried: set[int] = set()
        self._heard = self._fruitless = 0
        self._tally = ""

    @property
    def tally(self) -> str:
        return self._tally

    def take(self) -> Puzzle | None:
        puzzle = next(iter(self._ready()), None)
        if puzzle in self._made:
            self._made.remove(puzzle)
        elif puzzle:
            self._seen.append(puzzle)
        self._stock_up()
        return puzzle

    def record(self, attempt: Attempt) -> str:
        remark = super().record(attempt)
        self._seen = [puzzle for puzzle in self._seen if puzzle != attempt.puzzle]
        self._count()
        return remark

    def poll(self) -> bool:
        if not ((task := self._task) and task.poll()):
            return False
        found, self._heard, notebook = (
            task.reports[self._heard :],
            len(task.reports),
            self._searching,
        )
        self._task = task if task.running else None
        if notebook:
            self.schedule.add(
                [replace(each, source=_source(each, notebook.record)) for each in found],
                time.time(),
            )
        else:
            self._made += [replace(each, source="From computer play") for each in found]
        if not task.running:
            self._fruitless = self._fruitless + 1 if notebook and not task.reports else 0
            if notebook and not task.failure:
                notebook.note_searched()
            if task.failure and not notebook:
                self.status, self.is_over = task.failure, True
        self._stock_up()
        return True

    def second_opinion(self, tried: History) -> Task[None, Mark | None] | None:
        return self._checker.start(
            judge_last_move, bare(tried), self._registry.judge(tried.game)[0]
        )

    def close(self) -> None:
        self._checker.close()
        super().close()

    def _ready(self) -> list[Puzzle]:
        due = self.schedule.due(self.game_id, time.time(), len(self._seen) + IN_HAND)
        return [puzzle for puzzle in due if puzzle not in self._seen] + self._made

    def _count(self) -> None:
        due, waiting, learned = self.schedule.stock(self.game_id, time.time())
        self._tally = (
            f"{due:,} due  ·  {waiting:,} to come back  ·  {learned:,} learned"
            if due + waiting + learned
            else ""
        )

    def _stock_up(self) -> None:
        self._count()
        if self._task or self.is_over or len(ready := self._ready()) >= IN_HAND:
            return
        is_patient = ready or self._fruitless < FRUITLESS_GAMES
        self._heard, self._searching = 0, self._next_game() if is_patient else None
        if notebook := self._searching:
            record, self.status = notebook.record, "Looking through your games…"
            moves, sides = replace(record, notes={}), own_sides(record, self._library.names())
            self._task = self.worker.start(
                from_game, moves, notebook.review, sides, missed_only=True
            )
        else:
            self.status = "No mistake of yours is waiting. Making a puzzle from computer play…"
            self._task = self.worker.start(from_computer_play, self.game_id)

    def _next_game(self) -> Notebook | None:
        for game_id in self.schedule.to_search(self.game_id):
            if game_id not in self._tried:
                self._tried.add(game_id)
                with suppress(InputError):  # The list of games shows that it is damaged.
                    notebook = Notebook(self._library, game_id)
                    if HUMAN in notebook.record.players:
                        return notebook
                    notebook.note_searched()
        return None


class FilePuzzles(_Remembering):
    """Of the file that was last opened. Given a `path`, it opens that first."""

    def __init__(self, library: Library, path: Path | None = None) -> None:
        super().__init__(library)
        self.rating, self.theme = USUAL_RATING, ""
        self._cache = PuzzleFileCache()
        self.about = None if path else self._cache.about()
        self._task = self.worker.start(cache_file, path) if path else None
        if path:
            self.status, self.share = f"Reading {path.name}…", 0.0

    def take(self) -> Puzzle | None:
        if self._task or self.is_over:
            return None
        puzzle = self._cache.take(self.rating, self.theme) if self.about else None
        self.status = "" if puzzle else "There is no such puzzle"
        return puzzle

    def poll(self) -> bool:
        if not ((task := self._task) and task.poll()):
            return False
        read = task.latest or Reading()
        self.share = read.share
        if not task.running:
            self._task, self.share, self.status, self.is_over = (
                None,
                None,
                task.failure,
                bool(task.failure),
            )
            self.worker.close()
            self.about = None if task.failure else self._cache.about()
            if not task.failure:
                self.notices.append(_summary(read, task.result or 0))
        return True


class Mistakes(Practice):
    """Its serious ones, if there are any."""

    def __init__(self, review: Review, sides: Sequence[int], judge: str) -> None:
        super().__init__()
        self._review, self._judge, marks = review, judge, review.marked(sides)
        self._plies = [ply for ply in marks if marks[ply].is_serious] or list(marks)
        self._taken = self._found = 0

    @property
    def tally(self) -> str:
        return f"Mistake {self._taken} of {len(self._plies)}"

    @property
    def played(self) -> Notation:
        """The mistake that is being retried."""
        return self._review.history.plies[self._plies[self._taken - 1]].text

    def take(self) -> Puzzle | None:
        if self._taken == len(self._plies):
            self.status = (
                f"You put {self._found} of {plural(self._taken, 'mistake')} right at the first try"
            )
            self.is_over = True
            return None
        history, ply = self._review.history, self._plies[self._taken]
        mark, self._taken = self._review.marked()[ply], self._taken + 1
        return puzzle_at(history, ply, mark.better[:1], mark)

    def record(self, attempt: Attempt) -> str:
        self._found += attempt.clean
        return ""

    def second_opinion(self, tried: History) -> Task[None, Mark | None] | None:
        if tried.plies[-1].text == self.played:
            return None
        return self.worker.start(judge_last_move, bare(tried), self._judge)


def _source(puzzle: Puzzle, record: Record) -> str:
    players = " \N{EN DASH} ".join(name or "?" for name in record.names)
    return ". ".join(filter(None, [puzzle.source, ", ".join([players, *occasion(record.tags)])]))


def _summary(read: Reading, kept: int) -> str:
    words = f"Read {plural(read.good, 'puzzle')}"
    words += f", and kept {kept:,} across the ratings and themes" if kept < read.good else ""
    return words + (
        f". Left out {plural(read.bad, 'bad line')}, such as {read.fault}" if read.bad else ""
    )
