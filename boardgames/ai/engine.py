"""Which search a game gets. Master, the levels, hints, analysis and reviews all ask `engine_for`.

A game with a kernel gets the compiled search, one with an `evaluate` method gets alpha-beta, and
one with only its rules gets a learned evaluation. The plain engine plays while the first is
compiled or the last is learned, and plays the lower levels: alpha-beta, or else Monte Carlo.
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
LONGEST_WHILE_COMPILING = 2.0
"""In seconds. A depth or a number of nodes that suits the compiled search would take minutes."""
PLAYOUT_MOVES_A_NODE = 2
"""A move in a random playout costs about half as much as a node of alpha-beta."""


@dataclass(frozen=True)
class Resources:
    """The compiled search's table and threads, and how long a learned evaluation is trained.

    Given `training_positions`, it is the same on every computer. Otherwise it is trained by time.
    """

    megabytes: int = 2
    threads: int = 1
    training_positions: int = 0


class Engine(ABC):
    """A search and an evaluation for one game. Making one costs nothing until it is used."""

    nodes_a_second: int
    """On a middling computer. It is stated, and never measured, so a review is the same on any."""

    def __init__(self, game: AnyGame, resources: Resources) -> None:
        self.game, self.resources = game, resources

    @property
    def modules(self) -> tuple[str, ...]:
        """Those that it needs compiled."""
        return ()

    def prepare(self, wait: bool) -> bool:
        """Start any compiling or learning. Says whether it can search now."""
        return True

    @property
    def note(self) -> str:
        """What to tell a person while it is below full strength."""
        return ""

    @property
    def can_analyse(self) -> bool:
        return False

    @abstractmethod
    def choose(self, request: Request, limits: Limits) -> Decision:
        """The best move that it can find. It never waits to be ready."""

    def choose_at(self, level: Level, request: Request, careful: bool = False) -> Decision:
        """The move of a level. If it is `careful`, even a search by sampling sees a loss in one."""
        self.forget()
        return self.choose(request, request.limits.within(depth=level.depth, nodes=level.nodes))

    def analyse(self, request: Request) -> Iterator[Decision]:
        """Scores for the best few moves."""
        return iter(())

    def forget(self) -> None:  # noqa: B027
        """Drop whatever earlier searches have left behind."""


def engine_for(game: AnyGame, resources: Resources = Resources()) -> Engine:
    """The strongest that the game allows."""
    if modules_for(game):
        return CompiledEngine(game, resources)
    return (AlphaBetaEngine if has_evaluation(game) else LearnedEngine)(game, resources)


def plain_engine_for(game: AnyGame) -> Engine:
    """One that needs no compiling or learning."""
    return (AlphaBetaEngine if has_evaluation(game) else MonteCarloEngine)(game, Resources())


class AlphaBetaEngine(Engine):
    def __init__(self, game: AnyGame, resources: Resources) -> None:
        super().__init__(game, resources)
        self.nodes_a_second = 3 * hard_nodes(game)

    def choose(self, request: Request, limits: Limits) -> Decision:
        return AlphaBeta(request, limits, self.game.evaluate).run()

    def choose_at(self, level: Level, request: Request, careful: bool = False) -> Decision:
        limits = request.limits.within(depth=level.depth, nodes=level.nodes)
        return OverlookingSearch(request, limits, level).run()


class MonteCarloEngine(Engine):
    def choose(self, request: Request, limits: Limits) -> Decision:
        """Playouts have no depth, so given one it looks that far for a forced result instead."""
        if limits.depth:
            return AlphaBeta(request, limits, self.game.evaluate).run()
        return MonteCarloSearch(request, limits).run()

    def choose_at(self, level: Level, request: Request, careful: bool = False) -> Decision:
        moves = PLAYOUT_MOVES_A_NODE * level.nodes
        return MonteCarloSearch(request, request.limits, moves, careful).run()


class CompiledEngine(Engine):
    nodes_a_second = 600_000

    @property
    def modules(self) -> tuple[str, ...]:
        return modules_for(self.game)

    @cached_property
    def searcher(self) -> "Searcher":
        kernel = load_kernel(self.game)  # It waits for the compiler, so the import is then quick.
        from boardgames.ai.compiled.driver import Searcher

        return Searcher(kernel, self.resources.megabytes, self.resources.threads)

    def prepare(self, wait: bool) -> bool:
        return (wait or not self.note) and self.searcher is not None

    @property
    def note(self) -> str:
        return "" if jit.ready(*self.modules) else COMPILING

    def choose(self, request: Request, limits: Limits) -> Decision:
        if self.prepare(wait=False):
            return self.searcher.choose(request, limits)
        limits = limits.within(time=limits.time or LONGEST_WHILE_COMPILING)
        decision = plain_engine_for(self.game).choose(_noting(request, COMPILING), limits)
        return replace(decision, note=COMPILING)

    def forget(self) -> None:
        if self.prepare(wait=False):
            self.searcher.forget()


class LearnedEngine(Engine):
    nodes_a_second = 1_500

    @property
    def modules(self) -> tuple[str, ...]:
        return (ARITHMETIC,)

    @cached_property
    def cache(self) -> CachedModel:
        return CachedModel(self.game, self.resources.training_positions)

    def prepare(self, wait: bool) -> bool:
        """It waits only until there is something to play with."""
        return bool(self.cache.wait() if wait else self.cache.latest())

    @property
    def note(self) -> str:
        return self.cache.note

    @property
    def can_analyse(self) -> bool:
        return seconds_to_learn() > 0

    def choose(self, request: Request, limits: Limits) -> Decision:
        started, model, note = time.monotonic(), self.cache.latest(), self.note
        if limits.time:  # Reading a newer model takes some of it.
            left = limits.time - (time.monotonic() - started)
            limits = replace(limits, time=max(limits.time / 4, left))
        search = model or plain_engine_for(self.game)
        return replace(search.choose(_noting(request, note), limits), note=note)

    def analyse(self, request: Request) -> Iterator[Decision]:
        """Again with each newer model, for as long as it is wanted."""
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
    """A player that keeps to a limit of nodes, so that it judges alike on any computer."""

    compiled_modules: ClassVar[tuple[str, ...]] = ()
    """Its own, besides those of any game's engine."""

    @abstractmethod
    def nodes_a_second(self, game: AnyGame) -> int:
        """As `Engine.nodes_a_second`."""

    def best_moves(self, request: Request, count: int) -> list[Decision]:
        """From one search, if it can do that. With none, it is asked for one after another."""
        return []


class EngineSlot:
    """Holds a player's engine for as long as the game and its options stay the same."""

    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._engine: Engine | None = None

    def get(self, game: AnyGame) -> Engine:
        held = self._engine
        if not held or (type(held.game), held.game.settings) != (type(game), game.settings):
            held = self._engine = engine_for(game, self._resources)
        return held

    def clear(self) -> None:
        self._engine = None


def all_modules(registry: Registry) -> list[str]:
    """All that the installed games and players need compiled, the first game's first."""
    of_games = []
    for game_id in registry.games:
        with suppress(InputError, PluginError):
            of_games.append(engine_for(registry.game(game_id)).modules)
    players = (kind for kind in registry.players.values() if issubclass(kind, EnginePlayer))
    of_players = [kind.compiled_modules for kind in players]
    return list(dict.fromkeys(chain(*of_games[:1], *of_players, *of_games[1:])))


def hard_nodes(game: AnyGame) -> int:
    """What the game allows Hard, which is about a third of a second of its Python rules."""
    return game.levels.get("hard", Game.levels["hard"]).nodes


def _noting(request: Request, note: str) -> Request:
    return replace(request, report=lambda decision: request.report(replace(decision, note=note)))
