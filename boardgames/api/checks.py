"""Checking a script's arguments, as the command line's parser does for a command."""

import os
from collections.abc import Sequence
from numbers import Real
from pathlib import Path

from boardgames.core.errors import UsageError
from boardgames.core.options import Option
from boardgames.core.text import quoted


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise UsageError(f"a file's path is needed here, not {quoted(path)}")
    return Path(path).expanduser() if str(path).startswith("~/") else Path(path)


def whole(name: str, value: int, low: int, high: int) -> int:
    option = Option(low, low=low, high=high)
    option.name = name
    return option.read(value)


def seconds(name: str, value: float) -> float:
    option = Option(1.0, low=0.001, high=86_400)
    option.name = name
    return option.read(value)


def numbers(name: str, value: object, count: int) -> Sequence[float]:
    """So many numbers; or none, for None."""
    if value is None:
        return ()
    if not (
        isinstance(value, Sequence)
        and len(value) == count
        and all(isinstance(n, Real) for n in value)
    ):
        raise UsageError(f"{name} is a tuple of {count} numbers, not {quoted(value)}")
    return value
