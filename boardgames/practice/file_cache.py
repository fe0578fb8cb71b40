"""The puzzles of the file that was last opened, to be served by rating and theme.

Nobody solves millions, so it holds only the first of each theme at each rating.
"""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from boardgames.core.errors import InputError
from boardgames.core.puzzle import Puzzle
from boardgames.folders import home
from boardgames.practice.schedule import from_text, to_text
from boardgames.storage import schema
from boardgames.storage.atomic import naming, replacing
from boardgames.storage.documents import check_version

VERSION = 2
BAND, QUOTA, MOST_THEMES = 100, 150, 200
"""So many are kept of each theme in each band of ratings."""
MOST_UNRATED = 50_000
"""A test suite has no ratings to thin it out by."""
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
        """Returns how many it kept. If reading them fails, it holds what it held."""
        counts, themes, kept = Counter[tuple[int, str]](), set[str](), 0
        with naming(self.path, "save"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with replacing(self.path) as draft, closing(sqlite3.connect(draft.name)) as db:
                db.executescript(_SCHEMA)
                for puzzle in puzzles:
                    rating = USUAL_RATING if puzzle.rating is None else puzzle.rating
                    if len(themes) < MOST_THEMES:
                        themes.update(puzzle.themes)
                    groups = [
                        (rating // BAND, theme)
                        for theme in ("", *puzzle.themes)
                        if not theme or theme in themes
                    ]
                    quota = MOST_UNRATED if puzzle.rating is None else QUOTA
                    if any(counts[group] < quota for group in groups):
                        counts.update(groups)
                        row = (
                            rating,
                            schema.storable(" ".join(("", *puzzle.themes, ""))),
                            to_text(puzzle),
                        )
                        kept += db.execute(
                            "INSERT INTO puzzles VALUES (NULL, ?, ?, 0, ?)", row
                        ).rowcount
                query = "INSERT INTO about SELECT ?, ?, min(rating), max(rating) FROM puzzles"
                db.execute(
                    query, [schema.storable(text) for text in (name, " ".join(sorted(themes)))]
                )
                db.commit()
        except (sqlite3.Error, OSError) as error:
            raise InputError(f"cannot save {self.path}: {error}") from None
        return kept

    def about(self) -> About | None:
        if not self.path.exists():
            return None
        with self._opened() as db:
            name, themes, low, high = db.execute("SELECT * FROM about").fetchone()
            return About(str(name), str(themes).split(), int(low), int(high))

    def take(self, rating: int, theme: str = "") -> Puzzle | None:
        """The nearest in rating of those that have been served least."""
        query = """SELECT id, json FROM puzzles WHERE instr(themes, ?)
            ORDER BY served, abs(rating - ?), id LIMIT 1"""
        with self._opened() as db, db:
            for number, text in db.execute(
                query, (f" {theme} " if theme else " ", rating)
            ).fetchall():
                db.execute("UPDATE puzzles SET served = served + 1 WHERE id = ?", (number,))
                return from_text(text)
        return None

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        with naming(self.path):
            try:
                with closing(schema.connect(self.path, schema.BRIEF_PATIENCE)) as db:
                    check_version(schema.version_of(db), VERSION)
                    yield db
            except (sqlite3.Error, TypeError, UnicodeError) as error:
                raise InputError(f"{error}; open the file of puzzles again") from None
