"""The Perfect player: the solver, with Master as a fallback when no proof comes in time."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from boardgames import Decision, Game, Option, Request
from boardgames.ai import Master, jit
from boardgames.ai.engine import EnginePlayer
from boardgames.core.game import changes_rules
from boardgames.core.phrase import tr
from boardgames.games.connect4 import solving
from boardgames.games.connect4.game import ConnectFour, State

if TYPE_CHECKING:
    from boardgames.games.connect4.solver import Solver

SOLVING_SHARE = 0.8
"""The share of a move's time that the solver gets. The rest is kept for the fallback."""
MAX_FALLBACK_NODES = 100_000
NODES_PER_SECOND = 4_000_000
TRAP_SECONDS = 0.6
"""The time for choosing, among drawing moves, the one that sets the most traps."""


class Perfect(EnginePlayer):
    id = "perfect"
    title = tr("Perfect")
    description = tr("Solves the game, and never errs")
    strength = 200
    solves = True
    compiled_modules = (solving.MODULE,)

    time = Option(5.0, tr("Seconds"), low=0.001, high=86_400)
    threads = Option(1, tr("Threads"), low=1, high=solving.MAX_THREADS)
    table = Option(
        solving.DEFAULT_MEGABYTES, tr("Table size in MB"), low=1, high=solving.MAX_MEGABYTES
    )

    def __init__(self, /, **options: object) -> None:
        super().__init__(**options)
        self._master = Master(threads=self.threads, table=16)
        self._solver: Solver | None = None
        self._board_size = (0, 0)

    @classmethod
    def supports(cls, game: Game[Any, Any]) -> bool:
        return isinstance(game, ConnectFour) and not changes_rules(game, ConnectFour)

    @classmethod
    def offers(cls, game: Game[Any, Any]) -> Mapping[str, str]:
        return super().offers(game) if _connect_four(game).fits_bitboard else {}

    def validate(self, game: Game[Any, Any]) -> None:
        solving.check_solvable(_connect_four(game))

    def prepare(self, game: Game[Any, Any], wait: bool = True) -> None:
        ready = jit.ready(solving.MODULE)
        self._master.prepare(game, wait)
        if wait or ready:
            self._solver_for(game).open_book()

    def choose(self, request: Request) -> Decision:
        limits = request.limits
        seconds = limits.within(time=self.time).time_budget()[0]
        ready = jit.ready(solving.MODULE)
        if limits.analysing:
            proof = self._solve_for_analysis(request) if ready else None
            limits = limits.within(nodes=MAX_FALLBACK_NODES)
        else:
            proof = self._solve_for_play(request, SOLVING_SHARE * seconds) if ready else None
            limits = limits.within(time=min(1.0, (1 - SOLVING_SHARE) * seconds))
        if proof:
            return proof
        guess = self._master.choose(replace(request, limits=limits))
        note = tr("not proven") if ready else tr("not proven: still compiling")
        return replace(guess, proven=False, note=note)

    def nodes_per_second(self, game: Game[Any, Any]) -> int:
        return NODES_PER_SECOND

    def analyse(self, request: Request) -> Iterator[Decision]:
        game, state, stopped = _connect_four(request.game), request.state, request.limits.stopped
        if not jit.ready(solving.MODULE):
            request.report(Decision(game.moves(state)[0], note=tr("Compiling the solver, once…")))
        while not jit.ready(solving.MODULE):
            if stopped():
                return
            time.sleep(0.05)
        keep_going = _until(request, request.limits.time_budget()[1])
        for column, score in solving.column_scores(self._solver_for(game), game, state, keep_going):
            yield Decision(column, solving.as_result(game, state, score), proven=True)

    def close(self) -> None:
        self._solver = None
        self._master.close()

    def _solver_for(self, game: Game[Any, Any]) -> "Solver":
        game = _connect_four(game)
        if self._solver is None or self._board_size != (game.width, game.height):
            self._solver = solving.new_solver(game, self.table, self.threads)
            self._board_size = (game.width, game.height)
        return self._solver

    def _solve_for_analysis(self, request: Request) -> Decision | None:
        """The first of the best candidates; None if the time or the nodes run out."""
        game, state, limits = _connect_four(request.game), request.state, request.limits
        solver = self._solver_for(game)
        seconds = limits.within(time=None if limits.nodes else self.time).time_budget()[0]
        in_time = _until(request, seconds)
        node_limit = solver.nodes + (limits.nodes or math.inf)
        columns = [column for column in game.ordered_moves(state) if column in request.candidates]
        columns.sort(key=lambda column: not _blocks(game, state, column))
        best, best_score = columns[0], -game.width * game.height
        for column in columns:
            child = game.play(state, column)
            score = solver.score(
                child, lambda: solver.nodes <= node_limit and in_time(), ceiling=-best_score
            )
            # The solver stops only roughly at the limit, and a proof that overran does not count.
            if score is None or solver.nodes > node_limit:
                if limits.nodes:
                    solver.forget()
                return None
            if -score > best_score:
                best, best_score = column, -score
        return Decision(best, solving.as_result(game, state, best_score), line=[best], proven=True)

    def _solve_for_play(self, request: Request, seconds: float) -> Decision | None:
        """An optimal move, chosen at random among equals; None if the time runs out."""
        game, state = _connect_four(request.game), request.state
        solver = self._solver_for(game)
        deadline = time.monotonic() + seconds
        keep_going = _until(request, seconds)
        nodes = solver.nodes
        score = solver.score(state, keep_going)
        if score is None:
            return None
        columns = game.moves(state)
        request.rng.shuffle(columns)

        def optimal_columns(keep_going: Callable[[], bool]) -> Iterator[int]:
            while columns and keep_going():
                column = columns.pop()
                if solver.score(game.play(state, column), keep_going, -score, 1 - score) == -score:
                    yield column

        if score < 0:  # If every move loses at once, still block a threat.
            columns.sort(key=lambda column: _blocks(game, state, column))
        best = next(optimal_columns(keep_going), None)
        if best is None:
            return None
        if score == 0:
            in_trap_time = _until(request, min(TRAP_SECONDS, deadline - time.monotonic()))
            drawing = [best, *optimal_columns(in_trap_time)]
            if len(drawing) > 1:
                best = max(
                    drawing,
                    key=lambda c: _count_traps(solver, game, game.play(state, c), in_trap_time),
                )
        result = solving.as_result(game, state, score)
        return Decision(best, result, nodes=solver.nodes - nodes, line=[best], proven=True)


def _connect_four(game: Game[Any, Any]) -> ConnectFour:
    assert isinstance(game, ConnectFour)
    return game


def _until(request: Request, seconds: float) -> Callable[[], bool]:
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() < deadline and not request.limits.stopped()


def _blocks(game: ConnectFour, state: State, column: int) -> bool:
    """Whether the opponent would win by playing in this column."""
    passed = state._replace(own_tally=state.other_tally)
    return bool(game.play(passed, column).won)


def _count_traps(
    solver: "Solver", game: ConnectFour, state: State, keep_going: Callable[[], bool]
) -> int:
    """How many of the opponent's moves in a drawn position are shown to lose."""
    replies = (game.play(state, column) for column in game.moves(state) if keep_going())
    return sum(solver.score(reply, keep_going, 0, 1) == 1 for reply in replies)
