"""The child process that compiles one module into a folder. It prints any fault."""

import os
import sys
import threading
from contextlib import redirect_stdout
from pathlib import Path

from boardgames.ai import native
from boardgames.core.errors import describe


def _end_with_parent(pipe: int) -> None:
    os.read(pipe, 1)  # Returns when the parent's end of the pipe closes.
    os._exit(1)


def main(name: str, folder: str) -> None:
    # On Windows, loading a library can hang while another thread reads standard input.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_end_with_parent, args=(pipe,), daemon=True).start()
    try:
        with redirect_stdout(sys.stderr):
            native.build_here(name, Path(folder))
    except OSError:
        os._exit(1)
    except (Exception, SystemExit) as error:
        os.write(1, describe(error).encode(errors="replace"))
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
