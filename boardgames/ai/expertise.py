"""What the strongest play needs for a game, and keeps for as long as the game is the same."""

from typing import TYPE_CHECKING

from boardgames.ai.jit.kernels import load_kernel
from boardgames.ai.learning.value.lessons import Lessons
from boardgames.core.game import AnyGame

if TYPE_CHECKING:
    from boardgames.ai.compiled.driver import Searcher

COMPILING = "Still compiling, so playing below full strength"


class Expertise:
    """Nothing is shared between variants or board sizes. See `Lessons` for `positions`."""

    def __init__(self, megabytes: int, threads: int = 1, positions: int = 0) -> None:
        self._sizes, self._positions = (megabytes, threads), positions
        self._game: object = None
        self._searcher: Searcher | None = None
        self._lessons: Lessons | None = None

    def searcher(self, game: AnyGame) -> "Searcher":
        """It waits for the kernel to be compiled."""
        self._turn_to(game)
        if self._searcher is None:
            kernel = load_kernel(game)
            from boardgames.ai.compiled.driver import Searcher

            self._searcher = Searcher(kernel, *self._sizes)
        return self._searcher

    def lessons(self, game: AnyGame) -> Lessons:
        self._turn_to(game)
        self._lessons = self._lessons or Lessons(game, self._positions)
        return self._lessons

    def close(self) -> None:
        self._game = self._searcher = self._lessons = None

    def _turn_to(self, game: AnyGame) -> None:
        if self._game != (type(game), game.settings):
            self.close()
            self._game = type(game), game.settings
