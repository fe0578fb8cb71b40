"""The names of keys, as they are printed on the reader's keyboard."""

import re

from boardgames.core.phrase import Phrase, joined, tr

_TITLES = (
    tr.in_context("a key", "Ctrl"),
    tr.in_context("a key", "Shift"),
    tr.in_context("a key", "Enter"),
    tr.in_context("a key", "Space"),
    tr.in_context("a key", "Backspace"),
    tr.in_context("a key", "Delete"),
    tr.in_context("a key", "Esc"),
    tr.in_context("a key", "Left"),
    tr.in_context("a key", "Right"),
    tr.in_context("a key", "Up"),
    tr.in_context("a key", "Down"),
    tr.in_context("a key", "Home"),
    tr.in_context("a key", "End"),
    tr.in_context("a key", "PgUp"),
    tr.in_context("a key", "PgDn"),
)
_BY_ENGLISH = {title: title for title in _TITLES}


def key_titles(keys: str) -> str:
    """A text such as "Ctrl+C, Delete" as a phrase."""
    if isinstance(keys, Phrase):
        return keys
    return joined("", (_BY_ENGLISH.get(part, part) for part in re.split(r"(\w+)", keys)))
