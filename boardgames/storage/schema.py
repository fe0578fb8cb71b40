"""The library's tables, and how a game is written into them."""

import hashlib
import sqlite3
import time
from contextlib import suppress
from dataclasses import replace
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from boardgames.core.errors import InputError
from boardgames.core.phrase import tr
from boardgames.core.record import Record, is_study
from boardgames.storage import saved
from boardgames.storage.documents import check_version, parse_json
from boardgames.storage.search import opening_words, words_of

VERSION = 5
TIMEOUT = 5.0
"""Seconds to wait for another program's write."""
BRIEF_TIMEOUT = 0.1
"""The timeout to use where a person would notice the wait."""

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
)
LATER_TABLES = {
    2: (
        """TABLE studies (
            id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            revision INTEGER NOT NULL DEFAULT 0, notes TEXT, review TEXT, searched INTEGER)""",
        """TABLE puzzles (
            id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, game TEXT NOT NULL,
            json TEXT NOT NULL, due REAL, streak INTEGER NOT NULL)""",
    ),
    3: ("TABLE unindexed (id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE)",),
    4: (
        """TABLE puzzle_tries (
            id INTEGER PRIMARY KEY, name TEXT NOT NULL, game TEXT NOT NULL, digest BLOB NOT NULL,
            time REAL NOT NULL, solved INTEGER NOT NULL, rating REAL NOT NULL,
            deviation REAL NOT NULL, UNIQUE (name, game, digest))""",
    ),
    5: (
        """TABLE cards (
            id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, due REAL, added REAL,
            reviewed REAL, stability REAL, difficulty REAL, step INTEGER)""",
        "TABLE endings (id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, time REAL NOT NULL)",
        """TABLE checked_moves (
            id INTEGER PRIMARY KEY, digest BLOB NOT NULL, move TEXT NOT NULL, blunder TEXT,
            UNIQUE (digest, move))""",
    ),
}
"""The tables that migrations add, by the version that added them."""
PRACTICE_TABLES = {
    "puzzles": ("digest", "game", "json", "due", "streak"),
    "puzzle_tries": ("name", "game", "digest", "time", "solved", "rating", "deviation"),
    "cards": ("digest", "due", "added", "reviewed", "stability", "difficulty", "step"),
    "endings": ("digest", "time"),
    "checked_moves": ("digest", "move", "blunder"),
}
"""The columns, apart from `id`, of the tables whose rows belong to no one game."""
ADD_MISSING_CARDS = """INSERT OR IGNORE INTO cards (digest, due, reviewed, stability, difficulty)
    SELECT digest, due, due - 86400 * days, days, 5 FROM (
        SELECT *, CASE streak WHEN 1 THEN 1 WHEN 2 THEN 3 WHEN 3 THEN 9 END AS days FROM puzzles)"""
"""Before version 5, a puzzle's streak gave its interval. In FSRS that is its stability."""
MAX_TIMESTAMP = 32e9
"""Near the year 3000, beyond which Windows has no dates. A later time means damage."""
_EXPORT_TAGS = (
    "TimeControl",
    "TimeControlDetails",
    "WhiteTimeControl",
    "BlackTimeControl",
    "Termination",
)


class Kind(IntEnum):
    """Where a game came from. The column `imported` holds it."""

    PLAYED = 0
    IMPORTED = 1
    STUDY = 2


class Key(NamedTuple):
    """A game's id, and the revision that this program last saw, to detect others' changes."""

    id: int
    revision: int


def connect(path: Path, timeout: float, writes: bool = True) -> sqlite3.Connection:
    """Open a database. A read-only connection creates no side files, so it works in any folder."""
    # Without a write-ahead log, the file is complete, and can be opened as immutable.
    mode = "" if writes else "?mode=ro" if Path(f"{path}-wal").exists() else "?immutable=1"
    # SQLite allows no host in a URI, so a Windows share's host goes into the path.
    address = path.absolute().as_uri().removeprefix("file://")
    db = sqlite3.connect(
        f"file://{'' if address.startswith('/') else '//'}{address}{mode}",
        timeout=timeout,
        isolation_level=None,
        check_same_thread=False,  # The terminal saves from a thread while it awaits a line.
        uri=True,
    )
    db.text_factory = lambda raw: raw.decode(errors="replace")
    return db


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection) -> None:
    """Upgrade the tables, within the caller's transaction. The slow part is left to `index`."""
    if version_of(db) < VERSION:
        for table in _missing_tables(db):
            db.execute(f"CREATE {table}")
        if version_of(db) < 3:
            db.execute("INSERT INTO unindexed SELECT id FROM games")
        db.execute(ADD_MISSING_CARDS)
        db.execute(f"PRAGMA user_version = {VERSION}")


