"""Making other people's text safe to show, and reading it however it was saved."""

import codecs
import unicodedata

MAX_NAME_LENGTH = 40

_JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in several scripts.


def printable(text: str) -> str:
    """`text` on one line, without control codes."""
    return "".join(
        " " if character.isspace() else character
        for character in text
        if character.isspace()
        or character in _JOINERS
        or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )


def clean_name(text: str) -> str:
    """A person's name as it is shown and saved."""
    words = printable(unicodedata.normalize("NFC", text)).split()
    return " ".join(words)[:MAX_NAME_LENGTH].rstrip()


def quoted(text: object, limit: int = 40) -> str:
    """Bad input as an error message cites it: short, printable and in quotes."""
    whole = str(text)
    return f"'{printable(whole[:limit])}{'...' if len(whole) > limit else ''}'"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def wide_encoding(head: bytes) -> str | None:
    """The UTF-16 or UTF-32 codec that a file's first bytes call for, if any."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if len(head) >= 4 and head[0] and not head[1] and not head[3]:
        return "utf-16-le"
    if len(head) >= 4 and head[1] and not head[0] and not head[2]:
        return "utf-16-be"
    return None


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte order mark."""
    if encoding := wide_encoding(data[:4]):
        return data.decode(encoding, errors="replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
