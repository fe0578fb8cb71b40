"""Reading and writing files of games."""

import os
import warnings
from collections.abc import Callable, Iterable
from itertools import chain

from boardgames.api.checks import as_path
from boardgames.core.errors import InputError, UsageError
from boardgames.core.match import Match
from boardgames.core.phrase import one_of, tr
from boardgames.core.record import Record
from boardgames.core.text import quoted
from boardgames.plugins import shared
from boardgames.storage.atomic import backup_for, file_error
from boardgames.storage.game_files import check_destination, format_of, load_games, save_games


def read_games(
    path: str | os.PathLike[str], *, encoding: str | None = None, skip_bad: bool = False
) -> list[Record]:
    """Read the games of a JSON, PGN or library file, and check each against its rules.

    A bad game raises an `InputError`, or with `skip_bad` is skipped with a warning. A game that had
    to be repaired also gives a warning.
    """
    records = []
    for item in load_games(as_path(path), shared(), encoding):
        if not isinstance(item, InputError):
            records.append(item.record)
            if item.warning:
                warnings.warn(item.warning, stacklevel=2)
        elif skip_bad:
            warnings.warn(str(item), stacklevel=2)
        else:
            raise InputError(f"{item} (skip_bad=True reads the others)")
    return records


def write_games(
    path: str | os.PathLike[str],
    games: Iterable[Record | Match] | Record | Match,
    *,
    backup: Callable[[str], object] | bool | None = None,
) -> None:
    """Write games in the format given by the path's extension. The file is replaced atomically.

    With `backup`, a copy of the old file is kept beside it. If `backup` is a function, it is called
    with a message that says where.
    """
    target = as_path(path)
    if (kind := format_of(target, shared())) is None:
        known = one_of(f".{extension}" for extension in shared().formats)
        raise file_error("save", target, tr("its extension must be {extensions}", extensions=known))
    check_destination(target)
    records = map(_as_record, [games] if isinstance(games, Record | Match) else games)
    if (first := next(records, None)) is None:
        raise file_error("save", target, tr("there is no game to write"))
    save_games(target, chain([first], records), kind, backup_for(backup))


def _as_record(game: object) -> Record:
    if not isinstance(game, Record | Match):
        raise UsageError(f"a game to write is a Match or a Record, not {quoted(game)}")
    return Record.of(game) if isinstance(game, Match) else game
