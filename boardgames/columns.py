"""Lining up text in a terminal, in whichever language it is shown."""

from functools import partial

from boardgames.core.phrase import changed


def columns_of(text: str) -> int:
    """How many it fills. A Chinese character takes two."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # Imported late, to keep start-up fast.

    return cell_len(text)


def flush_left(text: str, width: int) -> str:
    return changed(partial(_flush_left, width), text)


def flush_right(text: str, width: int) -> str:
    return changed(partial(_flush_right, width), text)


def _flush_left(width: int, text: str) -> str:
    return text + " " * (width - columns_of(text))


def _flush_right(width: int, text: str) -> str:
    return " " * (width - columns_of(text)) + text
