"""Where a person's next puzzle comes from: a game, a file, or one game's mistakes."""

import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from boardgames.analysis.faults import Fault
from boardgames.analysis.review import Mark, Review
from boardgames.core.errors import InputError
from boardgames.core.game import Notation
from boardgames.core.match import History
from boardgames.core.phrase import sentences, tr
from boardgames.core.player import HUMAN
from boardgames.core.puzzle import Puzzle
from boardgames.core.record import Record
from boardgames.jobs.reviewing import judge_last_move, moves_only
from boardgames.jobs.worker import Task, Worker
from boardgames.plugins import Registry
from boardgames.practice.attempt import Attempt
from boardgames.practice.file_cache import USUAL_RATING, PuzzleFileCache
from boardgames.practice.finding import puzzle_at
from boardgames.practice.jobs import FileProgress, cache_file, from_computer_play, from_game
from boardgames.practice.missed import MissedPuzzles
from boardgames.practice.origins import COMPUTER_PLAY, in_a_game
from boardgames.practice.own_games import own_names
from boardgames.practice.progress import PersonalRecord
from boardgames.practice.rating import PuzzleRating
from boardgames.practice.schedule import DAY
from boardgames.practice.shipped import shipped_puzzles
from boardgames.storage.library import Library
from boardgames.storage.studies import Notebook

PREFETCH = 2
"""The search for puzzles pauses while this many are ready."""
OWN_MISTAKES_FIRST = 5
MAX_EMPTY_GAMES = 2
"""After this many games in a row without a puzzle, computer play makes one to fill the wait."""

Opinion = Task[None, Mark | None]


def own_sides(record: Record, known_names: Collection[str]) -> list[int]:
    """The sides that the user probably played: those with known names, else human, else both."""
    people = [side for side in (0, 1) if record.players[side] == HUMAN]
    return [side for side in people if record.names[side] in known_names] or people or [0, 1]


class Practice(ABC):
    """A source of puzzles, which the window polls.

    When `take` has no puzzle, `status` says why: the source is busy, or it `is_over`. `share` is
    the progress of that work, if it is known, and `tally` is a line of counts to show.
    """

    def __init__(self) -> None:
        self._worker = Worker()
        self.status = self.tally = ""
        self.is_over = False
        self.share: float | None = None
        self.notices: list[str] = []

    @abstractmethod
    def take(self) -> Puzzle | None: ...

    @abstractmethod
    def record(self, attempt: Attempt) -> str:
        """Record a try once, when it is solved or first goes wrong. Returns a remark to show."""

    def poll(self) -> bool:
        """Check on the background work. Returns whether anything has changed."""
        return False

    def second_opinion(self, puzzle: Puzzle, tried: History) -> Opinion | None:
        """Start judging a move that is not the solution's, if this source accepts good ones."""
        return None

    def close(self) -> None:
        self._worker.close()


