"""Words for a person that carry a stable code, so that nothing need depend on their wording."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Self

TEMPLATES: dict[str, "Template"] = {}
"""Every one that has been made, by its code."""


class Phrase(str):
    """A text, with the `code` and the `arguments` that it was made from."""

    code: str
    arguments: Mapping[str, Any]

    def __new__(cls, text: str, code: str, arguments: Mapping[str, Any]) -> Self:
        phrase = super().__new__(cls, text)
        phrase.code, phrase.arguments = code, arguments
        return phrase

    def __reduce__(self) -> tuple[Any, ...]:
        return Phrase, (str(self), self.code, self.arguments)


class Template:
    """Makes the phrases of one code. `words` is a format string, or a function of the arguments.

    The arguments are stored as JSON, so they are texts and numbers. A plugin begins its codes with
    its game's id, as in "reversi.discs".
    """

    def __init__(self, code: str, words: str | Callable[..., str]) -> None:
        self.code, self.words = code, words
        TEMPLATES[code] = self

    def __call__(self, **arguments: Any) -> Phrase:
        make = self.words.format if isinstance(self.words, str) else self.words
        return Phrase(make(**arguments), self.code, arguments)


def as_phrase(text: str) -> Phrase:
    """A plain text gets the code of a template that it fits, or else is its own code.

    Files from version 1.1 and from other programs have only the words.
    """
    if isinstance(text, Phrase):
        return text
    for template in TEMPLATES.values():
        if isinstance(template.words, str):
            pattern = re.sub(r"\\{(\w+).*?\\}", r"(?P<\1>.+)", re.escape(template.words))
            if found := re.fullmatch(pattern, text[:500]):
                return Phrase(text, template.code, found.groupdict())
    return Phrase(text, text, {})


def to_json(text: str) -> Any:
    """Its code and arguments; or, if it has none, its words."""
    if not isinstance(text, Phrase) or text.code == text:
        return str(text)
    return {"code": text.code, "arguments": dict(text.arguments), "words": str(text)}


def from_json(stored: Any) -> str:
    """In today's words, if its template is known. Raises a `TypeError` if it is no phrase."""
    match stored:
        case str():
            return stored
        case {"code": str(code), "arguments": dict(arguments), "words": str(words)}:
            with suppress(LookupError, TypeError, ValueError):
                return TEMPLATES[code](**arguments)
            return Phrase(words, code, arguments)
    raise TypeError(stored)
