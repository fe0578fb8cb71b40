"""The library's file: making it, opening it, backing it up, and replacing it when it is damaged."""

import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from boardgames.core.errors import InputError
from boardgames.core.text import plural
from boardgames.storage import schema
from boardgames.storage.atomic import is_read_only, naming, replacing, set_aside
from boardgames.storage.documents import check_version
from boardgames.storage.recovery import Reader, backup_path

T = TypeVar("T")

SIDE_FILES = ("-wal", "-shm")
SECONDS_TO_REBUILD = 60
SMALL_BYTES, SECONDS_BETWEEN_LARGE_BACKUPS = 20 * 2**20, 86_400
"""A small library is backed up whenever a program that changed it closes it."""
_NO_ROOM = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full, or is failing",
}


class BusyError(InputError):
    """Another program is writing to the library. A later try may work."""


class _UnfitError(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_NOTADB


class Database:
    """It waits `patience` seconds for another program's write, and `tell`s of any damage."""

    def __init__(self, path: Path, patience: float, tell: Callable[[str], object]) -> None:
        self.path = Path(os.path.realpath(path))  # SQLite keeps its log beside a link's target.
        self.patience = patience
        self._tell = tell
        self._draft_path = self.path.with_name(f".{self.path.name}.draft")
        self._connection: sqlite3.Connection | None = None
        self._identity: int | None = None

    def wait_at_most(self, seconds: float) -> None:
        self.patience = seconds

    def close(self) -> None:
        if self._connection:
            with suppress(sqlite3.Error, OSError, InputError):  # The last backup then stays.
                self._back_up(self._connection)
        self._disconnect()

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _back_up(self, db: sqlite3.Connection) -> None:
        backup = backup_path(self.path)
        if backup.exists():
            is_old = time.time() - backup.stat().st_mtime > SECONDS_BETWEEN_LARGE_BACKUPS
            if not (db.total_changes and (is_old or self.path.stat().st_size <= SMALL_BYTES)):
                return
        with replacing(backup) as draft, closing(sqlite3.connect(draft.name)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise InputError("it is damaged")

    def use(self, work: Callable[[sqlite3.Connection], T], writes: bool) -> T:
        """Do the work, as one transaction. If the file is damaged, do it again on a new one."""
        try:
            with naming(self.path, "save to" if writes else "read"):
                if is_read_only(self.path) or is_read_only(self.path.parent):
                    return self._read_only(work, writes)
                try:
                    return self._run(work, writes)
                except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                    if _code(error) == sqlite3.SQLITE_READONLY:
                        self._disconnect()  # It was so when it was opened, and is no longer.
                    elif _code(error) == sqlite3.SQLITE_BUSY and not writes:
                        return self._read_only(work, writes)  # Its migration has to wait.
                    elif _code(error) in _NO_ROOM and not writes:
                        return self._read_without_room(work)
                    elif _is_damage(error):
                        self._rebuild()
                    else:
                        raise
                    return self._run(work, writes)
        except (sqlite3.Error, UnicodeError) as error:
            if _code(error) == sqlite3.SQLITE_BUSY:
                raise BusyError("another program is using the library") from None
            action, cause = "save to" if writes else "read", _NO_ROOM.get(_code(error), error)
            raise InputError(f"cannot {action} {self.path}: {cause}") from None

    def _run(self, work: Callable[[sqlite3.Connection], T], writes: bool) -> T:
        while True:
            with self._connected() as db:
                if writes:
                    db.execute("BEGIN IMMEDIATE")
                if self._identity == self._file_identity():  # Or it was rebuilt during the wait.
                    return work(db)

    def _read_only(self, work: Callable[[sqlite3.Connection], T], writes: bool) -> T:
        if writes:
            raise InputError("it is read-only")
        with closing(schema.connect(self.path, self.patience, writes=False)) as db:
            schema.read_as_current(db)
            return work(db)

    def _read_without_room(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Even a reader writes an index of the log beside the file, unless it has it to itself."""
        self._disconnect()
        with closing(schema.connect(self.path, self.patience)) as db:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            schema.read_as_current(db)
            return work(db)

    def _connected(self) -> sqlite3.Connection:
        if not self._connection or self._identity != self._file_identity():
            self._disconnect()  # Another program may have set the file aside.
            self._connection = self._open()
        self._connection.execute(f"PRAGMA busy_timeout = {self.patience * 1000:.0f}")
        return self._connection

    def _open(self) -> sqlite3.Connection:
        if not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._locked():
                if not self.path.exists():
                    with self._draft():
                        pass
                    self._put_the_draft_in_place()
        self._identity = self._file_identity()
        if not self.path.stat().st_size:
            raise _UnfitError("the file is empty")
        for side_file in self._side_files():  # Made beside a read-only file, they are so too.
            with suppress(OSError):
                if is_read_only(side_file):
                    side_file.chmod(self.path.stat().st_mode)
        db = schema.connect(self.path, self.patience)
        try:
            if not (version := schema.version_of(db)):
                raise _UnfitError("it is some other database")
            check_version(version, schema.VERSION)
            with suppress(sqlite3.OperationalError):  # It is busy, and works without this.
                db.execute("PRAGMA journal_mode = WAL")
                db.execute("PRAGMA synchronous = NORMAL")  # A commit outlives a kill, with no wait.
            db.execute("PRAGMA foreign_keys = ON")
            if version < schema.VERSION:
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    schema.migrate(db)
        except BaseException:
            db.close()
            raise
        return db

    def _rebuild(self) -> None:
        self._disconnect()
        with self._locked():
            if self._identity != self._file_identity():
                return  # Another program has done it already.
            with closing(schema.connect(self.path, SECONDS_TO_REBUILD)) as old:
                if self.path.stat().st_size:  # SQLite would take an empty file for a new one.
                    with suppress(sqlite3.Error, UnicodeDecodeError):
                        old.execute("BEGIN IMMEDIATE")  # Nobody saves what would be left behind.
                with closing(Reader(self.path)) as reader, self._draft() as db:
                    recovered, lost = reader.copy_into(db)
            aside = set_aside(self.path)
            for suffix, side_file in zip(SIDE_FILES, self._side_files(), strict=True):
                with suppress(FileNotFoundError):
                    side_file.rename(f"{aside}{suffix}")
            self._put_the_draft_in_place()
        found = f"{plural(recovered, 'game')} recovered, {lost:,} lost"
        if reader.used_backup:
            when = time.localtime(backup_path(self.path).stat().st_mtime)
            found += time.strftime(". Some came from the backup of %Y-%m-%d %H:%M", when)
            found += ", so later changes to them and newer games may be missing"
        found = found if recovered or lost else "no game could be read"
        self._tell(f"the library was damaged: {found}. The old file is kept as {aside}")

    @contextmanager
    def _draft(self) -> Iterator[sqlite3.Connection]:
        """A library appears whole or not at all, so that an empty file is always a damaged one."""
        for suffix in ("", "-journal", *SIDE_FILES):
            Path(f"{self._draft_path}{suffix}").unlink(missing_ok=True)
        with closing(schema.connect(self._draft_path, 0)) as db:
            with db:
                db.execute("BEGIN")
                for statement in schema.SCHEMA:
                    db.execute(statement)
                schema.migrate(db)
                yield db
            with suppress(sqlite3.OperationalError):
                db.execute("PRAGMA journal_mode = WAL")

    def _put_the_draft_in_place(self) -> None:
        for side_file in self._side_files():  # They belong to a library that has gone.
            side_file.unlink(missing_ok=True)
        self._draft_path.rename(self.path)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock  # Here, since it is slow to import and seldom needed.

        with FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=SECONDS_TO_REBUILD):
            yield

    def _side_files(self) -> list[Path]:
        return [Path(f"{self.path}{suffix}") for suffix in SIDE_FILES]

    def _file_identity(self) -> int | None:
        with suppress(OSError):
            return self.path.stat().st_ino
        return None


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _is_damage(error: Exception) -> bool:
    if isinstance(error, UnicodeDecodeError):  # SQLite's complaint quotes a damaged schema.
        return True
    lost_part = re.match("no such (table|column)|table .* has|unsupported file", str(error))
    return bool(lost_part) or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
