"""When a computer's move may be shown, so that a person can follow the game."""

import random

from boardgames.session import Snapshot

WATCHING_PAUSE = 0.6
"""Seconds between a move's landing and the next of two computers."""
FORCED_PAUSE, REPLY_PAUSES = 0.25, (0.45, 0.95)
"""The same before a reply to a person: where there is no choice, and the range otherwise."""
SPEEDS = (1.0, 2.0, 4.0, 16.0, 0.5)


class Pacing:
    def __init__(self) -> None:
        self.speed = 1.0
        self.stepping = False
        """Whether just one more move is wanted, at once."""
        self._reply_pause = FORCED_PAUSE

    @property
    def pace(self) -> float:
        """The share of its usual time that a piece takes to move."""
        return min(1.0, 2 / self.speed)

    def pause(self, now: Snapshot) -> float:
        if self.stepping:
            return 0.0
        return self._reply_pause if now.people or now.guests else WATCHING_PAUSE / self.speed

    def follow(self, now: Snapshot) -> None:
        """Call it with each new position."""
        is_forced = len(now.position.moves) == 1
        self._reply_pause = FORCED_PAUSE if is_forced else random.uniform(*REPLY_PAUSES)

    def speed_up(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]
