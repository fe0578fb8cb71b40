"""Saved games: versioned JSON that holds one game or several.

Each game is written on a line of its own, so that a file of any size can be read as a stream.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from io import BytesIO
from itertools import chain
from typing import Any, BinaryIO

from boardgames.core import template
from boardgames.core.clock import TimeControl
from boardgames.core.endings import stored_ending
from boardgames.core.errors import InputError
from boardgames.core.formats import FileFormat
from boardgames.core.phrase import tr
from boardgames.core.player import HUMAN
from boardgames.core.record import MAX_VARIATION_DEPTH, RESULTS, Record
from boardgames.core.text import clean_name, printable, quoted
from boardgames.core.tree import Line, Note
from boardgames.plugins import hookimpl
from boardgames.storage.documents import check_version, parse_json
from boardgames.storage.text_files import read_lines

FORMAT = "boardgames"
VERSION = 2
MAX_MEGABYTES = 64
TAIL = "]}"

_ALWAYS_WRITTEN = ("game", "options", "start", "names", "players", "result", "reason", "moves")
_WRONG_KIND: dict[type, str] = {
    str: tr('"{key}" must be text'),
    dict: tr('"{key}" must be an object'),
    list: tr('"{key}" must be a list'),
    bool: tr('"{key}" must be a switch'),
}


@hookimpl
def boardgames_formats() -> list[FileFormat]:
    return [JSON]


def write(stream: BinaryIO, records: Iterable[Record]) -> None:
    write_document(stream, {}, map(to_text, records))


def write_document(stream: BinaryIO, more: Mapping[str, Any], games: Iterable[str]) -> None:
    """The first line has all but the games, and so any `more` keys."""
    head = json.dumps({"format": FORMAT, "version": VERSION, **more, "games": []})
    stream.write(head.removesuffix(TAIL).encode())
    for number, text in enumerate(games):
        stream.write((b",\n" if number else b"\n") + text.encode("utf-8", "replace"))
    stream.write(f"\n{TAIL}\n".encode())


def read(stream: BinaryIO) -> Iterator[Record | InputError]:
    for entry in read_document(stream)["games"]:
        try:
            yield from_dict(entry)
        except InputError as error:
            yield error


def read_document(stream: BinaryIO) -> dict[str, Any]:
    """Parse a small file at once. The games of a large one are an iterator over its lines."""
    limit = MAX_MEGABYTES * 2**20
    start = stream.read(limit) + stream.readline(limit)
    if len(start) <= limit:
        return _document(start)
    lines = chain(read_lines(BytesIO(start), limit), read_lines(stream, limit))
    if not (head := next(lines, "")).endswith('"games": ['):
        message = tr("it is larger than {size} MB, and does not have a game on each line")
        raise InputError(message.format(size=MAX_MEGABYTES))
    return _document(head + TAIL) | {"games": _entries_by_line(lines)}


JSON = FileFormat("json", read, write, text=True)


def to_text(record: Record) -> str:
    """A record as one line of JSON. Optional fields are left out while they have their defaults."""
    plain = {name: getattr(record, name) for name in _ALWAYS_WRITTEN} | _non_default(
        record, Record("")
    )
    plain["reason"] = str(record.reason)
    if isinstance(coded := template.to_json(record.reason), dict):
        plain["reason_code"], plain["reason_arguments"] = coded["code"], coded["arguments"]
    return json.dumps(
        plain, ensure_ascii=False, default=lambda part: _non_default(part, type(part)())
    )


def _non_default(part: Any, default: object) -> dict[str, Any]:
    assert is_dataclass(part)
    values = {item.name: getattr(part, item.name) for item in fields(part)}
    return {name: value for name, value in values.items() if value != getattr(default, name)}


def _document(text: str | bytes) -> dict[str, Any]:
    document = parse_json(text)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(tr("it is not a saved game"))
    check_version(document.get("version"), VERSION)
    if not isinstance(document.get("games"), list):
        raise InputError(tr('it has no list of "games"'))
    return document


def _entries_by_line(lines: Iterator[str]) -> Iterator[Any]:
    for number, line in enumerate(lines, 2):
        if line.strip() == TAIL:
            return
        yield parse_json(line.rstrip().removesuffix(","), number)
    raise InputError(tr("it is cut short"))


def from_dict(entry: Any) -> Record:
    """Build a record from parsed JSON, checking every field."""
    line = _line(entry, 0)
    result = _field(entry, "result", str, "*")
    if result not in RESULTS:
        message = tr("the result is one of {results}, not {value}")
        raise InputError(message.format(results=", ".join(RESULTS), value=quoted(result)))
    first, second = _pair(entry, "names", "")
    tags = _field(entry, "tags", dict, {})
    if not all(isinstance(value, str) for value in tags.values()):
        raise InputError(tr('each of the "tags" must be text'))
    clock = _optional_text(entry, "clock")
    return Record(
        game=_field(entry, "game", str),
        options=_field(entry, "options", dict, {}),
        start=_optional_text(entry, "start"),
        names=(clean_name(first), clean_name(second)),
        players=_pair(entry, "players", HUMAN),
        result=result,
        reason=_reason(entry),
        tags=tags,
        takebacks=_field(entry, "takebacks", bool, True),
        clock=None if clock is None else str(TimeControl.read(clock)),
        time_left=None if entry.get("time_left") is None else _times(entry["time_left"]),
        moves=_texts(entry, "moves"),
        comments=line.comments,
        notes=line.notes,
    )


def _reason(entry: Any) -> str:
    words = _field(entry, "reason", str, "")
    if code := _field(entry, "reason_code", str, ""):
        arguments = _field(entry, "reason_arguments", dict, {})
        words = template.from_json({"code": code, "arguments": arguments, "words": words})
    return stored_ending(printable(words))


def _line(entry: Any, depth: int) -> Line:
    if depth > MAX_VARIATION_DEPTH:
        raise InputError(
            tr("variations are nested more than {depth} deep", depth=MAX_VARIATION_DEPTH)
        )
    moves, notes = _texts(entry, "moves", []), {}
    for key, note in _field(entry, "notes", dict, {}).items():
        if not (key.isascii() and key.isdigit() and len(key) < 9 and int(key) < len(moves)):
            raise InputError(
                tr("there is a note on move {move}, and no such move", move=quoted(key))
            )
        marks = _field(note, "marks", list, [])
        if not all(type(mark) is int and 0 <= mark <= 255 for mark in marks):
            raise InputError(tr('"marks" must be numbers from 0 to 255'))
        variations = (_line(line, depth + 1) for line in _field(note, "variations", list, []))
        notes[int(key)] = Note(_texts(note, "comments", []), tuple(marks), tuple(variations))
    return Line(moves=moves, comments=_texts(entry, "comments", []), notes=notes)


def _times(value: Any) -> tuple[float, float]:
    with suppress(TypeError, ValueError):
        first, second = value
        if 0 <= first < 1e9 and 0 <= second < 1e9:
            return first, second
    raise InputError(tr('"time_left" must be two numbers of seconds'))


def _field(entry: Any, key: str, kind: type, default: Any = None) -> Any:
    if not isinstance(entry, dict):
        raise InputError(tr("it is not a JSON object"))
    value = entry.get(key, default)
    if not isinstance(value, kind):
        message = _WRONG_KIND[kind] if key in entry else tr('"{key}" is missing')
        raise InputError(message.format(key=key))
    return value


def _optional_text(entry: dict[str, Any], key: str) -> str | None:
    return None if entry.get(key) is None else str(_field(entry, key, str))


def _texts(entry: Any, key: str, default: Any = None) -> tuple[str, ...]:
    items = _field(entry, key, list, default)
    if not all(isinstance(item, str) for item in items):
        raise InputError(tr('"{key}" must be a list of texts', key=key))
    return tuple(items)


def _pair(entry: dict[str, Any], key: str, default: str) -> tuple[str, str]:
    items = _texts(entry, key, [default, default])
    if len(items) != 2:
        raise InputError(tr('"{key}" must have two entries, one for each side', key=key))
    return items[0], items[1]
