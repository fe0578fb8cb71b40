"""Text in any script. No one font has every letter, so each run gets the first that does."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame
import pygame.freetype
from pygame import Surface

from boardgames.core.text import printable
from boardgames.folders import package_folder
from boardgames.window.ui import system_fonts
from boardgames.window.ui.drawn_font import DrawnFont
from boardgames.window.ui.surfaces import cache

_OWN_FOLDER = package_folder("ttf_opensans") / "ttf"
_VARIATION_SELECTORS = "\ufe0e\ufe0f"
_IDEOGRAPHS, _OPENING = "\u3040-\u9fff", "\u201c\u300a\uff08"
_CLOSING = "\u201d\u2026\u3001\u3002\u300b\uff01\uff09\uff0c\uff1a\uff1b\uff1f"
_IDEOGRAPH = rf"[{_IDEOGRAPHS}](?:[{_IDEOGRAPHS}](?=[{_CLOSING}]*$))?"
"""The last one of a text stays with the one before it."""
_OTHERS = rf"(?:[^\s{_IDEOGRAPHS}{_OPENING}{_CLOSING}]|[\xa0\u202f\u201c\u201d\u2026])+"
_WORD = rf"(\s*)([{_OPENING}]*(?:{_IDEOGRAPH}|{_OTHERS}|\S)[{_CLOSING}]*)"
"""Text that no line may break. Chinese has no spaces, and breaks between any two characters.

It is slow to compile, so that is left until it is needed."""


class Family(NamedTuple):
    """A system font and the script to shape with it. With no `path`, the bundled font."""

    path: Path | None = None
    script: str = ""
    is_right_to_left: bool = False


OWN, DRAWN = Family(), Family(script="drawn")

_drawings: dict[str, str] = {}


def start() -> None:
    pygame.font.init()
    pygame.freetype.init()
    _font.cache_clear()
    _own_face.cache_clear()
    system_fonts.forget_fonts()


def add_drawings(drawings: Mapping[str, str]) -> None:
    """From now on, show these characters as SVG elements in `currentColor`, 100 units square."""
    if not drawings.items() <= _drawings.items():
        _drawings.update(drawings)
        for cached in (family_for, width, shorten, wrap):
            cached.cache_clear()


def _own_file(bold: bool) -> str:
    """Open Sans has the Latin, Greek and Cyrillic letters."""
    return str(_OWN_FOLDER / f"OpenSans-{'Bold' if bold else 'Regular'}.ttf")


@lru_cache(maxsize=48)
def _font(family: Family, size: int, bold: bool) -> pygame.font.Font | DrawnFont:
    if family == DRAWN:
        return DrawnFont(_drawings, size)
    if family.path is None:
        return pygame.font.Font(_own_file(bold), size)
    font = system_fonts.load(system_fonts.bold_of(family.path) if bold else family.path, size)
    font.set_script(family.script)
    if family.is_right_to_left:
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@lru_cache(maxsize=1)
def _own_face() -> pygame.freetype.Font:
    return pygame.freetype.Font(_own_file(bold=False), 12)


@lru_cache(maxsize=4096)
def family_for(character: str) -> Family | None:
    """The program's own font if it has a glyph for the character, and else one of the system's."""
    if character in _drawings:
        return DRAWN
    if character.isascii() or _own_face().get_metrics(character)[0] is not None:
        return OWN
    if not (path := system_fonts.font_for(character)):
        return None
    script = system_fonts.script_tag(character) if character.isalpha() else "Zyyy"
    return Family(path, script, unicodedata.bidirectional(character) in ("R", "AL"))


def can_show(text: str) -> bool:
    return all(map(family_for, text))


def _family_at(text: str, index: int, last: Family) -> Family | None:
    """The font for one character, or None if it is to be left out."""
    character = text[index]
    category = unicodedata.category(character)
    if last != OWN and category in ("Mc", "Mn", "Me", "Cf", "Sk"):  # A mark or a joiner.
        return last
    if character == " " and last.is_right_to_left:  # A trailing space would end up on the left.
        return last if family_for(text[index:].lstrip()[:1]) == last else OWN
    if character in _VARIATION_SELECTORS or category == "Cf":
        return None
    return family_for(character) or OWN


def _runs(
    text: str, size: int, bold: bool
) -> list[tuple[pygame.font.Font | DrawnFont, str, float]]:
    """Split text into (font, text, scale). Emoji fonts have one large size, so need scaling."""
    families: list[Family] = []
    texts: list[str] = []
    text = printable(text)
    for index, character in enumerate(text):
        if family := _family_at(text, index, families[-1] if families else OWN):
            if families[-1:] != [family]:
                families.append(family)
                texts.append("")
            texts[-1] += character
    size = max(size, 1)
    fonts = [_font(family, size, bold) for family in families]
    return [
        (font, run, 1.2 * size / font.get_height() if font.get_height() > 2.5 * size + 4 else 1.0)
        for font, run in zip(fonts, texts, strict=True)
    ]


@lru_cache(maxsize=8192)
def width(text: str, size: int, bold: bool = False) -> int:
    return sum(round(font.size(run)[0] * factor) for font, run, factor in _runs(text, size, bold))


@cache
def render(text: str, size: int, color: str, bold: bool = False) -> Surface:
    """One line, on a surface whose middle is the middle of a capital letter."""
    height = round(size * 1.6)
    baseline = round(height / 2 + size * 0.36)
    line = Surface((width(text, size, bold), height), pygame.SRCALPHA)
    left = 0
    for font, run, factor in _runs(text, size, bold):
        if font.size(run)[0]:
            glyphs = font.render(run, True, color)
            if factor != 1:
                glyphs = pygame.transform.smoothscale_by(glyphs, factor)
            line.blit(glyphs, (left, baseline - round(font.get_ascent() * factor)))
            left += glyphs.width
    return line


@lru_cache(maxsize=2048)
def shorten(text: str, size: int, bold: bool, room: int) -> str:
    """As much of the text as fits, with an ellipsis if that is not all."""
    text = text[:500]
    if width(text, size, bold) <= room:
        return text
    fits = bisect_right(range(1, len(text)), room, key=lambda n: width(text[:n] + "…", size, bold))
    return text[:fits].rstrip() + "…"


@lru_cache(maxsize=256)
def wrap(text: str, size: int, room: int, max_lines: int) -> tuple[str, ...]:
    lines: list[str] = []
    for space, word in re.findall(_WORD, text[:2000]):
        longer = lines[-1] + " " * bool(space) + word if lines else word
        if lines and (len(lines) == max_lines or width(longer, size) <= room):
            lines[-1] = longer
        else:
            lines.append(word)
    return tuple(shorten(line, size, False, room) for line in lines)
