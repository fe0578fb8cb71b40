"""The worker jobs that get puzzles: from a game, from computer play, or from a file."""

from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from boardgames.analysis.judge import Judge
from boardgames.analysis.review import Review
from boardgames.analysis.reviewer import Reviewer
from boardgames.analysis.stored import from_plain
from boardgames.core.errors import InputError
from boardgames.core.match import History
from boardgames.core.phrase import tr
from boardgames.core.puzzle import Puzzle
from boardgames.core.record import Record
from boardgames.core.text import at_line, printable
from boardgames.jobs.context import Context
from boardgames.jobs.reviewing import judging
from boardgames.practice.file_cache import PuzzleFileCache
from boardgames.practice.files import load_puzzles
from boardgames.practice.finding import computer_game, puzzles_in
from boardgames.storage.atomic import file_error

CHECKED_ON_OPENING = 2_000
"""How many of a file's puzzles are checked at first. The rest are checked as they are served."""
CARE = 0.15
"""The share of a review's usual effort. Little is needed, as each puzzle is then checked."""
FEW_GAMES, MAX_GAMES = 3, 12
"""How many computer games to play before settling for a one-move puzzle, and before giving up."""


class FileProgress(NamedTuple):
    """How far a file has been read. `fault` describes the first bad line."""

    share: float = 0.0
    good: int = 0
    bad: int = 0
    fault: str = ""


def from_game(
    context: Context[Puzzle], record: Record, stored: Any, sides: Sequence[int], missed_only: bool
) -> None:
    """Report the puzzles in a game. `stored` is its review from the library, or None."""
    history = context.replay(record).history
    with judging(context, history.game) as judge:
        review = from_plain(stored, history) or _quick_review(history, judge)
        for puzzle in puzzles_in(review, judge, sides, missed_only):
            context.report(puzzle)


def from_computer_play(context: Context[Puzzle], game_id: str) -> None:
    """Report one puzzle from computer games, of several moves if possible."""
    game = context.registry.game(game_id)
    rng = Random()
    short: list[Puzzle] = []
    with judging(context, game) as judge:
        for played in range(1, MAX_GAMES + 1):
            for puzzle in puzzles_in(_quick_review(computer_game(game, rng), judge), judge):
                if len(puzzle.solution) > 1:
                    context.report(puzzle)
                    return
                short.append(puzzle)
            if short and played >= FEW_GAMES:
                context.report(rng.choice(short))
                return
        raise InputError(
            tr.plural(
                "no puzzle turned up in {count} game of {game}",
                "no puzzle turned up in {count} games of {game}",
                MAX_GAMES,
                game=game.title,
            )
        )


def _quick_review(history: History, judge: Judge) -> Review:
    reviewer = Reviewer(history, judge, care=CARE)
    deque(reviewer.run(), maxlen=0)
    return reviewer.review


def cache_file(context: Context[FileProgress], path: Path) -> int:
    """Read a file into the `PuzzleFileCache`. Returns how many of its puzzles were kept."""
    kind = context.registry.puzzle_format_of(path)
    assert kind is not None
    good = bad = 0
    fault = ""

    def report(share: float) -> None:
        if context.stopped():
            raise InputError(tr("it was stopped"))
        context.report(FileProgress(share, good, bad, fault))

    def puzzles() -> Iterator[Puzzle]:
        nonlocal good, bad, fault
        for line, item in load_puzzles(path, kind, report):
            try:
                if isinstance(item, InputError):
                    raise item
                if good + bad < CHECKED_ON_OPENING:
                    item.checked(context.registry.game(item.game, item.options))
            except InputError as error:
                bad += 1
                fault = fault or at_line(line, error)
            else:
                good += 1
                yield item
        if not good:
            raise file_error("read", path, fault)
        report(1.0)

    return PuzzleFileCache().fill(printable(path.name), puzzles())
