"""The choices that the program remembers from one run to the next."""

from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from boardgames.core.errors import InputError
from boardgames.folders import home
from boardgames.storage.atomic import naming, replacing, set_aside
from boardgames.storage.documents import NewerVersionError, check_version, parse_json, write_json

T = TypeVar("T")

VERSION = 1
MAX_MEGABYTES = 1


class Settings:
    """Values by key. A file that cannot be read is reported in `problem`, and never overwritten."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "settings.json"
        self.problem = ""
        self._values: dict[str, Any] = {}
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
        known = self.problem
        self._values |= self._read_or_protect() | {key: value}  # Keep what another copy has stored.
        if self._writable:
            self._writable = False  # One failure is worth reporting; the same one again is not.
            with naming(self.path, "save"):
                self.path.parent.mkdir(parents=True, exist_ok=True)
                with replacing(self.path) as stream:
                    write_json(stream, self._values | {"version": VERSION})
            self._writable = True
        if self.problem != known:
            raise InputError(self.problem)

    def _read_or_protect(self) -> dict[str, Any]:
        try:
            return self._read()
        except (NewerVersionError, OSError) as error:
            self._writable = False
            self.problem = f"Settings in {self.path} are not used: {error}"
        except InputError as error:
            self._writable = False
            self.problem = f"Settings in {self.path} are damaged: {error}"
            with suppress(OSError):
                self.problem += f". The file is kept as {set_aside(self.path).name}"
                self._writable = True
        return {}

    def _read(self) -> dict[str, Any]:
        if not self.path.exists():
            return {}
        if self.path.stat().st_size > MAX_MEGABYTES * 2**20:
            raise InputError(f"it is larger than {MAX_MEGABYTES} MB")
        document = parse_json(self.path.read_bytes())
        if not isinstance(document, dict):
            raise InputError("it is not a JSON object")
        check_version(document.get("version"), VERSION)
        return document
