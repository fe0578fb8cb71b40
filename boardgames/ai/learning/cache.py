"""The cache of learned evaluations for Master and the levels. A child process trains them.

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
"""The default length of training, in processor time."""


def seconds_to_learn() -> float:
    text = os.environ.get("BOARDGAMES_LEARN_SECONDS") or str(SECONDS)
    with suppress(ValueError):
        if 0 <= float(text) <= 86_400:
            return float(text)
    raise InputError(f"BOARDGAMES_LEARN_SECONDS must be from 0 to 86,400, not {text!r}")


class CachedModel:
    """A game's model in the cache. Making one starts its training, unless that is finished.

    Training lasts for a fixed time, and its checkpoints can play meanwhile. Given a number of
    `positions` instead, the model is the same on every computer, and plays only once finished.
    """

    def __init__(self, game: AnyGame, positions: int = 0) -> None:
        self.game = game
        self._seconds, self._positions = seconds_to_learn(), positions
        name = f"{getattr(game, 'id', 'game')}-{fingerprint(game, positions or self._seconds)}.npz"
        self._path = folders.cache() / "learned" / name
        self._model: Value | None = None
        self._loaded: Path | int | None = None  # The finished file, or a checkpoint's time.
        self._child: threading.Thread | None = None
        self._was_damaged = self._has_announced = False
        self._ensure_training()

    @property
    def note(self) -> str:
        """A message for the user while it is below full strength, and otherwise empty."""
        if not self._seconds or (self._model and self._model.progress == 1):
            return ""
        if self._is_training() or self._path.exists():
            if self._model:
                percent = f"{self._model.progress:.0%}"
                return f"Still learning this game ({percent}), so below full strength"
            if self._positions:
                return "Still learning this game, so below full strength"
            return "Just starting to learn this game, so only a rough guess"
        return "" if self._model else "It has not learned this game, so is below full strength"

    def latest(self) -> "Value | None":
        """The finished model, or else the newest checkpoint, if any. It does not wait."""
        self._ensure_training()
        for path in (self._path, checkpoint_of(self._path)):
            with suppress(OSError):
                modified = path.stat().st_mtime_ns
                if self._loaded not in (self._path, modified) and jit.ready(ARITHMETIC):
                    self._loaded = path if path == self._path else modified
                    self._load(path)
                break
        return self._model

    def wait(self, stopped: Callable[[], bool] = lambda: False) -> "Value | None":
        """Wait until there is a model to play with, which may be only a checkpoint."""
        if not self._has_announced and self._seconds and not self._path.exists():
            self._has_announced = True
            who = "Master"
            news = "It can play after a few seconds, and grows stronger for a minute or two"
            if self._positions:
                who, news = "This level", "It takes about a minute"
            print(f"{who} is learning {self.game.title}, once. {news}.", file=sys.stderr)
        if self._seconds and not self.latest():
            jit.wait(ARITHMETIC, stopped=stopped)
            while not (self.latest() or stopped()) and self._is_training():
                time.sleep(0.05)
            if not (self.latest() or stopped()):  # No child can import the game, or can save.
                from boardgames.ai.learning.background import train_here

                seconds = min(self._seconds, FIRST_SECONDS)
                self._model = train_here(self.game, seconds, self._positions)
        return self._model

    def _ensure_training(self) -> None:
        """Start training unless it is done, or under way here or in another program."""
        if self._seconds and not (self._child or self._path.exists() or self._is_training()):
            self._start_training()

    def _load(self, path: Path) -> None:
        from boardgames.ai.learning import files
        from boardgames.ai.learning.value.model import Value

        try:
            if isinstance(value := files.load(path, self.game), Value):
                self._model = value
        except InputError:
            if path == self._path and not self._was_damaged:  # Train it again, once.
                self._loaded, self._was_damaged = None, True
                path.unlink()
                self._start_training()
        if path == self._path:
            os.utime(path)  # So that a model in use is not deleted as old.

    def _is_training(self) -> bool:
        """Whether any process is training this model."""
        from filelock import FileLock, Timeout

        if self._child and self._child.is_alive():
            return True
        try:
            with FileLock(self._path.with_suffix(".lock"), timeout=0):
                return False
        except OSError as error:
            return isinstance(error, Timeout)

    def _start_training(self) -> None:
        """Train in a detached process, so that the work is not lost if this one ends."""
        kind = type(self.game)
        if kind.__module__ == "__main__":
            return
        identity = [kind.__module__, kind.__qualname__, getattr(kind, "id", ""), self.game.settings]
        with suppress(OSError, TypeError):
            game_json = json.dumps(identity)
            arguments = game_json, str(self._path), str(self._seconds), str(self._positions)
            child = jit.start_child(BACKGROUND_MODULE, *arguments, low_priority=True, stdin=PIPE)

            def hold_pipe_open() -> None:
                with child:
                    child.wait()

            self._child = threading.Thread(target=hold_pipe_open, daemon=True)
            self._child.start()
