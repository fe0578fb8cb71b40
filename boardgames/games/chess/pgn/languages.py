"""Translating moves that use another language's letters for the pieces."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from boardgames import InputError, Line, Record
from boardgames.core.game import AnyGame
from boardgames.core.phrase import tr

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
_PIECE_LETTER = re.compile(
    r"(?<![^\s.])[A-Z\u0410-\u042f](?=[a-h]?[1-8]?[-x:]?[a-h][1-8])"
    r"|(?:(?<=[a-h][18])|(?<=[a-h][18][=/(]))[A-Z\u0410-\u042f]"
)
_FOREIGN_LETTER = re.compile(r"[AC-FLPST]|[\u0410-\u044f]")


def looks_foreign(record: Record) -> bool:
    return bool(_FOREIGN_LETTER.search("".join(record.moves)))


def translations(record: Record) -> Iterator[Record]:
    """The record in English, from each language that has all the letters of its main line."""
    for language, letters in LANGUAGES.items():
        if set(_letters(record, language)) <= set(letters):
            yield _translated(record, language)


def in_english(record: Record, game: AnyGame) -> Record:
    """The first translation in which every move is legal, or else the record unchanged."""
    for translation in translations(record):
        with suppress(InputError):
            replace(translation, result="*").checked(game)
            return translation
    return record


def mixed_letters_message(record: Record) -> str:
    """An error message if the piece letters fit no single language, and else ""."""
    letters = _letters(record, "")
    foreign = set(letters) - set(ENGLISH)
    is_a_typo = len(foreign) < 2 and not foreign & set("".join(LANGUAGES.values()))
    if is_a_typo or next(translations(record), None):
        return ""
    return tr(
        "Its piece letters ({letters}) fit no one language of these: "
        "English, German, French, Spanish, Italian, Dutch, Russian",
        letters=", ".join(letters),
    )


def _letters(line: Line, language: str) -> list[str]:
    return list(dict.fromkeys(_PIECE_LETTER.findall(_normalised(" ".join(line.moves), language))))


def _normalised(text: str, language: str) -> str:
    """Undo the mixing of Cyrillic and Latin letters that look alike."""
    if language == "Russian":
        text = _RUSSIAN_KING.sub(LANGUAGES[language][0], text).translate(_RUSSIAN_LOOKALIKES)
    return text.translate(_AS_LATIN)


def _translated(line: L, language: str) -> L:
    english = str.maketrans(LANGUAGES[language], ENGLISH)
    moves = (
        _PIECE_LETTER.sub(lambda letter: letter[0].translate(english), _normalised(move, language))
        for move in line.moves
    )
    notes = {
        index: replace(note, variations=tuple(_translated(v, language) for v in note.variations))
        for index, note in line.notes.items()
    }
    return replace(line, moves=tuple(moves), notes=notes)
