"""Saved games: versioned JSON that holds one game or several."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

from boardgames.core.errors import InputError
from boardgames.core.files import check_version, read_json, write_json
from boardgames.core.player import HUMAN
from boardgames.core.record import RESULTS, Record
from boardgames.core.text import clean_name, printable, quoted

FORMAT = "boardgames"
VERSION = 1
MAX_MEGABYTES = 64

_KIND_NAMES: dict[type, str] = {str: "text", dict: "an object", list: "a list"}


def write(stream: BinaryIO, records: Iterable[Record]) -> None:
    games = [asdict(record) for record in records]
    write_json(stream, {"format": FORMAT, "version": VERSION, "games": games})


def read(path: Path) -> Iterator[Record | InputError]:
    """Each game of the file or, in its place, what is wrong with it."""
    document = read_json(path, MAX_MEGABYTES)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("it is not a saved game")
    check_version(document.get("version"), VERSION)
    if not isinstance(document.get("games"), list):
        raise InputError('it has no list of "games"')
    for entry in document["games"]:
        try:
            yield from_dict(entry)
        except InputError as error:
            yield error


def from_dict(entry: Any) -> Record:
    if not isinstance(entry, dict):
        raise InputError("it is not a JSON object")
    result = _field(entry, "result", str, "*")
    if result not in RESULTS:
        raise InputError(f"the result is one of {', '.join(RESULTS)}, not {quoted(result)}")
    first, second = _pair(entry, "names", "")
    return Record(
        game=_field(entry, "game", str),
        options=_field(entry, "options", dict, {}),
        start=None if entry.get("start") is None else _field(entry, "start", str),
        moves=_texts(entry, "moves"),
        names=(clean_name(first), clean_name(second)),
        players=_pair(entry, "players", HUMAN),
        result=result,
        reason=printable(_field(entry, "reason", str, "")),
    )


def _field(entry: dict[str, Any], key: str, kind: type, default: Any = None) -> Any:
    value = entry.get(key, default)
    if not isinstance(value, kind):
        wanted = _KIND_NAMES[kind]
        raise InputError(f'"{key}" must be {wanted}' if key in entry else f'"{key}" is missing')
    return value


def _texts(entry: dict[str, Any], key: str, default: Any = None) -> tuple[str, ...]:
    items = _field(entry, key, list, default)
    if not all(isinstance(item, str) for item in items):
        raise InputError(f'"{key}" must be a list of texts')
    return tuple(items)


def _pair(entry: dict[str, Any], key: str, default: str) -> tuple[str, str]:
    items = _texts(entry, key, [default, default])
    if len(items) != 2:
        raise InputError(f'"{key}" must have two entries, one for each side')
    return items[0], items[1]