class _Scheduled(Practice):
    """A source whose missed puzzles go into the schedule, to be tried again later."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.schedule = MissedPuzzles(library)

    def record(self, attempt: Attempt) -> str:
        wait = self.schedule.record(attempt.puzzle, attempt.clean, time.time())
        if wait is None:
            return ""
        if wait >= DAY:
            days = round(wait / DAY)
            return tr.plural(
                "It comes back in {count:,} day.", "It comes back in {count:,} days.", days
            )
        minutes = round(wait / 60)
        return tr.plural(
            "It comes back in {count:,} minute.", "It comes back in {count:,} minutes.", minutes
        )


class OwnPuzzles(_Scheduled):
    """One game's puzzles: first those that are due, which include the person's own mistakes.

    Then come the game's shipped puzzles, by the person's rating, or else some from computer play.
    """

    def __init__(self, registry: Registry, library: Library, game_id: str, name: str) -> None:
        super().__init__(library)
        self.game_id, self.name = game_id, name
        self.rating = PuzzleRating(library, name, game_id)
        self._registry = registry
        self._library = library
        self._shipped: list[Puzzle] = []
        """Those that have not been served yet."""
        try:
            self._shipped = shipped_puzzles(registry.game(game_id))
        except InputError as error:
            self.notices.append(str(error))
        self.rating_change: int | None = None
        self.is_rated = bool(self._shipped)
        self.is_from_schedule = False
        """Whether the last puzzle served was due. Such a one does not move the rating."""
        self._opinion_worker = Worker()
        self._unanswered: list[Puzzle] = []
        """Due puzzles that were served but not tried. They are not served again."""
        self._generated: list[Puzzle] = []
        self._task: Task[Puzzle, None] | None = None
        self._searching: Notebook | None = None
        """The game that the task is searching; None if it is generating from computer play."""
        self._searched_ids: set[int] = set()
        self._empty_games = 0

    def take(self) -> Puzzle | None:
        self.rating_change, self.is_from_schedule = None, False
        puzzle = next(iter(self._ready()), None)
        if puzzle in self._generated:
            self._generated.remove(puzzle)
        elif puzzle:
            self._unanswered.append(puzzle)
            self.is_from_schedule = True
        elif puzzle := self.rating.choose(self._shipped):
            self._shipped.remove(puzzle)
        else:
            self._shipped = []
        self._refill()
        return puzzle

    def record(self, attempt: Attempt) -> str:
        remark = super().record(attempt)
        if not self.is_from_schedule:
            self.rating_change = self.rating.record(attempt.puzzle, attempt.clean, time.time())
        self._unanswered = [puzzle for puzzle in self._unanswered if puzzle != attempt.puzzle]
        self._update_tally()
        return remark

    def poll(self) -> bool:
        task, notebook = self._task, self._searching
        known = len(task.reports) if task else 0
        if not (task and task.poll()):
            return False
        self._task = task if task.running else None
        found = task.reports[known:]
        if notebook:
            record = notebook.record
            found = [replace(each, source=in_a_game(each.source, record)) for each in found]
            self.schedule.add(found, time.time())
        else:
            self._generated += [replace(each, source=COMPUTER_PLAY) for each in found]
        if not task.running:
            self._empty_games = self._empty_games + 1 if notebook and not task.reports else 0
            if notebook and not task.failure:
                notebook.mark_searched()
            if task.failure and not notebook:
                self.status, self.is_over = task.failure, True
        self._refill()
        return True

    def second_opinion(self, puzzle: Puzzle, tried: History) -> Opinion | None:
        if puzzle.rating is not None:  # It has been checked to have just one good move.
            return None
        spec, _ = self._registry.judge(tried.game)
        return self._opinion_worker.start(judge_last_move, moves_only(tried), spec)

    def close(self) -> None:
        self._opinion_worker.close()
        super().close()

    def _ready(self) -> list[Puzzle]:
        due = self.schedule.due(self.game_id, time.time(), len(self._unanswered) + PREFETCH)
        return [puzzle for puzzle in due if puzzle not in self._unanswered] + self._generated

    def _update_tally(self) -> None:
        due, later = self.schedule.counts(self.game_id, time.time())
        tally = tr("Missed puzzles: {due:,} due, {later:,} later", due=due, later=later)
        self.tally = tally if due + later else ""

    def _refill(self) -> None:
        """If few puzzles are ready, start searching the next game, or else computer play."""
        self._update_tally()
        if self._task or self.is_over or len(ready := self._ready()) >= PREFETCH:
            return
        may_search = ready or self._shipped or self._empty_games < MAX_EMPTY_GAMES
        self._searching = self._next_game() if may_search else None
        if notebook := self._searching:
            self.status = tr("Looking through your games…")
            moves = replace(notebook.record, notes={})
            sides = own_sides(moves, own_names(self._library, self.game_id))
            review = notebook.review
            self._task = self._worker.start(from_game, moves, review, sides, missed_only=True)
        elif not self._shipped:
            self.status = tr("No mistake of yours is waiting. Making a puzzle from computer play…")
            self._task = self._worker.start(from_computer_play, self.game_id)

    def _next_game(self) -> Notebook | None:
        for game_id in self.schedule.to_search(self.game_id):
            if game_id not in self._searched_ids:
                self._searched_ids.add(game_id)
                with suppress(InputError):  # The list of games shows that it is damaged.
                    notebook = Notebook(self._library, game_id)
                    if HUMAN in notebook.record.players:
                        return notebook
                    notebook.mark_searched()
        return None


class PuzzlesOfAKind(OwnPuzzles):
    """A few of the person's own mistakes of one kind, and then shipped puzzles on its themes."""

    def __init__(
        self, registry: Registry, library: Library, record: PersonalRecord, fault: Fault
    ) -> None:
        super().__init__(registry, library, record.game.id, record.name)
        self.fault = fault
        self._generated = record.mistakes[fault][:OWN_MISTAKES_FIRST]
        self._shipped = [
            each for each in self._shipped if any(t.startswith(fault.themes) for t in each.themes)
        ]
        if not self._shipped:
            self._generated = list(record.mistakes[fault])

    def _ready(self) -> list[Puzzle]:
        return self._generated

    def _update_tally(self) -> None:
        self.tally = self.fault.title

    def _refill(self) -> None:
        self._update_tally()
        self.status, self.is_over = tr("There are no more puzzles of this kind"), True


