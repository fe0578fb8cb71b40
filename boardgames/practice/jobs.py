"""Getting puzzles: from a game, from computer play, or from a file."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from boardgames.analysis.judge import Judge, StoppedError, fresh_judge
from boardgames.analysis.review import Review
from boardgames.analysis.reviewer import Reviewer
from boardgames.analysis.stored import from_plain
from boardgames.core.errors import InputError
from boardgames.core.match import History
from boardgames.core.puzzle import Puzzle
from boardgames.core.record import Record
from boardgames.core.text import printable
from boardgames.jobs.context import Context
from boardgames.practice.file_cache import PuzzleFileCache
from boardgames.practice.files import load_puzzles
from boardgames.practice.finding import computer_game, puzzles_in

CHECKED_AT_ONCE = 2_000
"""Of a file's puzzles. Millions would take hours, so the rest are checked as they are served."""
CARE = 0.15
"""A hasty review will do, since each puzzle is then looked at closely."""
FEW_GAMES, MOST_GAMES = 3, 12
"""Of computer play, to find one puzzle in."""


class Reading(NamedTuple):
    """How far a file has been read. `fault` is the first bad line's."""

    share: float = 0.0
    good: int = 0
    bad: int = 0
    fault: str = ""


def from_game(
    context: Context[Puzzle], record: Record, kept: Any, sides: Sequence[int], missed_only: bool
) -> None:
    """`kept` is its review as the library has it, or None."""
    history, (spec, _) = (
        (match := context.replay(record)).history,
        context.registry.judge(match.game),
    )
    with (
        suppress(StoppedError),
        fresh_judge(context.registry, spec, match.game, context.stopped) as judge,
    ):
        review = from_plain(kept, history) or _hasty_review(history, judge)
        for puzzle in puzzles_in(review, judge, sides, missed_only):
            context.report(puzzle)


def from_computer_play(context: Context[Puzzle], game_id: str) -> None:
    """A puzzle of one move is mostly a dull one, so it comes only if a few games have no other."""
    game, rng, short = context.registry.game(game_id), Random(), list[Puzzle]()
    spec, _ = context.registry.judge(game)
    with (
        suppress(StoppedError),
        fresh_judge(context.registry, spec, game, context.stopped) as judge,
    ):
        for played in range(1, MOST_GAMES + 1):
            for puzzle in puzzles_in(_hasty_review(computer_game(game, rng), judge), judge):
                if len(puzzle.solution) > 1:
                    context.report(puzzle)
                    return
                short.append(puzzle)
            if short and played >= FEW_GAMES:
                context.report(rng.choice(short))
                return
        raise InputError(f"no puzzle turned up in {MOST_GAMES} games of {game.title}")


def _hasty_review(history: History, judge: Judge) -> Review:
    reviewer = Reviewer(history, judge, care=CARE)
    deque(reviewer.run(), maxlen=0)
    return reviewer.review


def cache_file(context: Context[Reading], path: Path) -> int:
    """Returns how many of the file's puzzles are kept."""
    kind, good, bad, fault = context.registry.puzzle_format_of(path), 0, 0, ""
    assert kind is not None

    def report(share: float) -> None:
        if context.stopped():
            raise InputError("it was stopped")
        context.report(Reading(share, good, bad, fault))

    def puzzles() -> Iterator[Puzzle]:
        nonlocal good, bad, fault
        for line, item in load_puzzles(path, kind, report):
            try:
                if isinstance(item, InputError):
                    raise item
                if good + bad < CHECKED_AT_ONCE:
                    item.checked(context.registry.game(item.game, item.options))
            except InputError as error:
                bad, fault = bad + 1, fault or f"line {line:,}: {error}"
            else:
                good += 1
                yield item
        if not good:
            raise InputError(f"cannot read {path}: {fault}")
        report(1.0)

    return PuzzleFileCache().fill(printable(path.name), puzzles())
