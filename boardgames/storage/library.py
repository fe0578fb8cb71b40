"""Every game that was played or opened, in one SQLite file that several programs may share."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from boardgames.core.errors import InputError
from boardgames.core.phrase import joined, tr
from boardgames.core.player import HUMAN
from boardgames.core.record import RESULTS, WINNERS, Record
from boardgames.folders import home
from boardgames.storage import schema
from boardgames.storage.database import Database
from boardgames.storage.notes import with_notes_and_review
from boardgames.storage.schema import TIMEOUT, Key, Kind
from boardgames.storage.search import folded, words_of
from boardgames.wording import shown_name

GAMES_INDEXED_AT_ONCE = 25
MAX_RECENT_NAMES = 12
MAX_SEARCH_WORDS = 20
_COLUMNS = "id, revision, changed, game, first, second, result, plies, imported"


class Entry(NamedTuple):
    """A row of the list of games. If it is `damaged`, defaults stand in for its bad values."""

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
        return joined(" \N{EN DASH} ", (shown_name(n) or "?" for n in (self.first, self.second)))


class Finished(NamedTuple):
    """A game that was played here to its end. `helped` means with hints, takebacks or the like."""

    game: str
    options: Mapping[str, Any]
    names: tuple[str, str]
    players: tuple[str, str]
    result: str
    helped: bool
    matched: bool = False
    """Whether Match me chose its level."""
    time: float = 0.0


class Library(Database):
    """The stored games. Errors raise `InputError`. Repairs are told to `tell` or `notices`."""

    def __init__(
        self,
        path: Path | None = None,
        timeout: float = TIMEOUT,
        tell: Callable[[str], object] | None = None,
    ) -> None:
        self.notices: list[str] = []
        super().__init__(path or home() / "library.sqlite", timeout, tell or self.notices.append)

    def save(self, record: Record, key: Key | None = None) -> Key:
        """Update the game at `key`. With no key, or if another program changed it, add a game."""

        def update_or_add(db: sqlite3.Connection) -> Key:
            updated = schema.update(db, key, record) if key else None
            return updated or schema.add(db, record)

        return self.write(update_or_add)

    def rename(self, key: Key, names: tuple[str, str]) -> None:
        """Change the players' names. Without this, `save` would take it for a different game."""
        query = "UPDATE games SET first = ?, second = ? WHERE id = ? AND revision = ?"
        self.write(lambda db: db.execute(query, (*names, *key)))

    def add_imported(self, records: Sequence[Record], source: str) -> tuple[list[int], int]:
        """Add the games that are new. Returns every game's id, and how many were here already."""
        search_words = [words_of(record, source) for record in records]  # Slow, so before locking.

        def add_all(db: sqlite3.Connection) -> tuple[list[int], int]:
            ids, known = [], 0
            for record, words in zip(records, search_words, strict=True):
                query = "SELECT id FROM games WHERE digest = ?"
                if row := db.execute(query, (schema.digest(record),)).fetchone():
                    db.execute("UPDATE games SET words = ? WHERE id = ?", (words, row[0]))
                row = row or _find_exported(db, record)
                known += bool(row)
                ids.append(row[0] if row else schema.add(db, record, source, words=words).id)
            return ids, known

        return self.write(add_all)

    def delete(self, *keys: Key) -> None:
        """Delete games, except any that has changed since its key was read."""
        query = "DELETE FROM games WHERE id = ? AND (revision = ? OR typeof(revision) != 'integer')"
        self.write(lambda db: db.executemany(query, keys))

    def entry(self, game_id: int) -> Entry | None:
        rows = self.read(f"SELECT {_COLUMNS} FROM games WHERE id = ?", game_id)
        return _entry(rows[0]) if rows else None

    def record(self, game_id: int) -> Record:
        """The game as it was played or imported, without the notes that `studies` adds."""
        for (stored,) in self.read("SELECT CAST(json AS BLOB) FROM records WHERE id = ?", game_id):
            return schema.read_record(stored)
        raise InputError(tr("that game is no longer in the library"))

    def count(self, search: str = "", kind: Kind | None = None) -> int:
        condition, words = _where(search, kind)
        return sum(n for (n,) in self.read(f"SELECT count(*) FROM games {condition}", *words))

    def entries(
        self, search: str = "", start: int = 0, count: int = -1, kind: Kind | None = None
    ) -> list[Entry]:
        """List games, newest first. Each word of `search` must occur in a game's `words_of`.

        If `search` has several lines, a game needs to match only one.
        """
        condition, words = _where(search, kind)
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
        """List finished games, oldest first. It uses `json_extract`, as whole records are slow."""
        query = """SELECT game, first, second, result, changed,
            json_extract(json, '$.options', '$.players', '$.tags.Helped', '$.tags.Level')
            FROM games JOIN records USING (id)
            WHERE NOT imported AND result != '*' AND (?1 IS NULL OR game = ?1)
            AND (?2 IS NULL OR ?2 IN (first, second)) AND json_valid(json) ORDER BY changed, id"""
        games = []
        for game_id, first, second, result, changed, facts in self.read(query, game, name):
            is_valid = result in WINNERS and all(type(t) is str for t in (game_id, first, second))
            if is_valid and (parsed := _parse_facts(facts)):
                options, players, helped, matched = parsed
                names, time = (first, second), changed if schema.is_time(changed) else 0.0
                games.append(
                    Finished(game_id, options, names, players, result, helped, matched, time)
                )
        return games

    def index_some(self) -> bool:
        """Index a few of the games that a migration left. Returns whether there were any."""
        if has_work := bool(self.read("SELECT 1 FROM unindexed LIMIT 1")):
            self.write(lambda db: schema.index(db, GAMES_INDEXED_AT_ONCE))
        return has_work

    def names(self) -> list[str]:
        """The names of the people who have played here lately, the latest first."""
        query = """SELECT CAST(json AS BLOB) FROM games JOIN records USING (id)
            WHERE NOT imported ORDER BY id DESC LIMIT 200"""
        names: list[str] = []
        for (stored,) in self.read(query):
            with suppress(InputError):  # The list of games shows that it is damaged.
                record = schema.read_record(stored)
                seats = zip(record.names, record.players, strict=True)
                names += [name for name, player in seats if name and player == HUMAN]
        return list(dict.fromkeys(names))[:MAX_RECENT_NAMES]


