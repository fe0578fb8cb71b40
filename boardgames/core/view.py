"""What a position looks like, as data that any shell can draw."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from boardgames.core.colors import check_color
from boardgames.core.grid import Grid
from boardgames.core.layout import CellId, Layout

SIZES = range(20, 301)


@dataclass(frozen=True)
class Piece:
    """A piece of side 0 or 1, or of nobody: None. Without `svg` it is a disc.

    `letter` stands for it in any terminal, and `symbol` in one that has Unicode. `svg` holds the
    elements of a drawing 100 units square, in which `currentColor` is its `color`, or else its
    side's. A `badge` is such a drawing too, stamped on the disc: a crown, say.

    It is drawn `size` units across, with its `number` written on it. With a `heap`, it stands for
    that many such pieces, which are shown with their count. A screen reader says its `name`.
    """

    side: int | None
    letter: str
    svg: str = field(default="", repr=False)
    symbol: str = ""
    badge: str = field(default="", repr=False)
    color: str = field(default="", repr=False)
    size: int = field(default=100, repr=False)
    number: int | None = None
    heap: int | None = None
    name: str = field(default="", repr=False, compare=False)

    def __post_init__(self) -> None:
        is_letter = isinstance(self.letter, str) and len(self.letter) == 1
        if self.side not in (0, 1, None) or not is_letter:
            raise ValueError(f"a piece has side 0, 1 or None and one letter, unlike {self!r}")
        if not all(
            isinstance(text or "", str) for text in (self.svg, self.symbol, self.badge, self.name)
        ):
            raise TypeError("a piece's svg, symbol, badge and name are texts")
        if self.color:
            check_color(self.color)
        if self.size not in SIZES:
            raise ValueError(f"a piece's size is from {SIZES[0]} to {SIZES[-1]}, not {self.size!r}")
        if not all(n is None or hasattr(n, "__index__") for n in (self.number, self.heap)):
            raise TypeError("a piece's number and heap are whole numbers")
        if (self.heap or 0) < 0:
            raise ValueError(f"a heap cannot hold {self.heap} pieces")

    def times(self, count: int) -> "Piece":
        """A heap of this piece."""
        return self._heaps.get(count) or self._heaps.setdefault(count, replace(self, heap=count))

    @cached_property
    def single(self) -> "Piece":
        """One piece of a heap."""
        return self if self.heap is None else replace(self, heap=None)

    @cached_property
    def _heaps(self) -> dict[int, "Piece"]:
        """Kept, since a learner reads millions of views."""
        return {}


@dataclass(frozen=True)
class View:
    """A position as it is shown: the empty board, and the `pieces` by their places.

    `alerts` are the places in danger. Beside each side's name stand its tray (the pieces it has
    taken, say) and its counter (a short text such as "12" or "+3"). Without `dots`, the empty
    places that can be played are not marked.
    """

    grid: Grid | Layout
    pieces: Mapping[Any, Piece]
    alerts: Sequence[CellId] = ()
    trays: tuple[Sequence[Piece], Sequence[Piece]] = ((), ())
    counters: tuple[str, str] = ("", "")
    dots: bool = True

    def __post_init__(self) -> None:
        first, second = self.counters
        object.__setattr__(self, "counters", (str(first), str(second)))
        if isinstance(self.alerts, Iterator):
            object.__setattr__(self, "alerts", tuple(self.alerts))

    @property
    def layout(self) -> Layout:
        return self.grid.layout if isinstance(self.grid, Grid) else self.grid


def changed_cells(before: View, after: View) -> set[CellId]:
    """Where a move left its trace: the places that a piece came to, left or turned over in."""
    cells = before.pieces.keys() | after.pieces.keys()
    return {cell for cell in cells if before.pieces.get(cell) != after.pieces.get(cell)}
