"""An engine is a search with an evaluation. This module decides which one a game gets.

    The game has          engine_for         plain_engine_for
    a kernel              CompiledEngine     one of the two below
    an `evaluate` method  AlphaBetaEngine    AlphaBetaEngine
    only its rules        LearnedEngine      MonteCarloEngine

Master, hints, analysis, reviews and the `expert` levels use `engine_for`. The plain engine plays
the other levels, and stands in while a kernel is being compiled or an evaluation trained.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, ClassVar

from boardgames.ai import jit
from boardgames.ai.jit.kernels import load_kernel, modules_for
from boardgames.ai.learning.cache import CachedModel, seconds_to_learn
from boardgames.ai.learning.value import ARITHMETIC
from boardgames.ai.search.alphabeta import AlphaBeta
from boardgames.ai.search.monte_carlo import MonteCarloSearch
from boardgames.ai.search.oversight import OverlookingSearch
from boardgames.core.errors import InputError, PluginError
from boardgames.core.game import AnyGame, Game, Level, has_evaluation
from boardgames.core.player import Decision, Limits, Player, Request
from boardgames.plugins import Registry

if TYPE_CHECKING:
    from boardgames.ai.compiled.driver import Searcher

COMPILING = "Still compiling, so playing below full strength"
MAX_SECONDS_WHILE_COMPILING = 2.0
"""In Python, a depth or a node limit that suits the compiled search would take minutes."""
PLAYOUT_MOVES_PER_NODE = 2
"""A move in a random playout costs about half as much as a node of alpha-beta."""


@dataclass(frozen=True)
class Resources:
    """The compiled search's table size and threads, and a learned evaluation's length of training.

    With `training_positions`, the evaluation is the same on every computer. With 0, it is trained
    for a fixed time.
    """

    megabytes: int = 2
    threads: int = 1
    training_positions: int = 0


class Engine(ABC):
    """A search and an evaluation for one game. Nothing is compiled or loaded until it is used."""

    nodes_per_second: int
    """A fixed figure for an average computer, so that a review is the same on every computer."""

    def __init__(self, game: AnyGame, resources: Resources) -> None:
        self.game, self.resources = game, resources

    @property
    def modules(self) -> tuple[str, ...]:
        """The modules that must be compiled before it can search."""
        return ()

    def prepare(self, wait: bool) -> bool:
        """Start any compiling or training. Returns whether it can search now."""
        return True

    @property
    def note(self) -> str:
        """A message for the user while it is below full strength, and otherwise empty."""
        return ""

    @property
    def can_analyse(self) -> bool:
        return False

    @abstractmethod
    def choose(self, request: Request, limits: Limits) -> Decision:
        """Search at full strength. If it is not ready, the plain engine plays instead."""

    def choose_at_level(
        self, level: Level, request: Request, check_blunders: bool = False
    ) -> Decision:
        """Search within a level's depth and nodes. `check_blunders` matters only to Monte Carlo."""
        self.clear()
        return self.choose(request, request.limits.within(depth=level.depth, nodes=level.nodes))

    def analyse(self, request: Request) -> Iterator[Decision]:
        """Scores for the best few moves."""
        return iter(())

    def clear(self) -> None:  # noqa: B027
        """Forget earlier searches, so that they cannot affect the next one."""


def engine_for(game: AnyGame, resources: Resources = Resources()) -> Engine:
    """The strongest engine that the game allows."""
    if modules_for(game):
        return CompiledEngine(game, resources)
    return (AlphaBetaEngine if has_evaluation(game) else LearnedEngine)(game, resources)


def plain_engine_for(game: AnyGame) -> Engine:
    """The engine that needs no compiling or training."""
    return (AlphaBetaEngine if has_evaluation(game) else MonteCarloEngine)(game, Resources())


class AlphaBetaEngine(Engine):
    def __init__(self, game: AnyGame, resources: Resources) -> None:
        super().__init__(game, resources)
        self.nodes_per_second = 3 * hard_nodes(game)

    def choose(self, request: Request, limits: Limits) -> Decision:
        return AlphaBeta(request, limits, self.game.evaluate).run()

    def choose_at_level(
        self, level: Level, request: Request, check_blunders: bool = False
    ) -> Decision:
        limits = request.limits.within(depth=level.depth, nodes=level.nodes)
        return OverlookingSearch(request, limits, level).run()


class MonteCarloEngine(Engine):
    def choose(self, request: Request, limits: Limits) -> Decision:
        """Monte Carlo has no depth, so given one, alpha-beta looks that far for a forced result."""
        if limits.depth:
            return AlphaBeta(request, limits, self.game.evaluate).run()
        return MonteCarloSearch(request, limits).run()

    def choose_at_level(
        self, level: Level, request: Request, check_blunders: bool = False
    ) -> Decision:
        moves = PLAYOUT_MOVES_PER_NODE * level.nodes
        return MonteCarloSearch(request, request.limits, moves, check_blunders).run()


