"""The player that never errs, or says that it is guessing."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from boardgames import Decision, Game, Option, Request
from boardgames.ai import Master, jit
from boardgames.ai.engine import EnginePlayer
from boardgames.core.game import changes_rules
from boardgames.games.connect4 import solving
from boardgames.games.connect4.game import ConnectFour, State

if TYPE_CHECKING:
    from boardgames.games.connect4.solver import Solver

NOT_PROVEN = "not proven"
SOLVING_SHARE = 0.8
"""Of its time. The rest is Master's, in case no proof comes."""

USUAL_SPEED, MOST_NODES_TO_GUESS = 4_000_000, 100_000

TRAP_SECONDS = 0.6
"""How long it may spend on choosing between moves that are already proven to draw."""


class Perfect(EnginePlayer):
    id = "perfect"
    title = "Perfect"
    description = "Solves the game, and never errs"
    strength = 200
    solves = True
    compiled_modules = (solving.MODULE,)

    time = Option(5.0, "Seconds", low=0.001, high=86_400)
    threads = Option(1, low=1, high=solving.MOST_THREADS)
    table = Option(
        solving.DEFAULT_MEGABYTES, "Table size in MB", low=1, high=solving.MOST_MEGABYTES
    )

    def __init__(self, /, **options: object) -> None:
        super().__init__(**options)
        self._master = Master(threads=self.threads, table=16)
        self._solver: Solver | None = None
        self._board = (0, 0)

    @classmethod
    def supports(cls, game: Game[Any, Any]) -> bool:
        return isinstance(game, ConnectFour) and not changes_rules(game, ConnectFour)

    @classmethod
    def offers(cls, game: Game[Any, Any]) -> Mapping[str, str]:
        return super().offers(game) if _connect_four(game).fits_a_word else {}

    def validate(self, game: Game[Any, Any]) -> None:
        solving.check_solvable(_connect_four(game))

    def prepare(self, game: Game[Any, Any], wait: bool = True) -> None:
        ready = jit.ready(solving.MODULE)
        self._master.prepare(game, wait)
        if wait or ready:
            self._solver_for(game).open_book()

    def choose(self, request: Request) -> Decision:
        seconds = request.limits.within(time=self.time).time_budget()[0]
        ready, limits = jit.ready(solving.MODULE), request.limits
        if limits.analysing:
            proof = self._solve(request) if ready else None
            limits = limits.within(nodes=MOST_NODES_TO_GUESS)
        else:
            proof = self._prove(request, SOLVING_SHARE * seconds) if ready else None
            limits = limits.within(time=min(1.0, (1 - SOLVING_SHARE) * seconds))
        return proof or _as_a_guess(self._master.choose(replace(request, limits=limits)), ready)

    def nodes_a_second(self, game: Game[Any, Any]) -> int:
        return USUAL_SPEED

    def analyse(self, request: Request) -> Iterator[Decision]:
        game, state, stopped = _connect_four(request.game), request.state, request.limits.stopped
        if not jit.ready(solving.MODULE):
            request.report(Decision(game.moves(state)[0], note="Compiling the solver, once…"))
        while not jit.ready(solving.MODULE):
            if stopped():
                return
            time.sleep(0.05)
        go_on = _until(request, request.limits.time_budget()[1])
        for column, score in solving.column_scores(self._solver_for(game), game, state, go_on):
            yield Decision(column, solving.as_result(game, state, score), proven=True)

    def close(self) -> None:
        self._solver = None
        self._master.close()

    def _solver_for(self, game: Game[Any, Any]) -> "Solver":
        game = _connect_four(game)
        if self._solver is None or self._board != (game.width, game.height):
            self._solver = solving.new_solver(game, self.table, self.threads)
            self._board = (game.width, game.height)
        return self._solver

    def _solve(self, request: Request) -> Decision | None:
        """A proof that overran its nodes does not count, since it is stopped only roughly."""
        game, state, limits = _connect_four(request.game), request.state, request.limits
        solver = self._solver_for(game)
        in_time = _until(
            request, limits.within(time=None if limits.nodes else self.time).time_budget()[0]
        )
        last = solver.nodes + (limits.nodes or math.inf)
        columns = [column for column in game.ordered_moves(state) if column in request.candidates]
        columns.sort(key=lambda column: not _blocks(game, state, column))
        best = solving.best_column(
            solver, game, state, columns, lambda: solver.nodes <= last and in_time()
        )
        if best is None or solver.nodes > last:
            if limits.nodes:
                solver.forget()
            return None
        column, score = best
        return Decision(column, solving.as_result(game, state, score), line=[column], proven=True)

    def _prove(self, request: Request, seconds: float) -> Decision | None:
        game, state = _connect_four(request.game), request.state
        solver = self._solver_for(game)
        go_on, nodes = _until(request, seconds), solver.nodes
        score = solver.score(state, go_on)
        if score is None:
            return None
        columns = game.moves(state)
        request.rng.shuffle(columns)

        def keeping_the_score(go_on: Callable[[], bool]) -> Iterator[int]:
            while columns and go_on():
                column = columns.pop()
                if solver.score(game.play(state, column), go_on, -score, 1 - score) == -score:
                    yield column

        if score < 0:  # Where every move loses at once, a block is still the one to make.
            columns.sort(key=lambda column: _blocks(game, state, column))
        best = next(keeping_the_score(go_on), None)
        if best is None:
            return None
        if score == 0:
            trap_time = _until(request, TRAP_SECONDS)

            def linger() -> bool:
                return trap_time() and go_on()

            drawing = [best, *keeping_the_score(linger)]
            if len(drawing) > 1:
                best = max(drawing, key=lambda c: _traps(solver, game, game.play(state, c), linger))
        result = solving.as_result(game, state, score)
        return Decision(best, result, nodes=solver.nodes - nodes, line=[best], proven=True)


def _as_a_guess(decision: Decision, ready: bool) -> Decision:
    return replace(decision, proven=False, note=NOT_PROVEN + ("" if ready else ": still compiling"))


def _connect_four(game: Game[Any, Any]) -> ConnectFour:
    assert isinstance(game, ConnectFour)
    return game


def _until(request: Request, seconds: float) -> Callable[[], bool]:
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() < deadline and not request.limits.stopped()


def _blocks(game: ConnectFour, state: State, column: int) -> bool:
    passed = state._replace(own_tally=state.other_tally)
    return bool(game.play(passed, column).won)


def _traps(solver: "Solver", game: ConnectFour, state: State, go_on: Callable[[], bool]) -> int:
    """How many of the opponent's moves in a drawn position are shown to lose."""
    replies = (game.play(state, column) for column in game.moves(state) if go_on())
    return sum(solver.score(reply, go_on, 0, 1) == 1 for reply in replies)
