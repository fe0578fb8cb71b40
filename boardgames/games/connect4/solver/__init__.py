"""The exact score of any position. Import it with `jit.load`, which caches the compiled code.

A score is for the side to move: 0 for a draw, and more the sooner it wins.
"""

from collections.abc import Callable
from functools import partial

from boardgames import InputError
from boardgames.ai.compiled.machine import Words, address, allocate, signed
from boardgames.ai.compiled.threads import supervise
from boardgames.core.phrase import tr
from boardgames.games.connect4.bitboard import row_mask
from boardgames.games.connect4.game import ConnectFour, State
from boardgames.games.connect4.solver import book, table
from boardgames.games.connect4.solver import memory as layout
from boardgames.games.connect4.solver.search import solve

INFINITY = 64
"""Beyond any score."""


class Solver:
    """A solver for one board size. It keeps its transposition table between positions."""

    def __init__(self, game: ConnectFour, megabytes: int, threads: int, use_book: bool) -> None:
        width, height = game.width, game.height
        self._area = width * height
        self._wants_book = use_book and (width, height) == book.SHAPE
        self._book: Words | None = None
        buckets = megabytes * 2**20 // (8 * table.BUCKET_WORDS)
        try:
            self._table = allocate(buckets * table.BUCKET_WORDS)
        except MemoryError:
            raise InputError(
                tr("there is no room for a table of {megabytes:,} MB", megabytes=megabytes)
            ) from None
        self._shared = allocate(layout.BUSY + layout.BUSY_SLOTS)
        self._memories = [allocate(layout.SIZE) for _ in range(threads)]
        settings = {
            layout.WIDTH: width,
            layout.HEIGHT: height,
            layout.AREA: self._area,
            layout.BOTTOM_MASK: row_mask(width, height, range(1)),
            layout.BOARD_MASK: row_mask(width, height, range(height)),
            layout.FOLLOW_UP_ROWS: row_mask(width, height, range(height - 1, -1, -2)),
            layout.TABLE: address(self._table),
            layout.BUCKETS: buckets,
            layout.BOOK_DISCS: -1,
            layout.SHARED: address(self._shared),
            layout.MULTITHREADED: threads > 1,
        }
        for cell in range(width * (height + 1)):
            column = cell // (height + 1)
            settings[layout.COLUMN_OF + cell] = column
            settings[layout.CENTRALITY + cell] = 3 * min(column, width - 1 - column)
        self._set(settings)

    @property
    def nodes(self) -> int:
        return sum(int(memory[layout.NODES]) for memory in self._memories)

    def forget(self) -> None:
        self._table.fill(0)

    def open_book(self) -> None:
        if self._wants_book and self._book is None:
            self._book = book.read_book()
            start, size = address(self._book), len(self._book)
            self._set({layout.BOOK: start, layout.BOOK_SIZE: size, layout.BOOK_DISCS: book.DISCS})

    def score(
        self,
        state: State,
        keep_going: Callable[[], bool] = lambda: True,
        floor: int = -INFINITY,
        ceiling: int = INFINITY,
    ) -> int | None:
        """The score, clamped to `floor` and `ceiling`; None if `keep_going` stopped the search.

        A narrow range is quicker. `state` may be a finished game.
        """
        if state.won or state.ply == self._area:
            final = -((self._area + 2 - state.ply) // 2) if state.won else 0
            return min(max(final, floor), ceiling)
        if state.ply <= book.DISCS:
            self.open_book()
        self._shared.fill(0)
        left = self._area - state.ply
        self._shared[[layout.LOW, layout.HIGH]] = -(left // 2), (left + 1) // 2
        found: list[int] = []

        def work(memory: Words) -> None:
            if solve(address(memory), signed(state.own), signed(state.other), floor, ceiling):
                found.append(min(max(int(memory[layout.ROOT + layout.LOW]), floor), ceiling))

        tasks = [partial(work, memory) for memory in self._memories]
        supervise(tasks, keep_going, partial(self._shared.__setitem__, layout.STOP, 1))
        return found[0] if found else None

    def _set(self, settings: dict[int, int]) -> None:
        for memory in self._memories:
            memory[list(settings)] = list(settings.values())
