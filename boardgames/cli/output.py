"""What the commands share for reporting: exit statuses, errors and a progress bar."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from boardgames.core.text import printable

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130

SECONDS_BETWEEN_LINES = 10


def print_error(message: object) -> None:
    print(printable(f"boardgames: {message}"), file=sys.stderr)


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
                print(f"{done:,}/{total:,} {unit}  {remark}".rstrip(), file=sys.stderr)

        yield print_line
        return

    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn(unit),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.description}", markup=False),
    )
    console = Console(stderr=True)
    with progress.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, remark: bar.update(task, completed=done, description=remark)
