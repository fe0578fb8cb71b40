"""The sounds of a game, each at its moment."""

from boardgames.session import Snapshot
from boardgames.window.board.stage import Stage
from boardgames.window.screen import Host


class Cues:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._due: list[tuple[float, str]] = []
        self._warned: set[tuple[int, int]] = set()
        if not host.settings.get("muted", False):
            host.sounds.load()

    def clear(self) -> None:
        self._due = []

    def follow_change(self, now: Snapshot, stage: Stage, moved: bool) -> None:
        moment = self._host.ui.now
        if moved and stage.animation:
            lands = moment + (stage.ends - moment) * stage.animation.landing
            self._due.append((lands, "capture" if stage.animation.captures else "move"))
        if now.outcome:
            self._due.append((stage.ends, "loss" if now.person_lost else "end"))

    def update(self, now: Snapshot) -> None:
        """The warning of short time comes once a round, or an increment would make it nag."""
        who, occasion = now.sides[now.turn], (now.round, now.turn)
        if (
            now.person_to_move
            and who.clock_runs
            and who.is_short_of_time
            and occasion not in self._warned
        ):
            self._warned.add(occasion)
            self._due.insert(0, (0.0, "short"))
        while self._due and self._due[0][0] <= self._host.ui.now:
            _, sound = self._due.pop(0)
            if not self._host.settings.get("muted", False):
                self._host.sounds.play(sound)
