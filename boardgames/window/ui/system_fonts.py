"""Finding an installed font for a character that the program's own font lacks."""

import mmap
import os
import re
import sys
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import BinaryIO, cast

import pygame
import pygame.freetype

_SCRIPT_TAGS = {"TAMIL": "Taml", "GUJARATI": "Gujr", "KANNADA": "Knda", "MALAYALAM": "Mlym"}
_SCRIPT_TAGS |= {"GURMUKHI": "Guru", "ORIYA": "Orya", "KHMER": "Khmr", "MYANMAR": "Mymr"}
_SCRIPT_TAGS |= {"TIBETAN": "Tibt", "LAO": "Laoo", "ARMENIAN": "Armn", "CJK": "Hani"}
"""The scripts whose ISO 15924 tag is not the first four letters of their name."""
_FONT_NAMES = dict.fromkeys(
    ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH"),
    "cjk|msyh|pingfang|hiragino sans gb|wqy|yugoth|malgun|hiragino|gothicneo",
)
"""File-name patterns for fonts not named after their script, with simplified Chinese first.

Trying every font would be slow.
"""


def font_for(character: str) -> Path | None:
    """A font with this character. Regular fonts named after its script are tried first."""
    if unicodedata.category(character)[0] == "C":
        return None
    script = _script(character)
    is_symbol = unicodedata.category(character)[0] == "S"
    wanted = "emoji|emj" if is_symbol else _FONT_NAMES.get(script, script)
    return next((path for path in _files_by_fitness(wanted) if _has(path, character)), None)


@cache
def _files_by_fitness(wanted: str) -> list[Path]:
    parts = wanted.lower().split("|")

    def unfitness(path: Path) -> tuple[int, bool, bool, int]:
        name = path.stem.lower()
        styled = re.search("bold|italic|light|thin|black|serif|condensed", name)
        rank = next((n for n, part in enumerate(parts) if part in name), len(parts))
        return rank, bool(styled), "sans" not in name, len(name)

    return sorted(_files(), key=unfitness)


def load(path: Path, size: int) -> pygame.font.Font:
    """The font. Of Noto's collection for East Asia, it is the one for simplified Chinese."""
    if not re.fullmatch(r"NotoSansCJK-\w+\.ttc", path.name):
        return pygame.font.Font(path, size)
    # pygame opens only a collection's first font, so point that entry of a copy at the third.
    with path.open("rb") as file:
        collection = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
    collection[12:16] = collection[20:24]
    return pygame.font.Font(cast(BinaryIO, collection), size)


def bold_of(path: Path) -> Path:
    """The bold version of a font, or the font itself if there is none."""
    bold = path.with_name(path.name.replace("Regular", "Bold"))
    return bold if bold.exists() else path


def script_tag(character: str) -> str:
    """The script's ISO 15924 tag, which the text shaper needs to join and order letters."""
    script = _script(character)
    return _SCRIPT_TAGS.get(script, script[:4].capitalize().ljust(4, "o"))


def _script(character: str) -> str:
    return re.split("[^A-Z]", unicodedata.name(character, "UNKNOWN"))[0]


@cache
def _files() -> list[Path]:
    if sys.platform == "win32":
        folders = ["$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"]
    elif sys.platform == "darwin":
        folders = ["/System/Library/Fonts", "/Library/Fonts", "$HOME/Library/Fonts"]
    else:
        folders = ["/usr/share/fonts", "/usr/local/share/fonts"]
        folders += ["$HOME/.local/share/fonts", "$HOME/.fonts"]
    return sorted(
        Path(folder, name)
        for root in folders
        for folder, _, names in os.walk(os.path.expandvars(root))
        for name in names
        if name.lower().endswith((".ttf", ".otf", ".ttc")) and not name.startswith("LastResort")
    )


def _has(path: Path, character: str) -> bool:
    with suppress(pygame.error, OSError, ValueError):
        face = _face(path)
        if face.scalable and face.get_metrics(character)[0] is None:
            return False
        # Bitmap fonts give no metrics above, and some colour fonts draw nothing in pygame.
        font = _sample(path)
        if not face.scalable and font.metrics(character) == font.metrics("\U0010fffd"):
            return False
        return font.render(character, True, "white").get_bounding_rect().width > 0
    return False


@lru_cache(maxsize=4)
def _face(path: Path) -> pygame.freetype.Font:
    return pygame.freetype.Font(path, 12)


@lru_cache(maxsize=4)
def _sample(path: Path) -> pygame.font.Font:
    return pygame.font.Font(path, 12)


def forget_fonts() -> None:
    """Call this when pygame starts again, since its open fonts are gone."""
    _face.cache_clear()
    _sample.cache_clear()
