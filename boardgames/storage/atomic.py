"""Atomic file writes, with errors that name the file and the cause."""

import glob
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, Literal

from boardgames.core.errors import InputError
from boardgames.core.phrase import tr

ORPHAN_SECONDS = 60
"""A temporary file this old was left by a killed process, and is deleted."""

Action = Literal["read", "save", "save to", "use", "create", "rebuild"]

_FAILURES: dict[Action, str] = {
    # Translators: A cause that says "it", as in tr("it is read-only"), speaks of the file.
    "read": tr("cannot read {path}: {cause}"),
    "save": tr("cannot save {path}: {cause}"),
    "save to": tr("cannot save to {path}: {cause}"),
    "use": tr("cannot use {path}: {cause}"),
    "create": tr("cannot create {path}: {cause}"),
    "rebuild": tr("cannot rebuild {path}: {cause}"),
}
_SYSTEM_ERRORS = (
    tr("No such file or directory"),
    tr("Permission denied"),
    tr("Is a directory"),
    tr("Not a directory"),
    tr("File exists"),
    tr("File name too long"),
    tr("No space left on device"),
    tr("Read-only file system"),
)
"""The common ones. Python gives them in English, whatever the system's language."""


def file_error(action: Action, path: Path, cause: object) -> InputError:
    return InputError(_FAILURES[action].format(path=path, cause=cause))


def system_cause(error: OSError) -> str:
    cause = error.strerror or str(error)
    return next((known for known in _SYSTEM_ERRORS if known == cause), cause)


@contextmanager
def naming(path: Path, action: Action = "read") -> Iterator[None]:
    """Report bad content and system errors alike as an `InputError` about `path`."""
    try:
        yield
    except InputError as error:
        raise file_error(action, path, error) from None
    except OSError as error:
        raise file_error(action, path, system_cause(error)) from None


def is_read_only(path: Path) -> bool:
    """Whether the file is write-protected. The mode counts even for root, who could ignore it."""
    return path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


class Backup:
    """Copies a file to NAME.bak, NAME.bak2... before it is overwritten for the first time."""

    def __init__(self, tell: Callable[[str], object]) -> None:
        self._tell = tell
        self._seen: set[Path] = set()

    def keep(self, path: Path) -> None:
        if path not in self._seen and path.is_file() and path.stat().st_size:
            names = (path.with_name(f"{path.name}.bak{n if n > 1 else ''}") for n in count(1))
            copy = next(name for name in names if not os.path.lexists(name))
            with path.open("rb") as old, replacing(copy) as new:
                shutil.copymode(path, new.name)
                shutil.copyfileobj(old, new)
            self._tell(tr("The old {file} is kept as {path}", file=path.name, path=copy))
        self._seen.add(path)


def backup_for(tell: Callable[[str], object] | bool | None) -> Backup | None:
    """The `Backup` for a `backup` argument: a callback, True (silent), or false (no backup)."""
    return Backup(tell if callable(tell) else lambda news: None) if tell else None


@contextmanager
def replacing(path: Path, backup: Backup | None = None) -> Iterator[BinaryIO]:
    """Write to a temporary file, which replaces `path` once it is complete and synced."""
    if is_read_only(path):
        raise InputError(tr("it is read-only"))
    if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    prefix = f".{target.name[:100]}."
    for orphan in target.parent.glob(f"{glob.escape(prefix)}[0-9]*.draft"):
        with suppress(OSError):
            if time.time() - orphan.stat().st_mtime > ORPHAN_SECONDS:
                orphan.unlink()
    draft = target.with_name(f"{prefix}{os.getpid()}.draft")
    try:
        with draft.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if backup:
            backup.keep(path)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def set_aside(path: Path) -> Path:
    """Move a damaged file to a name that is not in use, and return that name."""
    number = 1
    while (aside := path.with_name(f"{path.name}.damaged-{number}")).exists():
        number += 1
    return path.rename(aside)
