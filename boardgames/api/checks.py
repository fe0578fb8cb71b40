"""Checks of the arguments that scripts pass to the API."""

import os
from collections.abc import Sequence
from numbers import Real
from pathlib import Path
from typing import TypeVar

from boardgames.core.errors import UsageError
from boardgames.core.options import Option
from boardgames.core.text import quoted

N = TypeVar("N", int, float)


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise UsageError(f"a file's path is needed here, not {quoted(path)}")
    return Path(path).expanduser() if str(path).startswith("~/") else Path(path)


def in_range(name: str, value: N, low: N, high: N) -> N:
    """The value, converted to the type of `low`. Raises an `InputError` if it is out of range."""
    option = Option(low, low=low, high=high)
    option.name = name
    return option.read(value)


def numbers(name: str, value: object, count: int) -> Sequence[float]:
    """The value, checked to be a sequence of `count` numbers. None gives an empty one."""
    if value is None:
        return ()
    items = value if isinstance(value, Sequence) else ()
    if len(items) != count or not all(isinstance(item, Real) for item in items):
        raise UsageError(f"{name} is a tuple of {count} numbers, not {quoted(value)}")
    return items
