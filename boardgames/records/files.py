"""Files of games: opening them as matches, and saving them whole or not at all."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from boardgames.core.errors import InputError, PluginError
from boardgames.core.files import naming, replacing
from boardgames.core.match import Match
from boardgames.core.record import Record
from boardgames.plugins import Registry
from boardgames.records import saved


def save_games(path: Path, records: Iterable[Record]) -> None:
    with naming(path, "save"), replacing(path) as stream:
        saved.write(stream, records)


def check_destination(path: Path) -> None:
    """Refuse before long work, and not after it, a place where its result cannot be saved."""
    with naming(path, "save"):
        if path.is_dir():
            raise InputError("it is a folder")
        if not os.access(path.resolve().parent, os.W_OK):
            raise InputError("its folder is missing or read-only")


def load_games(path: Path, registry: Registry) -> Iterator[tuple[Record, Match] | InputError]:
    """Each game, checked against its rules or, in its place, what is wrong with it."""
    with naming(path):
        number = 0
        for number, item in enumerate(saved.read(path), 1):
            try:
                if isinstance(item, InputError):
                    raise item
                yield item, item.replay(registry.game(item.game, item.options))
            except (InputError, PluginError) as error:
                yield InputError(f"{path}, game {number}: {error}")
        if not number:
            raise InputError("no game found")
