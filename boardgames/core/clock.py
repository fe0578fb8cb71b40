"""Game clocks and time controls. A clock never reads the time itself: callers pass it `now`."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

from boardgames.core.errors import InputError
from boardgames.core.phrase import tr
from boardgames.core.text import quoted

MAX_MINUTES = 1_440
MAX_INCREMENT = 3_600
MAX_SECONDS_BETWEEN_CALLS = 1.0
SECOND_CLOCK = "SecondClock"
"""The record tag for the second side's time control, if it differs from the first side's."""


@dataclass(frozen=True)
class TimeControl:
    """Each side starts with `minutes`, and gains `increment` seconds with each move."""

    minutes: float
    increment: float = 0.0

    @classmethod
    def read(cls, text: str) -> Self:
        number = r"\s*([0-9]{1,6}(?:\.[0-9]{1,6})?)\s*"
        parts = re.fullmatch(rf"{number}(?:\+{number})?", text)
        minutes, increment = map(float, parts.groups("0")) if parts else (0, 0)
        if not (0 < minutes <= MAX_MINUTES and increment <= MAX_INCREMENT):
            # Translators: {minutes} is always 1,440, and {seconds} is always 3,600.
            message = tr(
                "a clock is MINUTES+SECONDS, such as 5+3, with up to {minutes:,} minutes "
                "and {seconds:,} seconds; not {text}",
                minutes=MAX_MINUTES,
                seconds=MAX_INCREMENT,
                text=quoted(text),
            )
            raise InputError(message)
        return cls(minutes, increment)

    @property
    def short(self) -> float:
        """The low-time threshold: a tenth of the time, from 10 to 60 seconds, but at most half."""
        return min(max(10.0, 6 * self.minutes), 60.0, 30 * self.minutes)

    def __str__(self) -> str:
        return "+".join(f"{n:f}".rstrip("0").rstrip(".") for n in (self.minutes, self.increment))


@dataclass(frozen=True)
class Clock:
    """The clock as a player sees it: its `remaining` seconds, and those of its `opponent`."""

    remaining: float
    increment: float = 0.0
    moves_to_go: int | None = None
    opponent: float | None = None


class Clocks:
    """Both sides' clocks. Their times are saved at each ply, so that undo can restore them."""

    def __init__(
        self, controls: Sequence[TimeControl], left: tuple[float, float] | None = None
    ) -> None:
        self.controls = controls
        self.running: int | None = None
        self._left = list(left or self._starting_times)
        self._since = 0.0
        self._at_ply: dict[int, list[float]] = {}

    @property
    def _starting_times(self) -> list[float]:
        return [60 * control.minutes for control in self.controls]

    def left(self, side: int, now: float) -> float:
        return max(0.0, self._left[side] - (now - self._since) * (side == self.running))

    def run(self, side: int | None, now: float) -> None:
        """Start one side's clock and stop the other's. With None, stop both."""
        self._left = [self.left(each, now) for each in (0, 1)]
        self.running = side
        self._since = now

    def add_increment(self, side: int) -> None:
        self._left[side] += self.controls[side].increment

    def mark(self, ply: int) -> None:
        """Save the current times as those of `ply`."""
        self._at_ply[ply] = list(self._left)

    def mark_history(self, movers: Sequence[int | None], earned: bool) -> None:
        """Estimate the times of earlier plies. If they `earned` increments, undo removes those.

        The mover of a roll is None.
        """
        left = list(self._left)
        self.mark(len(movers))
        for ply, side in reversed(list(enumerate(movers))):
            if side is not None:
                gain = earned * self.controls[side].increment
                left[side] = max(left[side] - gain, min(left[side], 1.0))
            self._at_ply[ply] = list(left) if ply else self._starting_times

    def go_to(self, ply: int) -> None:
        self.running = None
        self._left = list(self._at_ply.get(ply, self._left))


class WakingTime:
    """A timer in seconds that skips the time when the program is suspended or the computer asleep.

    Call it several times a second: a longer gap between calls counts as a suspension.
    """

    def __init__(self, source: Callable[[], float] = time.monotonic) -> None:
        self._source = source
        self._read_at = source()
        self._seconds = 0.0

    def __call__(self) -> float:
        before, self._read_at = self._read_at, self._source()
        if self._read_at - before <= MAX_SECONDS_BETWEEN_CALLS:
            self._seconds += self._read_at - before
        return self._seconds


def clock_text(seconds: float) -> str:
    """Format a clock as M:SS or H:MM:SS, with tenths in the last ten seconds."""
    if seconds < 10:
        return f"0:0{int(seconds * 10) / 10}"
    hours, minutes = divmod(int(seconds) // 60, 60)
    return (f"{hours}:{minutes:02}" if hours else str(minutes)) + f":{int(seconds) % 60:02}"