class FilePuzzles(_Scheduled):
    """Puzzles from the file at `path`, or else from the cache of the file that was last opened."""

    def __init__(self, library: Library, path: Path | None = None) -> None:
        super().__init__(library)
        self.rating = USUAL_RATING
        self.theme = ""
        self._cache = PuzzleFileCache()
        self.about = None if path else self._cache.about()
        self._task = self._worker.start(cache_file, path) if path else None
        if path:
            self.status, self.share = tr("Reading {file}…", file=path.name), 0.0

    def take(self) -> Puzzle | None:
        if self._task or self.is_over:
            return None
        puzzle = self._cache.take(self.rating, self.theme) if self.about else None
        self.status = "" if puzzle else tr("There is no such puzzle")
        return puzzle

    def poll(self) -> bool:
        if not ((task := self._task) and task.poll()):
            return False
        read = task.latest or FileProgress()
        self.share = read.share
        if not task.running:
            self._task = self.share = None
            self.status, self.is_over = task.failure, bool(task.failure)
            self._worker.close()
            if not task.failure:
                self.about = self._cache.about()
                self.notices.append(_summary(read, task.result or 0))
        return True


class Mistakes(Practice):
    """Retrying a reviewed game's mistakes and blunders or, if it has none, its inaccuracies."""

    def __init__(self, review: Review, sides: Sequence[int], judge: str) -> None:
        super().__init__()
        self._review = review
        self._judge = judge
        marks = review.marked(sides)
        self._plies = [ply for ply in marks if marks[ply].is_serious] or list(marks)
        self._taken = self._solved = 0
        self._update_tally()

    @property
    def played(self) -> Notation:
        """The mistake that is being retried."""
        return self._review.history.plies[self._plies[self._taken - 1]].text

    def take(self) -> Puzzle | None:
        if self._taken == len(self._plies):
            self.status = tr.plural(
                "You put {solved} of {count:,} mistake right at the first try",
                "You put {solved} of {count:,} mistakes right at the first try",
                self._taken,
                solved=self._solved,
            )
            self.is_over = True
            return None
        ply = self._plies[self._taken]
        self._taken += 1
        self._update_tally()
        mark = self._review.marked()[ply]
        return puzzle_at(self._review.history, ply, mark.better[:1], mark)

    def record(self, attempt: Attempt) -> str:
        self._solved += attempt.clean
        return ""

    def second_opinion(self, puzzle: Puzzle, tried: History) -> Opinion | None:
        if tried.plies[-1].text == self.played:
            return None
        return self._worker.start(judge_last_move, moves_only(tried), self._judge)

    def _update_tally(self) -> None:
        self.tally = tr("Mistake {number} of {total}", number=self._taken, total=len(self._plies))


def _summary(read: FileProgress, kept: int) -> str:
    good = tr.plural("Read {count:,} puzzle", "Read {count:,} puzzles", read.good)
    if kept < read.good:
        good = tr.plural(
            "Read {count:,} puzzle, and kept {kept:,} across the ratings and themes",
            "Read {count:,} puzzles, and kept {kept:,} across the ratings and themes",
            read.good,
            kept=kept,
        )
    # Translators: {fault} is such as "line 7: it has no solution".
    bad = tr.plural(
        "Left out {count:,} bad line, such as {fault}",
        "Left out {count:,} bad lines, such as {fault}",
        read.bad,
        fault=read.fault,
    )
    return sentences(good, bad if read.bad else "")
