"""`boardgames convert`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from boardgames.api.files import write_games
from boardgames.cli import arguments
from boardgames.cli.batch import BackupProgress, Batch
from boardgames.core.errors import InputError
from boardgames.core.formats import FileFormat
from boardgames.core.phrase import tr
from boardgames.core.record import Record
from boardgames.output import BAD_INPUT, tell
from boardgames.storage.atomic import backup_for
from boardgames.storage.backup import back_up, is_backup
from boardgames.storage.game_files import check_destination, format_of, not_held
from boardgames.storage.saved import JSON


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
    done: Batch | BackupProgress
    if kind is JSON and is_backup(source):
        if target.exists() and target.samefile(source):
            raise InputError(tr("{path} is a backup already", path=target))
        check_destination(target)
        back_up(
            source, target, done := BackupProgress(), backup_for(arguments.chosen_backup(options))
        )
    else:
        try:
            _convert(done := Batch(source, options), kind, options)
        except _NothingToSaveError:
            return BAD_INPUT
    tell(_summary(target, done.good, done.bad))
    return done.status


def _summary(path: Path, written: int, left_out: int) -> str:
    if left_out:
        return tr.plural(
            "Wrote {count:,} game to {path}, and left out {left_out:,}",
            "Wrote {count:,} games to {path}, and left out {left_out:,}",
            written,
            path=path,
            left_out=left_out,
        )
    return tr.plural(
        "Wrote {count:,} game to {path}", "Wrote {count:,} games to {path}", written, path=path
    )


def _convert(batch: Batch, kind: FileFormat | None, options: Namespace) -> None:
    source, target, registry = options.source, options.target, options.registry

    def records() -> Iterator[Record]:
        for record, *_ in batch:
            if not kind or kind.holds(record.game):
                yield record
            else:
                batch.reject(not_held(kind, record.game, registry), again=False)
        if not batch.good:
            raise _NothingToSaveError
        if batch.status and target.exists() and target.samefile(source):
            raise InputError(
                tr("{path} is left as it was, or its bad games would be lost", path=target)
            )

    write_games(target, records(), backup=arguments.chosen_backup(options))
