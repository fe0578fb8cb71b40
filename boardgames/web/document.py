"""The one document that is served: the page, with its style and its script within it."""

import hashlib
from base64 import b64encode
from dataclasses import asdict
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from boardgames.drawing.theme import DARK, LIGHT, Theme

SCRIPTS = ("dom.js", "board.js", "panel.js", "extras.js", "connection.js")


class Document(NamedTuple):
    """The page, and a Content-Security-Policy that allows only its own style and script."""

    body: bytes
    policy: str


@cache
def document() -> Document:
    def read(name: str) -> str:
        return (files(__package__) / "page" / name).read_text("utf-8")

    themes = f"{_colors(DARK)}@media (prefers-color-scheme: light) {{{_colors(LIGHT)}}}"
    style, script = themes + read("style.css"), "\n".join(map(read, SCRIPTS))
    page = read("page.html").replace("/* style */", style).replace("/* script */", script)
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return Document(page.encode(), policy)


def _colors(theme: Theme) -> str:
    return f":root {{{''.join(f'--{name}: {color};' for name, color in asdict(theme).items())}}}"


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
