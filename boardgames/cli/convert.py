"""`boardgames convert`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from boardgames.api.files import write_games
from boardgames.cli import arguments
from boardgames.cli.batch import Batch
from boardgames.cli.output import BAD_INPUT
from boardgames.core.errors import InputError
from boardgames.core.record import Record
from boardgames.core.text import plural, printable
from boardgames.storage.game_files import format_of, not_held


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="IN", help=arguments.FILE_HELP)
    parser.add_argument("target", type=Path, metavar="OUT", help="its extension gives the format")
    arguments.add_encoding(parser)
    arguments.add_force(parser)


class _NothingToSaveError(InputError):
    """Cancels the write. The reasons have been printed already."""


def run(options: Namespace) -> int:
    source, target, registry = options.source, options.target, options.registry
    kind = format_of(target, registry)
    batch = Batch(source, options)

    def records() -> Iterator[Record]:
        for record, *_ in batch:
            if not kind or kind.holds(record.game):
                yield record
            else:
                batch.reject(not_held(kind, record.game, registry), again=False)
        if not batch.good:
            raise _NothingToSaveError
        if batch.status and target.exists() and target.samefile(source):
            raise InputError(f"{target} is left as it was, or its bad games would be lost")

    try:
        write_games(target, records(), backup=arguments.chosen_backup(options))
    except _NothingToSaveError:
        return BAD_INPUT
    left_out = f", and left out {batch.bad:,}" if batch.bad else ""
    print(printable(f"Wrote {plural(batch.good, 'game')} to {target}{left_out}"), file=sys.stderr)
    return batch.status
