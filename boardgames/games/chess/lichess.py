"""Reading lichess's puzzle database, a CSV file. A puzzle's first move is the opponent's."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from boardgames import InputError, Puzzle, PuzzleFormat, Template
from boardgames.core.phrase import tr
from boardgames.core.text import quoted

DEFAULT_HEADER = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes"
MAX_TITLE_LINES = 50
MAX_RATING = 9_999

_SOURCE = Template("lichess-puzzle", tr("lichess puzzle {id}"))


def read(lines: Iterator[str]) -> Iterator[Puzzle | InputError]:
    lines = (line for line in lines if line.strip(" ,;\t"))
    if not (first := next(lines, "")):
        return
    top, separator, names = _find_table(chain([first], lines))
    for line in chain([top], lines):
        row = dict(zip(names, _fields(line, separator), strict=False))
        if row.get("fen", "").lower() != "fen":  # Files that were joined have several headers.
            yield _puzzle(row)


def _find_table(lines: Iterator[str]) -> tuple[str, str, list[str]]:
    """Skip any title, and return the table's first line, its separator and its column names."""
    for line in islice(lines, MAX_TITLE_LINES):
        separator = max(",;\t", key=line.count)
        names = _fields(line.lower(), separator)
        if {"fen", "moves"} <= set(names):
            return line, separator, names
        if any(name.count("/") == 7 for name in names[1:2]):
            return line, separator, DEFAULT_HEADER.lower().split(",")
    raise InputError(tr("it is not a file of lichess puzzles: it has no FEN and Moves columns"))


def _fields(line: str, separator: str) -> list[str]:
    """Split one line on its own, so that a stray quote cannot swallow the following lines."""
    if '"' in line:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        fields = line.split(separator)
    return [field.strip() for field in fields]


def _puzzle(row: dict[str, str]) -> Puzzle | InputError:
    moves = row.get("moves", "").split()
    if not row.get("fen") or len(moves) < 2:
        return InputError(tr("it needs a FEN, and at least two moves"))
    try:
        rating = _rating(row["rating"]) if row.get("rating") else None
    except InputError as error:
        return error
    return Puzzle(
        game="chess",
        start=row["fen"],
        moves=(moves[0],),
        solution=tuple(moves[1:]),
        rating=rating,
        themes=tuple(row.get("themes", "").split()),
        source=_SOURCE(id=row["puzzleid"]) if row.get("puzzleid") else "lichess",
    )


def _rating(text: str) -> int:
    """Read a rating in any spreadsheet format: 1250, 1,250, 1 250,00 or 1.25E+03."""
    plain = re.sub(r"(?<=^[0-9])[\s,.'\u2019](?=[0-9]{3}(?![0-9Ee]))", "", text)
    with suppress(ValueError):
        if 0 <= (number := float(plain.replace(",", "."))) <= MAX_RATING:
            return round(number)
    raise InputError(
        tr("a rating is a number up to {most:,}, not {text}", most=MAX_RATING, text=quoted(text))
    )


LICHESS = PuzzleFormat("csv", read)
