"""What is served: the page, with its style, script and words within it, or else a refusal."""

import hashlib
from base64 import b64encode
from dataclasses import asdict
from functools import cache
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from boardgames.core.language import ENGLISH, Language
from boardgames.core.phrase import sentences, translate
from boardgames.drawing.theme import DARK, LIGHT, Theme
from boardgames.web.language import encoded, tag_of
from boardgames.web.words import WORDS

SCRIPTS = ("dom.js", "board.js", "panel.js", "extras.js", "connection.js")
REFUSAL = Template(
    '<!doctype html><html lang="$language"><meta name="viewport" content="width=device-width">'
    '<meta name="color-scheme" content="dark light"><title>$reason</title><h2>$reason</h2>'
)


class Document(NamedTuple):
    """The page, and a Content-Security-Policy that allows only its own style and script."""

    body: bytes
    policy: str


def document(language: Language = ENGLISH) -> Document:
    """The script gets its words from an attribute, so that no translation is ever code."""
    themes = f"{_colors(DARK)}@media (prefers-color-scheme: light) {{{_colors(LIGHT)}}}"
    style, script = themes + _read("style.css"), "\n".join(map(_read, SCRIPTS))
    texts = WORDS | {"words": encoded(WORDS, language)}
    page = _filled(Template(_read("page.html")), language, texts, style=style, script=script)
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return Document(page, policy)


def refusal_page(reason: str, language: Language) -> Document:
    page = _filled(REFUSAL, language, {"reason": sentences(reason, stop=True)})
    return Document(page, "default-src 'none'")


def _filled(page: Template, language: Language, texts: dict[str, str], **code: str) -> bytes:
    escaped = {name: escape(translate(text, language)) for name, text in texts.items()}
    return page.substitute(escaped, language=tag_of(language), **code).encode()


@cache
def _read(name: str) -> str:
    return (files(__package__) / "page" / name).read_text("utf-8")


def _colors(theme: Theme) -> str:
    return f":root {{{''.join(f'--{name}: {color};' for name, color in asdict(theme).items())}}}"


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
