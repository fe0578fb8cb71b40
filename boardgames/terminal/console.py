"""Lines in and lines out. Nothing that is printed is ever read as markup."""

import ctypes
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich.console import Console
from rich.text import Text

MAX_LINE_LENGTH = 1_000
POLL_SECONDS = 0.1


def _stdin_is_terminal() -> bool:
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    if sys.platform == "win32":  # On Windows, NUL also claims to be a terminal.
        import msvcrt

        with suppress(OSError):  # An editor's own shell has no descriptor.
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno()))
            mode = ctypes.byref(ctypes.c_uint32())
            return bool(ctypes.WinDLL("kernel32").GetConsoleMode(handle, mode))
    return True


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # The command line ends quietly on it, as for any other output.


class Terminal:
    def __init__(self) -> None:
        self._console = _Console(
            markup=False,
            emoji=False,
            highlight=False,
            soft_wrap=True,
            color_system=None if os.environ.get("NO_COLOR") else "auto",
            legacy_windows=None if sys.stdout.isatty() else False,  # A pipe needs no legacy mode.
        )
        self.interactive = _stdin_is_terminal()
        self._idle: Callable[[], object] = lambda: None
        self._idle_interval = POLL_SECONDS

    def on_idle(self, callback: Callable[[], object], interval: float = POLL_SECONDS) -> None:
        """Have `callback` called every `interval` seconds while a line is awaited."""
        self._idle = callback
        self._idle_interval = interval

    @property
    def symbols(self) -> bool:
        """Whether to draw pieces as symbols. That needs Unicode, and colour for the sides."""
        return self._console.encoding.startswith("utf") and self._console.color_system is not None

    def say(self, text: str | Text = "", style: str = "") -> None:
        self._console.print(text, style=style or None)

    def complain(self, message: object) -> None:
        print(message, file=sys.stderr)

    def ask(self, prompt: str) -> str:
        """One line, stripped. Raises `EOFError` at the end of input."""
        self._console.print(prompt, style="bold", end=" ")
        try:
            line = self.listen()
        except EOFError:
            self.say()
            raise
        if not self.interactive:
            self.say()
        return line

    def listen(self) -> str:
        """Read one line, without a prompt."""
        with self._waiting():
            line = sys.stdin.readline() if sys.stdin else ""
        if not line:
            raise EOFError
        return line[:MAX_LINE_LENGTH].replace("\ufeff", "").strip()

    def agrees(self, question: str) -> bool:
        with suppress(EOFError):
            return self.ask(f"{question} (y/n)").lower() in ("y", "yes")
        return False

    @contextmanager
    def _waiting(self) -> Iterator[None]:
        """Run the idle callback in another thread, but only while this one is in the block."""
        done = threading.Event()

        def run_idle() -> None:
            while not done.wait(self._idle_interval):
                self._idle()

        helper = threading.Thread(target=run_idle, daemon=True)
        helper.start()
        try:
            yield
        finally:
            done.set()
            helper.join()
