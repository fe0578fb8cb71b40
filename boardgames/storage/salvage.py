"""Reading all that can be read of a library file, sound or damaged, and changing nothing in it."""

import sqlite3
import time
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path

from boardgames.core.errors import InputError
from boardgames.core.record import Record
from boardgames.storage import schema
from boardgames.storage.notes import whole
from boardgames.storage.pages import MAGIC, Pages, Value
from boardgames.storage.search import opening_words

GAME_COLUMNS, RECORD_COLUMNS, STUDY_COLUMNS, PUZZLE_COLUMNS = 11, 2, 5, 6
REVISION, CHANGED, FIRST, SECOND, WORDS, IMPORTED = 1, 2, 4, 5, 8, 9


class Remains:
    """The games of a damaged library, by their ids."""

    def __init__(self, path: Path) -> None:
        self._rows: dict[int, list[Value]] = {}
        self._texts: dict[int, Value] = {}
        self._studies: dict[int, list[Value]] = {}
        self._puzzles: list[list[Value]] = []
        self.last_id = 0
        pages = Pages(path)
        self.cut_short = pages.cut_short
        for number, values in pages.rows():
            if len(values) == GAME_COLUMNS:
                self._rows[number] = values
            elif len(values) == RECORD_COLUMNS and values[0] is None:
                self._texts[number] = values[1]
            elif len(values) == STUDY_COLUMNS and values[0] is None:
                self._studies[number] = values[1:]
            elif len(values) == PUZZLE_COLUMNS:
                self._puzzles.append(values)
            elif len(values) == 2 and values[0] == "games" and isinstance(values[1], int):
                self.last_id = values[1]  # SQLite's own count, which covers deleted games too.
        self.ids = sorted(self._rows.keys() | self._texts.keys())
        self.last_id = max([self.last_id, *self.ids])

    def record(self, number: int) -> Record:
        if number not in self._texts:
            row = self._rows[number]
            raise InputError(f"the moves of {row[FIRST]!s} - {row[SECOND]!s} are lost")
        return schema.read_record(self._texts[number])

    def exported(self, number: int) -> Record:
        return whole(self.record(number), *self._studies.get(number, [None] * 3)[1:3])

    def copy_into(self, db: sqlite3.Connection) -> int:
        """Returns how many it could. They keep their ids, so a live game goes on in place."""
        copied, changed, imported = 0, time.time() if not self._rows else 0.0, False
        for number in self.ids:
            with suppress(InputError):
                record, row = self.record(number), self._rows.get(number)
                schema.add(db, record, None, number)
                revision, words = 0, None
                if row:  # One that has lost its row takes after the game before it.
                    when, imported = row[CHANGED], row[IMPORTED] in (1, 2)
                    changed = (
                        when if isinstance(when, int | float) and schema.is_time(when) else changed
                    )
                    revision = count if isinstance(count := row[REVISION], int) else 0
                    words = text if isinstance(text := row[WORDS], str) else None
                query = """UPDATE games SET revision = ?, changed = ?, imported = ?,
                    words = coalesce(?, words) WHERE id = ?"""
                kind = schema.kind_unless_played(record) if imported else schema.Kind.PLAYED
                db.execute(query, (revision, changed or self._first_time(), kind, words, number))
                if words and opening_words(record) not in words:
                    db.execute("INSERT INTO unindexed VALUES (?)", (number,))
                if study := self._studies.get(number):
                    db.execute(
                        "INSERT OR IGNORE INTO studies VALUES (?, ?, ?, ?, ?)", (number, *study)
                    )
                copied += 1
        db.executemany(
            "INSERT OR IGNORE INTO puzzles VALUES (NULL, ?, ?, ?, ?, ?)",
            [row[1:] for row in self._puzzles],
        )
        db.execute("DELETE FROM sqlite_sequence")
        db.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (min(self.last_id, 2**56),))
        return copied

    def _first_time(self) -> Value:
        times = (row[CHANGED] for _, row in sorted(self._rows.items()))
        return next(filter(schema.is_time, times), time.time())


def is_library(path: Path, head: bytes) -> bool:
    """By its first bytes or, since those may be the damaged ones, by its name."""
    return head.startswith((MAGIC, bytes(len(MAGIC)))) or ".sqlite" in path.suffixes


def read_records(path: Path) -> Generator[Record | InputError, None, None]:
    """Each game, oldest first, or in its place what is wrong with it."""
    last, path = -1, path.resolve()  # SQLite keeps its log beside a link's target.
    with (
        suppress(sqlite3.Error, UnicodeDecodeError),
        closing(schema.connect(path, schema.PATIENCE, writes=False)) as db,
    ):
        db.execute("BEGIN")
        if db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",):
            if not schema.version_of(db):
                raise InputError("it is empty, or is some other database")
            schema.read_as_current(db)
            query = """SELECT id, CAST(json AS BLOB), notes, review FROM games
                LEFT JOIN records USING (id) LEFT JOIN studies USING (id) ORDER BY id"""
            for number, stored, *study in db.execute(query):
                last = number
                try:
                    yield whole(schema.read_record(stored), *study)
                except InputError as error:
                    yield error
            return
    remains = Remains(path)
    for number in remains.ids:
        try:
            if number > last:
                yield remains.exported(number)
        except InputError as error:
            yield error
    if remains.cut_short:
        yield InputError("the end of the file is missing, with any games that were in it")
