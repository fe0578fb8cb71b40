"""The board while a move is made part by part."""

from boardgames.core.draft import Draft
from boardgames.core.gesture import Gesture
from boardgames.core.layout import Layout
from boardgames.window.board.animation import Animation, Sprite, counts, still
from boardgames.window.board.painter import Marks
from boardgames.window.ui.controls import Ui


class ShownPart:
    """The change from one draft to the next, by a gesture or by taking one back."""

    def __init__(self, ui: Ui, old: Draft, new: Draft, gesture: Gesture, dropped: bool) -> None:
        self._ui, self._view = ui, new.shown.view
        self._is_begun = new.shown is not new.position
        self._animation = Animation(old.shown.view, self._view, gesture.paths, dropped)
        self._started = ui.now

    def sprites(self, layout: Layout, marks: Marks) -> list[Sprite]:
        """It corrects `marks`, which are those of the position before the move."""
        marks.counts = counts(self._view)
        marks.last = () if self._is_begun else marks.last
        progress = (self._ui.now - self._started) / self._animation.seconds
        if progress >= 1 or self._ui.reduced_motion:
            return still(self._view, layout)
        self._ui.redraw()
        return self._animation.sprites(progress, layout)
