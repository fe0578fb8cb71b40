"""The strongest general player: the compiled search where there is a kernel, else Python's.

For a game with no evaluation, it learns one.
"""

import time as clock
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from boardgames.ai import jit
from boardgames.ai.alphabeta import MAX_DEPTH, AlphaBeta
from boardgames.ai.assessor import Assessor
from boardgames.ai.expertise import COMPILING, Expertise
from boardgames.ai.jit.kernels import modules_for
from boardgames.ai.ladder import LEVELS, level_of
from boardgames.ai.learning.value.lessons import seconds_to_learn
from boardgames.ai.mcts import TreeSearch
from boardgames.core.errors import PluginError
from boardgames.core.game import AnyGame, Game, has_evaluation
from boardgames.core.options import Option
from boardgames.core.player import Decision, Limits, Player, Request

DEFAULT_SECONDS, SECONDS_TO_PASS_THE_LEVELS = 1.0, 3.0
COMPILED_SPEED, LEARNED_SPEED = 600_000, 1_500


class Master(Player, Assessor):
    id = "master"
    title = "Master"
    description = "Above every level. It thinks for a second or more"
    strength = 100

    time = Option[float | None](None, "Seconds", kind=float, low=0.001, high=86_400)
    depth = Option[int | None](None, kind=int, low=1, high=MAX_DEPTH)
    nodes = Option[int | None](None, "Positions", kind=int, low=1)
    threads = Option(1, low=1, high=64)
    table = Option(64, "Table size in MB", low=1, high=65_536)

    _moves: list[Any] | None = None

    @classmethod
    def can_analyse(cls, game: AnyGame) -> bool:
        return _must_learn(game) and seconds_to_learn() > 0

    def prepare(self, game: AnyGame, wait: bool = True) -> None:
        """If it must learn the game, it waits only until it has something to play with."""
        modules = modules_for(game)
        if modules and (wait or jit.ready(*modules)):
            self._expertise.searcher(game)
        elif _must_learn(game) and not self.depth:
            lessons = self._expertise.lessons(game)
            (lessons.wait if wait else lessons.latest)()

    def choose(self, request: Request) -> Decision:
        game, modules = request.game, modules_for(request.game)
        limits = request.limits.within(self.time, self.depth, self.nodes)
        if not limits.bounded:
            if not modules and has_evaluation(game):
                return _search_past_the_levels(request)
            limits = limits.within(time=DEFAULT_SECONDS)
        if _must_learn(game) and not limits.depth:
            return self._choose_as_learned(request, limits)
        if not modules:
            return _search_in_python(request, limits)
        if not jit.ready(*modules):
            hurried = limits.within(time=limits.time or 2 * DEFAULT_SECONDS)
            return replace(_search_in_python(_noting(request, COMPILING), hurried), note=COMPILING)
        searcher = self._expertise.searcher(game)
        if self._moves is not None and not _is_same_game(self._moves, list(request.moves)):
            searcher.forget()  # So that a seed repeats a game, whatever was played before it.
        self._moves = list(request.moves)
        return searcher.choose(request, limits)

    def _nodes_a_second(self, game: AnyGame) -> int:
        """In Python, a game's Hard takes about a third of a second."""
        if modules_for(game):
            return COMPILED_SPEED
        hard = game.levels.get("hard", Game.levels["hard"])
        return LEARNED_SPEED if _must_learn(game) else 3 * hard.nodes

    def _assess(self, request: Request) -> Decision:
        self._moves = None
        return self.choose(request)

    def analyse(self, request: Request) -> Iterator[Decision]:
        if not self.can_analyse(request.game):
            return
        lessons = self._expertise.lessons(request.game)
        if not lessons.latest():
            request.report(Decision(request.candidates[0], note="Learning this game…"))
        value, stopped = lessons.wait(request.limits.stopped), request.limits.stopped
        while value:  # Again with each newer evaluation, for as long as it is wanted.
            note = f"Still learning ({value.share:.0%})" if lessons.note else ""
            yield from (replace(decision, note=note) for decision in value.analyse(request))
            while lessons.latest() is value and lessons.note and not stopped():
                clock.sleep(0.2)
            value = None if lessons.latest() is value or stopped() else lessons.latest()

    def close(self) -> None:
        self._expertise.close()

    def _choose_as_learned(self, request: Request, limits: Limits) -> Decision:
        started, lessons = clock.monotonic(), self._expertise.lessons(request.game)
        value, noting = lessons.latest(), _noting(request, lessons.note)
        if limits.time:  # Reading a newer evaluation takes some of it.
            limits = replace(
                limits, time=max(limits.time / 4, limits.time + started - clock.monotonic())
            )
        decision = value.choose(noting, limits) if value else TreeSearch(noting, limits).run()
        return replace(decision, note=lessons.note)

    @cached_property
    def _expertise(self) -> Expertise:
        return Expertise(self.table, self.threads)


def _must_learn(game: AnyGame) -> bool:
    return not (has_evaluation(game) or modules_for(game))


def _noting(request: Request, note: str) -> Request:
    return replace(request, report=lambda decision: request.report(replace(decision, note=note)))


def _is_same_game(before: list[Any], now: list[Any]) -> bool:
    """Whether the game has gone on, or gone one ply back, as it does in a review."""
    return (now != before and now[: len(before)] == before) or bool(now and now == before[:-1])


def _search_past_the_levels(request: Request) -> Decision:
    """The top level has this same search, and on a slow computer its nodes take over a second."""
    try:
        wanted = 2 * level_of(request.game, LEVELS[-1]).nodes
    except PluginError:  # The levels report it; Master can do without them.
        wanted = 0
    earliest = clock.monotonic() + DEFAULT_SECONDS

    def stopped() -> bool:
        enough = search.nodes >= wanted and clock.monotonic() >= earliest
        return enough or request.limits.stopped()

    limits = replace(request.limits, time=SECONDS_TO_PASS_THE_LEVELS, stopped=stopped)
    search: AlphaBeta = AlphaBeta(request, limits, request.game.evaluate)
    return search.run()


def _search_in_python(request: Request, limits: Limits) -> Decision:
    if has_evaluation(request.game) or limits.depth:
        return AlphaBeta(request, limits, request.game.evaluate).run()
    return TreeSearch(request, limits).run()
