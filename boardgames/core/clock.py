"""Game clocks. They read no time themselves: each call is told it, by a `WakingTime`."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

from boardgames.core.errors import InputError
from boardgames.core.text import quoted

MOST_MINUTES = 1_440
MOST_INCREMENT = 3_600
LONGEST_SILENCE = 1.0
SECOND_CLOCK = "SecondClock"
"""The tag for the second side's time control, where it is not the first side's."""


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
        if not (0 < minutes <= MOST_MINUTES and increment <= MOST_INCREMENT):
            raise InputError(
                f"a clock is MINUTES+SECONDS, such as 5+3, with up to {MOST_MINUTES:,} minutes "
                f"and {MOST_INCREMENT:,} seconds; not {quoted(text)}"
            )
        return cls(minutes, increment)

    @property
    def short(self) -> float:
        """With under this many seconds left, a player is short of time."""
        return min(max(10.0, 6 * self.minutes), 60.0, 30 * self.minutes)

    def __str__(self) -> str:
        return "+".join(f"{n:f}".rstrip("0").rstrip(".") for n in (self.minutes, self.increment))


@dataclass(frozen=True)
class Clock:
    """The seconds that a side has left, and gains with each move; and those of its opponent."""

    remaining: float
    increment: float = 0.0
    moves_to_go: int | None = None
    opponent: float | None = None


class Clocks:
    """Both sides' time. What they showed at each ply is kept, so that undo can go back to it."""

    def __init__(
        self, controls: Sequence[TimeControl], left: tuple[float, float] | None = None
    ) -> None:
        self.controls = controls
        self.running: int | None = None
        self._left = list(left or self._at_first)
        self._since = 0.0
        self._at_ply: dict[int, list[float]] = {}

    @property
    def _at_first(self) -> list[float]:
        return [60 * control.minutes for control in self.controls]

    def left(self, side: int, now: float) -> float:
        return max(0.0, self._left[side] - (now - self._since) * (side == self.running))

    def run(self, side: int | None, now: float) -> None:
        """Let one side's time pass, or neither's."""
        self._left = [self.left(each, now) for each in (0, 1)]
        self.running, self._since = side, now

    def add_increment(self, side: int) -> None:
        self._left[side] += self.controls[side].increment

    def mark(self, ply: int) -> None:
        self._at_ply[ply] = list(self._left)

    def mark_history(self, movers: Sequence[int], earned: bool) -> None:
        """Mark the plies so far, whose times are not known: at least take back what they earned."""
        left = list(self._left)
        self.mark(len(movers))
        for ply, side in reversed(list(enumerate(movers))):
            gain = earned * self.controls[side].increment
            left[side] = max(left[side] - gain, min(left[side], 1.0))
            self._at_ply[ply] = list(left) if ply else self._at_first

    def go_to(self, ply: int) -> None:
        self.running, self._left = None, list(self._at_ply.get(ply, self._left))


class WakingTime:
    """Seconds, without those in which the program was stopped or the computer asleep.

    It must be read several times a second: a longer silence is taken for such a stop.
    """

    def __init__(self, source: Callable[[], float] = time.monotonic) -> None:
        self._source = source
        self._read_at = source()
        self._seconds = 0.0

    def __call__(self) -> float:
        before, self._read_at = self._read_at, self._source()
        if self._read_at - before <= LONGEST_SILENCE:
            self._seconds += self._read_at - before
        return self._seconds


def clock_text(seconds: float) -> str:
    """Tenths are shown in the last ten seconds."""
    if seconds < 10:
        return f"0:0{int(seconds * 10) / 10}"
    hours, minutes = divmod(int(seconds) // 60, 60)
    return (f"{hours}:{minutes:02}" if hours else str(minutes)) + f":{int(seconds) % 60:02}"
