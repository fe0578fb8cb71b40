"""When a computer's move or a roll may be shown, so that a person can follow the game."""

import random

from boardgames.session import Snapshot

WATCHING_PAUSE = 0.6
"""Seconds between moves when two computers play."""
FORCED_PAUSE = 0.25
"""Seconds before a computer's only legal reply to a person."""
REPLY_PAUSES = (0.45, 0.95)
"""The range of seconds before any other reply."""
ROLL_PAUSE, PAUSE_TO_READ = 0.3, 0.9
"""Seconds before a roll, and after one that leaves no choice."""
SPEEDS = (1.0, 2.0, 4.0, 16.0, 0.5)


class Pacing:
    def __init__(self) -> None:
        self.speed = 1.0
        self.stepping = False
        """Whether Step was pressed: play one move at once, then pause."""
        self._reply_pause = FORCED_PAUSE

    @property
    def pace(self) -> float:
        """The factor on the duration of animations."""
        return min(1.0, 2 / self.speed)

    def pause(self, snapshot: Snapshot) -> float:
        if self.stepping:
            return 0.0
        has_people = snapshot.people or snapshot.guests
        return self._reply_pause if has_people else WATCHING_PAUSE / self.speed

    def follow(self, snapshot: Snapshot) -> None:
        """Choose the pause for a new position."""
        is_forced = len(snapshot.position.moves) == 1
        if snapshot.history.ends_with_a_roll and (is_forced or snapshot.is_rolling):
            self._reply_pause = PAUSE_TO_READ
        elif snapshot.is_rolling:
            self._reply_pause = ROLL_PAUSE
        else:
            self._reply_pause = FORCED_PAUSE if is_forced else random.uniform(*REPLY_PAUSES)

    def speed_up(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]
