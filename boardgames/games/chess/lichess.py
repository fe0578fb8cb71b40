"""The CSV file of lichess's puzzles. In each, the first move is the opponent's."""

import csv
import re
from collections.abc import Iterator
from itertools import chain

from boardgames import InputError, Puzzle, PuzzleFormat
from boardgames.core.text import quoted

COLUMNS = (
    "puzzleid",
    "fen",
    "moves",
    "rating",
    "ratingdeviation",
    "popularity",
    "nbplays",
    "themes",
)
"""Their order in a file with no heading."""


def read(lines: Iterator[str]) -> Iterator[Puzzle | InputError]:
    lines = (line for line in lines if line.strip(" ,;\t") and not line.startswith("sep="))
    first = next(lines, "")
    separator = max(",;\t", key=first.count)
    names = tuple(name.lower() for name in _fields(first, separator))
    if not {"fen", "moves"} <= set(names):
        if first and not any(name.count("/") == 7 for name in names[1:2]):
            raise InputError("it is not a file of lichess puzzles: it has no FEN and Moves columns")
        names, lines = COLUMNS, chain([first] if first else [], lines)
    for line in lines:
        row = dict(zip(names, _fields(line, separator), strict=False))
        if row.get("fen", "").lower() != "fen":  # Files that were joined have several headings.
            yield _puzzle(row)


def _fields(line: str, separator: str) -> list[str]:
    """Each line is read alone, so that a stray quote costs no other."""
    fields = (
        next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        if '"' in line
        else line.split(separator)
    )
    return [field.strip() for field in fields]


def _puzzle(row: dict[str, str]) -> Puzzle | InputError:
    moves, rating = row.get("moves", "").split(), row.get("rating", "")
    if not row.get("fen") or len(moves) < 2:
        return InputError("it needs a FEN, and at least two moves")
    if rating and not re.fullmatch(r"[0-9]{1,4}(\.0*)?", rating):
        return InputError(f"a rating is a whole number, not {quoted(rating)}")
    return Puzzle(
        game="chess",
        start=row["fen"],
        moves=(moves[0],),
        solution=tuple(moves[1:]),
        rating=int(float(rating)) if rating else None,
        themes=tuple(row.get("themes", "").split()),
        source=f"lichess puzzle {row.get('puzzleid', '')}".strip(),
    )


LICHESS = PuzzleFormat("csv", read)
