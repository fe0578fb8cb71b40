"""Reading whatever is readable in a library file, damaged or not, without changing it.

Rows are fetched one at a time by id, so a damaged page loses only its own rows. Those are taken
from the backup, if it has them.
"""

import sqlite3
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from boardgames.core.errors import InputError
from boardgames.core.phrase import tr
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
} | {table: ", ".join(columns) for table, columns in schema.PRACTICE_TABLES.items()}


class StoredGame(NamedTuple):
    """All that a library holds of one game. Only the `record` has been checked."""

    record: Record
    changed: float
    is_played: bool
    words: object = ""
    notes: object = None
    review: object = None
    searched: object = None

    @property
    def exported(self) -> Record:
        return with_notes_and_review(self.record, self.notes, self.review)

    def add_to(self, db: sqlite3.Connection, game_id: int | None = None) -> None:
        """Its stored search words name the file that it came from, so fresh ones join them."""
        words = [*words_of(self.record).split(), *str(self.words or "").split()]
        source, text = None if self.is_played else "", " ".join(dict.fromkeys(words))
        game_id = schema.add(db, self.record, source, game_id, schema.storable(text)).id
        db.execute("UPDATE games SET changed = ? WHERE id = ?", (self.changed, game_id))
        if (study := (self.notes, self.review, self.searched)) != (None, None, None):
            db.execute("INSERT INTO studies VALUES (?, 0, ?, ?, ?)", (game_id, *study))


def add_rows(db: sqlite3.Connection, table: str, rows: Iterable[Sequence[object]]) -> None:
    """Add to one of the practice tables, except the rows that it has already."""
    blanks = ", ".join("?" for _ in schema.PRACTICE_TABLES[table])
    db.executemany(f"INSERT OR IGNORE INTO {table} ({_COLUMNS[table]}) VALUES ({blanks})", rows)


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
                raise InputError(tr("it is empty, or is some other database"))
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
            players = f"{listed[-2]!s} - {listed[-1]!s}"
            raise InputError(tr("the moves of {players} are lost", players=players))
        return None

    def rows(self, table: str) -> list[Any]:
        rows = (self.row(table, row_id) for row_id in range(1, self.last_id(table) + 1))
        return list(filter(None, rows))

    def games(self) -> Iterator[tuple[int, StoredGame | InputError]]:
        """Each id with its game, or with the reason why that is lost."""
        # A game whose row in `games` is lost inherits these two from the game before it.
        changed, is_played = time.time(), True
        for row_id in self.game_ids():
            try:
                if not (record := self.record(row_id)):
                    continue
            except InputError as error:
                yield row_id, error
                continue
            _, when, kind, words, *_ = self.row("games", row_id) or [None] * 4
            changed = float(when or 0) if schema.is_time(when) else changed
            is_played = is_played if kind is None else kind not in (Kind.IMPORTED, Kind.STUDY)
            _, *study = self.row("studies", row_id) or [None]
            yield row_id, StoredGame(record, changed, is_played, words, *study)

    def games_and_losses(self) -> Iterator[StoredGame | InputError]:
        self.check_version()
        yield from (game for _, game in self.games())
        if not self.is_whole:
            yield InputError(tr("the file is damaged, so it may have had more games"))

    def copy_into(self, db: sqlite3.Connection) -> tuple[int, int]:
        """Returns the counts of recovered and lost games.

        Ids and revisions are kept, so that a game or its notes can go on being saved.
        """
        recovered = lost = 0
        for row_id, game in self.games():
            if isinstance(game, InputError):
                lost += 1
                continue
            game.add_to(db, row_id)
            for table in ("games", "studies"):
                if (row := self.row(table, row_id)) and isinstance(row[0], int):
                    db.execute(f"UPDATE {table} SET revision = ? WHERE id = ?", (row[0], row_id))
            recovered += 1
        for table in schema.PRACTICE_TABLES:
            add_rows(db, table, self.rows(table))
        db.execute(schema.ADD_MISSING_CARDS)
        db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", (self.last_id("games"),))
        return recovered, lost


def is_library(path: Path, head: bytes) -> bool:
    """Recognise a library by its first bytes or, since those may be damaged, by its name."""
    return head.startswith((MAGIC, bytes(len(MAGIC)))) or ".sqlite" in path.suffixes


def read_records(path: Path) -> Generator[Record | InputError, None, None]:
    """Yield each game with its notes, oldest first; for a damaged game, yield its error."""
    with closing(Reader(path.resolve())) as reader:  # SQLite's log lies beside a link's target.
        for game in reader.games_and_losses():
            yield game if isinstance(game, InputError) else game.exported
