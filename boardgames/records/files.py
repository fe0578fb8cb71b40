"""Files of games in any format: checking each game that is read, and saving all or nothing."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from boardgames.core.errors import InputError, PluginError, blame
from boardgames.core.files import naming, replacing
from boardgames.core.formats import FileFormat
from boardgames.core.record import Record
from boardgames.plugins import Registry
from boardgames.records.saved import JSON


class Loaded(NamedTuple):
    """A game that holds by its rules, and its final position as text."""

    record: Record
    position: str


def format_of(path: Path, registry: Registry) -> FileFormat | None:
    return registry.formats.get(path.suffix.lower().removeprefix("."))


def format_to_save(path: Path, registry: Registry, game_id: str) -> FileFormat:
    """By the extension; JSON if that is not known."""
    kind = format_of(path, registry) or JSON
    if not kind.holds(game_id):
        raise InputError(f"cannot save {path}: {_not_held(kind, game_id)}")
    return kind


def save_games(path: Path, records: Iterable[Record], kind: FileFormat = JSON) -> None:
    """An error from `records` is passed on as it is, and leaves the old file in place."""
    failures: list[InputError] = []

    def held() -> Iterator[Record]:
        try:
            for record in records:
                if not kind.holds(record.game):
                    raise InputError(f"cannot save {path}: {_not_held(kind, record.game)}")
                yield record
        except InputError as error:
            failures.append(error)
            raise

    try:
        with blame(kind.id), naming(path, "save"), replacing(path) as stream:
            kind.write(stream, held())
    except InputError as error:
        raise (failures[0] if failures else error) from None


def _not_held(kind: FileFormat, game_id: str) -> str:
    return f"{kind.id.upper()} holds {' and '.join(kind.games)}, not {game_id}; use .json"


def check_destination(path: Path) -> None:
    """Refuse before long work, and not after it, a place where its result cannot be saved."""
    with naming(path, "save"):
        if path.is_dir():
            raise InputError("it is a folder")
        if not os.access(path.resolve().parent, os.W_OK):
            raise InputError("its folder is missing or read-only")


def load_games(path: Path, registry: Registry) -> Iterator[Loaded | InputError]:
    """Each game, checked against its rules or, in its place, what is wrong with it."""
    number = 0
    with blame(path.name), naming(path), closing(path.open("rb")) as stream:
        kind = format_of(path, registry) or _guess(stream.peek(200), registry)
        for number, item in enumerate(kind.read(stream), 1):
            try:
                if isinstance(item, InputError):
                    raise item
                result: Loaded | InputError
                result = Loaded(*item.checked(registry.game(item.game, item.options)))
            except (InputError, PluginError) as error:
                result = InputError(f"{path}, game {number}: {error}")
            yield result
        if not number:
            raise InputError("no game found")


def _guess(head: bytes, registry: Registry) -> FileFormat:
    """With no known extension, it is JSON if it starts like JSON, or else the next format."""
    bare = head.translate(None, b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
    others = (kind for kind in registry.formats.values() if kind is not JSON)
    return JSON if bare.startswith(b'{"') else next(others, JSON)
