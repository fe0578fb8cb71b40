"""What a position looks like, as data that the window, the terminal or a browser can draw."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from boardgames.core.colors import check_color
from boardgames.core.grid import Grid
from boardgames.core.layout import CellId, Layout
from boardgames.core.text import as_text

SIZES = range(20, 301)


@dataclass(frozen=True)
class Piece:
    """A piece of side 0 or 1, or a neutral one if `side` is None. By default it is drawn as a disc.

    A terminal shows `letter`, or `symbol` if it has Unicode. `svg` replaces the disc with SVG
    elements in a square of 100 units, where `currentColor` is the piece's `color`, or else its
    side's. `badge` is such a drawing too, put on top of the disc: a crown, for example.

    It is `size` units across, with `number` written on it. If `heap` is set, it stands for that
    many pieces, and the count is shown. `name` is for screen readers.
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
        texts = (self.svg, self.symbol, self.badge, self.name)
        if not all(isinstance(text or "", str) for text in texts):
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
        """A heap of `count` such pieces."""
        return self._heaps.get(count) or self._heaps.setdefault(count, replace(self, heap=count))

    @cached_property
    def single(self) -> "Piece":
        """One piece of a heap."""
        return self if self.heap is None else replace(self, heap=None)

    @cached_property
    def _heaps(self) -> dict[int, "Piece"]:
        """A cache for `times`, because training reads millions of views."""
        return {}


@dataclass(frozen=True)
class View:
    """What to draw for a position: the empty board, and a `Piece` for each occupied place.

    `alerts` are places to highlight as in danger, such as a king in check. Each side has a tray
    (captured pieces, for example) and a counter (a short text such as "+3") beside its name.
    `dots=False` hides the dots on the empty places that can be played. `warning` says in words what
    the side to move must not overlook, such as "Check".
    """

    grid: Grid | Layout
    pieces: Mapping[Any, Piece]
    alerts: Sequence[CellId] = ()
    trays: tuple[Sequence[Piece], Sequence[Piece]] = ((), ())
    counters: tuple[str, str] = ("", "")
    dots: bool = True
    warning: str = ""

    def __post_init__(self) -> None:
        first, second = self.counters
        object.__setattr__(self, "counters", (as_text(first), as_text(second)))
        if isinstance(self.alerts, Iterator):
            object.__setattr__(self, "alerts", tuple(self.alerts))

    @property
    def layout(self) -> Layout:
        return self.grid.layout if isinstance(self.grid, Grid) else self.grid


def changed_cells(before: View, after: View) -> set[CellId]:
    """The places whose piece differs between the two views."""
    cells = before.pieces.keys() | after.pieces.keys()
    return {cell for cell in cells if before.pieces.get(cell) != after.pieces.get(cell)}
