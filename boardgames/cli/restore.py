"""`boardgames restore`."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from boardgames.cli.batch import BackupProgress
from boardgames.core.phrase import tr
from boardgames.output import print_error, tell
from boardgames.storage.backup import restore
from boardgames.storage.library import Library


def configure(parser: ArgumentParser) -> None:
    meaning = "a backup, or a copy of a library"
    parser.add_argument("file", type=Path, metavar="FILE", help=meaning)


def run(options: Namespace) -> int:
    with closing(Library(tell=print_error)) as library:
        restore(options.file, library, progress := BackupProgress())
    news = tr.plural(
        "Merged a backup of {count:,} game into {path}",
        "Merged a backup of {count:,} games into {path}",
        progress.good,
        path=library.path,
    )
    tell(news)
    return progress.status
