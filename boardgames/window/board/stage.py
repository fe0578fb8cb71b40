"""The position on show, and the motion that leads to it."""

from boardgames.core.match import History
from boardgames.core.position import Position
from boardgames.core.view import Cell
from boardgames.window.board.animation import Animation, Sprite, still
from boardgames.window.board.geometry import Geometry
from boardgames.window.board.painter import Marks
from boardgames.window.ui.controls import Ui


class Stage:
    def __init__(self, history: History, ply: int | None = None) -> None:
        self.history = history
        self.ply = len(history.plies) if ply is None else ply
        self.position: Position = history.positions[self.ply]
        self.animation: Animation | None = None
        self.started = 0.0
        self.ends = 0.0
        self._path = self._last_path()

    def show(self, ply: int, now: float, pace: float = 1.0, dropped: bool = False) -> bool:
        """Go to the position after `ply` moves. Says if that is a change. `pace` 0 is instant."""
        before, after = self.position, self.history.positions[ply]
        after.check_look(playable=False)
        if after is before:
            return False
        old_ply, old_path = self.ply, self._path
        self.ply, self.position = ply, after
        self._path = self._last_path()
        path = self._path if ply > old_ply else old_path[::-1]
        self.animation = Animation(before.view, after.view, path, dropped and len(path) == 2)
        self.started, self.ends = now, now + self.animation.seconds * pace
        return True

    def moving(self, now: float) -> bool:
        return now < self.ends

    def sprites(self, ui: Ui, geometry: Geometry) -> list[Sprite]:
        if not (self.animation and self.moving(ui.now)):
            return still(self.position.view)
        ui.redraw()
        progress = (ui.now - self.started) / (self.ends - self.started)
        return self.animation.sprites(progress, geometry.lane_row)

    def marks(self, now: float) -> Marks:
        """The last move, the cells in danger and the winning line, once the pieces have landed."""
        if self.moving(now):
            return Marks(last=self._path)
        view, outcome = self.position.view, self.position.outcome
        last = set(self._path)
        if self.ply and not last:
            last = view.pieces.keys() - self.history.positions[self.ply - 1].view.pieces.keys()
        return Marks(last=last, alerts=view.alerts, line=outcome.line if outcome else ())

    def _last_path(self) -> tuple[Cell, ...]:
        if not self.ply:
            return ()
        move = self.history.plies[self.ply - 1].move
        return self.history.positions[self.ply - 1].gestures[move].path
