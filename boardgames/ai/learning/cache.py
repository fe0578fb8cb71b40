"""An evaluation for Master or the levels, which a child process learns and keeps in the cache.

Importing this module loads neither numpy nor numba.
"""

import json
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE
from typing import TYPE_CHECKING

from boardgames import folders
from boardgames.ai import jit
from boardgames.ai.learning.fingerprint import fingerprint
from boardgames.ai.learning.value import ARITHMETIC, FIRST_SECONDS, checkpoint_of
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame

if TYPE_CHECKING:
    from boardgames.ai.learning.value.model import Value

BACKGROUND_MODULE = "boardgames.ai.learning.background"
SECONDS = 120.0
"""Of processor time."""


def seconds_to_learn() -> float:
    text = os.environ.get("BOARDGAMES_LEARN_SECONDS") or str(SECONDS)
    with suppress(ValueError):
        if 0 <= float(text) <= 86_400:
            return float(text)
    raise InputError(f"BOARDGAMES_LEARN_SECONDS must be from 0 to 86,400, not {text!r}")


class CachedModel:
    """A game's model in the cache. Making one starts its training, unless that is done.

    Training lasts for a time, and the model can play early on. Given a number of `positions`
    instead, the model is the same on every computer, and can play only once it is finished.
    """

    def __init__(self, game: AnyGame, positions: int = 0) -> None:
        self.game, self._seconds, self._positions = game, seconds_to_learn(), positions
        name = f"{getattr(game, 'id', 'game')}-{fingerprint(game, positions or self._seconds)}.npz"
        self._path = folders.cache() / "learned" / name
        self._value: Value | None = None
        self._read: object = None
        self._child: threading.Thread | None = None
        self._was_damaged = self._has_told = False
        self._take_over()

    @property
    def note(self) -> str:
        """What to tell a person, while it is not at full strength."""
        if not self._seconds or (self._value and self._value.progress == 1):
            return ""
        if self._is_training() or self._path.exists():
            if self._value:
                return (
                    f"Still learning this game ({self._value.progress:.0%}), so below full strength"
                )
            if self._positions:
                return "Still learning this game, so below full strength"
            return "Just starting to learn this game, so only a rough guess"
        return "" if self._value else "It has not learned this game, so is below full strength"

    def latest(self) -> "Value | None":
        """All that has been learned so far. It does not wait."""
        self._take_over()
        for path in (self._path, checkpoint_of(self._path)):
            with suppress(OSError):
                mark = path.stat().st_mtime_ns
                if self._read not in (self._path, mark) and jit.ready(ARITHMETIC):
                    self._read = path if path == self._path else mark
                    self._load(path)
                break
        return self._value

    def wait(self, stopped: Callable[[], bool] = lambda: False) -> "Value | None":
        """Until there is something to play with, which is not yet all."""
        if not self._has_told and self._seconds and not self._path.exists():
            self._has_told = True
            news = "It can play after a few seconds, and grows stronger for a minute or two"
            who, news = (
                ("This level", "It takes about a minute") if self._positions else ("Master", news)
            )
            print(f"{who} is learning {self.game.title}, once. {news}.", file=sys.stderr)
        if self._seconds and not self.latest():
            jit.wait(ARITHMETIC, stopped=stopped)
            while not (self.latest() or stopped()) and self._is_training():
                time.sleep(0.05)
            if not (
                self.latest() or stopped()
            ):  # No other process can have this game, or no cache.
                from boardgames.ai.learning.background import train_here

                seconds = min(self._seconds, FIRST_SECONDS)
                self._value = train_here(self.game, seconds, self._positions)
        return self._value

    def _take_over(self) -> None:
        """Another program's child may have been at it, and have ended with that program."""
        if self._seconds and not (self._child or self._path.exists() or self._is_training()):
            self._start_training()

    def _load(self, path: Path) -> None:
        from boardgames.ai.learning import files
        from boardgames.ai.learning.value.model import Value

        try:
            if isinstance(value := files.load(path, self.game), Value):
                self._value = value
        except InputError:
            if path == self._path and not self._was_damaged:  # It is only a cache.
                self._read, self._was_damaged = None, True
                path.unlink()
                self._start_training()
        if path == self._path:
            os.utime(path)  # One that is in use is never swept away.

    def _is_training(self) -> bool:
        """Its own child, or another's."""
        from filelock import FileLock, Timeout

        if self._child and self._child.is_alive():
            return True
        try:
            with FileLock(self._path.with_suffix(".lock"), timeout=0):
                return False
        except OSError as error:
            return isinstance(error, Timeout)

    def _start_training(self) -> None:
        """The child outlives this process if need be, so that its work is not lost."""
        kind = type(self.game)
        if kind.__module__ == "__main__":
            return
        order = [kind.__module__, kind.__qualname__, getattr(kind, "id", ""), self.game.settings]
        with suppress(OSError, TypeError):
            arguments = json.dumps(order), str(self._path), str(self._seconds), str(self._positions)
            child = jit.start_child(BACKGROUND_MODULE, *arguments, low_priority=True, stdin=PIPE)

            def attend() -> None:
                with child:
                    child.wait()

            self._child = threading.Thread(target=attend, daemon=True)
            self._child.start()
