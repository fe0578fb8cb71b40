"""How a person makes a move, as data."""

from collections.abc import Iterable
from dataclasses import dataclass

from boardgames.core.view import Cell, Piece


@dataclass(frozen=True, init=False)
class Step:
    """One click, on any of `cells`, or a press of `key`. `preview` follows the mouse before it."""

    cells: tuple[Cell, ...]
    key: str
    preview: Piece | None

    def __init__(self, cells: Iterable[Cell], key: str = "", preview: Piece | None = None) -> None:
        object.__setattr__(self, "cells", tuple(sorted(cells)))
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "preview", preview)


@dataclass(frozen=True)
class Choice:
    """One answer to the question that ends a gesture, such as the piece to promote to."""

    label: str
    piece: Piece | None = None


@dataclass(frozen=True, init=False)
class Gesture:
    """The steps that make a move, then an optional choice. With no steps it is a button.

    A bare cell is a step of that one cell.
    """

    steps: tuple[Step, ...]
    choice: Choice | None

    def __init__(self, *steps: Step | Cell, choice: Choice | None = None) -> None:
        whole = tuple(step if isinstance(step, Step) else Step([step]) for step in steps)
        object.__setattr__(self, "steps", whole)
        object.__setattr__(self, "choice", choice)

    @property
    def path(self) -> tuple[Cell, ...]:
        """The cells that a piece travels through; empty where no piece travels."""
        if len(self.steps) < 2 or any(len(step.cells) != 1 for step in self.steps):
            return ()
        return tuple(step.cells[0] for step in self.steps)
