"""Messages that carry a stable code, so that stored data does not depend on their wording."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Self

from boardgames.core.phrase import Phrase, as_phrased

_MAX_MATCHED_LENGTH = 500  # Keeps matching fast on very long text from a file.

TEMPLATES: dict[str, "Template"] = {}
"""Every `Template` created so far, by its code."""


class Coded(Phrase):
    """A phrase that remembers the template `code` and the `arguments` that it was made from."""

    code: str
    arguments: Mapping[str, Any]

    def __new__(cls, words: str, code: str, arguments: Mapping[str, Any]) -> Self:
        coded = super().__new__(cls, words, as_phrased, (words,))
        coded.code, coded.arguments = code, arguments
        return coded

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.parts[0], self.code, self.arguments


class Template:
    """A message with a stable `code`. Call it with keyword arguments to get its text.

    `words` is a format string, or a function of the arguments. The arguments are stored as JSON, so
    use strings and numbers. Start a plugin's codes with its game's id, as in "reversi.discs".
    `formerly` is a regular expression for the text that was stored before there was a code.
    """

    def __init__(self, code: str, words: str | Callable[..., str], *, formerly: str = "") -> None:
        self.code, self.words = code, words
        self.formerly = re.compile(formerly) if formerly else None
        TEMPLATES[code] = self

    def __call__(self, **arguments: Any) -> Coded:
        make = self.words.format if isinstance(self.words, str) else self.words
        plain = {k: v.item() if hasattr(v, "item") else v for k, v in arguments.items()}  # numpy's
        return Coded(make(**plain), self.code, plain)


def as_coded(text: str) -> Coded:
    """Give plain text the code of the template that it formerly was, or else itself as its code.

    Files from version 1.1 and from other programs store only the text.
    """
    if isinstance(text, Coded):
        return text
    for template in TEMPLATES.values():
        if found := template.formerly and template.formerly.fullmatch(text[:_MAX_MATCHED_LENGTH]):
            return _worded_anew(text, template.code, found.groupdict())
    return Coded(text, text, {})


def to_json(text: str) -> Any:
    """The stored form of a message: its code, arguments and text, or just the text if no code."""
    if not isinstance(text, Coded) or text.code == text:
        return str(text)
    return {"code": text.code, "arguments": dict(text.arguments), "words": str(text)}


def from_json(stored: Any) -> str:
    """The inverse of `to_json`, in the current wording. Raises a `TypeError` if invalid."""
    match stored:
        case str():
            return stored
        case {"code": str(code), "arguments": dict(arguments), "words": str(words)}:
            return _worded_anew(words, code, arguments)
    raise TypeError(stored)


def _worded_anew(words: str, code: str, arguments: Mapping[str, Any]) -> Coded:
    """The stored words are kept if the template is gone, or no longer takes these arguments."""
    with suppress(LookupError, TypeError, ValueError):
        return TEMPLATES[code](**arguments)
    return Coded(words, code, arguments)
