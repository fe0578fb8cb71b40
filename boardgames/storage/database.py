"""The library's SQLite file: creating, opening, backing up, and rebuilding it after damage."""

import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from boardgames.core.errors import InputError
from boardgames.core.phrase import sentences, tr, with_commas
from boardgames.storage import schema
from boardgames.storage.atomic import Action, file_error, is_read_only, naming, replacing, set_aside
from boardgames.storage.documents import check_version
from boardgames.storage.recovery import Reader, backup_path

T = TypeVar("T")

SIDE_FILES = ("-wal", "-shm")
REBUILD_TIMEOUT = 60
SMALL_LIBRARY_BYTES = 20 * 2**20
LARGE_BACKUP_INTERVAL = 86_400
_DISK_FULL = {
    sqlite3.SQLITE_FULL: tr("the disk is full"),
    sqlite3.SQLITE_IOERR: tr("the disk is full, or is failing"),
}


class BusyError(InputError):
    """Another program is writing to the library. A later try may work."""


class _DamagedCopyError(sqlite3.DatabaseError):
    """The library has damage in a part that no query has read."""


class _NotALibraryError(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_NOTADB


class Database:
    """Waits up to `timeout` seconds for another program's write. Reports repairs to `tell`."""

    def __init__(self, path: Path, timeout: float, tell: Callable[[str], object]) -> None:
        self.path = path
        self._file = Path(os.path.realpath(path))  # SQLite keeps its log beside a link's target.
        self._timeout = timeout
        self._tell = tell
        self._draft_path = self._file.with_name(f".{self._file.name}.draft")
        self._connection: sqlite3.Connection | None = None
        self._inode: int | None = None

    def read(self, query: str, *values: object) -> list[Any]:
        """The rows of a query; none if the file does not exist yet."""
        with naming(self.path):
            if not self.path.exists():
                return []
        return self._run(lambda db: db.execute(query, values).fetchall(), writes=False)

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        return self._run(change, writes=True)

    def set_timeout(self, seconds: float) -> None:
        self._timeout = seconds

    def close(self) -> None:
        if self._connection:
            with suppress(sqlite3.Error, OSError, InputError):  # Keep the previous backup.
                try:
                    self._back_up(self._connection)
                except _DamagedCopyError:  # Otherwise there would never be another backup.
                    self._rebuild()
        self._disconnect()

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _back_up(self, db: sqlite3.Connection) -> None:
        """Refresh the backup if we changed the library; for a large library, once a day at most."""
        backup = backup_path(self._file)
        if backup.exists():
            is_old = time.time() - backup.stat().st_mtime > LARGE_BACKUP_INTERVAL
            is_due = is_old or self._file.stat().st_size <= SMALL_LIBRARY_BYTES
            if not (db.total_changes and is_due):
                return
        with replacing(backup) as draft, closing(sqlite3.connect(draft.name)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            with suppress(sqlite3.DatabaseError):
                if copy.execute("PRAGMA quick_check(1)").fetchone() == ("ok",):
                    return
            raise _DamagedCopyError

    def _run(self, work: Callable[[sqlite3.Connection], T], writes: bool) -> T:
        """Run `work` as one transaction. If the file is damaged, rebuild it and try again."""
        action: Action = "save to" if writes else "read"
        try:
            with naming(self._file, action):
                if is_read_only(self._file) or is_read_only(self._file.parent):
                    return self._read_only(work, writes)
                try:
                    return self._transaction(work, writes)
                except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                    if _code(error) == sqlite3.SQLITE_READONLY:
                        self._disconnect()  # It was read-only when opened, but is writable now.
                    elif _code(error) == sqlite3.SQLITE_BUSY and not writes:
                        return self._read_only(work, writes)  # Migrate it another time.
                    elif _code(error) in _DISK_FULL and not writes:
                        return self._read_on_full_disk(work)
                    elif _is_damage(error):
                        self._rebuild()
                    else:
                        raise
                    return self._transaction(work, writes)
        except (sqlite3.Error, UnicodeError) as error:
            if _code(error) == sqlite3.SQLITE_BUSY:
                raise BusyError(tr("another program is using the library")) from None
            cause = _DISK_FULL.get(_code(error), error)
            raise file_error(action, self._file, cause) from None

    def _transaction(self, work: Callable[[sqlite3.Connection], T], writes: bool) -> T:
        while True:
            with self._connected() as db:
                if writes:
                    db.execute("BEGIN IMMEDIATE")
                if self._inode == self._current_inode():  # Else it was rebuilt while we waited.
                    return work(db)

    def _read_only(self, work: Callable[[sqlite3.Connection], T], writes: bool) -> T:
        if writes:
            raise InputError(tr("it is read-only"))
        with closing(schema.connect(self._file, self._timeout, writes=False)) as db:
            schema.read_as_current(db)
            return work(db)

    def _read_on_full_disk(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Read with an exclusive lock, the only mode in which SQLite writes no -shm file."""
        self._disconnect()
        with closing(schema.connect(self._file, self._timeout)) as db:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            schema.read_as_current(db)
            return work(db)

    def _connected(self) -> sqlite3.Connection:
        if not self._connection or self._inode != self._current_inode():
            self._disconnect()  # Another program may have set the file aside.
            self._connection = self._open()
        self._connection.execute(f"PRAGMA busy_timeout = {self._timeout * 1000:.0f}")
        return self._connection

    def _open(self) -> sqlite3.Connection:
        if not self._file.exists():
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._locked():
                if not self._file.exists():
                    with self._draft():
                        pass
                    self._install_draft()
        self._inode = self._current_inode()
        if not self._file.stat().st_size:
            raise _NotALibraryError("the file is empty")
        for side_file in self._side_files():  # They stay read-only if the library once was.
            with suppress(OSError):
                if is_read_only(side_file):
                    side_file.chmod(self._file.stat().st_mode)
        db = schema.connect(self._file, self._timeout)
        try:
            if not (version := schema.version_of(db)):
                raise _NotALibraryError("it is some other database")
            check_version(version, schema.VERSION)
            with suppress(sqlite3.OperationalError):  # If it is busy, do without WAL.
                db.execute("PRAGMA journal_mode = WAL")
                db.execute("PRAGMA synchronous = NORMAL")  # Survives a kill without an fsync.
            db.execute("PRAGMA foreign_keys = ON")
            if version < schema.VERSION:
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    schema.migrate(db)
                with suppress(sqlite3.Error, OSError, InputError):  # It has had none until now.
                    self._back_up(db)
        except BaseException:
            db.close()
            raise
        return db

    def _rebuild(self) -> None:
        """Copy all that is readable into a new file, and keep the damaged one under a new name."""
        self._disconnect()
        with self._locked():
            if self._inode != self._current_inode():
                return  # Another program has done it already.
            with closing(schema.connect(self._file, REBUILD_TIMEOUT)) as old:
                if self._file.stat().st_size:  # SQLite would take an empty file for a new one.
                    with suppress(sqlite3.Error, UnicodeDecodeError):
                        old.execute("BEGIN IMMEDIATE")  # Keep other writers out while we copy.
                with closing(Reader(self._file)) as reader, self._draft() as db:
                    recovered, lost = reader.copy_into(db)
            aside = set_aside(self._file)
            for suffix, side_file in zip(SIDE_FILES, self._side_files(), strict=True):
                with suppress(FileNotFoundError):
                    side_file.rename(f"{aside}{suffix}")
            self._install_draft()
        found = self._findings(recovered, lost, reader.used_backup)
        news = tr("the library was damaged: {findings}. The old file is kept as {path}")
        self._tell(news.format(findings=found, path=aside))

    def _findings(self, recovered: int, lost: int, used_backup: bool) -> str:
        if not (recovered or lost):
            return tr("no game could be read")
        counts = [tr.plural("{count:,} game recovered", "{count:,} games recovered", recovered)]
        if lost or not used_backup:  # With the backup, there may be losses that nothing shows.
            # Translators: Games, as in "3 games recovered, 1 lost".
            counts.append(tr.plural("{count:,} lost", "{count:,} lost", lost))
        if not used_backup:
            return with_commas(counts)
        when = time.localtime(backup_path(self._file).stat().st_mtime)
        caveat = tr(
            "Some came from the backup of {time}, "
            "so later changes to them and newer games may be missing",
            time=time.strftime("%Y-%m-%d %H:%M", when),
        )
        return sentences(with_commas(counts), caveat)

    @contextmanager
    def _draft(self) -> Iterator[sqlite3.Connection]:
        """Build a new library under a temporary name, so that an empty file always means damage."""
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

    def _install_draft(self) -> None:
        for side_file in self._side_files():  # Left over from a deleted library.
            side_file.unlink(missing_ok=True)
        self._draft_path.rename(self._file)

    def _locked(self) -> AbstractContextManager[object]:
        """The lock that a program holds while it creates or rebuilds the library."""
        from filelock import FileLock  # Here, since it is slow to import and seldom needed.

        return FileLock(self._file.with_name(f".{self._file.name}.lock"), timeout=REBUILD_TIMEOUT)

    def _side_files(self) -> list[Path]:
        return [Path(f"{self._file}{suffix}") for suffix in SIDE_FILES]

    def _current_inode(self) -> int | None:
        with suppress(OSError):
            return self._file.stat().st_ino
        return None


def _code(error: Exception) -> int:
    """SQLite's primary result code, without the extended bits."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _is_damage(error: Exception) -> bool:
    if isinstance(error, UnicodeDecodeError):  # SQLite's error message quotes a damaged schema.
        return True
    missing_part = re.match("no such (table|column)|table .* has|unsupported file", str(error))
    return bool(missing_part) or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
