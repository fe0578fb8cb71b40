"""Reading a file of puzzles as a stream, however large, and whether or not it is compressed."""

import re
import sys
from collections import deque
from collections.abc import Callable, Iterator
from importlib import import_module
from io import BufferedReader
from pathlib import Path
from typing import Any

from boardgames.core.errors import InputError, blame
from boardgames.core.phrase import tr
from boardgames.core.puzzle import Puzzle, PuzzleFormat
from boardgames.core.text import at_line
from boardgames.plugins import Registry
from boardgames.storage.atomic import naming
from boardgames.storage.text_files import encoding_of, open_file, read_lines

COMPRESSED = "zst"
MAX_LINE_LENGTH = 10_000
LINES_BETWEEN_REPORTS = 5_000

_TOO_LONG = tr.plural(
    "it is longer than {count:,} character",
    "it is longer than {count:,} characters",
    MAX_LINE_LENGTH,
)
_ZSTANDARD = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")
"""The magic number of a Zstandard frame, or of the skippable one that `pzstd` writes first."""


def puzzle_endings(registry: Registry) -> list[str]:
    return [ending for kind in registry.puzzle_formats for ending in (kind, f"{kind}.{COMPRESSED}")]


def load_puzzles(
    path: Path,
    kind: PuzzleFormat,
    report: Callable[[float], object] = lambda share: None,
    encoding: str | None = None,
) -> Iterator[tuple[int, Puzzle | InputError]]:
    """Yield each puzzle, unchecked, or error with its line number. `report` gets the progress."""
    number, found = 0, False
    faults: deque[tuple[int, InputError]] = deque()

    def lines(raw: "BufferedReader[Any]", size: int) -> Iterator[str]:
        nonlocal number
        for number, line in enumerate(_lines(raw, encoding), 1):
            if not number % LINES_BETWEEN_REPORTS:
                report(raw.tell() / size if size else 0.0)
            if isinstance(line, InputError):
                faults.append((number, line))
            else:
                yield line

    with blame(path.name), naming(path), open_file(path) as raw:
        for item in kind.read(lines(raw, path.stat().st_size)):
            while faults:
                yield faults.popleft()
            found = True
            yield number, item
        if not found:
            raise InputError(at_line(*faults[0]) if faults else tr("no puzzle found"))
        yield from faults


def _lines(raw: "BufferedReader[Any]", encoding: str | None) -> Iterator[str | InputError]:
    """Yield each line, or an error for one that cannot be read."""

    def decoded(stream: "BufferedReader[Any]") -> Iterator[str | InputError]:
        for line in read_lines(stream, MAX_LINE_LENGTH, encoding_of(stream, encoding)):
            fits = len(line) <= MAX_LINE_LENGTH
            yield line if fits else InputError(_TOO_LONG)

    if not _ZSTANDARD.match(raw.peek(4)):
        yield from decoded(raw)
        return
    zstd = _zstd()
    try:
        with zstd.open(raw) as unpacked:
            yield from decoded(unpacked)
    except (EOFError, zstd.ZstdError):
        yield InputError(tr("from here on, the file is cut short or damaged"))


def _zstd() -> Any:
    module = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
    try:
        return import_module(module)
    except ImportError:
        raise InputError(tr("this Python cannot unpack Zstandard; unpack the file first")) from None
