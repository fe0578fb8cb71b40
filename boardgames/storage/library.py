"""Every game that was played or opened, in one SQLite file that several programs may share."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from boardgames.core.errors import InputError
from boardgames.core.player import HUMAN
from boardgames.core.record import RESULTS, WINNERS, Record
from boardgames.folders import home
from boardgames.storage import schema
from boardgames.storage.atomic import naming
from boardgames.storage.database import Database
from boardgames.storage.notes import with_notes_and_review
from boardgames.storage.schema import PATIENCE, Key, Kind
from boardgames.storage.search import folded, words_of

T = TypeVar("T")

GAMES_INDEXED_AT_ONCE = 25
_COLUMNS = "id, revision, changed, game, first, second, result, plies, imported"


class Entry(NamedTuple):
    """A game as it is listed.

    If it is `damaged`, its row holds nonsense, and some of these values only stand in for that.
    """

    id: int
    revision: int
    changed: float
    game: str
    first: str
    second: str
    result: str
    plies: int
    kind: Kind
    damaged: bool = False

    @property
    def key(self) -> Key:
        return Key(self.id, self.revision)

    @property
    def players(self) -> str:
        return f"{self.first or '?'} \N{EN DASH} {self.second or '?'}"


class Finished(NamedTuple):
    """A game that was played here to its end. It was `helped` if its tags say so."""

    game: str
    options: Mapping[str, Any]
    names: tuple[str, str]
    players: tuple[str, str]
    result: str
    helped: bool


class Import(NamedTuple):
    """The games' ids, and how many of them were in the library already."""

    ids: list[int]
    known: int


class Library:
    """A method that fails raises an `InputError`. A repair is told to `tell`, or `notices`."""

    def __init__(
        self,
        path: Path | None = None,
        patience: float = PATIENCE,
        tell: Callable[[str], object] | None = None,
    ) -> None:
        self.path = path or home() / "library.sqlite"
        self.notices: list[str] = []
        self._database = Database(self.path, patience, tell or self.notices.append)

    def wait_at_most(self, seconds: float) -> None:
        """For another program's write."""
        self._database.wait_at_most(seconds)

    def close(self) -> None:
        self._database.close()

    def save(self, record: Record, key: Key | None = None) -> Key:
        """Replace a game. If another program has changed or deleted it, this becomes a new one."""
        return self.write(
            lambda db: (key and schema.update(db, key, record)) or schema.add(db, record)
        )

    def rename(self, key: Key, names: tuple[str, str]) -> None:
        """Or `save` would take a game with other names for another game."""
        query = "UPDATE games SET first = ?, second = ? WHERE id = ? AND revision = ?"
        self.write(lambda db: db.execute(query, (*names, *key)))

    def add_imported(self, records: Sequence[Record], source: str) -> Import:
        """A game that is here already is not added again."""
        words_of_each = [words_of(record, source) for record in records]  # Before the lock is held.

        def add_all(db: sqlite3.Connection) -> Import:
            ids, known = [], 0
            for record, words in zip(records, words_of_each, strict=True):
                query = "SELECT id FROM games WHERE digest = ?"
                if row := db.execute(query, (schema.digest(record),)).fetchone():
                    query = "UPDATE games SET words = ? WHERE id = ?"
                    db.execute(query, (words, row[0]))
                    known += 1
                elif row := _studied_as(db, record):
                    known += 1
                ids.append(row[0] if row else schema.add(db, record, source, words=words).id)
            return Import(ids, known)

        return self.write(add_all)

    def delete(self, *keys: Key) -> None:
        """A game that has changed since it was seen stays."""
        query = "DELETE FROM games WHERE id = ? AND (revision = ? OR typeof(revision) != 'integer')"
        self.write(lambda db: db.executemany(query, keys))

    def entry(self, game_id: int) -> Entry | None:
        rows = self.read(f"SELECT {_COLUMNS} FROM games WHERE id = ?", game_id)
        return _entry(rows[0]) if rows else None

    def record(self, game_id: int) -> Record:
        """As it was played or imported. `studies` has what has been added since."""
        for (stored,) in self.read("SELECT CAST(json AS BLOB) FROM records WHERE id = ?", game_id):
            return schema.read_record(stored)
        raise InputError("that game is no longer in the library")

    def count(self, search: str = "", kind: Kind | None = None) -> int:
        condition, words = _matching(search, kind)
        return sum(n for (n,) in self.read(f"SELECT count(*) FROM games {condition}", *words))

    def entries(
        self, search: str = "", start: int = 0, count: int = -1, kind: Kind | None = None
    ) -> list[Entry]:
        """The newest first. Each word of `search` must occur in what `words_of` gives."""
        condition, words = _matching(search, kind)
        query = f"SELECT {_COLUMNS} FROM games {condition} ORDER BY changed DESC, id DESC"
        return list(map(_entry, self.read(f"{query} LIMIT ? OFFSET ?", *words, count, start)))

    def unfinished(self, games: Iterable[str]) -> Entry | None:
        """The latest game, of these kinds, that was played here and has no result."""
        kinds = list(games)
        condition = f"result = '*' AND NOT imported AND game IN ({', '.join('?' * len(kinds))})"
        query = f"SELECT {_COLUMNS} FROM games WHERE {condition} ORDER BY changed DESC LIMIT 20"
        entries = map(_entry, self.read(query, *kinds))
        return next((entry for entry in entries if not entry.damaged), None)

    def finished(self, game: str | None = None, name: str | None = None) -> list[Finished]:
        """Oldest first. SQLite picks the facts out, since reading whole records would be slow."""
        query = """SELECT game, first, second, result,
            json_extract(json, '$.options', '$.players', '$.tags.Helped')
            FROM games JOIN records USING (id)
            WHERE NOT imported AND result != '*' AND (?1 IS NULL OR game = ?1)
            AND (?2 IS NULL OR ?2 IN (first, second)) AND json_valid(json) ORDER BY changed, id"""
        games = []
        for game_id, first, second, result, facts in self.read(query, game, name):
            is_sound = result in WINNERS and all(type(t) is str for t in (game_id, first, second))
            if is_sound and (terms := _terms(facts)):
                options, players, helped = terms
                games.append(Finished(game_id, options, (first, second), players, result, helped))
        return games

    def index_some(self) -> bool:
        """A little of the work that a migration has left. Says if there was any."""
        if is_behind := bool(self.read("SELECT 1 FROM unindexed LIMIT 1")):
            self.write(lambda db: schema.index(db, GAMES_INDEXED_AT_ONCE))
        return is_behind

    def names(self, most: int = 12) -> list[str]:
        """Of the people who have played here lately, the latest first."""
        query = """SELECT CAST(json AS BLOB) FROM games JOIN records USING (id)
            WHERE NOT imported ORDER BY id DESC LIMIT 200"""
        seats = (zip(r.names, r.players, strict=True) for r in self._sound_records(query))
        names = (name for pair in seats for name, player in pair if player == HUMAN)
        return list(dict.fromkeys(filter(None, names)))[:most]

    def _sound_records(self, query: str, *values: object) -> list[Record]:
        records = []
        for (stored,) in self.read(query, *values):
            with suppress(InputError):  # The list of games shows that it is damaged.
                records.append(schema.read_record(stored))
        return records

    def read(self, query: str, *values: object) -> list[Any]:
        with naming(self.path):
            if not self.path.exists():
                return []
        return self._database.use(lambda db: db.execute(query, values).fetchall(), writes=False)

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        return self._database.use(change, writes=True)


