"""The strongest general player: the compiled search where there is a kernel, else Python's."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from boardgames.ai import jit
from boardgames.ai.alphabeta import MAX_DEPTH, AlphaBeta
from boardgames.ai.jit.kernels import load_kernel, modules_for
from boardgames.ai.mcts import TreeSearch
from boardgames.core.game import AnyGame, has_evaluation
from boardgames.core.options import Option
from boardgames.core.player import Decision, Limits, Player, Request

if TYPE_CHECKING:
    from boardgames.ai.compiled.driver import Searcher

DEFAULT_SECONDS = 1.0
COMPILING = "Still compiling, so playing below full strength"


class Master(Player):
    id = "master"
    title = "Master"
    description = "The strongest. It thinks for a second"
    strength = 100

    time = Option[float | None](None, "Seconds", kind=float, low=0.001, high=86_400)
    depth = Option[int | None](None, kind=int, low=1, high=MAX_DEPTH)
    nodes = Option[int | None](None, "Positions", kind=int, low=1)
    threads = Option(1, low=1, high=64)
    table = Option(64, "Table size in MB", low=1, high=65_536)

    _searcher: "Searcher | None" = None
    _game: object = None
    _moves: list[Any] | None = None

    def prepare(self, game: AnyGame, wait: bool = True) -> None:
        modules = modules_for(game)
        if modules and (wait or jit.ready(*modules)):
            self._searcher_for(game)

    def choose(self, request: Request) -> Decision:
        game, modules = request.game, modules_for(request.game)
        limits = request.limits.within(self.time, self.depth, self.nodes)
        if not limits.bounded:
            limits = limits.within(time=DEFAULT_SECONDS)
        if not modules:
            return _search_in_python(request, limits)
        if not jit.ready(*modules):

            def report(decision: Decision) -> None:
                request.report(replace(decision, note=COMPILING))

            hurried = limits.within(time=limits.time or 2 * DEFAULT_SECONDS)
            return replace(
                _search_in_python(replace(request, report=report), hurried), note=COMPILING
            )
        searcher = self._searcher_for(game)
        if self._moves is not None and not _is_same_game(self._moves, list(request.moves)):
            searcher.forget()  # So that a seed repeats a game, whatever was played before it.
        self._moves = list(request.moves)
        return searcher.choose(request, limits)

    def close(self) -> None:
        self._searcher = None

    def _searcher_for(self, game: AnyGame) -> "Searcher":
        """A table is never shared between variants or board sizes."""
        if self._searcher is None or self._game != (game.id, game.settings):
            kernel, self._searcher = load_kernel(game), None
            from boardgames.ai.compiled.driver import Searcher

            self._searcher = Searcher(kernel, self.table, self.threads)
            self._game, self._moves = (game.id, game.settings), None
        return self._searcher


def _is_same_game(before: list[Any], now: list[Any]) -> bool:
    """Whether the game has gone on, or gone one ply back, as it does in a review."""
    return (now != before and now[: len(before)] == before) or bool(now and now == before[:-1])


def _search_in_python(request: Request, limits: Limits) -> Decision:
    if has_evaluation(request.game) or limits.depth:
        return AlphaBeta(request, limits, request.game.evaluate).run()
    return TreeSearch(request, limits).run()
