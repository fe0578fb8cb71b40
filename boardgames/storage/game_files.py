"""Files of games in any format: checking each game that is read, and saving all or nothing."""

import os
import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from io import BufferedReader
from pathlib import Path
from typing import Any, NamedTuple

from boardgames.core.errors import InputError, PluginError, blame
from boardgames.core.formats import FileFormat
from boardgames.core.game import AnyGame
from boardgames.core.phrase import tr
from boardgames.core.record import Record
from boardgames.plugins import Registry
from boardgames.storage import recovery
from boardgames.storage.atomic import Backup, file_error, is_read_only, naming, replacing
from boardgames.storage.library import Library
from boardgames.storage.saved import JSON
from boardgames.storage.text_files import as_utf8, encoding_of, open_file

UNREADABLE = "\N{REPLACEMENT CHARACTER}"
GARBLED = tr("some letters could not be read; convert the file with its right --encoding")


class Loaded(NamedTuple):
    """A game checked against its rules, and its final position. `Mended` explains the rest."""

    record: Record
    position: str
    warning: str = ""
    faulty: bool = False


def format_of(path: Path, registry: Registry) -> FileFormat | None:
    return registry.formats.get(path.suffix.lower().removeprefix("."))


def format_to_save(path: Path, registry: Registry, game_id: str) -> FileFormat:
    """The format that the extension names, or else JSON. It must be able to hold the game."""
    kind = format_of(path, registry) or JSON
    if not kind.holds(game_id):
        raise file_error("save", path, not_held(kind, game_id, registry))
    return kind


def formats_for(registry: Registry, game_id: str) -> list[FileFormat]:
    """The formats that can hold a game, with its own before the general one."""
    return [kind for kind in reversed(registry.formats.values()) if kind.holds(game_id)]


def file_name_for(record: Record) -> str:
    """Without an extension."""
    return re.sub(r"\W+", "-", " v ".join(record.names)).strip("-")


def not_held(kind: FileFormat, game_id: str, registry: Registry) -> str:
    """The message for a game that a format cannot hold."""
    title = registry.games[game_id].title if game_id in registry.games else game_id
    return tr(
        "{game} games do not go in a .{extension} file; save them as .json",
        game=title,
        extension=kind.id,
    )


def about_game(path: Path, number: int, problem: object) -> str:
    return tr("{path}, game {number}: {problem}", path=path, number=number, problem=problem)


def save_games(
    path: Path, records: Iterable[Record], kind: FileFormat = JSON, backup: Backup | None = None
) -> None:
    """Save all or nothing. An error raised by `records` is passed on unchanged."""
    failures: list[InputError] = []

    def accepted() -> Iterator[Record]:
        try:
            for record in records:
                if not kind.holds(record.game):
                    raise file_error("save", path, not_held(kind, record.game, Registry()))
                yield record
        except InputError as error:
            failures.append(error)
            raise

    try:
        with blame(kind.id), naming(path, "save"), replacing(path, backup) as stream:
            kind.write(stream, accepted())
    except InputError as error:
        raise (failures[0] if failures else error) from None


def refuse_protected(path: Path) -> None:
    with naming(path, "save"):
        if path.resolve() == Library().path.resolve():
            raise InputError(tr("it is the library"))
        if is_read_only(path):
            raise InputError(tr("it is read-only"))


def check_destination(path: Path) -> None:
    """Raise now if `path` cannot be written, rather than after long work."""
    with naming(path, "save"):
        if path.is_dir():
            raise InputError(tr("it is a folder"))
        if not os.access(path.resolve().parent, os.W_OK):
            raise InputError(tr("its folder is missing or read-only"))
    refuse_protected(path)


def load_games(
    path: Path, registry: Registry, encoding: str | None = None
) -> Iterator[Loaded | InputError]:
    """Yield each game of a file, checked against its rules; for a bad game, yield its error."""
    number = 0
    with blame(path.name), naming(path), open_file(path) as stream:
        kind, items = _read(path, stream, registry, encoding)
        with closing(items):
            for number, item in enumerate(items, 1):
                try:
                    if isinstance(item, InputError):
                        raise item
                    loaded = checked(item, registry.game(item.game, item.options), kind)
                except (InputError, PluginError) as error:
                    yield InputError(about_game(path, number, error))
                else:
                    is_garbled = any(
                        UNREADABLE in text for text in (*item.names, *item.tags.values())
                    )
                    warning = loaded.warning or (GARBLED if is_garbled else "")
                    yield loaded._replace(warning=warning and about_game(path, number, warning))
        if not number:
            raise InputError(tr("no game found"))


def checked(record: Record, game: AnyGame, kind: FileFormat) -> Loaded:
    """Check a record against the rules. If that fails, let its format try to mend it."""
    try:
        return Loaded(*record.checked(game))
    except InputError:
        if not (mended := kind.mend(record, game)):
            raise
        return Loaded(*mended.record.checked(game), mended.warning, mended.faulty)


def _read(
    path: Path, stream: "BufferedReader[Any]", registry: Registry, encoding: str | None
) -> tuple[FileFormat, Generator[Record | InputError, None, None]]:
    head = stream.peek(200)[:200]
    kind = format_of(path, registry)
    if kind is None and recovery.is_library(path, head):
        return JSON, recovery.read_records(path)
    if kind is None and registry.puzzle_format_of(path):
        raise InputError(tr("it holds puzzles, not games; the puzzles command lists them"))
    kind = kind or _guess_format(head, registry)
    is_text = kind.text or encoding
    items = kind.read(as_utf8(stream, encoding_of(stream, encoding)) if is_text else stream)
    return kind, (item for item in items)  # A generator, so that the caller can close it.


def _guess_format(head: bytes, registry: Registry) -> FileFormat:
    """For an unknown extension: JSON if the file starts like JSON, else the first other format."""
    bare = head.translate(None, b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
    others = (kind for kind in registry.formats.values() if kind is not JSON)
    return JSON if bare.startswith(b'{"') else next(others, JSON)
