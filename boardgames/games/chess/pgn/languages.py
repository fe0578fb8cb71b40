"""Moves that are written with another language's letters for the pieces."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from boardgames import InputError, Line, Record
from boardgames.core.game import AnyGame

L = TypeVar("L", bound=Line)

ENGLISH = "KQRBN"
LANGUAGES = {
    "German": "KDTLS",
    "French": "RDTFC",
    "Spanish": "RDTAC",
    "Italian": "RDTAC",
    "Dutch": "KDTLP",
    "Russian": "\u0420\u0424\u041b\u0421\u041a",  # The first stands for the king's two letters.
}
_RUSSIAN_KING = re.compile("[K\u041a][p\u0440]")
_RUSSIAN_LOOKALIKES = str.maketrans("KC", "\u041a\u0421")
_AS_LATIN = str.maketrans("\u0430\u0441\u0435\u0445\u041e", "acexO")
_LETTER = re.compile(
    r"(?<![^\s.])[A-Z\u0410-\u042f](?=[a-h]?[1-8]?[-x:]?[a-h][1-8])"
    r"|(?:(?<=[a-h][18])|(?<=[a-h][18][=/(]))[A-Z\u0410-\u042f]"
)
_STRANGE = re.compile(r"[AC-FLPST]|[\u0410-\u044f]")


def looks_foreign(record: Record) -> bool:
    return bool(_STRANGE.search("".join(record.moves)))


def readings(record: Record) -> Iterator[Record]:
    """The record in English, for each language that has all the letters of its main line."""
    for language, letters in LANGUAGES.items():
        if set(_letters(record, language)) <= set(letters):
            yield _translated(record, language)


def in_english(record: Record, game: AnyGame) -> Record:
    """By the first language in which the whole game is legal; with none, as it is."""
    for reading in readings(record):
        with suppress(InputError):
            replace(reading, result="*").checked(game)
            return reading
    return record


def mixture(record: Record) -> str:
    """If no language has all of its letters, a message that says so."""
    letters = _letters(record, "")
    foreign = set(letters) - set(ENGLISH)
    is_a_slip = len(foreign) < 2 and not foreign & set("".join(LANGUAGES.values()))
    if is_a_slip or next(readings(record), None):
        return ""
    return (
        f"Its piece letters ({', '.join(letters)}) fit no one language of these: "
        f"English, {', '.join(LANGUAGES)}"
    )


def _letters(line: Line, language: str) -> list[str]:
    return list(dict.fromkeys(_LETTER.findall(_plain(" ".join(line.moves), language))))


def _plain(text: str, language: str) -> str:
    """Russian writers mix the two alphabets wherever their letters look alike."""
    if language == "Russian":
        text = _RUSSIAN_KING.sub(LANGUAGES[language][0], text).translate(_RUSSIAN_LOOKALIKES)
    return text.translate(_AS_LATIN)


def _translated(line: L, language: str) -> L:
    english = str.maketrans(LANGUAGES[language], ENGLISH)
    moves = (
        _LETTER.sub(lambda letter: letter[0].translate(english), _plain(move, language))
        for move in line.moves
    )
    notes = {
        index: replace(note, variations=tuple(_translated(v, language) for v in note.variations))
        for index, note in line.notes.items()
    }
    return replace(line, moves=tuple(moves), notes=notes)
