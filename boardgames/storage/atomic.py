"""Writing a file whole or not at all, with errors that name the file and the cause."""

import glob
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from boardgames.core.errors import InputError

ORPHAN_SECONDS = 60


@contextmanager
def naming(path: Path, action: str = "read") -> Iterator[None]:
    """Report bad content and system errors alike as an `InputError` about `path`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"cannot {action} {path}: {error}") from None
    except OSError as error:
        raise InputError(f"cannot {action} {path}: {error.strerror or error}") from None


def is_read_only(path: Path) -> bool:
    """A file that is marked so counts even for an administrator, whom the system would not stop."""
    return path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


class Backup:
    """Keeps what a file holds as NAME.bak, NAME.bak2..., the first time that it is replaced."""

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
            self._tell(f"The old {path.name} is kept as {copy}")
        self._seen.add(path)


def backup_for(tell: Callable[[str], object] | bool | None) -> Backup | None:
    """True keeps a copy, and tells nobody."""
    return Backup(tell if callable(tell) else lambda news: None) if tell else None


@contextmanager
def replacing(path: Path, backup: Backup | None = None) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole and on the disk."""
    if is_read_only(path):
        raise InputError("it is read-only")
    if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    prefix = f".{target.name[:100]}."
    for orphan in target.parent.glob(f"{glob.escape(prefix)}[0-9]*.draft"):  # Left by a kill.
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
