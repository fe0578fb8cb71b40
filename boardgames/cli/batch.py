"""Reading a file of games for a command, so that one bad game does not stop the others."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from boardgames.core.errors import InputError
from boardgames.core.phrase import tr
from boardgames.output import BAD_INPUT, FAILED, print_error
from boardgames.storage.game_files import Loaded, about_game, load_games


class Batch:
    """Iterates over the valid games of a file, and reports each bad one on standard error."""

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
                print_error(tr("warning: {warning}", warning=item.warning))
            self.good += 1
            self._faulty |= item.faulty
            yield item

    @property
    def number(self) -> int:
        """Of the last game in its file, counted from 1."""
        return self.good + self.bad

    def reject(self, cause: str, again: bool = True) -> None:
        """Count the last game as bad after all. With `again=False`, each cause is printed once."""
        self.good -= 1
        if again or cause not in self._causes:
            self._report(about_game(self._path, self.number + 1, cause))
        else:
            self.bad += 1
        self._causes.add(cause)

    def _report(self, message: str) -> None:
        self.bad += 1
        print_error(message)

    @property
    def status(self) -> int:
        """The exit status: 2 if the file's only game was bad, 1 if any had an error, else 0."""
        if self.good == 0 and self.bad == 1:
            return BAD_INPUT
        return FAILED if self.bad or self._faulty else 0


class BackupProgress:
    """Counts the games of a backup, and reports each bad one on standard error."""

    def __init__(self) -> None:
        self.good = self.bad = 0

    def __call__(self, news: int | InputError) -> None:
        if isinstance(news, InputError):
            self.bad += 1
            print_error(news)
        else:
            self.good += news

    @property
    def status(self) -> int:
        return FAILED if self.bad else 0
