"""The choices that the program remembers from one run to the next."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from boardgames.core.errors import InputError
from boardgames.core.phrase import sentences, tr
from boardgames.folders import home
from boardgames.storage.atomic import naming, replacing, set_aside
from boardgames.storage.documents import NewerVersionError, check_version, parse_json

T = TypeVar("T")

VERSION = 1
MAX_MEGABYTES = 1


class Settings:
    """Values by key. A file that cannot be read is reported in `problem`, and never overwritten."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "settings.json"
        self.problem = ""
        self._writable = True
        self._values = self._read_or_protect()

    def get(self, key: str, default: T) -> T:
        """The stored value, if it is of the same type as `default`."""
        value = self._values.get(key)
        return value if isinstance(value, type(default)) else default

    def set(self, key: str, value: object) -> None:
        """Remember a value. If the file cannot be written, it still holds for this run."""
        if self._values.get(key) == value:
            return
        self._values[key] = value
        if not self._writable:
            return
        old_problem = self.problem
        self._values |= self._read_or_protect() | {key: value}  # Keep other programs' changes.
        if self._writable:
            self._writable = False  # It stays so if saving fails, so the error is raised only once.
            text = json.dumps(self._values | {"version": VERSION}, indent=1, ensure_ascii=False)
            with naming(self.path, "save"):
                self.path.parent.mkdir(parents=True, exist_ok=True)
                with replacing(self.path) as stream:
                    stream.write(f"{text}\n".encode("utf-8", "replace"))
            self._writable = True
        if self.problem != old_problem:
            raise InputError(self.problem)

    def _read_or_protect(self) -> dict[str, Any]:
        try:
            return self._read()
        except (NewerVersionError, OSError) as error:
            self._writable = False
            self.problem = tr(
                "Settings in {path} are not used: {error}", path=self.path, error=error
            )
        except InputError as error:
            self._writable = False
            self.problem = tr(
                "Settings in {path} are damaged: {error}", path=self.path, error=error
            )
            with suppress(OSError):
                kept = tr("The file is kept as {file}", file=set_aside(self.path).name)
                self.problem = sentences(self.problem, kept)
                self._writable = True
        return {}

    def _read(self) -> dict[str, Any]:
        if not self.path.exists():
            return {}
        if self.path.stat().st_size > MAX_MEGABYTES * 2**20:
            raise InputError(tr("it is larger than {size} MB", size=MAX_MEGABYTES))
        document = parse_json(self.path.read_bytes())
        if not isinstance(document, dict):
            raise InputError(tr("it is not a JSON object"))
        check_version(document.get("version"), VERSION)
        return document
