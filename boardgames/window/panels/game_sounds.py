"""The sounds of a game, timed to match the animation."""

from boardgames.session import Snapshot
from boardgames.window.board.stage import Stage
from boardgames.window.screen import Host, play_sound


class GameSounds:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._due: list[tuple[float, str]] = []
        self._warned: set[tuple[int, int]] = set()
        if not host.settings.get("muted", False):
            host.sounds.load()

    def clear(self) -> None:
        self._due = []

    def follow_change(self, snapshot: Snapshot, stage: Stage, moved: bool) -> None:
        moment = self._host.ui.now
        if moved and stage.animation:
            lands = moment + (stage.ends - moment) * stage.animation.landing
            sound = "capture" if stage.animation.captures else "move"
            self._due.append((lands, "roll" if stage.animation.is_roll else sound))
        if snapshot.outcome:
            self._due.append((stage.ends, "loss" if snapshot.person_lost else "end"))

    def update(self, snapshot: Snapshot) -> None:
        """Play the sounds that are due. Low time is warned of only once a round for each side."""
        side = snapshot.sides[snapshot.turn]
        occasion = (snapshot.round, snapshot.turn)
        is_low = snapshot.person_to_move and side.clock_runs and side.is_short_of_time
        if is_low and occasion not in self._warned:
            self._warned.add(occasion)
            self._due.insert(0, (0.0, "short"))
        while self._due and self._due[0][0] <= self._host.ui.now:
            _, sound = self._due.pop(0)
            play_sound(self._host, sound)
