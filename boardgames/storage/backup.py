"""A backup of the whole library, and merging one into a library.

It is a JSON file of games, with the key "library" for the rest: once in each game, and once at the
top for the practice tables. A library's own file, even a damaged one, can be restored too.
"""

import json
import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from boardgames.core.errors import InputError
from boardgames.core.phrase import tr
from boardgames.storage import saved, schema
from boardgames.storage.atomic import Backup, naming, replacing
from boardgames.storage.game_files import about_game
from boardgames.storage.library import Library
from boardgames.storage.notes import with_own_notes
from boardgames.storage.recovery import Reader, StoredGame, add_rows, is_library
from boardgames.storage.schema import PRACTICE_TABLES
from boardgames.storage.text_files import as_utf8, encoding_of, open_file

KEY = "library"
GAMES_AT_A_TIME = 200
_BACKUP_HEAD = re.compile(rb'[^\[]*"library"\s*:')
_DROP_OLDER_CARD = "DELETE FROM cards WHERE digest = ? AND coalesce(reviewed, 0) < ?"

Tables = Mapping[str, Sequence[Sequence[Any]]]
Report = Callable[[int | InputError], object]
"""It is given a number of games that have been done, or the reason why one was left out."""


class _Contents(NamedTuple):
    tables: Tables
    games: Iterable[StoredGame | InputError]


class _Twin(NamedTuple):
    """How to find a game here. Several may be alike, so the nth is matched with the nth."""

    digest: bytes
    is_played: bool
    earlier: int


