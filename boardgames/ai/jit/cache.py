"""Importing modules of compiled code without waiting for the compiler twice.

numba's own cache keeps a stale callee, crashes on a damaged file, and fails without a writable
folder. So the cache is ours: a folder for each module, named by a hash of all its sources, built
by a child process, and checked before use against a list of checksums that is written last.
Importing this module does not load numba.
"""

import hashlib
import importlib
import json
import os
import platform
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from types import ModuleType
from typing import Any, Self

from boardgames import folders
from boardgames.core.errors import PluginError, blame
from boardgames.core.phrase import tr
from boardgames.output import tell
from boardgames.processes import start_detached

BUILDER = "boardgames.ai.jit.builder"
MANIFEST = "checksums.json"
KEPT_SECONDS = 30 * 86_400

_importing = threading.RLock()
_folder_in_use: Path | None = None
_builds: dict[str, "_Build"] = {}


def ready(*modules: str) -> bool:
    """Whether `load` would be quick. It starts compiling, in the background, any that need it."""
    for name in modules:
        if name not in _builds:
            _builds[name] = _Build(name)
    return all(_builds[name].finished for name in modules)


def wait(*modules: str, stopped: Callable[[], bool] = lambda: False) -> bool:
    """Wait until the modules are `ready`, saying so on stderr. False if it is stopped first."""
    if not ready(*modules):
        tell(tr("Compiling for this computer. It takes under a minute, once."))
    while not ready(*modules):
        if stopped():
            return False
        time.sleep(0.02)
    return True


def load(name: str) -> ModuleType:
    wait(name)
    return _builds[name].module()


def caching() -> bool:
    """Whether the functions that are being defined now have a cache folder."""
    return _folder_in_use is not None


class _Build(threading.Thread):
    def __init__(self, name: str) -> None:
        super().__init__(daemon=True)
        self._module = name
        self._folder: Path | None = _folder_of(name)
        self._failure: Exception | None = None
        self.finished = name in sys.modules or _is_valid(self._folder)
        if not self.finished:
            self.start()

    def run(self) -> None:
        assert self._folder is not None
        try:
            _build_in_child(self._module, self._folder)
        except OSError:  # With nowhere to write, it is compiled in this process, each time.
            self._folder = None
            with suppress(PluginError):  # `load` will raise it again.
                self.module()
        except PluginError as error:
            self._failure = error
        self.finished = True

    def module(self) -> ModuleType:
        if self._failure:
            raise self._failure
        with blame(self._module):
            return _import(self._module, self._folder)


class Locator:
    """Tells numba where a function's cache is. It needs no source stamp: the folder is a hash."""

    def __init__(self, module: str, line: int) -> None:
        assert _folder_in_use is not None
        self._path = _folder_in_use / module
        self._line = line

    @classmethod
    def from_function(cls, function: Any, source: str) -> Self:
        return cls(function.__module__, function.__code__.co_firstlineno)

    def ensure_cache_path(self) -> None:
        self._path.mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(self._path)

    def get_source_stamp(self) -> int:
        return 0

    def get_disambiguator(self) -> str:
        return str(self._line)


def _import(name: str, folder: Path | None) -> ModuleType:
    global _folder_in_use
    with _importing:
        config: Any = importlib.import_module("numba").config
        outer = _folder_in_use, config.CACHE_LOCATOR_CLASSES
        _folder_in_use = folder
        config.CACHE_LOCATOR_CLASSES = "boardgames.ai.jit.cache.Locator"
        try:
            return importlib.import_module(name)
        finally:
            _folder_in_use, config.CACHE_LOCATOR_CLASSES = outer


def _folder_of(name: str) -> Path:
    return folders.cache() / f"{name}-{_source_hash(name)}"


@cache
def _source_hash(name: str) -> str:
    """A hash of the module's package, the compiled search, the versions and the processor."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise PluginError(f"there is no module {name}")
    origin = Path(spec.origin)
    is_package = origin.stem == "__init__"
    root = origin.parents[is_package and "." in name]
    own = root.rglob("*.py") if is_package or "." in name else [origin]
    binding: Any = importlib.import_module("llvmlite.binding")
    cpu = platform.machine(), binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    digest = hashlib.sha256(repr((metadata.version("numba"), sys.version, cpu)).encode())
    for path in (*sorted(own), *sorted((Path(__file__).parents[1] / "compiled").glob("*.py"))):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _checksums(folder: Path) -> dict[str, str]:
    return {
        path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in folder.rglob("*.nb?")
    }


def _is_valid(folder: Path) -> bool:
    with suppress(OSError):
        os.utime(folder)  # So that a folder in use is not deleted as old.
    try:
        return bool(json.loads((folder / MANIFEST).read_bytes()) == _checksums(folder))
    except (OSError, ValueError):
        return False


def _build_in_child(name: str, folder: Path) -> None:
    """Compile in a detached process, so that the work is not lost if this one ends."""
    command = BUILDER, "build", name, str(folder)
    with start_child(*command, low_priority=False, stdin=DEVNULL, stdout=PIPE) as child:
        assert child.stdout is not None
        error_text = child.stdout.read().decode(errors="replace").strip()
    if error_text:
        raise PluginError(f"{name} does not compile: {error_text[:600]}")
    if child.returncode:
        raise OSError("the cache could not be written")


@contextmanager
def compiling_ahead(modules: Iterable[str]) -> Iterator[None]:
    """While the block lasts, compile at low priority those modules that need it."""
    with ExitStack() as stack:
        with suppress(OSError):
            child = start_child(BUILDER, "ahead", *modules, low_priority=True, stdin=PIPE)
            stack.enter_context(child)
            stack.callback(child.kill)  # Its own child ends as the pipe closes.
        yield


def start_child(
    module: str, *arguments: str, low_priority: bool, stdin: int, stdout: int = DEVNULL
) -> "Popen[bytes]":
    """Run a module in a detached process, which imports exactly what this one would."""
    return start_detached(
        [sys.executable, "-m", module, *arguments],
        low_priority,
        stdin=stdin,
        stdout=stdout,
        stderr=DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONSAFEPATH": "1"},
    )


def unbuilt_folder(name: str) -> Path | None:
    """Where the module is to be compiled into; None if that has been done."""
    folder = _folder_of(name)
    return None if _is_valid(folder) else folder


def build_here(name: str, folder: Path) -> None:
    """Compile a module into its folder. The child process calls this."""
    from filelock import FileLock  # Here, since it is slow to import and seldom needed.

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_name(f"{name}.lock")):  # Another process may be compiling it.
        if _is_valid(folder):
            return
        for old in folder.parent.glob(f"{name}-*"):
            with suppress(OSError):
                if old == folder or time.time() - old.stat().st_mtime > KEPT_SECONDS:
                    shutil.rmtree(old)
        folder.mkdir()
        _import(name, folder)
        (folder / MANIFEST).write_text(json.dumps(_checksums(folder)))
