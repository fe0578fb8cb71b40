"""Going through a file of games, where one bad game must not cost the others."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from boardgames.cli.arguments import add_json
from boardgames.core.errors import InputError
from boardgames.core.text import printable
from boardgames.storage.game_files import Loaded, load_games

FILE_HELP = "a file of games, or a library"


def add_file(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=FILE_HELP)
    add_encoding(parser)
    add_json(parser)


def add_encoding(parser: ArgumentParser) -> None:
    meaning = "the file's encoding, such as windows-1251 (default: told from its text)"
    parser.add_argument("--encoding", metavar="NAME", help=meaning)


class Batch:
    """The good games of a file. Each bad one is reported on standard error as it is met."""

    def __init__(self, path: Path, options: Namespace) -> None:
        self._path = path
        self._items = load_games(path, options.registry, options.encoding)
        self.good = 0
        self.bad = 0
        self._faulty = False
        self._causes: set[str] = set()

    def __iter__(self) -> Iterator[Loaded]:
        for item in self._items:
            if isinstance(item, InputError):
                self._report(str(item))
                continue
            if item.warning:
                print(f"boardgames: warning: {printable(item.warning)}", file=sys.stderr)
            self.good += 1
            self._faulty |= item.faulty
            yield item

    def reject(self, cause: str, again: bool = True) -> None:
        """The last game was good, but cannot be used. Unless `again`, a cause is told once."""
        self.good -= 1
        if again or cause not in self._causes:
            self._report(f"{self._path}, game {self.good + self.bad + 1}: {cause}")
        else:
            self.bad += 1
        self._causes.add(cause)

    def _report(self, message: str) -> None:
        self.bad += 1
        print(f"boardgames: {printable(message)}", file=sys.stderr)

    @property
    def status(self) -> int:
        """1 if some games were bad, or in part; 2 if the file held one game, and that was bad."""
        return 2 if (self.good, self.bad) == (0, 1) else int(bool(self.bad) or self._faulty)