def is_backup(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as stream:
        head = stream.read(400)
        return is_library(path, head) or bool(_BACKUP_HEAD.match(head.replace(b"\0", b"")))
    return False


def back_up(source: Path, target: Path, report: Report, old: Backup | None = None) -> None:
    """Write all that can be read of a library, or of another backup."""

    def lines(games: Iterable[StoredGame | InputError]) -> Iterator[str]:
        for game in games:
            report(game if isinstance(game, InputError) else 1)
            if not isinstance(game, InputError):
                yield _as_text(game)

    with _reading(source) as contents, naming(target, "save"), replacing(target, old) as stream:
        tables = {name: _as_plain(name, rows) for name, rows in contents.tables.items()}
        saved.write_document(stream, {KEY: tables}, lines(contents.games))


def restore(source: Path, library: Library, report: Report) -> None:
    """Add what the library lacks. Nothing is removed, and a second restore adds nothing."""
    seen = Counter[tuple[bytes, bool]]()

    def twin_of(game: StoredGame) -> _Twin:
        key = schema.digest(game.record), game.is_played
        seen[key] += 1
        return _Twin(*key, earlier=seen[key] - 1)

    with _reading(source) as contents:
        remaining = iter(contents.games)
        while batch := list(islice(remaining, GAMES_AT_A_TIME)):
            games = [(game, twin_of(game)) for game in batch if isinstance(game, StoredGame)]
            library.write(partial(_merge_games, games))
            for error in (each for each in batch if isinstance(each, InputError)):
                report(error)
            report(len(games))
        library.write(partial(_merge_tables, contents.tables))


def _merge_games(games: Sequence[tuple[StoredGame, _Twin]], db: sqlite3.Connection) -> None:
    query = """SELECT id FROM games WHERE digest = ? AND (imported = 0) = ?
        ORDER BY id LIMIT 1 OFFSET ?"""
    for game, twin in games:
        if row := db.execute(query, twin).fetchone():
            _merge_study(db, row[0], game)
        else:
            game.add_to(db)


def _merge_study(db: sqlite3.Connection, game_id: int, game: StoredGame) -> None:
    """If both have notes and they differ, those of the backup are kept in a copy of the game."""
    db.execute("INSERT OR IGNORE INTO studies (id) VALUES (?)", (game_id,))
    query = """UPDATE studies SET revision = revision + (notes ISNULL AND ?1 NOTNULL),
        notes = coalesce(notes, ?1), review = coalesce(review, ?2),
        searched = coalesce(searched, ?3) WHERE id = ?4"""
    db.execute(query, (game.notes, game.review, game.searched, game_id))
    (notes,) = db.execute("SELECT notes FROM studies WHERE id = ?", (game_id,)).fetchone()
    if game.notes is not None and game.notes != notes:
        copy = with_own_notes(game.record, game.notes)
        if not db.execute(
            "SELECT 1 FROM games WHERE digest = ?", (schema.digest(copy),)
        ).fetchone():
            schema.add(db, copy, source="")


def _merge_tables(tables: Tables, db: sqlite3.Connection) -> None:
    """Of two cards for the same thing, the one that was reviewed later is kept."""
    reviewed = PRACTICE_TABLES["cards"].index("reviewed")
    db.executemany(_DROP_OLDER_CARD, [(row[0], row[reviewed]) for row in tables["cards"]])
    for name, rows in tables.items():
        add_rows(db, name, rows)
    db.execute(schema.ADD_MISSING_CARDS)


@contextmanager
def _reading(path: Path) -> Iterator[_Contents]:
    def named(games: Iterable[StoredGame | InputError]) -> Iterator[StoredGame | InputError]:
        with naming(path):
            for number, game in enumerate(games, 1):
                is_bad = isinstance(game, InputError)
                yield InputError(about_game(path, number, game)) if is_bad else game

    with naming(path):
        stream = open_file(path)
    with stream:
        if is_library(path, stream.peek()):
            with closing(Reader(path.resolve())) as reader:
                with naming(path):
                    reader.check_version()
                    tables = {name: reader.rows(name) for name in PRACTICE_TABLES}
                    if not (any(tables.values()) or reader.game_ids() or reader.is_whole):
                        raise InputError(tr("the file is damaged, and nothing in it can be read"))
                yield _Contents(tables, named(reader.games_and_losses()))
        else:
            with naming(path):
                if b"{" not in stream.peek()[:100]:
                    raise InputError(tr("it is no backup of a library; open it as a file of games"))
                document = saved.read_document(as_utf8(stream, encoding_of(stream)))
                tables = _tables_in(document.get(KEY))
            yield _Contents(tables, named(map(_game_in, document["games"])))


def _as_text(game: StoredGame) -> str:
    """The game as it is exported. If that differs from its record, the record is there too."""
    exported = game.exported
    more = {name: _scalar(value) for name, value in game._asdict().items() if value is not None}
    more["record"] = None if exported == game.record else saved.to_text(game.record)
    return f'{saved.to_text(exported).removesuffix("}")}, "{KEY}": {json.dumps(more)}}}'


def _game_in(entry: Any) -> StoredGame | InputError:
    try:
        record = saved.from_dict(entry)
    except InputError as error:
        return error
    more = entry.get(KEY) if isinstance(entry.get(KEY), dict) else {}
    with suppress(InputError):  # Without it, the notes become a part of the game.
        record = schema.read_record(more["record"]) if more.get("record") else record
    changed = more["changed"] if schema.is_time(more.get("changed")) else 0.0
    rest = (_scalar(more.get(name)) for name in ("words", "notes", "review", "searched"))
    return StoredGame(record, changed, more.get("is_played") is True, *rest)


def _as_plain(table: str, rows: Sequence[Sequence[object]]) -> list[dict[str, object]]:
    """A row whose digest is damaged is of no use, and would keep the rest from being restored."""
    columns = PRACTICE_TABLES[table]
    usable = (row for row in rows if isinstance(row[columns.index("digest")], bytes))
    return [dict(zip(columns, map(_scalar, row), strict=True)) for row in usable]


def _tables_in(plain: Any) -> dict[str, list[Any]]:
    if not isinstance(plain, dict):
        raise InputError(tr("it holds games, but is no backup of a library"))

    def value(row: Mapping[str, Any], column: str) -> object:
        return bytes.fromhex(row[column]) if column == "digest" else _scalar(row.get(column))

    try:
        return {
            name: [[value(row, column) for column in columns] for row in plain.get(name, [])]
            for name, columns in PRACTICE_TABLES.items()
        }
    except (LookupError, TypeError, ValueError, AttributeError):
        message = tr('its "{key}" is damaged; its games can still be imported', key=KEY)
        raise InputError(message) from None


def _scalar(value: object) -> object:
    """The value in a form that both JSON and SQLite can hold, or else None."""
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, str):
        return schema.storable(value)
    return value if isinstance(value, int | float) and abs(value) < 2**63 else None
