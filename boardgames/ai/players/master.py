"""The strongest general player: the game's engine, at full strength."""

import time as clock
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from boardgames.ai.budget import seconds_per_node, within_budget
from boardgames.ai.engine import (
    AlphaBetaEngine,
    Engine,
    EngineCache,
    EnginePlayer,
    LearnedEngine,
    Resources,
    engine_for,
    plain_engine_for,
)
from boardgames.ai.ladder import LEVELS, level_of
from boardgames.ai.search.alphabeta import MAX_DEPTH, AlphaBeta
from boardgames.core.chance import has_chance
from boardgames.core.errors import PluginError
from boardgames.core.game import AnyGame
from boardgames.core.options import Option
from boardgames.core.phrase import tr
from boardgames.core.player import Decision, Request

DEFAULT_SECONDS = 1.0
SECONDS_WITH_DICE = 0.9
"""Expectimax makes so many objects that collecting them can stop it for a twentieth of a second."""
SECONDS_TO_PASS_THE_LEVELS = 3.0


class Master(EnginePlayer):
    id = "master"
    title = tr("Master")
    description = tr("Stronger than every level")
    strength = 100

    time = Option[float | None](None, tr("Seconds"), kind=float, low=0.001, high=86_400)
    depth = Option[int | None](None, tr("Depth"), kind=int, low=1, high=MAX_DEPTH)
    nodes = Option[int | None](
        None, tr.in_context("how many a search may look at", "Positions"), kind=int, low=1
    )
    threads = Option(1, tr.in_context("of a processor", "Threads"), low=1, high=64)
    table = Option(64, tr("Table size in MB"), low=1, high=65_536)

    _last_moves: list[Any] | None = None

    @classmethod
    def can_analyse(cls, game: AnyGame) -> bool:
        return engine_for(game).can_analyse

    def prepare(self, game: AnyGame, wait: bool = True) -> None:
        self._engine(game, self.depth).prepare(wait)

    def nodes_per_second(self, game: AnyGame) -> int:
        return self._engine(game).nodes_per_second

    def choose(self, request: Request) -> Decision:
        limits = request.limits.within(self.time, self.depth, self.nodes)
        engine = self._engine(request.game, limits.depth)
        moves = list(request.moves)
        if not limits.bounded:
            if isinstance(engine, AlphaBetaEngine):
                return _search_beyond_top_level(request)
            limits = limits.within(
                time=SECONDS_WITH_DICE if has_chance(request.game) else DEFAULT_SECONDS
            )
        if not (limits.analysing or _is_same_game(self._last_moves, moves)):
            engine.clear()  # So that a seed repeats a game, whatever was played before it.
        self._last_moves = moves
        return engine.choose(request, limits)

    def analyse(self, request: Request) -> Iterator[Decision]:
        engine = self._engine(request.game)
        return engine.analyse(request) if engine.can_analyse else iter(())

    def close(self) -> None:
        self._engines.clear()

    @cached_property
    def _engines(self) -> EngineCache:
        return EngineCache(Resources(self.table, self.threads))

    def _engine(self, game: AnyGame, depth: int | None = None) -> Engine:
        """A learned engine cannot search to a fixed depth, so the plain engine does that."""
        engine = self._engines.get(game)
        return plain_engine_for(game) if depth and isinstance(engine, LearnedEngine) else engine


def _is_same_game(before: list[Any] | None, now: list[Any]) -> bool:
    """Whether these moves are the first seen, continue the last ones, or take one ply back."""
    if before is None:
        return True
    return (now != before and now[: len(before)] == before) or bool(now and now == before[:-1])


def _search_beyond_top_level(request: Request) -> Decision:
    """Search for the default time, and then on to twice the top level's nodes.

    The top level uses this same search, and on a slow computer it takes more than the default time.
    """
    try:
        wanted = 2 * within_budget(
            level_of(request.game, LEVELS[-1]).nodes, seconds_per_node(request.game)
        )
    except PluginError:  # The game's ladder is faulty, which only the levels need to report.
        wanted = 0
    earliest = clock.monotonic() + DEFAULT_SECONDS

    def stopped() -> bool:
        enough = search.nodes >= wanted and clock.monotonic() >= earliest
        return enough or request.limits.stopped()

    limits = replace(request.limits, time=SECONDS_TO_PASS_THE_LEVELS, stopped=stopped)
    search: AlphaBeta = AlphaBeta(request, limits, request.game.evaluate)
    return search.run()
