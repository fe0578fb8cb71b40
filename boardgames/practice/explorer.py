"""The explorer: the moves that were played from a position, by any order of moves.

Its index has an entry for each position of each game. They are packed into blobs, one for each
bucket of position ids and each batch of games. So adding games only appends, and a query reads
one bucket. The entries of a game that has changed or gone stay, and are skipped.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from boardgames.core.errors import InputError, PluginError, blame
from boardgames.core.game import Notation
from boardgames.core.identity import PositionIds
from boardgames.core.phrase import tr
from boardgames.core.position import Position
from boardgames.core.record import RESULTS, Record, is_study
from boardgames.storage import schema
from boardgames.storage.atomic import file_error, naming
from boardgames.storage.search import folded

VERSION = 1
BUCKETS = 1024
LATEST_GAMES = 8
_ENTRY = np.dtype([("position", "<u4"), ("move", "<u4"), ("number", "<u4"), ("result", "u1")])
_SCHEMA = f"""
    PRAGMA journal_mode = WAL; BEGIN IMMEDIATE; PRAGMA user_version = {VERSION};
    CREATE TABLE IF NOT EXISTS games (
        number INTEGER PRIMARY KEY, id INTEGER UNIQUE, stamp BLOB, first TEXT, second TEXT);
    CREATE TABLE IF NOT EXISTS entries (bucket INTEGER, packed BLOB);
    CREATE INDEX IF NOT EXISTS by_first ON games (first);
    CREATE INDEX IF NOT EXISTS by_second ON games (second);
    CREATE INDEX IF NOT EXISTS by_bucket ON entries (bucket); COMMIT;"""
_NAME_COLUMNS = "first", "second"


class Results(NamedTuple):
    """For the side to move. `games` includes those with no result."""

    games: int
    wins: int
    draws: int
    losses: int


class Found(NamedTuple):
    """`moves` has the most played first. `latest` has the ids of the last games to be added."""

    games: int
    moves: dict[Notation, Results]
    latest: list[int]


class IndexedGame(NamedTuple):
    """`stamp` is whatever shows later that the game has changed."""

    id: int
    stamp: bytes
    names: tuple[str, str]
    result: str
    moves: Mapping[bytes, str]


def moves_by_position(ids: PositionIds, record: Record) -> dict[bytes, str]:
    """The first move played in each position, as far as the moves are legal. A study has none."""
    moves: dict[bytes, str] = {}
    if is_study(record):
        return moves
    with suppress(InputError, PluginError), blame(ids.game.title):
        for position, word in ids.along(record.start, record.moves):
            moves.setdefault(position, word)
    return moves


class Explorer:
    """With no `path`, the index is in memory. A damaged file is emptied, to be filled again."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._db: sqlite3.Connection | None = None

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def find(self, here: Position, name: str = "", side: int | None = None) -> Found:
        """With a `name`, only that player's games count; with a `side`, only those on that side."""
        with blame(here.game.title):
            bucket, position = np.frombuffer(PositionIds(here.game)(here.state), "<u4")
        with self._opened() as db:
            db.execute("BEGIN")
            blobs = db.execute(
                "SELECT packed FROM entries WHERE bucket = ?", (int(bucket) % BUCKETS,)
            )
            entries = np.frombuffer(b"".join(packed for (packed,) in blobs), _ENTRY)
            entries = entries.compress(entries["position"] == position)
            is_wanted = ~np.isin(entries["number"], _numbers(db, "id ISNULL"))
            if name:
                columns = _NAME_COLUMNS if side is None else [_NAME_COLUMNS[side]]
                own = [_numbers(db, f"{column} = ?", folded(name)) for column in columns]
                is_wanted &= np.isin(entries["number"], np.concatenate(own))
            entries = entries.compress(is_wanted)
            last = np.sort(entries["number"])[::-1][:LATEST_GAMES].tolist()
            query = "SELECT id FROM games WHERE number = ?"
            latest = [game_id for number in last for (game_id,) in db.execute(query, (number,))]
        return Found(len(entries), _results_by_move(here, entries), latest)

    def stamps(self) -> dict[int, bytes]:
        """Of the games in the index, by their ids."""
        with self._opened() as db:
            return dict(db.execute("SELECT id, stamp FROM games WHERE id NOTNULL"))

    def add(self, games: Sequence[IndexedGame]) -> None:
        """A game whose id is here already is skipped, since another program has just added it."""
        positions: list[bytes] = []
        moves: list[int] = []
        facts: list[tuple[int, int, int]] = []
        with self._opened() as db:
            db.execute("BEGIN IMMEDIATE")
            query = "INSERT OR IGNORE INTO games VALUES (NULL, ?, ?, ?, ?)"
            for game in games:
                added = db.execute(query, (game.id, game.stamp, *map(folded, game.names)))
                if added.rowcount:
                    number = added.lastrowid or 0
                    positions += game.moves
                    moves += map(_code, game.moves.values())
                    facts.append((number, RESULTS.index(game.result), len(game.moves)))
            db.executemany("INSERT INTO entries VALUES (?, ?)", _packed(positions, moves, facts))

    def remove(self, game_ids: Iterable[int]) -> None:
        """Once most of the index would be skipped, it is emptied instead."""
        with self._opened() as db:
            db.execute("BEGIN IMMEDIATE")
            db.executemany("UPDATE games SET id = NULL WHERE id = ?", zip(game_ids))
            if db.execute("SELECT count(*) > 2 * count(id) FROM games").fetchone()[0]:
                db.execute("DELETE FROM games")
                db.execute("DELETE FROM entries")

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            self._db = self._db or self._connect()
            with self._db:
                yield self._db
        except (sqlite3.Error, OSError, ValueError, TypeError) as error:
            self.close()
            if not self._path or _is_passing(error):
                raise file_error("use", self._path or Path(":memory:"), error) from None
            with naming(self._path, "rebuild"):
                for suffix in ("", "-wal", "-shm"):
                    Path(f"{self._path}{suffix}").unlink(missing_ok=True)
            raise DamagedIndexError(
                tr("the explorer's index was damaged, and is built again")
            ) from None

    def _connect(self) -> sqlite3.Connection:
        if self._path:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            db = schema.connect(self._path, schema.TIMEOUT)
        else:
            db = sqlite3.connect(":memory:", isolation_level=None)
        self._db = db
        if not schema.version_of(db):
            db.executescript(_SCHEMA)
        if schema.version_of(db) != VERSION:
            raise ValueError("it is of another version")
        db.execute("PRAGMA synchronous = NORMAL")
        return db


