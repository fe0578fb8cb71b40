"""The puzzles that come with a game, in a file beside its module such as hex.puzzles.tsv."""

import csv
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from boardgames.ai.learning.shipped import shipped_path
from boardgames.core.errors import InputError, blame
from boardgames.core.game import AnyGame
from boardgames.core.puzzle import Puzzle
from boardgames.storage.atomic import naming
from boardgames.storage.text_files import encoding_of, open_file, read_lines

SUFFIX = ".puzzles.tsv"
HEADER = "rating\tstart\tmoves\tsolution\tthemes"
MAX_MEGABYTES, MAX_LINE_LENGTH = 10, 10_000


def puzzles_path(game: AnyGame) -> Path:
    return shipped_path(game, SUFFIX)


def has_puzzles(game: AnyGame) -> bool:
    with suppress(TypeError, OSError):  # The game may have no file.
        return puzzles_path(game).exists()
    return False


def shipped_puzzles(game: AnyGame) -> list[Puzzle]:
    """Their moves are not checked. Raises an `InputError` for a bad file."""
    if not has_puzzles(game):
        return []
    with naming(path := puzzles_path(game)), open_file(path) as stream:
        if path.stat().st_size > MAX_MEGABYTES * 2**20:
            raise InputError(f"it is larger than {MAX_MEGABYTES} MB")
        lines = read_lines(stream, MAX_LINE_LENGTH, encoding_of(stream, None))
        try:
            return _puzzles(game, csv.reader(lines, delimiter="\t"))
        except csv.Error as error:
            raise InputError(str(error)) from None


def as_text(puzzles: Iterable[Puzzle]) -> str:
    def line(puzzle: Puzzle) -> str:
        words = map(" ".join, (puzzle.moves, puzzle.solution, puzzle.themes))
        return "\t".join([str(puzzle.rating), puzzle.start or "", *words]).rstrip()

    return "".join(f"{row}\n" for row in (HEADER, *map(line, puzzles)))


def _puzzles(game: AnyGame, table: Iterable[list[str]]) -> list[Puzzle]:
    rows = [(number, row) for number, row in enumerate(table, 1) if "".join(row).strip()]
    names = [name.strip().lower() for _, row in rows[:1] for name in row]
    if not {*HEADER.split()} <= {*names}:
        raise InputError(f"its first line must name the columns: {' '.join(HEADER.split())}")
    return [_puzzle(game, number, dict(zip(names, row, strict=False))) for number, row in rows[1:]]


def _puzzle(game: AnyGame, number: int, row: Mapping[str, str]) -> Puzzle:
    rating, start, moves, solution, themes = (row.get(name, "").strip() for name in HEADER.split())
    if sum(map(len, row.values())) + len(row) > MAX_LINE_LENGTH:
        raise InputError(f"line {number} is longer than {MAX_LINE_LENGTH:,} characters")
    if not (rating.isdecimal() and len(rating) <= 4 and solution):
        raise InputError(f"line {number} needs a whole rating below 10,000, and a solution")
    with blame(game.title):
        return Puzzle(
            game=game.id,
            options=game.settings,
            start=start or None,
            moves=tuple(game.split_moves(moves)),
            solution=tuple(game.split_moves(solution)),
            rating=int(rating),
            themes=tuple(themes.split()),
        )
