"""A cache of the puzzle file that was last opened, to serve puzzles by rating and theme.

A file may have millions, so only the first few of each theme at each rating are kept.
"""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from boardgames.core.errors import InputError
from boardgames.core.phrase import tr
from boardgames.core.puzzle import Puzzle
from boardgames.folders import home
from boardgames.practice.missed import from_text, to_text
from boardgames.storage import schema
from boardgames.storage.atomic import file_error, naming, replacing
from boardgames.storage.documents import check_version
from boardgames.storage.schema import storable

VERSION = 2
BAND = 100
QUOTA = 150
"""How many puzzles are kept of each theme in each `BAND` of ratings."""
UNRATED_QUOTA = 50_000
"""Larger, since a file with no ratings, such as a test suite, falls into a single band."""
MAX_THEMES = 200
USUAL_RATING = 1_500
_SCHEMA = f"""
    PRAGMA journal_mode = OFF; PRAGMA user_version = {VERSION};
    CREATE TABLE about (name TEXT, themes TEXT, low INTEGER, high INTEGER);
    CREATE TABLE puzzles (
        id INTEGER PRIMARY KEY, rating INTEGER, themes TEXT, served INTEGER, json TEXT);"""


class About(NamedTuple):
    """The file's name, and the themes and the ratings that it has."""

    name: str
    themes: list[str]
    low: int
    high: int


class PuzzleFileCache:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "puzzle-file.sqlite"

    def fill(self, name: str, puzzles: Iterable[Puzzle]) -> int:
        """Replace the cache, all or nothing. Returns how many puzzles it kept."""
        themes: set[str] = set()
        with naming(self.path, "save"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with replacing(self.path) as draft, closing(sqlite3.connect(draft.name)) as db:
                db.executescript(_SCHEMA)
                query = "INSERT INTO puzzles VALUES (NULL, ?, ?, 0, ?)"
                kept = db.executemany(query, _sample(puzzles, themes)).rowcount
                query = "INSERT INTO about SELECT ?, ?, min(rating), max(rating) FROM puzzles"
                db.execute(query, (storable(name), storable(" ".join(sorted(themes)))))
                db.commit()
        except (sqlite3.Error, OSError) as error:
            raise file_error("save", self.path, error) from None
        return kept

    def about(self) -> About | None:
        if not self.path.exists():
            return None
        with self._opened() as db:
            name, themes, low, high = db.execute("SELECT * FROM about").fetchone()
            return About(str(name), str(themes).split(), int(low), int(high))

    def take(self, rating: int, theme: str = "") -> Puzzle | None:
        """Of the puzzles that have been served least often, the one nearest in rating."""
        query = """SELECT id, json FROM puzzles WHERE instr(themes, ?)
            ORDER BY served, abs(rating - ?), id LIMIT 1"""
        pattern = f" {theme} " if theme else " "
        with self._opened() as db, db:
            for number, text in db.execute(query, (pattern, rating)).fetchall():
                db.execute("UPDATE puzzles SET served = served + 1 WHERE id = ?", (number,))
                return from_text(text)
        return None

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        with naming(self.path):
            try:
                with closing(schema.connect(self.path, schema.BRIEF_TIMEOUT)) as db:
                    check_version(schema.version_of(db), VERSION)
                    yield db
            except (sqlite3.Error, TypeError, UnicodeError) as error:
                message = tr("{error}; open the file of puzzles again", error=error)
                raise InputError(message) from None


def _sample(puzzles: Iterable[Puzzle], themes: set[str]) -> Iterator[tuple[int, str, str]]:
    """Yield a row for each puzzle that fits a quota, and add the themes seen to `themes`."""
    counts = Counter[tuple[int, str]]()
    for puzzle in puzzles:
        rating = USUAL_RATING if puzzle.rating is None else puzzle.rating
        quota = UNRATED_QUOTA if puzzle.rating is None else QUOTA
        if len(themes) < MAX_THEMES:
            themes.update(puzzle.themes)
        known = [theme for theme in puzzle.themes if theme in themes]
        groups = [(rating // BAND, theme) for theme in ("", *known)]
        if any(counts[group] < quota for group in groups):
            counts.update(groups)
            yield rating, storable(" ".join(("", *puzzle.themes, ""))), to_text(puzzle)