class DamagedIndexError(InputError):
    """The index is now empty."""


def _is_passing(error: Exception) -> bool:
    """Whether the cause lies outside the file: another program, a full disk or a lack of rights."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    return isinstance(error, OSError) or code not in (
        sqlite3.SQLITE_CORRUPT,
        sqlite3.SQLITE_NOTADB,
        sqlite3.SQLITE_ERROR,
    )


@lru_cache(maxsize=2**14)
def _code(word: str) -> int:
    return crc32(word.encode(errors="replace"))


def _numbers(db: sqlite3.Connection, condition: str, *values: str) -> NDArray[np.int64]:
    """As one text, which is several times as fast as a row for each."""
    query = f"SELECT group_concat(number) FROM games WHERE {condition}"
    return np.fromstring(db.execute(query, values).fetchone()[0] or "", np.int64, sep=",")


def _packed(
    positions: Sequence[bytes], moves: Sequence[int], facts: Sequence[tuple[int, int, int]]
) -> Iterator[tuple[int, bytes]]:
    """`facts` has each game's number, its result, and how many of the positions are its own."""
    if not positions:
        return
    halves = np.frombuffer(b"".join(positions), "<u4").reshape(-1, 2)
    numbers, results, counts = np.array(facts).T
    entries = np.empty(len(halves), _ENTRY)
    entries["position"], entries["move"] = halves[:, 1], moves
    entries["number"], entries["result"] = numbers.repeat(counts), results.repeat(counts)
    order = np.argsort(buckets := (halves[:, 0] % BUCKETS).astype(np.uint16), kind="stable")
    used, starts = np.unique(buckets[order], return_index=True)
    for bucket, part in zip(used, np.split(entries.take(order), starts[1:]), strict=True):
        yield int(bucket), part.tobytes()


def _results_by_move(here: Position, entries: NDArray[Any]) -> dict[Notation, Results]:
    """The counts follow `RESULTS`: a win for each side, a draw, and no result."""
    pairs, counts = np.unique(
        entries["move"].astype(np.int64) * 4 + entries["result"], return_counts=True
    )
    count_of = dict(zip(pairs.tolist(), counts.tolist(), strict=True))
    moves = {}
    for word in here.by_notation if count_of else ():
        if any(tally := [count_of.get(4 * _code(word) + result, 0) for result in range(4)]):
            moves[word] = Results(sum(tally), tally[here.turn], tally[2], tally[1 - here.turn])
    return dict(sorted(moves.items(), key=lambda item: -item[1].games))
