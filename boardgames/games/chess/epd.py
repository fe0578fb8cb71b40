"""Reading EPD test suites as puzzles: each line is a position with its best move."""

import re
from collections.abc import Iterator

from boardgames import InputError, Puzzle, PuzzleFormat
from boardgames.core.phrase import tr
from boardgames.games.chess import fen


def read(lines: Iterator[str]) -> Iterator[Puzzle | InputError]:
    """The puzzles. A line that does not start with a board is skipped as a title or comment."""
    for line in lines:
        if re.match(r"\W*(?:\w+/){2}", line) and not line.lstrip().startswith(("#", "%", "//")):
            yield _puzzle(line)


def _puzzle(line: str) -> Puzzle | InputError:
    fields, operations = fen.split(line)
    best = re.findall(r"[^\s,]+", operations.get("bm", ""))
    if not best:
        return InputError(tr("it names no best move (bm)"))
    return Puzzle(
        game="chess",
        start=" ".join(fields),
        solution=(best[0],),
        alternatives=tuple(best[1:]),
        source=operations.get("id", ""),
    )


EPD = PuzzleFormat("epd", read)
