"""Reading text files in any encoding."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from boardgames.core.errors import InputError
from boardgames.core.phrase import tr
from boardgames.core.text import quoted

SAMPLE_BYTES = 2**20
"""A file's encoding is guessed from this much of it."""


def open_file(path: Path) -> "io.BufferedReader[Any]":
    return io.BufferedReader(io.FileIO(path), SAMPLE_BYTES)


def encoding_of(stream: "io.BufferedReader[Any]", given: str | None = None) -> str:
    """The `given` encoding, checked, or else chardet's guess."""
    if given:
        try:
            b"a".decode(given, "replace")
        except (LookupError, ValueError):
            message = tr("no encoding is called {name}; try utf-8, windows-1251 or the like")
            raise InputError(message.format(name=quoted(given))) from None
        return given
    import chardet  # Here, since it is slow to import.

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(stream.peek(), encoding_era=era, max_bytes=SAMPLE_BYTES)["encoding"]
    if found is None:
        raise InputError(tr("it is not text; if it is an archive, unpack it first"))
    return "utf-8" if found == "ascii" else found  # What follows the sample may need more.


def read_lines(stream: BinaryIO, longest: int, encoding: str = "utf-8") -> Iterator[str]:
    """Yield lines without their endings. An overlong line is cut to `longest` + 1 characters.

    Byte order marks are dropped from every line, since concatenated files have several.
    """
    text = io.TextIOWrapper(stream, encoding, "replace")
    try:
        while line := text.readline(longest + 1):
            yield line.rstrip("\n").lstrip("\ufeff") if len(line) <= longest else line.rstrip("\n")
            while line and not line.endswith("\n"):
                line = text.readline(longest)
    finally:
        if not stream.closed:
            text.detach()  # Or it would close the stream.


def as_utf8(stream: BinaryIO, encoding: str) -> BinaryIO:
    return io.BufferedReader(_Utf8(io.TextIOWrapper(stream, encoding, "replace", newline="")))


class _Utf8(io.RawIOBase):
    """A binary stream that re-encodes a text stream as UTF-8."""

    def __init__(self, text: io.TextIOBase) -> None:
        self._text, self._unread = text, b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._unread = self._unread or self._text.read(len(buffer)).encode(errors="replace")
        data, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)
