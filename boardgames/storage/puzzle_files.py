"""Reading a file of puzzles as a stream, however large, and whether or not it is compressed."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, BinaryIO

from boardgames.core.errors import InputError, blame
from boardgames.core.puzzle import Puzzle, PuzzleFormat
from boardgames.core.text import read_lines
from boardgames.plugins import Registry
from boardgames.storage.atomic import naming

PACKED, PACKED_MAGIC = "zst", b"\x28\xb5\x2f\xfd"
LONGEST_LINE = 10_000
LINES_BETWEEN_REPORTS = 5_000


def puzzle_format_of(path: Path, registry: Registry) -> PuzzleFormat | None:
    name = path.name.lower().removesuffix(f".{PACKED}")
    return registry.puzzle_formats.get(name.rpartition(".")[2])


def puzzle_endings(registry: Registry) -> list[str]:
    return [ending for kind in registry.puzzle_formats for ending in (kind, f"{kind}.{PACKED}")]


def load_puzzles(
    path: Path, kind: PuzzleFormat, report: Callable[[float], object] = lambda share: None
) -> Iterator[tuple[int, Puzzle | InputError]]:
    """Each with the number of its line. The moves are not checked. `report` gets the share read."""
    number, found = 0, False

    def lines(raw: BinaryIO, stream: BinaryIO) -> Iterator[str]:
        nonlocal number
        for number, line in enumerate(read_lines(stream, LONGEST_LINE), 1):
            if len(line) > LONGEST_LINE:
                raise InputError(f"line {number:,} is longer than {LONGEST_LINE:,} characters")
            if not number % LINES_BETWEEN_REPORTS:
                report(raw.tell() / size if size else 0.0)
            yield line

    with blame(path.name), naming(path), ExitStack() as stack:
        size, raw = path.stat().st_size, stack.enter_context(path.open("rb"))
        is_packed = raw.peek(4).startswith(PACKED_MAGIC)
        zstd = _zstd()
        try:
            for item in kind.read(
                lines(raw, stack.enter_context(zstd.open(raw)) if is_packed else raw)
            ):
                found = True
                yield number, item
        except (EOFError, zstd.ZstdError):
            raise InputError(f"it is cut short or damaged after line {number:,}") from None
        if not found:
            raise InputError("no puzzle found")


def _zstd() -> Any:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd
