"""Lines in and translated lines out. Nothing that is printed is ever read as markup."""

import ctypes
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich.console import Console
from rich.text import Text

from boardgames.core.language import ENGLISH, Language
from boardgames.core.phrase import tr, translate

MAX_LINE_LENGTH = 1_000
POLL_SECONDS = 0.1

# Translators: the English y, yes, n and no are understood too, so give them no other meaning.
YES = tr.in_context("all that may be typed to agree", "y yes")
NO = tr.in_context("all that may be typed to refuse", "n no")


def yes_or_no(question: str) -> str:
    # Translators: use the shortest of the answers that may be typed to agree and to refuse.
    return tr("{question} (y/n)", question=question)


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
    def __init__(self, language: Language) -> None:
        self.language = language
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

    def translated(self, text: str) -> str:
        return translate(text, self.language)

    def say(self, text: str | Text = "", style: str = "") -> None:
        """A `Text` cannot hold a phrase, so make it from `translated` words."""
        shown = self.translated(text) if isinstance(text, str) else text
        self._console.print(shown, style=style or None)

    def announce(self, text: str, style: str = "") -> None:
        """Say it on a fresh line, or after an empty one."""
        self.say(f"\n{self.translated(text)}", style)

    def complain(self, message: str = "") -> None:
        print(self.translated(message), file=sys.stderr)

    def ask(self, prompt: str) -> str:
        """One line, stripped. Raises `EOFError` at the end of input."""
        self._console.print(self.translated(prompt), style="bold", end=" ")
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
            return bool(self.agreement(self.ask(yes_or_no(question))))
        return False

    def agreement(self, answer: str) -> bool | None:
        """Whether it means yes or no, in English or else in the language. None if neither."""
        for language in (ENGLISH, self.language):
            for words in (YES, NO):
                if answer.lower() in re.findall(r"\w+", translate(words, language).lower()):
                    return words is YES
        return None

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
