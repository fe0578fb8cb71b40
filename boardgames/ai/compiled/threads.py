"""Running compiled code in threads, so that Python can still stop it."""

import threading
from collections.abc import Callable, Sequence

POLL_SECONDS = 0.002
STACK_BYTES = 8 * 2**20
"""macOS gives a thread only half a megabyte."""


def supervise(
    tasks: Sequence[Callable[[], object]],
    should_continue: Callable[[], bool],
    stop: Callable[[], object],
) -> None:
    """Run each task in a thread, until one ends or `should_continue` is false; then call `stop`.

    `stop` must end them all. Compiled code cannot be interrupted, so Ctrl-C also works this way.
    """
    ended = threading.Event()
    failures = []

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
        while not ended.wait(POLL_SECONDS) and should_continue():
            pass
    finally:
        stop()
        for thread in threads:
            if thread.ident:
                thread.join()
    if failures:
        raise failures[0]
