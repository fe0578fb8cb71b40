"""Going through a file of games, where one bad game must not cost the others."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

from boardgames.cli.arguments import add_json
from boardgames.core.errors import InputError
from boardgames.core.text import printable
from boardgames.plugins import Registry
from boardgames.records.files import Loaded, load_games


def add_file(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a file of games")
    add_json(parser)


class Batch:
    """The good games of a file. Each bad one is reported on standard error as it is met."""

    def __init__(self, path: Path, registry: Registry) -> None:
        self._path = path
        self._items = load_games(path, registry)
        self.good = 0
        self.bad = 0

    def __iter__(self) -> Iterator[Loaded]:
        for item in self._items:
            if isinstance(item, InputError):
                self._report(str(item))
            else:
                self.good += 1
                yield item

    def reject(self, cause: str) -> None:
        """The last game was good, but cannot be used."""
        self.good -= 1
        self._report(f"{self._path}, game {self.good + self.bad + 1}: {cause}")

    def _report(self, message: str) -> None:
        self.bad += 1
        print(f"boardgames: {printable(message)}", file=sys.stderr)

    @property
    def status(self) -> int:
        """1 if some games were bad; 2 if the file held one game, and that was bad."""
        return 2 if (self.good, self.bad) == (0, 1) else min(self.bad, 1)
