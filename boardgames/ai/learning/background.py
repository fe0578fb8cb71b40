"""The child process that trains a `CachedModel`: `background GAME PATH SECONDS POSITIONS`.

If POSITIONS is 0, it saves checkpoints, and resumes from the last one if it was cut short. After
their first checkpoint, trainers take turns, so that together they use one core.
"""

import json
import math
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout
from threadpoolctl import threadpool_limits

from boardgames.ai import jit
from boardgames.ai.cost import cost_of
from boardgames.ai.learning import files
from boardgames.ai.learning.value import (
    ARITHMETIC,
    FIRST_SECONDS,
    checkpoint_of,
    effort,
    forecast_of,
    model_name,
)
from boardgames.ai.learning.value.model import Value
from boardgames.core.errors import InputError, blame
from boardgames.core.game import AnyGame
from boardgames.plugins import shared
from boardgames.processes import lower_priority, when_input_ends

MAX_CHECKPOINT_SECONDS = 15.0
SECONDS_BETWEEN_TRIES = 0.5
SECONDS_BETWEEN_FORECASTS = 1.0
SAMPLE_SECONDS = 2.0
KEPT_SECONDS = 90 * 86_400


def _self_play(value: Value, seconds: float, positions: int) -> Iterator[float]:
    """Train until done, yielding the processor time so far after each game."""
    self_play, progress = value.self_play, value.progress
    seconds_each = value.evaluation.seconds_per_position(cost_of(value.game), training=True)
    positions = min(positions, math.ceil(effort.LEVEL_SECONDS / seconds_each))
    started = time.process_time() - progress * seconds
    while progress < 1:
        self_play.play_a_game(progress)
        done = time.process_time() - started
        value.games_played += 1
        spent = self_play.positions / positions if positions else done / seconds
        value.progress = progress = min(1.0, max(progress, spent, self_play.saturation))
        yield done


def train_here(game: AnyGame, seconds: float, positions: int = 0) -> Value:
    """Train in this process, for a game that a child cannot import."""
    value = Value(game, np.random.default_rng(0))
    with blame(game.title), threadpool_limits(1):
        *_, done = _self_play(value, seconds, positions)
    value.progress = 1.0 if positions or done < seconds else 0.0
    return value


def sample_training(game: AnyGame, positions: int) -> tuple[Value, float]:
    """A model after a little training, and the seconds that all of it would take."""
    jit.load(ARITHMETIC)
    started = time.perf_counter()
    value = Value(game, np.random.default_rng(0))
    with blame(game.title), threadpool_limits(1):
        value.self_play.play_a_game(0)  # The survey comes first, and this game is the slowest.
        warm = time.perf_counter()
        for _ in _self_play(value, 0, positions):
            if time.perf_counter() > warm + SAMPLE_SECONDS:
                break
    return value, warm - started + (time.perf_counter() - warm) / value.progress


class _Turn:
    """A lock that lets only one background trainer run at a time."""

    def __init__(self, folder: Path) -> None:
        self._lock = FileLock(folder / "turn.lock")
        self.is_orphan = threading.Event()
        when_input_ends(self.is_orphan.set)  # Its parent holds the other end.

    def take(self) -> bool:
        """Wait for the lock. False if the parent process ends first."""
        while not self._lock.is_locked:
            try:
                self._lock.acquire(timeout=0)
            except Timeout:
                if self.is_orphan.wait(SECONDS_BETWEEN_TRIES):
                    return False
        return True


class _Forecast:
    """Tells other processes how long the rest will take, at the pace so far."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._first: tuple[float, float] | None = None
        self._due = 0.0

    def update(self, progress: float) -> None:
        now = time.monotonic()
        if self._first is None:  # Compiling and the survey say nothing of the pace.
            self._first, self._due = (now, progress), now + 2 * SECONDS_BETWEEN_FORECASTS
        elif now >= self._due and progress > self._first[1]:
            self._due = now + SECONDS_BETWEEN_FORECASTS
            pace = (now - self._first[0]) / (progress - self._first[1])
            self._path.write_text(f"{pace * (1 - progress):.1f}")


def train(game: AnyGame, path: Path, seconds: float, positions: int = 0) -> None:
    jit.ready(ARITHMETIC)  # The compiler can start while the game is surveyed.
    value = Value(game, np.random.default_rng(0))
    checkpoint = checkpoint_of(path)
    with suppress(InputError):
        value = stored if isinstance(stored := files.load(checkpoint, game), Value) else value
    next_save = FIRST_SECONDS
    turn = _Turn(path.parent)
    forecast = _Forecast(forecast_of(path))
    for done in _self_play(value, seconds, positions):
        if positions:
            forecast.update(value.progress)
        if done >= next_save and value.progress < 1 and not positions:
            if path.name != model_name(game, seconds):  # The game has been edited.
                checkpoint.unlink(missing_ok=True)
                return
            files.save(checkpoint, value)
            if next_save == FIRST_SECONDS:  # Until now, somebody may have been waiting.
                lower_priority()
            next_save = done + min(done, MAX_CHECKPOINT_SECONDS)
        is_awaited = next_save == FIRST_SECONDS and not turn.is_orphan.is_set()
        if value.progress < 1 and not (is_awaited or turn.take()):
            return
    if not positions:
        value.hold_trial()
    files.save(path, value)
    forecast_of(path).unlink(missing_ok=True)
    checkpoint.unlink(missing_ok=True)


def _game(game_json: str) -> AnyGame:
    module, name, game_id, settings = json.loads(game_json)
    kind = getattr(import_module(module), name, None) or shared().games[game_id]
    if (kind.__module__, kind.__qualname__) != (module, name):
        raise InputError(f"{game_id} is another game")
    game: AnyGame = kind(**settings)
    return game


def main(game_json: str, file: str, seconds: str, positions: str) -> None:
    game, path = _game(game_json), Path(file)
    path.parent.mkdir(parents=True, exist_ok=True)
    for old in path.parent.iterdir():
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > KEPT_SECONDS:
                old.unlink()
    with FileLock(path.with_suffix(".lock")):  # Another process may be training it.
        if not path.exists():
            threadpool_limits(1)
            train(game, path, float(seconds), int(positions))
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
