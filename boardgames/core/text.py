"""Text helpers, mostly for making untrusted text safe to show."""

import re
import unicodedata

from boardgames.core.phrase import Phrase, changed, tr

MAX_NAME_LENGTH = 40

_TERMINAL_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in several scripts.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and symbols that show as blank space.
_REGIONAL_FLAG = re.compile("(\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f)")
"""A flag emoji such as Scotland's: a black flag, then a region code in invisible characters."""


def as_text(value: object) -> str:
    """Like `str`, but a phrase stays one."""
    return value if isinstance(value, Phrase) else str(value)


def single_spaced(text: str) -> str:
    """No-break spaces are kept."""
    return re.sub(r"\s+", " ", text, flags=re.ASCII).strip()


def printable(value: object) -> str:
    """The value's text on one line, without control codes. A phrase stays one."""
    text = value if isinstance(value, str) else str(value)
    return text if text.isprintable() else changed(_cleaned, text)


def _cleaned(text: str) -> str:
    parts = _REGIONAL_FLAG.split(_TERMINAL_CODE.sub("", text))
    parts[::2] = map(_without_controls, parts[::2])
    return "".join(parts)


def _without_controls(text: str) -> str:
    return "".join(
        " " if character.isspace() else character
        for character in text
        if character.isspace()
        or character in _JOINERS
        or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )


def clean_name(text: str) -> str:
    """A person's name as it is shown and saved. Returns "" if it has no visible character."""
    words = printable(unicodedata.normalize("NFC", text)).split()
    name = printable(" ".join(words)[:MAX_NAME_LENGTH]).rstrip()  # The cut may break a flag.
    return name if any(map(_is_visible, name)) else ""


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) not in ("Cf", "Mn", "Zs") and character not in _BLANKS


def quoted(text: object, limit: int = 40) -> str:
    """A value as an error message shows it: shortened, printable and in quotes."""
    whole = str(text)
    return f"'{printable(whole[:limit])}{'...' if len(whole) > limit else ''}'"


def bare_moves(text: str) -> str:
    """Strip surrounding quotes, comments, move numbers and the result from a list of moves."""
    text = re.sub(r"\{[^{}]*\}", " ", text).strip().strip("\"'\u201c\u201d`")
    if re.match(r"\s*1\s*[.)]", text):
        text = re.sub(r"(?<![^\s,])[0-9]+[.)\u2026]+", " ", text)
    return re.sub(r"(?<![^\s,])(?:1-0|0-1|1/2-1/2|\u00bd-\u00bd|\*)\Z", "", text.rstrip())


def at_line(number: int, error: object) -> str:
    return tr("line {number}: {error}", number=number, error=error)
