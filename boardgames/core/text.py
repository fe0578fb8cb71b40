"""Making other people's text safe to show, and reading it however it was saved."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import Any, BinaryIO, cast

from boardgames.core.errors import InputError

MAX_NAME_LENGTH = 40

_TERMINAL_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_SAMPLE_BYTES = 4_096
_CONTROL_CODE = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")  # A tenth of packed or random bytes.
_JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in several scripts.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and signs with no ink.
_REGIONAL_FLAG = re.compile("(\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f)")
"""Such as Scotland's: a black flag, and the region's code in invisible letters."""


def printable(text: str) -> str:
    """`text` on one line, without control codes."""
    if text.isprintable():
        return text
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
    """A person's name as it is shown and saved. One that would show nothing is no name."""
    words = printable(unicodedata.normalize("NFC", text)).split()
    name = printable(" ".join(words)[:MAX_NAME_LENGTH]).rstrip()  # The cut may break a flag.
    return name if any(map(_is_visible, name)) else ""


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) not in ("Cf", "Mn", "Zs") and character not in _BLANKS


def quoted(text: object, limit: int = 40) -> str:
    """Bad input as an error message cites it: short, printable and in quotes."""
    whole = str(text)
    return f"'{printable(whole[:limit])}{'...' if len(whole) > limit else ''}'"


def bare_moves(text: str) -> str:
    """A list of moves without quotes around it, comments, move numbers or a result."""
    text = re.sub(r"\{[^{}]*\}", " ", text).strip().strip("\"'\u201c\u201d`")
    if re.match(r"\s*1\s*[.)]", text):
        text = re.sub(r"(?<![^\s,])[0-9]+[.)\u2026]+", " ", text)
    return re.sub(r"(?<![^\s,])(?:1-0|0-1|1/2-1/2|\u00bd-\u00bd|\*)\Z", "", text.rstrip())


def capitalised(message: str) -> str:
    return message[:1].upper() + message[1:]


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
    encoding = wide_encoding(data[:4])
    text = data.decode(encoding, "replace") if encoding else data.decode("utf-8", _AS_WINDOWS)
    return text.removeprefix("\ufeff")


def read_lines(stream: BinaryIO, longest: int) -> Iterator[str]:
    """The lines of a stream, however it was saved, without their ends or byte order marks.

    Of a line that is longer than `longest`, only one character more than that is given.
    """
    buffered = (
        stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(cast(Any, stream))
    )
    head = buffered.peek()[:_SAMPLE_BYTES]
    encoding = wide_encoding(head[:4])
    text = io.TextIOWrapper(buffered, encoding or "utf-8", "replace" if encoding else _AS_WINDOWS)
    try:
        sample = head.decode(text.encoding, "replace")
        if len(_CONTROL_CODE.findall(sample)) > 8 + len(sample) // 25:
            raise InputError("it is not text; if it is an archive, unpack it first")
        while line := text.readline(longest + 1):
            yield line.rstrip("\n").lstrip("\ufeff") if len(line) <= longest else line.rstrip("\n")
            while line and not line.endswith("\n"):
                line = text.readline(longest)
    finally:
        if not buffered.closed:
            text.detach()
            if buffered is not stream:  # Or it would close the stream when it is collected.
                buffered.detach()


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are Windows-1252, so that even a mixed file reads well."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


_AS_WINDOWS = "boardgames.windows-1252"
codecs.register_error(_AS_WINDOWS, _as_windows)
