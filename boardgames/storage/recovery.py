"""Reading all that can be read of a library file, sound or damaged, and changing nothing in it.

Each row is asked for by its id, so a damaged page costs only its own rows. Those come from the
backup, if it has them.
"""

import sqlite3
import time
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from boardgames.core.errors import InputError
from boardgames.core.record import Record
from boardgames.storage import schema
from boardgames.storage.documents import check_version
from boardgames.storage.notes import with_notes_and_review
from boardgames.storage.search import words_of

MAGIC = b"SQLite format 3\0"
MOST_IDS = 2_000_000
"""A damaged file may claim any number."""
_DAMAGE = (sqlite3.Error, UnicodeDecodeError)
_COLUMNS = {
    "games": "revision, changed, imported, words, first, second",
    "records": "CAST(json AS BLOB)",
    "studies": "revision, notes, review, searched",
    "puzzles": "digest, game, json, due, streak",
}


def backup_path(library: Path) -> Path:
    return library.with_name(f"{library.name}.backup")


class Reader:
    def __init__(self, path: Path) -> None:
        self._file = schema.connect(path, schema.PATIENCE, writes=False)
        self._backup = None
        if backup_path(path).exists():
            self._backup = schema.connect(backup_path(path), 0, writes=False)
        self.used_backup = False
        self.is_whole = True
        """Whether the file could list its games."""
        with suppress(*_DAMAGE):  # This makes SQLite put up with a bad schema or a missing end.
            self._file.execute("PRAGMA writable_schema = ON")
            self._file.execute("BEGIN")

    def close(self) -> None:
        for db in filter(None, (self._file, self._backup)):
            db.close()

    def check_version(self) -> None:
        with suppress(*_DAMAGE):
            if not (version := schema.version_of(self._file)):
                raise InputError("it is empty, or is some other database")
            check_version(version, schema.VERSION)

    def game_ids(self) -> Sequence[int]:
        with suppress(*_DAMAGE):
            query = "SELECT id FROM games NOT INDEXED UNION SELECT id FROM records ORDER BY id"
            return [number for (number,) in self._file.execute(query)]
        self.is_whole = False
        return range(1, self.last_id("games") + 1)

    def last_id(self, table: str) -> int:
        """SQLite's own count for `games` covers those that were deleted too."""
        queries = [
            f"SELECT max(id) FROM {table}",
            f"SELECT seq FROM sqlite_sequence WHERE name = '{table}'",
        ]
        found = [0]
        for db in filter(None, (self._file, self._backup)):
            for query in queries:
                with suppress(*_DAMAGE, TypeError, ValueError):
                    found += [int(number) for (number,) in db.execute(query)]
        return min(max(found), MOST_IDS)

    def row(self, table: str, number: int) -> Any:
        """None if there is no such row, or it is lost."""
        query = f"SELECT {_COLUMNS[table]} FROM {table} WHERE id = ?"
        with suppress(*_DAMAGE):
            return self._file.execute(query, (number,)).fetchone()
        with suppress(*_DAMAGE):
            if row := self._backup and self._backup.execute(query, (number,)).fetchone():
                self.used_backup = True
                return row
        return None

    def record(self, number: int) -> Record | None:
        """None if there is no sign of such a game."""
        if stored := self.row("records", number):
            return schema.read_record(stored[0])
        if listed := self.row("games", number):
            raise InputError(f"the moves of {listed[-2]!s} - {listed[-1]!s} are lost")
        return None

    def copy_into(self, db: sqlite3.Connection) -> tuple[int, int]:
        """How many games it recovered, and lost. They keep their ids, so a live one goes on."""
        recovered = lost = 0
        changed, is_played = time.time(), True  # A game with no row takes after the one before.
        for number in self.game_ids():
            try:
                if not (record := self.record(number)):
                    continue
            except InputError:
                lost += 1
                continue
            revision, when, kind, words, *_ = self.row("games", number) or (0, None, None, None)
            changed = float(when or 0) if schema.is_time(when) else changed
            is_played = is_played if kind is None else kind not in (1, 2)
            schema.add(db, record, None if is_played else "", number, _words(record, words))
            query = "UPDATE games SET revision = ?, changed = ? WHERE id = ?"
            db.execute(query, (revision if isinstance(revision, int) else 0, changed, number))
            if study := self.row("studies", number):
                query = "INSERT OR IGNORE INTO studies VALUES (?, ?, ?, ?, ?)"
                db.execute(query, (number, *study))
            recovered += 1
        puzzles = (self.row("puzzles", n) for n in range(1, self.last_id("puzzles") + 1))
        query = "INSERT OR IGNORE INTO puzzles VALUES (NULL, ?, ?, ?, ?, ?)"
        db.executemany(query, filter(None, puzzles))
        db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", (self.last_id("games"),))
        return recovered, lost


def _words(record: Record, stored: object) -> str:
    """The stored ones have the name of the file that it came from. They may lack its opening."""
    fresh = words_of(record).split()
    return " ".join(dict.fromkeys([*fresh, *str(stored or "").split()]))


def is_library(path: Path, head: bytes) -> bool:
    """By its first bytes or, since those may be the damaged ones, by its name."""
    return head.startswith((MAGIC, bytes(len(MAGIC)))) or ".sqlite" in path.suffixes


def read_records(path: Path) -> Generator[Record | InputError, None, None]:
    """Each game with its notes, oldest first, or in its place what is wrong with it."""
    with closing(Reader(path.resolve())) as reader:  # SQLite's log lies beside a link's target.
        reader.check_version()
        for number in reader.game_ids():
            try:
                if record := reader.record(number):
                    _, notes, review, _ = reader.row("studies", number) or [None] * 4
                    yield with_notes_and_review(record, notes, review)
            except InputError as error:
                yield error
        if not reader.is_whole:
            yield InputError("the file is damaged, so it may have had more games")
