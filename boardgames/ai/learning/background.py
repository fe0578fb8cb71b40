"""The child process that trains a `CachedModel`: `background GAME PATH SECONDS POSITIONS`.

With no number of positions, it saves now and then, and goes on from there if it is cut short.
Once nobody waits for them, learners take turns, so that they never use more than one core.
"""

import json
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from boardgames.ai import jit
from boardgames.ai.learning.fingerprint import fingerprint
from boardgames.ai.learning.value import ARITHMETIC, FIRST_SECONDS, checkpoint_of
from boardgames.core.errors import InputError, blame
from boardgames.core.game import AnyGame
from boardgames.plugins import shared
from boardgames.processes import lower_priority, when_input_ends

if TYPE_CHECKING:
    from boardgames.ai.learning.value.model import Value

MOST_SECONDS_UNSAVED = 15.0
SECONDS_BETWEEN_TRIES = 0.5
KEPT_SECONDS = 90 * 86_400


def _fresh(game: AnyGame) -> "Value":
    import numpy as np

    from boardgames.ai.learning.value.model import Value

    return Value(game, np.random.default_rng(0))


def _self_play(value: "Value", seconds: float, positions: int) -> Iterator[float]:
    """Yields the seconds that are done, after each game."""
    self_play, progress = value.self_play, value.progress
    started = time.process_time() - progress * seconds
    while progress < 1:
        self_play.play_a_game(progress)
        done = time.process_time() - started
        value.games_played += 1
        spent = self_play.positions / positions if positions else done / seconds
        value.progress = progress = min(1.0, max(progress, spent, self_play.saturation))
        yield done


def train_here(game: AnyGame, seconds: float, positions: int = 0) -> "Value":
    """In this process, for a game that no other can load."""
    with blame(game.title):
        *_, done = _self_play(value := _fresh(game), seconds, positions)
    value.progress = 1.0 if positions or done < seconds else 0.0
    return value


class _Turn:
    """The right to go on learning in the background, which one process has at a time."""

    def __init__(self, folder: Path) -> None:
        self._lock = FileLock(folder / "turn.lock")
        self.is_orphan = threading.Event()
        when_input_ends(self.is_orphan.set)  # Its parent holds the other end.

    def take(self) -> bool:
        """It waits only while the program that wants this game learned is still running."""
        while not self._lock.is_locked:
            try:
                self._lock.acquire(timeout=0)
            except Timeout:
                if self.is_orphan.wait(SECONDS_BETWEEN_TRIES):
                    return False
        return True


def train(game: AnyGame, path: Path, seconds: float, positions: int = 0) -> None:
    from boardgames.ai.learning import files
    from boardgames.ai.learning.value.model import Value

    jit.ready(ARITHMETIC)  # The compiler can start while the game is surveyed.
    value, early = _fresh(game), checkpoint_of(path)
    with suppress(InputError):
        value = stored if isinstance(stored := files.load(early, game), Value) else value
    due, turn = FIRST_SECONDS, _Turn(path.parent)
    for done in _self_play(value, seconds, positions):
        if done >= due and value.progress < 1 and not positions:
            if not path.stem.endswith(fingerprint(game, seconds)):  # The game has been edited.
                early.unlink(missing_ok=True)
                return
            files.save(early, value)
            if due == FIRST_SECONDS:  # Until now, somebody may have been waiting.
                lower_priority()
            due = done + min(done, MOST_SECONDS_UNSAVED)
        is_awaited = due == FIRST_SECONDS and not turn.is_orphan.is_set()
        if value.progress < 1 and not (is_awaited or turn.take()):
            return
    files.save(path, value)
    early.unlink(missing_ok=True)


def _game(order: str) -> AnyGame:
    module, name, game_id, settings = json.loads(order)
    kind = getattr(import_module(module), name, None) or shared().games[game_id]
    if (kind.__module__, kind.__qualname__) != (module, name):
        raise InputError(f"{game_id} is another game")
    game: AnyGame = kind(**settings)
    return game


def main(order: str, file: str, seconds: str, positions: str) -> None:
    game, path = _game(order), Path(file)
    path.parent.mkdir(parents=True, exist_ok=True)
    for old in path.parent.iterdir():
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > KEPT_SECONDS:
                old.unlink()
    with FileLock(path.with_suffix(".lock")):  # Whoever comes second only has to wait.
        if not path.exists():
            train(game, path, float(seconds), int(positions))
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
