"""Turning a person's steps into a move. Click, drag and keyboard all go through here."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from boardgames.core.game import Notation
from boardgames.core.gesture import Choice, Gesture, Step
from boardgames.core.layout import CellId
from boardgames.core.phrase import tr
from boardgames.core.view import View


@dataclass(frozen=True)
class Picker:
    """A move being entered: the gestures of the legal moves, and the steps taken so far."""

    gestures: Mapping[Notation, Gesture]
    taken: tuple[Step, ...] = ()

    @property
    def next_steps(self) -> list[Step]:
        """The steps that can be taken next."""
        done = len(self.taken)
        steps = (g.steps[done] for g in self.gestures.values() if self._can_continue(g))
        return list(dict.fromkeys(steps))

    @property
    def finished(self) -> list[Notation]:
        """The moves whose steps are all taken: one to play, or several to choose between."""
        if not self.taken:
            return []
        return [move for move, gesture in self.gestures.items() if gesture.steps == self.taken]

    @property
    def choices(self) -> list[tuple[Notation, Choice]]:
        """The choices to offer, if the steps taken fit several moves."""
        pairs = [(move, c) for move in self.finished if (c := self.gestures[move].choice)]
        return pairs if len(pairs) > 1 else []

    @property
    def buttons(self) -> list[Notation]:
        """The moves that take no step on the board."""
        return [move for move, gesture in self.gestures.items() if not gesture.steps]

    @property
    def prompt(self) -> str:
        """What the next step asks for."""
        return next((step.prompt for step in self.implied.next_steps if step.prompt), "")

    @property
    def instruction(self) -> str:
        """The prompt, or else a reminder that a move is not finished."""
        return self.prompt or (tr("Keep going") if self.progress else "")

    @property
    def moves_pieces(self) -> bool:
        """Whether a move begins by picking a piece on the board."""
        return any(g.path and not g.steps[0].optional for g in self.gestures.values())

    @property
    def progress(self) -> tuple[int, int] | None:
        """The steps done and the most needed, once a move is more than a selected piece."""
        onward = [g.steps for g in self.gestures.values() if self._can_continue(g)]
        if not (onward and self.taken and (self.prompt or len(self.taken) > 1)):
            return None
        skipped = self.taken[0].optional
        return len(self.taken) - skipped, max(map(len, onward)) - skipped

    @property
    def implied(self) -> Self:
        """The picker after the next step, if that step is optional and the only one possible."""
        steps = self.next_steps
        return self.take(steps[0]) if len(steps) == 1 and steps[0].optional else self

    def targets(self, view: View) -> list[CellId]:
        """The cells to mark for the next step. At first, empty cells only if some are illegal."""
        cells = [step.cells[0] for step in self.implied.next_steps if len(step.cells) == 1]
        filled = [cell for cell in cells if cell in view.pieces]
        empty = [cell for cell in cells if cell not in view.pieces] if view.dots else []
        if self.taken or self.prompt:
            return [*filled, *empty]
        pits = [cell for cell in filled if view.layout[cell].shape == "pit"]
        vacant = view.layout.places.keys() - view.pieces.keys() - {*view.layout.dice}
        return pits + (empty if len(empty) < len(vacant) else [])

    def step_at(self, cell: CellId) -> Step | None:
        return next((step for step in self.next_steps if cell in step.cells), None)

    def through(self, cell: CellId) -> Self | None:
        """Take the step at `cell`, skipping an optional step if that is unambiguous; or None."""
        if step := self.step_at(cell):
            return self.take(step)
        skips = (self.take(step) for step in self.next_steps if step.optional)
        ways = [skipped.take(step) for skipped in skips if (step := skipped.step_at(cell))]
        return ways[0] if len(ways) == 1 else None

    def take(self, step: Step) -> Self:
        return replace(self, taken=(*self.taken, step))

    def cleared(self) -> Self:
        return replace(self, taken=())

    def click(self, cell: CellId) -> Self:
        """Continue the move at `cell` if possible. Otherwise start again there, or deselect."""
        if after := self.through(cell):
            return after
        if self.taken and self.prompt:  # A misclick must not undo the steps before the prompt.
            return self.cleared() if cell in self.taken[-1].cells else self
        if ending := self._only_move_to(cell):
            return replace(self, taken=ending.steps)
        fresh = self.cleared()
        step = fresh.step_at(cell)
        return fresh.take(step) if step and self.taken != (step,) else fresh

    def drop(self, cell: CellId) -> Self:
        """As `click`, for the end of a drag."""
        step = self.step_at(cell) or next((s for s in self.next_steps if cell in s.also), None)
        return self.take(step) if step else self.click(cell)

    def _can_continue(self, gesture: Gesture) -> bool:
        done = len(self.taken)
        return len(gesture.steps) > done and gesture.steps[:done] == self.taken

    def _only_move_to(self, cell: CellId) -> Gesture | None:
        """The only gesture that ends at `cell`, if any. It lets one click finish a long path."""
        if not self.taken or cell in self.taken[-1].cells:
            return None
        onward = (g for g in self.gestures.values() if self._can_continue(g))
        ends = [g for g in onward if cell in g.steps[-1].cells and not g.steps[-1].prompt]
        return ends[0] if len({gesture.steps for gesture in ends}) == 1 else None
