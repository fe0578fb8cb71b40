"""Which language a browser is spoken to in, and putting what it is sent into that language."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from boardgames.core.language import ENGLISH, Language
from boardgames.core.phrase import translate
from boardgames.languages import best_match

_WISH = re.compile(r"([a-z0-9_-]+)(?:\s*;\s*q=([01](?:\.[0-9]*)?))?", re.IGNORECASE)


def accepted(headers: Iterable[str]) -> Language:
    """The best language for some Accept-Language headers, such as "de-AT, en;q=0.5"."""
    items = (item.strip() for header in headers for item in header.split(","))
    wishes = [(wish[1], float(wish[2] or 1)) for wish in map(_WISH.fullmatch, items) if wish]
    wishes.sort(key=lambda wish: -wish[1])
    return best_match(tag for tag, weight in wishes if weight) or ENGLISH


def tag_of(language: Language) -> str:
    """Its code as HTML and HTTP write it."""
    return language.code.replace("_", "-")


def encoded(message: Mapping[str, Any], language: Language) -> str:
    """A message as JSON, with every phrase in it translated."""
    worded = message if language is ENGLISH else _translated(message, language)
    return json.dumps(worded, separators=(",", ":"))


def _translated(value: Any, language: Language) -> Any:
    if isinstance(value, str):
        return translate(value, language)
    if isinstance(value, list | tuple):
        return [_translated(each, language) for each in value]
    if isinstance(value, dict):
        return {key: _translated(each, language) for key, each in value.items()}
    return value
