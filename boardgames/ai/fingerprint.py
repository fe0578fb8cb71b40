"""Naming what is cached about a game by its code and options, so that an edit starts afresh."""

import hashlib
import marshal
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from boardgames.core.game import AnyGame


def fingerprint(game: AnyGame, *details: object) -> str:
    """A hash of the game's code and options, and of any further details."""
    facts = details, type(game).__qualname__, sorted(game.settings.items())
    digest = hashlib.sha256(repr(facts).encode(errors="replace"))
    modules = {sys.modules.get(kind.__module__) for kind in type(game).__mro__}
    framework = ("abc", "builtins", "typing", "boardgames.core.game", "boardgames.core.options")
    own = [module for module in modules if module and module.__name__ not in framework]
    for source in sorted(source for module in _with_helpers(own) for source in _sources(module)):
        digest.update(source)
    return digest.hexdigest()[:16]


def _with_helpers(modules: list[ModuleType]) -> list[ModuleType]:
    """Add the modules that these import from their own folder."""
    for module in modules:
        folder = Path(getattr(module, "__file__", None) or "").parent
        imported = getattr(getattr(module, "__loader__", None), "get_code", None)
        with suppress(ImportError, OSError, SyntaxError, AttributeError):
            for name in imported(module.__name__).co_names if imported else ():
                other = sys.modules.get(name)
                file = getattr(other, "__file__", None)
                if other and file and other not in modules and Path(file).parent == folder:
                    modules.append(other)
    return modules


def _sources(module: ModuleType) -> Iterator[bytes]:
    """The module's source, or its whole package's. A frozen app has only the bytecode."""
    file = Path(getattr(module, "__file__", None) or "")
    if file.is_file():
        depth = (module.__package__ or "").count(".")
        paths = file.parents[depth].rglob("*.py") if module.__package__ else [file]
        yield from map(Path.read_bytes, paths)
    elif read := getattr(getattr(module, "__loader__", None), "get_code", None):
        with suppress(ImportError):
            yield marshal.dumps(read(module.__name__), 2)
