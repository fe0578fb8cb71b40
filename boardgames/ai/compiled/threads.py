"""Running compiled code while Python stays awake to stop it."""

import threading
from collections.abc import Callable, Sequence

POLL_SECONDS = 0.002
STACK_BYTES = 8 * 2**20
"""macOS gives a thread only half a megabyte."""


def supervise(
    tasks: Sequence[Callable[[], object]], go_on: Callable[[], bool], stop: Callable[[], object]
) -> None:
    """Run each task in a thread, until one ends or `go_on` says no. Then `stop` must end them all.

    Compiled code cannot be interrupted, so this is also how Ctrl-C gets through.
    """
    ended, failures = threading.Event(), []

    def run(task: Callable[[], object]) -> None:
        try:
            task()
        except Exception as error:
            failures.append(error)
        ended.set()

    threads = [threading.Thread(target=run, args=(task,), daemon=True) for task in tasks]
    threading.stack_size(STACK_BYTES)
    try:
        for thread in threads:
            thread.start()
        while not ended.wait(POLL_SECONDS) and go_on():
            pass
    finally:
        stop()
        for thread in threads:
            if thread.ident:
                thread.join()
    if failures:
        raise failures[0]
