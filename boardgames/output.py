"""What the commands share for reporting: exit statuses, text for people and a progress bar.

Text for people goes through `say`, `tell` or `print_error`, which translate it. Data is printed
with `print`, so it is the same in every language.
"""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from boardgames import languages
from boardgames.columns import columns_of
from boardgames.core.language import ENGLISH, Language
from boardgames.core.phrase import joined, number, tr, translate
from boardgames.core.text import printable
from boardgames.storage.settings import Settings

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130

SECONDS_BETWEEN_LINES = 10

PLAY = "play"
FOR_PROGRAMMERS = ("check", "new")
GAMES_UNIT = tr.in_context("after a count such as 3/100", "games")


class _Readers:
    """The language of each output stream, for one command.

    A script may be reading a pipe, so that gets English unless the variable asks for a language.
    """

    def __init__(self) -> None:
        self._translates_stdout = self._translates_stderr = False
        self._chosen: Language | None = None

    def expect(self, command: str | None) -> None:
        """Start afresh. `command` is None while it is not known."""
        always = command == PLAY or bool(os.environ.get(languages.VARIABLE))
        self._translates_stdout, self._translates_stderr = (
            command not in FOR_PROGRAMMERS and (always or bool(stream and stream.isatty()))
            for stream in (sys.stdout, sys.stderr)
        )
        self._chosen = None

    @property
    def stdout(self) -> Language:
        return self._language() if self._translates_stdout else ENGLISH

    @property
    def stderr(self) -> Language:
        return self._language() if self._translates_stderr else ENGLISH

    def _language(self) -> Language:
        """It is chosen at first use, since a window chooses, and complains, by itself."""
        if self._chosen is None:
            self._chosen, complaints = _choose_language()
            for complaint in complaints:
                print_error(complaint)
        return self._chosen


readers = _Readers()


def _choose_language() -> tuple[Language, list[str]]:
    settings = Settings()
    complaints = [settings.problem] if settings.problem else []
    language = languages.chosen(settings.get(languages.SETTING, ""), complaints.append)
    for stream in (sys.stdout, sys.stderr):
        encoding = getattr(stream, "encoding", None)
        if encoding and not languages.fits_encoding(language, encoding):
            name, language = languages.english_name(language), ENGLISH
            complaints.append(f"the encoding {encoding} cannot show {name}, so this is in English")
    return language, complaints


def say(text: str = "") -> None:
    """Print a result for people."""
    print(translate(text, readers.stdout))


def tell(news: str) -> None:
    """Print one line on standard error."""
    print(translate(printable(news), readers.stderr), file=sys.stderr)


def print_error(message: object) -> None:
    tell(joined(": ", ["boardgames", printable(message)]))


def width_of(text: str) -> int:
    """The columns that `say` fills with it."""
    return columns_of(translate(text, readers.stdout))


def alternatives(moves: Iterable[str]) -> str:
    return joined(tr.in_context("between moves that are equally right", " or "), moves)


@contextmanager
def progress_bar(
    total: int, unit: str, pause: float = SECONDS_BETWEEN_LINES, hidden: bool = False
) -> Iterator[Callable[[int, str], None]]:
    """A progress bar on standard error or, if that is no terminal, a line every `pause` seconds.

    It yields a function to call with the number done and a remark.
    """
    if hidden:
        yield lambda done, remark: None
        return
    if not sys.stderr.isatty():
        last = time.monotonic()

        def print_line(done: int, remark: str) -> None:
            nonlocal last
            if time.monotonic() - last >= pause:
                last = time.monotonic()
                count = joined("/", [number(done), number(total)])
                tell(joined("  ", [joined(" ", [count, unit]), remark]))

        yield print_line
        return

    from rich import progress
    from rich.console import Console

    language = readers.stderr
    columns = (
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn(translate(unit, language), markup=False),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.description}", markup=False),
    )
    console = Console(stderr=True)
    with progress.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, remark: bar.update(
            task, completed=done, description=translate(remark, language)
        )
