"""The position that the board shows, and the animation that leads to it."""

from boardgames.core.abilities import MovesInParts
from boardgames.core.gesture import Gesture
from boardgames.core.layout import CellId
from boardgames.core.match import History
from boardgames.core.position import Position
from boardgames.window.board.animation import Animation, Sprite, counts, still
from boardgames.window.board.geometry import Geometry
from boardgames.window.board.painter import Marks
from boardgames.window.ui.controls import Ui


class Stage:
    """Shows `history` after `ply` moves. `started` and `ends` time the current animation."""

    def __init__(self, history: History, ply: int | None = None) -> None:
        self.history = history
        self.ply = len(history.plies) if ply is None else ply
        self.position: Position = history.positions[self.ply]
        self.animation: Animation | None = None
        self.started = 0.0
        self.ends = 0.0
        self._paths = self._last_paths()

    def show(self, ply: int, now: float, pace: float = 1.0, dropped: bool = False) -> bool:
        """Go to the position after `ply` moves, and return whether that is a change.

        `pace` scales the animation's duration, so 0 is instant.
        """
        before, after = self.position, self.history.positions[ply]
        after.validate_view(playable=False)
        if after is before:
            return False
        old_ply, old_paths = self.ply, self._paths
        self.ply = ply
        self.position = after
        self._paths = self._last_paths()
        paths = self._paths if ply > old_ply else [path[::-1] for path in reversed(old_paths)]
        is_roll = ply > old_ply and self.history.plies[ply - 1].is_roll
        if dropped and isinstance(after.game, MovesInParts) and not is_roll:
            pace = 0  # Its parts have been shown.
        dropped = dropped and [len(path) for path in paths] == [2]
        self.animation = Animation(before.view, after.view, paths, dropped, is_roll)
        self.started, self.ends = now, now + self.animation.seconds * pace
        return True

    def moving(self, now: float) -> bool:
        return now < self.ends

    def sprites(self, ui: Ui, geometry: Geometry) -> list[Sprite]:
        if not (self.animation and self.moving(ui.now)):
            return still(self.position.view, geometry.layout)
        ui.redraw()
        return self.animation.sprites(self._progress(ui.now), geometry.layout, geometry.lane)

    def marks(self, now: float) -> Marks:
        """The last move, the places in danger and the winning line, once the pieces have landed."""
        view, outcome = self.position.view, self.position.outcome
        gesture = self._last_gesture()
        path = gesture.path if gesture else ()
        last = {cell for cell in path if cell in view.layout}
        last -= counts(view).keys()  # Every drop starts from the same heap, so do not mark it.
        if gesture and isinstance(self.position.game, MovesInParts):
            last = gesture.landings(view.layout)
        if self.animation and self.moving(now):
            return Marks(last=last, counts=self.animation.counts(self._progress(now)))
        asked: set[CellId] = set()
        if gesture and not isinstance(self.position.game, MovesInParts):
            if not path and (gesture.steps or not outcome):  # A last pass may add territory.
                ply = self.history.last_choice(self.ply)
                before, after = (each.view for each in self.history.positions[ply - 1 : ply + 1])
                last = (after.pieces.keys() - before.pieces.keys()) & view.pieces.keys()
            steps = [s for s in gesture.steps if len(s.cells) == 1 and s.cells[0] in view.layout]
            asked = {step.cells[0] for step in steps[1:] if step.prompt} - view.pieces.keys()
            last |= {step.cells[0] for step in steps if step.prompt or not last} - asked
        line = set(outcome.line if outcome else ())
        return Marks(last, alerts=view.alerts, emptied=asked, line=line, counts=counts(view))

    def _progress(self, now: float) -> float:
        return (now - self.started) / (self.ends - self.started)

    def _last_gesture(self) -> Gesture | None:
        """Of the last move that is no roll."""
        if not (ply := self.history.last_choice(self.ply)):
            return None
        return self.history.positions[ply - 1].gestures[self.history.plies[ply - 1].move]

    def _last_paths(self) -> list[tuple[CellId, ...]]:
        gesture = self._last_gesture()
        return gesture.paths if gesture and not self.history.plies[self.ply - 1].is_roll else []