def _find_exported(db: sqlite3.Connection, record: Record) -> tuple[int] | None:
    """The id of a game that would be exported as this record, with its notes and its review."""
    query = """SELECT id, CAST(json AS BLOB), notes, review FROM games JOIN studies USING (id)
        JOIN records USING (id) WHERE first = ? AND second = ? AND plies = ?"""
    rows = db.execute(query, (*record.names, len(record.moves))).fetchall() if record.notes else []
    for game_id, stored, *study in rows:
        with suppress(InputError):
            exported = with_notes_and_review(schema.read_record(stored), *study)
            if schema.digest(exported) == schema.digest(record):
                return (game_id,)
    return None


@lru_cache(maxsize=1_024)
def _parse_facts(facts: str) -> tuple[Mapping[str, Any], tuple[str, str], bool, bool] | None:
    """The options, players and flags that `finished` selects; None if they are damaged."""
    with suppress(ValueError, TypeError):
        options, players, helped, level = json.loads(facts)
        first, second = map(str, players or (HUMAN, HUMAN))
        return dict(options or {}), (first, second), helped == "yes", level == "matched"
    return None


def _entry(row: Sequence[Any]) -> Entry:
    """Build an entry from a row, checking every value, since the file may be damaged."""
    game_id, revision, changed, game, first, second, result, plies, kind = row
    valid: list[Any] = [
        revision if isinstance(revision, int) else 0,
        changed if schema.is_time(changed) else 0.0,
        *(text if isinstance(text, str) else "" for text in (game, first, second)),
        result if result in RESULTS else "*",
        plies if isinstance(plies, int) and plies >= 0 else 0,
        Kind(kind) if kind in list(Kind) else Kind.PLAYED,
    ]
    return Entry(game_id, *valid)._replace(damaged=valid != list(row[1:]))


def _where(search: str, kind: Kind | None) -> tuple[str, list[str]]:
    """The WHERE clause for a search, and its parameters."""
    lines = [words for line in folded(search).splitlines() if (words := line.split())]
    lines = [words[:MAX_SEARCH_WORDS] for words in lines]
    either = " OR ".join(" AND ".join(["instr(words, ?)"] * len(words)) for words in lines)
    conditions = [f"({either})"] if lines else []
    if kind is not None:  # A row with an invalid kind is listed among the games played.
        conditions.append(f"imported IS {kind:d}" if kind else "imported NOT IN (1, 2)")
    return (f"WHERE {' AND '.join(conditions)}" if conditions else ""), list(chain(*lines))
