"""The rows in an SQLite file's pages, for a file that SQLite itself refuses.

SQLite reaches a row from the root of its table, so one bad page hides all the pages below it. This
reads each leaf on its own. https://www.sqlite.org/fileformat.html describes the layout.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

MAGIC = b"SQLite format 3\0"
USUAL_PAGE_SIZE = 4096
TABLE_LEAF = 13
LOG_HEADER, FRAME_HEADER = 32, 24
NUMBER_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)
"""In bytes, by the type of a value. The types after these are blobs and texts."""

Value = int | float | str | bytes | None
_BROKEN = (LookupError, ValueError, struct.error)


class Pages:
    def __init__(self, path: Path) -> None:
        self._data = path.read_bytes()
        size = _number(self._data, 16, 2) if self._data.startswith(MAGIC) else 0
        self._size = size if size >= 512 and size.bit_count() == 1 else USUAL_PAGE_SIZE
        self._logged: dict[int, bytes] = {}
        with suppress(OSError):
            self._read_log(Path(f"{path}-wal").read_bytes())

    @property
    def cut_short(self) -> bool:
        """Whether pages that the header counts are missing."""
        header = self._page(1)
        return header.startswith(MAGIC) and len(self._page(_number(header, 28) or 1)) < self._size

    def rows(self) -> Iterator[tuple[int, list[Value]]]:
        """The id and the values of each row, of whichever table, that can be read."""
        free = self._free_pages()  # They may still hold rows that were deleted.
        numbers = {*range(2, len(self._data) // self._size + 2), *self._logged}
        for number in sorted(numbers - free - {1}):
            page = self._page(number)
            if page[:1] == bytes([TABLE_LEAF]):
                for cell in range(min(_number(page, 3, 2), self._size // 2)):
                    with suppress(*_BROKEN):
                        yield self._row(page, _number(page, 8 + 2 * cell, 2))

    def _page(self, number: int) -> bytes:
        start = (number - 1) * self._size
        return self._logged.get(number) or self._data[start : start + self._size]

    def _read_log(self, log: bytes) -> None:
        """The newest changes are in the write-ahead log, and count up to its last commit."""
        waiting, step = {}, FRAME_HEADER + self._size
        for start in range(LOG_HEADER, len(log) - step + 1, step):
            if log[start + 8 : start + 16] != log[16:24]:  # It is left over from an earlier log.
                break
            waiting[_number(log, start)] = log[start + FRAME_HEADER : start + step]
            if _number(log, start + 4):
                self._logged |= waiting
                waiting = {}

    def _free_pages(self) -> set[int]:
        free: set[int] = set()
        trunk = _number(self._page(1), 32) if self._page(1).startswith(MAGIC) else 0
        while trunk and trunk not in free:
            page = self._page(trunk)
            leaves = _number(page, 4)
            if leaves > self._size // 4:
                break
            free |= {trunk, *(_number(page, 8 + 4 * leaf) for leaf in range(leaves))}
            trunk = _number(page, 0)
        return free

    def _row(self, page: bytes, place: int) -> tuple[int, list[Value]]:
        length, place = _varint(page, place)
        row_id, place = _varint(page, place)
        if length > len(self._data) + len(self._logged) * self._size:
            raise ValueError("the row is longer than the file")
        local, most = length, self._size - 35
        if length > most:  # The rest is in a chain of further pages.
            least = (self._size - 12) * 32 // 255 - 23
            local = least + (length - least) % (self._size - 4)
            local = local if local <= most else least
        payload, following = bytearray(page[place : place + local]), _number(page, place + local)
        while len(payload) < length:
            page = self._page(following)
            if not following or len(page) < self._size:
                raise ValueError("the row is cut short")
            payload += page[4:]
            following = _number(page, 0)
        return row_id, _values(bytes(payload[:length]))


def _number(data: bytes, place: int, size: int = 4) -> int:
    return int.from_bytes(data[place : place + size])


def _varint(data: bytes, place: int) -> tuple[int, int]:
    """Its value, and the place after it."""
    value = 0
    for end in range(place, place + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("the number is too large for a library")


def _values(payload: bytes) -> list[Value]:
    start, place = _varint(payload, 0)
    header_end = start
    values: list[Value] = []
    while place < header_end:
        kind, place = _varint(payload, place)
        size = NUMBER_SIZES[kind] if kind < 12 else (kind - 12) // 2
        raw, start = payload[start : start + size], start + size
        if kind >= 12:
            values.append(_text(raw) if kind % 2 else raw)
        elif kind == 7:
            values.append(struct.unpack(">d", raw)[0])
        else:
            values.append({0: None, 8: 0, 9: 1}.get(kind, int.from_bytes(raw, signed=True)))
    if start != len(payload):
        raise ValueError("the values do not fill the row")
    return values


def _text(raw: bytes) -> str | bytes:
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw
