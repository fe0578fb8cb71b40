"""Reading text in an older encoding as if it were UTF-8."""

import codecs
import io
import re
from typing import Any, BinaryIO

from boardgames.core.errors import InputError
from boardgames.core.text import quoted, wide_encoding

WESTERN = "cp1252"
OTHER_LATIN = ("cp1250", "cp1254", "cp1257")
NOT_LATIN: tuple[str, ...] = ("cp1251", "koi8-r", "cp866", "cp1253", "cp1255", "cp1256")
NOT_LATIN += ("gb18030", "big5", "cp932", "cp949")

BLOCK_BYTES, LOOK_AHEAD_BYTES, SAMPLE_BYTES = 2**13, 2**20, 2**14
LEAST_CONFIDENCE, LEAD = 0.03, 2
"""A few names are thin evidence, so another encoding must lead the Western one by this factor."""

_LINE = re.compile(rb"[^\r\n]+")
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")


def known_encoding(name: str) -> str:
    try:
        b"a".decode(name, "replace")
    except (LookupError, ValueError):
        hint = "try utf-8, windows-1251 or the like"
        raise InputError(f"no encoding is called {quoted(name)}; {hint}") from None
    return name


def as_utf8(stream: BinaryIO, encoding: str | None = None) -> "io.BufferedReader[Any]":
    """With no `encoding`, UTF-8, UTF-16 and UTF-32 pass as they are, and any other is guessed."""
    return io.BufferedReader(_Recoded(stream, encoding and known_encoding(encoding)), BLOCK_BYTES)


def guess(sample: bytes) -> str:
    """The encoding of some words that are not UTF-8."""
    import chardet  # Here, since few files need it.

    # In another alphabet, whole words lie outside ASCII.
    others = OTHER_LATIN + (NOT_LATIN if re.search(rb"[\x80-\xff]{3}", sample) else ())
    found = chardet.detect_all(sample, ignore_threshold=True, include_encodings=(WESTERN, *others))
    odds = {codecs.lookup(each["encoding"] or WESTERN).name: each["confidence"] for each in found}
    best = max(odds, key=lambda name: odds[name], default=WESTERN)
    return (
        best if odds.get(best, 0) >= max(LEAST_CONFIDENCE, LEAD * odds.get(WESTERN, 0)) else WESTERN
    )


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


class _Recoded(io.RawIOBase):
    def __init__(self, stream: BinaryIO, encoding: str | None) -> None:
        self._stream = stream
        self._decoder = codecs.getincrementaldecoder(encoding)("replace") if encoding else None
        self._ready = io.BytesIO()
        self._wide: bool | None = None
        self._sample, self._guess = b"", WESTERN

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._stream.seekable()

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        """It counts in the original's bytes, so it serves to find the size and to begin again."""
        self._ready = io.BytesIO()
        if self._decoder:
            self._decoder.reset()
        return self._stream.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        while not (count := self._ready.readinto(buffer)) and (block := self._lines(BLOCK_BYTES)):
            self._ready = io.BytesIO(self._recode(block))
        return count

    def _lines(self, size: int) -> bytes:
        return self._stream.read(size) + self._stream.readline(LOOK_AHEAD_BYTES)

    def _recode(self, block: bytes) -> bytes:
        if self._decoder:
            try:
                return self._decoder.decode(block).encode(errors="replace")
            except UnicodeError as error:
                raise InputError(f"it is not in that encoding ({error})") from None
        if self._wide is None:
            self._wide = bool(wide_encoding(block[:4]))
        if self._wide or _is_utf8(block):
            return block
        block += self._lines(LOOK_AHEAD_BYTES)
        if len(self._sample) < SAMPLE_BYTES:
            words = [word for word in _WORD.findall(block) if not _is_utf8(word)]
            self._sample += b" ".join([*dict.fromkeys(words), b""])[:SAMPLE_BYTES]
            self._guess = guess(self._sample)
        # Readers take stray Western bytes as they come, even within a line of UTF-8.
        return block if self._guess == WESTERN else _LINE.sub(self._recode_line, block)

    def _recode_line(self, line: re.Match[bytes]) -> bytes:
        return line[0] if _is_utf8(line[0]) else line[0].decode(self._guess, "replace").encode()
