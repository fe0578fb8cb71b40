"""`boardgames restore`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from boardgames.cli.batch import BackupProgress
from boardgames.cli.output import print_error
from boardgames.core.text import plural, printable
from boardgames.storage.backup import restore
from boardgames.storage.library import Library


def configure(parser: ArgumentParser) -> None:
    meaning = "a backup, or a copy of a library"
    parser.add_argument("file", type=Path, metavar="FILE", help=meaning)


def run(options: Namespace) -> int:
    with closing(Library(tell=print_error)) as library:
        restore(options.file, library, progress := BackupProgress())
    games = plural(progress.good, "game")
    print(printable(f"Merged a backup of {games} into {library.path}"), file=sys.stderr)
    return progress.status
