"""Every game that was played or opened, in one SQLite file that several programs may share."""

import hashlib
import sqlite3
import time
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from boardgames.core.errors import InputError
from boardgames.core.files import check_version, naming, parse_json, set_aside
from boardgames.core.record import Record
from boardgames.folders import home
from boardgames.records import saved

T = TypeVar("T")

VERSION = 1
PATIENCE = 5.0
"""Seconds to wait for another program's write."""

# Lists and searches read `games` alone, so the bulky records are apart from it.
SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL, changed REAL NOT NULL,
        game TEXT NOT NULL, first TEXT NOT NULL, second TEXT NOT NULL, result TEXT NOT NULL,
        plies INTEGER NOT NULL, words TEXT NOT NULL, imported INTEGER NOT NULL,
        digest BLOB NOT NULL)""",
    """CREATE TABLE records (
        id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, json TEXT NOT NULL)""",
    "CREATE INDEX by_time ON games (changed, id, words)",
    "CREATE INDEX by_pair ON games (first, second, result)",
    "CREATE INDEX by_digest ON games (digest)",
    "CREATE INDEX unfinished ON games (changed) WHERE result = '*' AND NOT imported",
    f"PRAGMA user_version = {VERSION}",
)
_COLUMNS = "id, revision, changed, game, first, second, result, plies, imported"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Key(NamedTuple):
    """A game as one program last saw it."""

    id: int
    revision: int


class Entry(NamedTuple):
    """A game as it is listed. It is `imported` if it came from a file."""

    id: int
    revision: int
    changed: float
    game: str
    first: str
    second: str
    result: str
    plies: int
    imported: bool

    @property
    def key(self) -> Key:
        return Key(self.id, self.revision)

    @property
    def players(self) -> str:
        return f"{self.first or '?'} \N{EN DASH} {self.second or '?'}"


class Tally(NamedTuple):
    """One name's record against one opponent."""

    name: str
    opponent: str
    wins: int
    draws: int
    losses: int


