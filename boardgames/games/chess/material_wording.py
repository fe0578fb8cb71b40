"""The words for the material that a bad move loses, or fails to win.

A piece's name changes with its place in a sentence in many languages. So each common trade has a
message of its own, and they give any other as a list in which the names stand alone.
"""

import re
from collections.abc import Iterator

from boardgames.core.phrase import all_of, joined, tr, with_commas, with_english
from boardgames.games.chess.board import POINTS

NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
_LETTERS = {"queen": "Q", "rook": "R", "bishop": "B", "knight": "N", "pawn": "P"}

_LOSES = {
    ("Q", ""): tr.in_context("what a bad move does", "loses the queen"),
    ("R", ""): tr.in_context("what a bad move does", "loses a rook"),
    ("B", ""): tr.in_context("what a bad move does", "loses a bishop"),
    ("N", ""): tr.in_context("what a bad move does", "loses a knight"),
    ("P", ""): tr.in_context("what a bad move does", "loses a pawn"),
    ("PP", ""): tr.in_context("what a bad move does", "loses two pawns"),
    ("Q", "R"): tr.in_context("what a bad move does", "loses the queen for a rook"),
    ("Q", "B"): tr.in_context("what a bad move does", "loses the queen for a bishop"),
    ("Q", "N"): tr.in_context("what a bad move does", "loses the queen for a knight"),
    ("Q", "P"): tr.in_context("what a bad move does", "loses the queen for a pawn"),
    ("R", "B"): tr.in_context("what a bad move does", "loses a rook for a bishop"),
    ("R", "N"): tr.in_context("what a bad move does", "loses a rook for a knight"),
    ("R", "P"): tr.in_context("what a bad move does", "loses a rook for a pawn"),
    ("B", "P"): tr.in_context("what a bad move does", "loses a bishop for a pawn"),
    ("N", "P"): tr.in_context("what a bad move does", "loses a knight for a pawn"),
}
_MISSES_WINNING = {
    ("Q", ""): tr.in_context("what a bad move does", "misses winning the queen"),
    ("R", ""): tr.in_context("what a bad move does", "misses winning a rook"),
    ("B", ""): tr.in_context("what a bad move does", "misses winning a bishop"),
    ("N", ""): tr.in_context("what a bad move does", "misses winning a knight"),
    ("P", ""): tr.in_context("what a bad move does", "misses winning a pawn"),
    ("PP", ""): tr.in_context("what a bad move does", "misses winning two pawns"),
    ("Q", "R"): tr.in_context("what a bad move does", "misses winning the queen for a rook"),
    ("Q", "B"): tr.in_context("what a bad move does", "misses winning the queen for a bishop"),
    ("Q", "N"): tr.in_context("what a bad move does", "misses winning the queen for a knight"),
    ("Q", "P"): tr.in_context("what a bad move does", "misses winning the queen for a pawn"),
    ("R", "B"): tr.in_context("what a bad move does", "misses winning a rook for a bishop"),
    ("R", "N"): tr.in_context("what a bad move does", "misses winning a rook for a knight"),
    ("R", "P"): tr.in_context("what a bad move does", "misses winning a rook for a pawn"),
    ("B", "P"): tr.in_context("what a bad move does", "misses winning a bishop for a pawn"),
    ("N", "P"): tr.in_context("what a bad move does", "misses winning a knight for a pawn"),
}


def loses(more: str, less: str | None) -> str:
    lost, won = _letters(more), _letters(less)
    if words := _LOSES.get((lost, won)):
        return words
    pieces = with_commas([*_listed("-", lost), *_listed("+", won)])
    # Translators: {pieces} is such as "-1 rook, +2 pawns".
    listed = tr.in_context("what a bad move does", "loses material ({pieces})", pieces=pieces)
    return with_english(f"loses {_trade(lost, won)}", listed)


def misses_winning(more: str, less: str | None) -> str:
    won, lost = _letters(more), _letters(less)
    if words := _MISSES_WINNING.get((won, lost)):
        return words
    pieces = with_commas([*_listed("+", won), *_listed("-", lost)])
    listed = tr.in_context(
        "what a bad move does", "misses winning material ({pieces})", pieces=pieces
    )
    return with_english(f"misses winning {_trade(won, lost)}", listed)


def _trade(more: str, less: str) -> str:
    """In English, such as "two rooks for the queen and a pawn"."""
    return " for ".join(all_of(_named(letters)) for letters in (more, less) if letters)


def _named(letters: str) -> Iterator[str]:
    words = {count: word for word, count in NUMBERS.items()}
    for name, kind in _LETTERS.items():
        if (count := letters.count(kind)) == 1:
            yield f"{'the' if kind == 'Q' else 'a'} {name}"
        elif count:
            yield f"{words.get(count, count)} {name}s"


def _letters(pieces: str | None) -> str:
    """From letters, or from words that version 1.1 stored, such as "a rook and two pawns".

    Raises a `LookupError` or a `ValueError` for any other text.
    """
    if not pieces or re.fullmatch("[QRBNP]+", pieces):
        return pieces or ""
    letters = ""
    for item in re.split(", | and ", pieces):
        count, name = item.split(" ")
        letters += _LETTERS[name.removesuffix("s")] * (
            1 if count in ("a", "the") else NUMBERS[count]
        )
    return letters


def _listed(sign: str, letters: str) -> list[str]:
    kinds = (kind for kind in POINTS if kind in letters)
    return [joined("", [sign, _counted(kind, letters.count(kind))]) for kind in kinds]


def _counted(kind: str, count: int) -> str:
    return {
        "Q": tr.plural("{count} queen", "{count} queens", count),
        "R": tr.plural("{count} rook", "{count} rooks", count),
        "B": tr.plural("{count} bishop", "{count} bishops", count),
        "N": tr.plural("{count} knight", "{count} knights", count),
        "P": tr.plural("{count} pawn", "{count} pawns", count),
    }[kind]