def _studied_as(db: sqlite3.Connection, record: Record) -> tuple[int] | None:
    """The id of a game that would be exported as this record, with its notes and its review."""
    query = """SELECT id, CAST(json AS BLOB), notes, review FROM games JOIN studies USING (id)
        JOIN records USING (id) WHERE first = ? AND second = ? AND plies = ?"""
    rows = db.execute(query, (*record.names, len(record.moves))).fetchall() if record.notes else []
    for game_id, stored, *study in rows:
        with suppress(InputError):
            if schema.digest(
                with_notes_and_review(schema.read_record(stored), *study)
            ) == schema.digest(record):
                return (game_id,)
    return None


@lru_cache(maxsize=1_024)
def _terms(facts: str) -> tuple[Mapping[str, Any], tuple[str, str], bool] | None:
    with suppress(ValueError, TypeError):
        options, players, helped = json.loads(facts)
        first, second = map(str, players or (HUMAN, HUMAN))
        return dict(options or {}), (first, second), helped == "yes"
    return None


def _entry(row: Sequence[Any]) -> Entry:
    """Nothing in the file is taken on trust."""
    game_id, revision, changed, game, first, second, result, plies, kind = row
    sound: list[Any] = [
        revision if isinstance(revision, int) else 0,
        changed if schema.is_time(changed) else 0.0,
        *(text if isinstance(text, str) else "" for text in (game, first, second)),
        result if result in RESULTS else "*",
        plies if isinstance(plies, int) and plies >= 0 else 0,
        Kind(kind) if kind in list(Kind) else Kind.PLAYED,
    ]
    return Entry(game_id, *sound)._replace(damaged=sound != list(row[1:]))


def _matching(search: str, kind: Kind | None) -> tuple[str, list[str]]:
    words = folded(search).split()[:20]
    conditions = ["instr(words, ?)"] * len(words)
    if kind is not None:  # A row with nonsense there is listed among the games played.
        conditions.append(f"imported IS {kind:d}" if kind else "imported NOT IN (1, 2)")
    return (f"WHERE {' AND '.join(conditions)}" if conditions else ""), words
