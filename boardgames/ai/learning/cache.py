"""Where Master and the levels get a learned evaluation: from the plugin, or else from the cache.

A child process trains what is missing. Importing this module loads neither numpy nor numba.
"""

import json
import math
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from subprocess import PIPE
from typing import TYPE_CHECKING

from boardgames import folders
from boardgames.ai import jit
from boardgames.ai.learning.shipped import shipped_model
from boardgames.ai.learning.value import (
    ARITHMETIC,
    FIRST_SECONDS,
    checkpoint_of,
    effort,
    forecast_of,
    model_name,
)
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.phrase import tr
from boardgames.output import tell

if TYPE_CHECKING:
    from boardgames.ai.learning.value.model import Value

BACKGROUND_MODULE = "boardgames.ai.learning.background"
SECONDS = 120.0
"""The default length of Master's training, in processor time."""


def seconds_to_learn() -> float:
    text = os.environ.get("BOARDGAMES_LEARN_SECONDS") or str(SECONDS)
    with suppress(ValueError):
        if 0 <= float(text) <= 86_400:
            return float(text)
    message = tr("BOARDGAMES_LEARN_SECONDS must be from 0 to 86,400, not {value}", value=repr(text))
    raise InputError(message)


def about(seconds: float) -> str:
    """A wait, rounded up."""
    if seconds > 90:
        minutes = math.ceil(seconds / 60)
        # Translators: a length of time, as in "It will take about 2 minutes more."
        return tr.plural("about {count} minute", "about {count} minutes", minutes)
    rounded = 5 * max(1, math.ceil(seconds / 5))
    # Translators: a length of time, as in "It will take about 5 seconds more."
    return tr.plural("about {count} second", "about {count} seconds", rounded)


class CachedModel:
    """A game's model. Asking for it starts its training, unless there is a finished one.

    Master's trains for a fixed time, and its checkpoints can play meanwhile. That `for_levels`
    trains on a fixed number of positions, so that it repeats, and plays only once it is finished.
    """

    def __init__(self, game: AnyGame, for_levels: bool = False) -> None:
        self.game = game
        self._seconds = seconds_to_learn()
        self._positions = effort.LEVEL_POSITIONS if for_levels else 0
        self._model: Value | None = None
        self._loaded: Path | int | None = None  # The finished file, or a checkpoint's time.
        self._child: threading.Thread | None = None
        self._was_damaged = self._has_announced = False

    @property
    def note(self) -> str:
        """A message for the user while it is below full strength, and otherwise empty."""
        if self._shipped or not self._seconds or (self._model and self._model.progress == 1):
            return ""
        if self._is_training() or self._path.exists():
            if self._model:
                note = tr("Still learning this game ({share:.0%}), so below full strength")
                return note.format(share=self._model.progress)
            if self._positions and (seconds := self._seconds_left()):
                # Translators: {time} is such as "about 2 minutes". It may stand in brackets.
                note = tr("Still learning this game for {time}, so below full strength")
                return note.format(time=about(seconds))
            if self._positions:
                return tr("Still learning this game, so below full strength")
            return tr("Just starting to learn this game, so only a rough guess")
        return "" if self._model else tr("It has not learned this game, so is below full strength")

    def beats_written_evaluation(self) -> bool:
        """Whether a finished model has won its match against the game's own `evaluate`."""
        model = self._shipped or (self.latest() if self._seconds and self._path.exists() else None)
        return bool(model and model.beats_written_evaluation)

    def latest(self) -> "Value | None":
        """The finished model, or else the newest checkpoint, if any. It does not wait."""
        if self._shipped or not self._seconds:
            return self._shipped or self._model
        self.start_training()
        for path in (self._path, checkpoint_of(self._path)):
            with suppress(OSError):
                modified = path.stat().st_mtime_ns
                if self._loaded not in (self._path, modified):
                    self._loaded = path if path == self._path else modified
                    self._load(path)
                break
        return self._model

    def wait(self, stopped: Callable[[], bool] = lambda: False) -> "Value | None":
        """Wait until there is a model to play with, which may be only a checkpoint."""
        if self._shipped or not self._seconds:
            return self.latest()
        if not (self._has_announced or self._path.exists()):
            self._has_announced = True
            if self._positions:
                news = tr("The levels are learning {game}, once.")
            else:
                news = tr(
                    "Master is learning {game}, once. "
                    "It can play after a few seconds, and grows stronger for a minute or two."
                )
            tell(news.format(game=self.game.title))
        if not self.latest():
            jit.wait(ARITHMETIC, stopped=stopped)
            has_forecast = not self._positions
            while not (self.latest() or stopped()) and self._is_training():
                if not has_forecast and (has_forecast := bool(seconds := self._seconds_left())):
                    tell(tr("It will take {time} more.", time=about(seconds)))
                time.sleep(0.05)
            if not (self.latest() or stopped()):  # No child can import the game, or can save.
                from boardgames.ai.learning.background import train_here

                seconds = min(self._seconds, FIRST_SECONDS)
                self._model = train_here(self.game, seconds, self._positions)
        return self._model

    def try_training(self) -> float:
        """Train here for a moment, and play with that. Returns the seconds that all would take."""
        from boardgames.ai.learning.background import sample_training

        self._model, seconds = sample_training(self.game, self._positions)
        self._seconds = 0
        return seconds

    def start_training(self) -> None:
        """Unless it is done, or under way here or in another program."""
        if self._shipped or not self._seconds:
            return
        if not (self._child or self._path.exists() or self._is_training()):
            self._start_child()

    @cached_property
    def _shipped(self) -> "Value | None":
        return shipped_model(self.game)

    @cached_property
    def _path(self) -> Path:
        return folders.cache() / "learned" / model_name(self.game, self._positions or self._seconds)

    def _seconds_left(self) -> float:
        """0 until the trainer has timed itself."""
        with suppress(OSError, ValueError):
            return float(forecast_of(self._path).read_bytes())
        return 0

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
                self._start_child()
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

    def _start_child(self) -> None:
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
