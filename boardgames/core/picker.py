"""Turning a person's steps into a move. Click, drag and keyboard all go through here."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from boardgames.core.game import Notation
from boardgames.core.gesture import Choice, Gesture, Step
from boardgames.core.layout import CellId
from boardgames.core.view import View


@dataclass(frozen=True)
class Picker:
    """A move in the making: the legal moves' gestures, and the steps taken so far."""

    gestures: Mapping[Notation, Gesture]
    taken: tuple[Step, ...] = ()

    @property
    def next_steps(self) -> list[Step]:
        """The steps that lead on toward a move."""
        done = len(self.taken)
        steps = (g.steps[done] for g in self.gestures.values() if self._leads_on(g))
        return list(dict.fromkeys(steps))

    @property
    def finished(self) -> list[Notation]:
        """The moves whose steps are all taken: one to play, or several to choose between."""
        if not self.taken:
            return []
        return [move for move, gesture in self.gestures.items() if gesture.steps == self.taken]

    @property
    def choices(self) -> list[tuple[Notation, Choice]]:
        """The question that is open, if the steps taken fit several moves."""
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
    def implied(self) -> Self:
        """With the first step taken, if it is optional and there is no other."""
        steps = self.next_steps
        return self.take(steps[0]) if len(steps) == 1 and steps[0].optional else self

    def targets(self, view: View) -> list[CellId]:
        """Marks for the next step. A first step gets them only if some empty place is forbidden."""
        cells = [step.cells[0] for step in self.implied.next_steps if len(step.cells) == 1]
        filled = [cell for cell in cells if cell in view.pieces]
        empty = [cell for cell in cells if cell not in view.pieces] if view.dots else []
        if self.taken or self.prompt:
            return [*filled, *empty]
        pits = [cell for cell in filled if view.layout[cell].shape == "pit"]
        return pits + (empty if len(empty) < len(view.layout.places) - len(view.pieces) else [])

    def step_at(self, cell: CellId) -> Step | None:
        return next((step for step in self.next_steps if cell in step.cells), None)

    def is_stuck(self, cell: CellId, view: View, turn: int) -> bool:
        """Whether the mover has a piece there that cannot move, while others can."""
        piece, travels = view.pieces.get(cell), any(g.path for g in self.gestures.values())
        is_own = piece is not None and piece.side == turn
        return is_own and travels and not (self.prompt or self.cleared().step_at(cell))

    def through(self, cell: CellId) -> Self | None:
        """After the step at `cell`. It may lie beyond an optional step, if just one leads there."""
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
        """Go on through `cell` if a move does; else begin again there, or let go."""
        if after := self.through(cell):
            return after
        if self.taken and self.prompt:  # A slip must not undo the steps that led to the question.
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

    def _leads_on(self, gesture: Gesture) -> bool:
        done = len(self.taken)
        return len(gesture.steps) > done and gesture.steps[:done] == self.taken

    def _only_move_to(self, cell: CellId) -> Gesture | None:
        """A short cut along a path of many steps: its last cell, if no other path ends there."""
        if not self.taken or cell in self.taken[-1].cells:
            return None
        onward = (g for g in self.gestures.values() if self._leads_on(g))
        ends = [g for g in onward if cell in g.steps[-1].cells and not g.steps[-1].prompt]
        return ends[0] if len({gesture.steps for gesture in ends}) == 1 else None
