"""Going through a file of games, where one bad game must not cost the others."""

import sys
from collections.abc import Iterator
from pathlib import Path

from boardgames.core.errors import InputError
from boardgames.core.match import Match
from boardgames.core.record import Record
from boardgames.core.text import printable
from boardgames.plugins import Registry
from boardgames.records.files import load_games


class Batch:
    """The good games of a file. Each bad one is reported on standard error as it is met."""

    def __init__(self, path: Path, registry: Registry) -> None:
        self._items = load_games(path, registry)
        self.good = 0
        self.bad = 0

    def __iter__(self) -> Iterator[tuple[Record, Match]]:
        for item in self._items:
            if isinstance(item, InputError):
                self.bad += 1
                print(f"boardgames: {printable(str(item))}", file=sys.stderr)
            else:
                self.good += 1
                yield item

    @property
    def status(self) -> int:
        """1 if some games were bad; 2 if the file held one game, and that was bad."""
        return 2 if (self.good, self.bad) == (0, 1) else min(self.bad, 1)
