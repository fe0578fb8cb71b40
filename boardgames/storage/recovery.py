"""Reading whatever is readable in a library file, damaged or not, without changing it.

Rows are fetched one at a time by id, so a damaged page loses only its own rows. Those are taken
from the backup, if it has them.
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
from boardgames.storage.schema import Kind
from boardgames.storage.search import words_of

MAGIC = b"SQLite format 3\0"
MAX_IDS = 2_000_000
"""A limit on the ids to try, since a damaged file may claim any number of rows."""
_DAMAGE = (sqlite3.Error, UnicodeDecodeError)
_COLUMNS = {
    "games": "revision, changed, imported, words, first, second",
    "records": "CAST(json AS BLOB)",
    "studies": "revision, notes, review, searched",
    "puzzles": "digest, game, json, due, streak",
    "puzzle_tries": "name, game, digest, time, solved, rating, deviation",
}


def backup_path(library: Path) -> Path:
    return library.with_name(f"{library.name}.backup")


class Reader:
    def __init__(self, path: Path) -> None:
        self._file = schema.connect(path, schema.TIMEOUT, writes=False)
        self._backup = None
        if backup_path(path).exists():
            self._backup = schema.connect(backup_path(path), 0, writes=False)
        self.used_backup = False
        self.is_whole = True
        """Whether the file could list its games."""
        with suppress(*_DAMAGE):  # This makes SQLite tolerate a bad schema or a truncated file.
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
            return [row_id for (row_id,) in self._file.execute(query)]
        self.is_whole = False
        return range(1, self.last_id("games") + 1)

    def last_id(self, table: str) -> int:
        """The highest id that the table has used. For `games`, that includes deleted ones."""
        queries = [
            f"SELECT max(id) FROM {table}",
            f"SELECT seq FROM sqlite_sequence WHERE name = '{table}'",
        ]
        found = [0]
        for db in filter(None, (self._file, self._backup)):
            for query in queries:
                with suppress(*_DAMAGE, TypeError, ValueError):
                    found += [int(row_id) for (row_id,) in db.execute(query)]
        return min(max(found), MAX_IDS)

    def row(self, table: str, row_id: int) -> Any:
        """A row from the file or, if that fails, the backup. None if it is absent or lost."""
        query = f"SELECT {_COLUMNS[table]} FROM {table} WHERE id = ?"
        with suppress(*_DAMAGE):
            return self._file.execute(query, (row_id,)).fetchone()
        with suppress(*_DAMAGE):
            if row := self._backup and self._backup.execute(query, (row_id,)).fetchone():
                self.used_backup = True
                return row
        return None

    def record(self, row_id: int) -> Record | None:
        """A game's record, or None if there is no such game. Raises if its moves are lost."""
        if stored := self.row("records", row_id):
            return schema.read_record(stored[0])
        if listed := self.row("games", row_id):
            raise InputError(f"the moves of {listed[-2]!s} - {listed[-1]!s} are lost")
        return None

    def copy_into(self, db: sqlite3.Connection) -> tuple[int, int]:
        """Returns the counts of recovered and lost games. Ids are kept, so autosave can go on."""
        recovered = lost = 0
        # A game whose row in `games` is lost inherits these two from the game before it.
        changed, is_played = time.time(), True
        for row_id in self.game_ids():
            try:
                if not (record := self.record(row_id)):
                    continue
            except InputError:
                lost += 1
                continue
            revision, when, kind, words, *_ = self.row("games", row_id) or (0, None, None, None)
            changed = float(when or 0) if schema.is_time(when) else changed
            is_played = is_played if kind is None else kind not in (Kind.IMPORTED, Kind.STUDY)
            schema.add(db, record, None if is_played else "", row_id, _words(record, words))
            query = "UPDATE games SET revision = ?, changed = ? WHERE id = ?"
            db.execute(query, (revision if isinstance(revision, int) else 0, changed, row_id))
            if study := self.row("studies", row_id):
                query = "INSERT OR IGNORE INTO studies VALUES (?, ?, ?, ?, ?)"
                db.execute(query, (row_id, *study))
            recovered += 1
        for table in ("puzzles", "puzzle_tries"):
            rows = (self.row(table, n) for n in range(1, self.last_id(table) + 1))
            blanks = ", ".join("?" for _ in _COLUMNS[table].split(","))
            query = f"INSERT OR IGNORE INTO {table} ({_COLUMNS[table]}) VALUES ({blanks})"
            db.executemany(query, filter(None, rows))
        db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", (self.last_id("games"),))
        return recovered, lost


def _words(record: Record, stored: object) -> str:
    """Merge the stored search words, which name the source file, with freshly computed ones."""
    fresh = words_of(record).split()
    return " ".join(dict.fromkeys([*fresh, *str(stored or "").split()]))


def is_library(path: Path, head: bytes) -> bool:
    """Recognise a library by its first bytes or, since those may be damaged, by its name."""
    return head.startswith((MAGIC, bytes(len(MAGIC)))) or ".sqlite" in path.suffixes


def read_records(path: Path) -> Generator[Record | InputError, None, None]:
    """Yield each game with its notes, oldest first; for a damaged game, yield its error."""
    with closing(Reader(path.resolve())) as reader:  # SQLite's log lies beside a link's target.
        reader.check_version()
        for row_id in reader.game_ids():
            try:
                if record := reader.record(row_id):
                    _, notes, review, _ = reader.row("studies", row_id) or [None] * 4
                    yield with_notes_and_review(record, notes, review)
            except InputError as error:
                yield error
        if not reader.is_whole:
            yield InputError("the file is damaged, so it may have had more games")
