"""`Gesture`: the clicks with which a person makes a move, as data."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from boardgames.core.layout import CellId, Layout, as_cells
from boardgames.core.view import Piece


@dataclass(frozen=True, init=False)
class Step:
    """One click, on any of `cells`, or a press of `key`. The `preview` piece follows the mouse.

    `prompt` is a text that asks for the step, such as "Remove a piece"; the moving piece does not
    travel to such a step, though another may set out from it. An `optional` first step, such as
    picking a piece from the hand, may be skipped. `also` lists further, unmarked places where a
    dragged piece may be dropped.
    """

    cells: tuple[CellId, ...]
    key: str
    preview: Piece | None
    prompt: str
    optional: bool
    also: tuple[CellId, ...] = field(default=(), compare=False, repr=False)

    def __init__(
        self,
        cells: Iterable[CellId] | CellId,
        key: str = "",
        preview: Piece | None = None,
        prompt: str = "",
        optional: bool = False,
        also: Iterable[CellId] | CellId = (),
    ) -> None:
        given = sorted(as_cells(cells), key=lambda cell: (isinstance(cell, str), cell))
        vars(self).update(
            cells=tuple(given),
            key=key,
            preview=preview,
            prompt=prompt,
            optional=optional,
            also=as_cells(also),
        )


@dataclass(frozen=True)
class Choice:
    """One answer to a question that ends a gesture, such as which piece to promote to.

    `code` is used in notation, and so in saved games. By default it is derived from `label`.
    """

    label: str
    piece: Piece | None = None
    code: str = field(default="", kw_only=True)

    @property
    def word(self) -> str:
        """How notation writes it."""
        return self.code or str(self.label).lower().replace(" ", "-")


@dataclass(frozen=True, init=False)
class Gesture:
    """The steps that make a move, and then an optional choice. With no steps, the move is a button.

    A cell or a name may be given in place of a `Step` with that one place.
    """

    steps: tuple[Step, ...]
    choice: Choice | None

    def __init__(self, *steps: Step | CellId, choice: Choice | None = None) -> None:
        converted = tuple(step if isinstance(step, Step) else Step([step]) for step in steps)
        object.__setattr__(self, "steps", converted)
        object.__setattr__(self, "choice", choice)

    @property
    def path(self) -> tuple[CellId, ...]:
        """The places that the first piece travels through; empty where no piece travels."""
        return _path(self.legs[0]) if self.steps else ()

    @property
    def paths(self) -> list[tuple[CellId, ...]]:
        """The path of each piece that travels."""
        return list(filter(None, map(_path, self.legs)))

    def landings(self, layout: Layout) -> set[CellId]:
        """Where those paths end, unless that is off the board."""
        return {path[-1] for path in self.paths if path[-1] in layout}

    @property
    def legs(self) -> list[tuple[Step, ...]]:
        """Its steps, divided before each that has a prompt."""
        starts = [index for index, step in enumerate(self.steps) if step.prompt or not index]
        return [self.steps[start:end] for start, end in pairwise([*starts, len(self.steps)])]


def _path(steps: tuple[Step, ...]) -> tuple[CellId, ...]:
    if len(steps) < 2 or any(len(step.cells) != 1 for step in steps):
        return ()
    return tuple(step.cells[0] for step in steps)