class CompiledEngine(Engine):
    nodes_per_second = 600_000

    @property
    def modules(self) -> tuple[str, ...]:
        return modules_for(self.game)

    @cached_property
    def searcher(self) -> "Searcher":
        kernel = load_kernel(self.game)  # It waits for the compiler, so the import is then quick.
        from boardgames.ai.compiled.driver import Searcher

        return Searcher(kernel, self.resources.megabytes, self.resources.threads)

    def prepare(self, wait: bool) -> bool:
        can_load = wait or jit.ready(*self.modules)
        return can_load and self.searcher is not None  # Reading `searcher` loads it.

    @property
    def note(self) -> str:
        return "" if jit.ready(*self.modules) else COMPILING

    def choose(self, request: Request, limits: Limits) -> Decision:
        if self.prepare(wait=False):
            return self.searcher.choose(request, limits)
        limits = limits.within(time=limits.time or MAX_SECONDS_WHILE_COMPILING)
        decision = plain_engine_for(self.game).choose(_with_note(request, COMPILING), limits)
        return replace(decision, note=COMPILING)

    def clear(self) -> None:
        if self.prepare(wait=False):
            self.searcher.clear()


class LearnedEngine(Engine):
    nodes_per_second = 1_500

    @property
    def modules(self) -> tuple[str, ...]:
        return (ARITHMETIC,)

    @cached_property
    def cache(self) -> CachedModel:
        return CachedModel(self.game, self.resources.training_positions)

    def prepare(self, wait: bool) -> bool:
        """With `wait`, it waits only for the first checkpoint, not for the end of training."""
        return bool(self.cache.wait() if wait else self.cache.latest())

    @property
    def note(self) -> str:
        return self.cache.note

    @property
    def can_analyse(self) -> bool:
        return seconds_to_learn() > 0

    def choose(self, request: Request, limits: Limits) -> Decision:
        started = time.monotonic()
        model = self.cache.latest()
        note = self.note
        if limits.time:  # Loading a new checkpoint has used some of the time.
            left = limits.time - (time.monotonic() - started)
            limits = replace(limits, time=max(limits.time / 4, left))
        search = model or plain_engine_for(self.game)
        return replace(search.choose(_with_note(request, note), limits), note=note)

    def analyse(self, request: Request) -> Iterator[Decision]:
        """Score the moves again with each new checkpoint, until training ends or it is stopped."""
        cache, stopped = self.cache, request.limits.stopped
        if not cache.latest():
            request.report(Decision(request.candidates[0], note="Learning this game…"))
        model = cache.wait(stopped)
        while model:
            note = f"Still learning ({model.progress:.0%})" if cache.note else ""
            yield from (replace(decision, note=note) for decision in model.analyse(request))
            while cache.latest() is model and cache.note and not stopped():
                time.sleep(0.2)
            model = None if cache.latest() is model or stopped() else cache.latest()


class EnginePlayer(Player):
    """A player that obeys a node limit, so that its analysis is the same on every computer."""

    compiled_modules: ClassVar[tuple[str, ...]] = ()
    """The modules that it needs compiled, besides those of the game's engine."""

    @abstractmethod
    def nodes_per_second(self, game: AnyGame) -> int:
        """Its speed on an average computer: a fixed figure, never measured."""

    def best_moves(self, request: Request, count: int) -> list[Decision]:
        """The best `count` moves from one search (MultiPV), or an empty list if it cannot."""
        return []


class EngineCache:
    """Holds a player's engine for as long as the game and its options stay the same."""

    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._engine: Engine | None = None

    def get(self, game: AnyGame) -> Engine:
        engine = self._engine
        if not engine or (type(engine.game), engine.game.settings) != (type(game), game.settings):
            engine = self._engine = engine_for(game, self._resources)
        return engine

    def clear(self) -> None:
        self._engine = None


def all_modules(registry: Registry) -> list[str]:
    """Every module that the installed games and players need compiled, the first game's first."""
    of_games = []
    for game_id in registry.games:
        with suppress(InputError, PluginError):
            of_games.append(engine_for(registry.game(game_id)).modules)
    players = (kind for kind in registry.players.values() if issubclass(kind, EnginePlayer))
    of_players = [kind.compiled_modules for kind in players]
    return list(dict.fromkeys(chain(*of_games[:1], *of_players, *of_games[1:])))


def hard_nodes(game: AnyGame) -> int:
    """Hard's node limit in this game: about a third of a second of its Python rules."""
    return game.levels.get("hard", Game.levels["hard"]).nodes


def _with_note(request: Request, note: str) -> Request:
    return replace(request, report=lambda decision: request.report(replace(decision, note=note)))
