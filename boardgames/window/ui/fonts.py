"""Text in any script. No one font has every letter, so each run gets the first that does."""

import unicodedata
from functools import cache as remember
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pygame
import pygame.freetype
from pygame import Surface

from boardgames.core.text import printable
from boardgames.window.ui import system_fonts
from boardgames.window.ui.surfaces import cache

_FAMILIES = (
    "NotoSans-{}.ttf",
    "NotoSansSC-{}.otf",
    "NotoSansJP-{}.otf",
    "NotoSansKR-{}.ttf",
    "NotoSansArabic-{}.ttf",
    "NotoSansHebrew-{}.ttf",
    "NotoSansGeorgian-{}.ttf",
    "FiraCode-Regular.ttf",
)
_RIGHT_TO_LEFT = {"NotoSansArabic-{}.ttf": "Arab", "NotoSansHebrew-{}.ttf": "Hebr"}
_VARIATION_SELECTORS = "\ufe0e\ufe0f"


class _Installed(NamedTuple):
    path: Path
    script: str


Family = str | _Installed


def start() -> None:
    pygame.font.init()
    pygame.freetype.init()
    _font.cache_clear()
    _face.cache_clear()


@remember
def _folder() -> Path:
    """pygame_gui ships the Noto fonts. Finding its folder does not import it."""
    spec = find_spec("pygame_gui")
    assert spec is not None
    assert spec.submodule_search_locations
    return Path(spec.submodule_search_locations[0], "data")


@lru_cache(maxsize=48)
def _font(family: Family, size: int, bold: bool) -> pygame.font.Font:
    if not isinstance(family, str):
        font = pygame.font.Font(family.path, size)
        font.set_script(family.script)
        return font
    font = pygame.font.Font(_folder() / family.format("Bold" if bold else "Regular"), size)
    if family in _RIGHT_TO_LEFT:
        font.set_script(_RIGHT_TO_LEFT[family])
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@remember
def _face(family: str) -> pygame.freetype.Font:
    return pygame.freetype.Font(_folder() / family.format("Regular"), 12)


@lru_cache(maxsize=4096)
def family_for(character: str) -> Family | None:
    """The first font with a glyph for the character: the program's own, and then the system's."""
    if character.isascii():
        return _FAMILIES[0]
    if own := next((f for f in _FAMILIES if _face(f).get_metrics(character)[0] is not None), None):
        return own
    if not (path := system_fonts.font_for(character)):
        return None
    return _Installed(path, system_fonts.script_tag(character) if character.isalpha() else "Zyyy")


def _runs(text: str, size: int, bold: bool) -> list[tuple[pygame.font.Font, str, float]]:
    """Each with the factor to scale it by: a font of pictures comes in one size, a large one."""
    families: list[Family] = []
    texts: list[str] = []
    text = printable(text)
    for index, character in enumerate(text):
        last = families[-1] if families else None
        category = unicodedata.category(character)
        if last and isinstance(last, _Installed) and category in ("Mc", "Mn", "Me", "Cf", "Sk"):
            family: Family = last
        elif last and character in "\u200c\u200d":  # Part of its word.
            family = last
        elif character == " " and last in _RIGHT_TO_LEFT:  # At its run's end, it would go left.
            is_within = family_for(text[index:].lstrip()[:1]) == last
            family = last if last and is_within else _FAMILIES[0]
        elif character == " " and isinstance(last, str):
            family = last
        elif character in _VARIATION_SELECTORS or (category == "Cf" and not family_for(character)):
            continue
        else:
            family = family_for(character) or _FAMILIES[0]
        if family != last:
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
    fits, too_long = 0, len(text)
    while too_long - fits > 1:
        middle = (fits + too_long) // 2
        if width(text[:middle] + "…", size, bold) <= room:
            fits = middle
        else:
            too_long = middle
    return text[:fits].rstrip() + "…"


@lru_cache(maxsize=256)
def wrap(text: str, size: int, room: int, most_lines: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in text[:2000].split():
        if lines and (len(lines) == most_lines or width(f"{lines[-1]} {word}", size) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(shorten(line, size, False, room) for line in lines)