def index(db: sqlite3.Connection, limit: int) -> None:
    """Finish migrating the newest `limit` games: record their openings, and which are studies."""
    query = """SELECT id, imported, CAST(json AS BLOB) FROM unindexed LEFT JOIN games USING (id)
        LEFT JOIN records USING (id) ORDER BY id DESC LIMIT ?"""
    for game_id, kind, stored in db.execute(query, (limit,)).fetchall():
        with suppress(InputError):
            record = read_record(stored)
            query = "UPDATE games SET words = words || ' ' || ?, imported = ? WHERE id = ?"
            db.execute(query, (opening_words(record), kind and _imported_kind(record), game_id))
        db.execute("DELETE FROM unindexed WHERE id = ?", (game_id,))


def read_as_current(db: sqlite3.Connection) -> None:
    """Make an old file readable without changing it: its missing tables become temporary ones."""
    check_version(version_of(db), VERSION)
    db.execute("PRAGMA temp_store = MEMORY")
    for table in _missing_tables(db):
        db.execute(f"CREATE TEMP {table}")
    if version_of(db) < 5:
        db.execute(ADD_MISSING_CARDS)


def _missing_tables(db: sqlite3.Connection) -> list[str]:
    version = version_of(db)
    return [table for since, tables in LATER_TABLES.items() if since > version for table in tables]


def _imported_kind(record: Record) -> Kind:
    return Kind.STUDY if is_study(record) else Kind.IMPORTED


def is_time(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value < MAX_TIMESTAMP


def read_record(stored: object) -> Record:
    """Parse a value of the column `records.json`."""
    try:
        text = stored.decode() if isinstance(stored, bytes) else str(stored)
        return saved.from_dict(parse_json(text))
    except (InputError, UnicodeDecodeError) as error:
        cause = error if isinstance(error, InputError) else tr("it is not UTF-8")
        raise InputError(tr("its record is damaged: {cause}", cause=cause)) from None


def add(
    db: sqlite3.Connection,
    record: Record,
    source: str | None = None,
    game_id: int | None = None,
    words: str = "",
) -> Key:
    """Insert a game. `source` names the file that it is imported from; None if it was played."""
    facts = (time.time(), record.game, *record.names, record.result, len(record.moves))
    kind = Kind.PLAYED if source is None else _imported_kind(record)
    lookup = (words or words_of(record, source or ""), kind, digest(record))
    query = "INSERT INTO games VALUES (?, 0, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    game_id = db.execute(query, (game_id, *facts, *lookup)).lastrowid or 0
    db.execute("INSERT INTO records VALUES (?, ?)", (game_id, as_json(record)))
    return Key(game_id, 0)


def update(db: sqlite3.Connection, key: Key, record: Record) -> Key | None:
    """Overwrite a game. Returns None if its revision or its players' names no longer match."""
    query = """UPDATE games SET revision = revision + 1, changed = ?, result = ?, plies = ?,
        words = ?, digest = ? WHERE id = ? AND revision = ? AND first = ? AND second = ?"""
    facts = (time.time(), record.result, len(record.moves), words_of(record), digest(record))
    if not db.execute(query, (*facts, *key, *record.names)).rowcount:
        return None
    db.execute("UPDATE records SET json = ? WHERE id = ?", (as_json(record), key.id))
    return Key(key.id, key.revision + 1)


def rewrite(db: sqlite3.Connection, game_id: int, record: Record) -> None:
    """Overwrite a game, whatever its revision."""
    for (revision,) in db.execute("SELECT revision FROM games WHERE id = ?", (game_id,)).fetchall():
        update(db, Key(game_id, revision), record)


def digest(record: Record) -> bytes:
    """A hash for finding duplicates. It ignores whatever an export may add or drop."""
    tags = {k: v for k, v in sorted(record.tags.items()) if v.strip("?.") and k not in _EXPORT_TAGS}
    bare = replace(record, tags=tags, players=("", ""), takebacks=True, clock=None, time_left=None)
    bare = replace(bare, reason=str(record.reason))  # Drop the reason's code, as PGN does.
    return hashlib.sha256(as_json(bare).encode()).digest()[:16]


def as_json(record: Record) -> str:
    return storable(saved.to_text(record))


def storable(text: str) -> str:
    """Replace lone surrogates, which SQLite rejects."""
    return text.encode("utf-8", "replace").decode()