class _ForeignFileError(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_NOTADB


class Library:
    """A method that fails raises an `InputError`. Whoever uses it shows and clears `notices`."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "library.sqlite"
        self.notices: list[str] = []
        self._connection: sqlite3.Connection | None = None
        self._identity: int | None = None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def save(self, record: Record, key: Key | None = None) -> Key:
        """Replace a game. If another program has changed or deleted it, this becomes a new one."""
        return self._write(lambda db: (key and _update(db, key, record)) or _add(db, record))

    def add_imported(self, records: Sequence[Record], source: str) -> list[int]:
        """Returns their ids. A game that is here already is not added again."""

        def add(db: sqlite3.Connection, record: Record) -> int:
            query = "SELECT id FROM games WHERE digest = ?"
            for (known,) in db.execute(query, (_digest(record),)).fetchall():
                query = "UPDATE games SET words = ? WHERE id = ?"
                db.execute(query, (_words(record, source), known))
                return int(known)
            return _add(db, record, source).id

        return self._write(lambda db: [add(db, record) for record in records])

    def delete(self, key: Key) -> None:
        """A game that has changed since it was seen stays."""
        self._write(lambda db: db.execute("DELETE FROM games WHERE id = ? AND revision = ?", key))

    def entry(self, game_id: int) -> Entry | None:
        rows = self._read(f"SELECT {_COLUMNS} FROM games WHERE id = ?", game_id)
        return Entry(*rows[0]) if rows else None

    def record(self, game_id: int) -> Record:
        for (text,) in self._read("SELECT json FROM records WHERE id = ?", game_id):
            with naming(self.path):
                return saved.from_dict(parse_json(str(text)))
        raise InputError("that game is no longer in the library")

    def count(self, search: str = "") -> int:
        condition, words = _matching(search)
        return sum(n for (n,) in self._read(f"SELECT count(*) FROM games {condition}", *words))

    def entries(self, search: str = "", start: int = 0, count: int = -1) -> list[Entry]:
        """The newest first. Each word of `search` must occur in its names, tags, game or file."""
        condition, words = _matching(search)
        query = f"SELECT {_COLUMNS} FROM games {condition} ORDER BY changed DESC, id DESC"
        return [Entry(*r) for r in self._read(f"{query} LIMIT ? OFFSET ?", *words, count, start)]

    def unfinished(self, games: Iterable[str]) -> Entry | None:
        """The latest game, of these kinds, that was played here and has no result."""
        kinds = list(games)
        condition = f"result = '*' AND NOT imported AND game IN ({', '.join('?' * len(kinds))})"
        query = f"SELECT {_COLUMNS} FROM games WHERE {condition} ORDER BY changed DESC LIMIT 1"
        return next((Entry(*row) for row in self._read(query, *kinds)), None)

    def tallies(self, search: str = "", most: int = 1_000) -> list[Tally]:
        """Those with the most games first. Each word of `search` must occur in one of the names."""
        counts: dict[tuple[str, str], list[int]] = {}
        query = "SELECT first, second, result, count(*) FROM games GROUP BY first, second, result"
        for first, second, result, games in self._read(query):
            if (place := {"1-0": 0, "1/2-1/2": 1, "0-1": 2}.get(result)) is not None:
                counts.setdefault((first, second), [0, 0, 0])[place] += games
                counts.setdefault((second, first), [0, 0, 0])[2 - place] += games * (
                    first != second
                )
        words = folded(search).split()
        pairs = [p for p in counts if not words or all(w in folded(" ".join(p)) for w in words)]
        pairs.sort(key=lambda pair: (-sum(counts[pair]), min(pair), max(pair), -counts[pair][0]))
        return [Tally(*pair, *counts[pair]) for pair in pairs[:most]]

    def _read(self, query: str, *values: object) -> list[Any]:
        with naming(self.path):
            if not self.path.exists():
                return []
        return self._use("read", lambda db: db.execute(query, values).fetchall())

    def _write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        def transaction(db: sqlite3.Connection) -> T:
            with db:
                db.execute("BEGIN IMMEDIATE")
                return change(db)

        return self._use("save to", transaction)

    def _use(self, action: str, work: Callable[[sqlite3.Connection], T]) -> T:
        with naming(self.path, action):
            try:
                try:
                    return work(self._connected())
                except sqlite3.DatabaseError as error:
                    if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
                        raise
                    self._set_aside(error)
                    return work(self._connected())
            except (sqlite3.Error, UnicodeError) as error:
                raise InputError(str(error)) from None

    def _connected(self) -> sqlite3.Connection:
        if self._connection and self._identity == self._file_identity():
            return self._connection
        self.close()  # Another program may have set the file aside.
        self.path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(self.path, PATIENCE, isolation_level=None)
        self._identity = self._file_identity()
        try:
            _prepare(db)
        except BaseException:
            db.close()
            raise
        self._connection = db
        return db

    def _file_identity(self) -> int | None:
        with suppress(OSError):
            return self.path.stat().st_ino
        return None

    def _set_aside(self, error: Exception) -> None:
        self.close()
        if self._identity == self._file_identity():  # Or another program has done it already.
            aside = set_aside(self.path)
            for suffix in ("-wal", "-shm"):
                with suppress(FileNotFoundError):
                    Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
            self.notices.append(f"the library is damaged ({error}). It is kept as {aside}")


def _prepare(db: sqlite3.Connection) -> None:
    def version() -> int:
        return int(db.execute("PRAGMA user_version").fetchone()[0])

    if not version():
        with db:
            db.execute("BEGIN IMMEDIATE")
            if not version():
                if db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
                    raise _ForeignFileError("it is some other database")
                for statement in SCHEMA:
                    db.execute(statement)
    check_version(version(), VERSION)
    with suppress(sqlite3.OperationalError):  # It is busy or read-only, and works without this.
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = NORMAL")  # A commit outlives a kill, with no disk wait.
    db.execute("PRAGMA foreign_keys = ON")


def _add(db: sqlite3.Connection, record: Record, source: str | None = None) -> Key:
    """`source` names the file that it is imported from."""
    facts = (time.time(), record.game, *record.names, record.result, len(record.moves))
    marks = (_words(record, source or ""), source is not None, _digest(record))
    query = "INSERT INTO games VALUES (NULL, 0, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    game_id = db.execute(query, (*facts, *marks)).lastrowid or 0
    db.execute("INSERT INTO records VALUES (?, ?)", (game_id, _json(record)))
    return Key(game_id, 0)


def _update(db: sqlite3.Connection, key: Key, record: Record) -> Key | None:
    query = """UPDATE games SET revision = revision + 1, changed = ?, result = ?, plies = ?,
        words = ?, digest = ? WHERE id = ? AND revision = ? AND first = ? AND second = ?"""
    facts = (time.time(), record.result, len(record.moves), _words(record), _digest(record))
    if not db.execute(query, (*facts, *key, *record.names)).rowcount:
        return None
    db.execute("UPDATE records SET json = ? WHERE id = ?", (_json(record), key.id))
    return Key(key.id, key.revision + 1)


def _json(record: Record) -> str:
    return _bytes(saved.to_text(record)).decode()


def _digest(record: Record) -> bytes:
    """It leaves out what an export may add or drop, so a game is known when it comes back."""
    tags = {k: v for k, v in sorted(record.tags.items()) if v.strip("?.") and k != "TimeControl"}
    bare = replace(record, tags=tags, players=("", ""), takebacks=True, clock=None, time_left=None)
    return hashlib.sha256(_json(bare).encode()).digest()[:16]


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "replace")


def folded(text: str) -> str:
    """Without case or accents, for searching."""
    letters = unicodedata.normalize("NFKD", _bytes(text).decode().casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _words(record: Record, source: str = "") -> str:
    tags = (record.tags.get(name, "")[:80] for name in ("Event", "Site", "Date", "Opening"))
    return folded(" ".join((*record.names, record.game, record.result, *tags, source)))


def _matching(search: str) -> tuple[str, list[str]]:
    words = folded(search).split()[:20]
    return "WHERE " * bool(words) + " AND ".join(["instr(words, ?)"] * len(words)), words
