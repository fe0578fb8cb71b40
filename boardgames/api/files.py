"""Reading and writing files of games."""

import os
import warnings
from collections.abc import Callable, Iterable
from itertools import chain

from boardgames.api.checks import as_path
from boardgames.core.errors import InputError, UsageError
from boardgames.core.match import Match
from boardgames.core.record import Record
from boardgames.core.text import quoted
from boardgames.plugins import shared
from boardgames.storage.atomic import backup_for
from boardgames.storage.game_files import check_destination, format_of, load_games, save_games


def read_games(
    path: str | os.PathLike[str], *, encoding: str | None = None, skip_bad: bool = False
) -> list[Record]:
    """The games of a JSON, PGN or library file, each checked against its rules.

    A bad one raises an `InputError` or, with `skip_bad`, is a warning, as one that is mended is.
    """
    records = []
    for item in load_games(as_path(path), shared(), encoding):
        if isinstance(item, InputError) and not skip_bad:
            raise InputError(f"{item} (skip_bad=True reads the others)")
        if warning := str(item) if isinstance(item, InputError) else item.warning:
            warnings.warn(warning, stacklevel=2)
        if not isinstance(item, InputError):
            records.append(item.record)
    return records


def write_games(
    path: str | os.PathLike[str],
    games: Iterable[Record | Match] | Record | Match,
    *,
    backup: Callable[[str], object] | bool | None = None,
) -> None:
    """In the format of the path's extension. The file is replaced whole, or not at all.

    With `backup`, the old file is kept beside it. If that is a function, it is told where.
    """
    target, registry = as_path(path), shared()
    if (kind := format_of(target, registry)) is None:
        known = " or ".join(f".{extension}" for extension in registry.formats)
        raise InputError(f"cannot save {target}: its extension must be {known}")
    check_destination(target)
    records = map(_as_record, [games] if isinstance(games, Record | Match) else games)
    if (first := next(records, None)) is None:
        raise InputError(f"cannot save {target}: there is no game to write")
    save_games(target, chain([first], records), kind, backup_for(backup))


def _as_record(game: object) -> Record:
    if not isinstance(game, Record | Match):
        raise UsageError(f"a game to write is a Match or a Record, not {quoted(game)}")
    return Record.of(game) if isinstance(game, Match) else game
