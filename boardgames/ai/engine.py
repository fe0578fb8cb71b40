"""An engine is a search with an evaluation. This module decides which one a game gets.

    The game has          engine_for                                plain_engine_for
    a kernel              CompiledEngine                            one of the two below
    an `evaluate` method  AlphaBetaEngine, or LearnedEngine once    AlphaBetaEngine
                          it has proved the stronger
    only its rules        LearnedEngine                             MonteCarloEngine

Master, hints, analysis, reviews and the `expert` levels use `engine_for`. The plain engine plays
the other levels, and stands in while a kernel is being compiled or an evaluation trained.

In a game of chance, expectimax takes the place of alpha-beta and of the learned engine's search.
"""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar

from boardgames.ai import jit
from boardgames.ai.budget import (
    BUDGET_OF_A_SECOND,
    SEARCH_SECONDS_PER_NODE,
    nodes_for_a_second,
    seconds_per_node,
    within_budget,
)
from boardgames.ai.cost import cost_of
from boardgames.ai.jit.kernels import load_kernel, modules_for
from boardgames.ai.learning.cache import CachedModel, seconds_to_learn
from boardgames.ai.learning.shipped import is_shipped
from boardgames.ai.learning.value import ARITHMETIC, effort
from boardgames.ai.search.alphabeta import AlphaBeta
from boardgames.ai.search.expectimax import Expectimax, by_written_evaluation
from boardgames.ai.search.misjudgement import misjudging_search
from boardgames.ai.search.monte_carlo import MonteCarloSearch
from boardgames.ai.search.oversight import (
    OverlookingSearch,
    near_the_last_moves,
    noticed_moves,
    restricted_to,
)
from boardgames.core.abilities import NoisyMoves
from boardgames.core.chance import has_chance
from boardgames.core.errors import InputError, PluginError
from boardgames.core.game import AnyGame, Level, Move, has_evaluation
from boardgames.core.phrase import tr
from boardgames.core.player import Decision, Limits, Player, Request
from boardgames.plugins import Registry

if TYPE_CHECKING:
    from boardgames.ai.compiled.driver import Searcher
    from boardgames.ai.learning.value.model import Value

COMPILING = tr("Still compiling, so playing below full strength")
MAX_SECONDS_WHILE_COMPILING = 2.0
"""In Python, a depth or a node limit that suits the compiled search would take minutes."""
PLAYOUT_MOVES_PER_NODE = 2
"""A move in a random playout costs about half as much as a node of alpha-beta."""
LEARNED_NODES_PER_SECOND = 1_500
POLICY_NODES_EXPONENT = 0.75
USUAL_MOVES = 10


@dataclass(frozen=True)
class Resources:
    """The compiled search's table size and threads, and whether the engine is for the levels.

    Their learned evaluation is trained on a fixed number of positions, and Master's for a time.
    """

    megabytes: int = 2
    threads: int = 1
    for_levels: bool = False


class Engine(ABC):
    """A search and an evaluation for one game. Nothing is compiled or loaded until it is used."""

    def __init__(self, game: AnyGame, resources: Resources) -> None:
        self.game, self.resources = game, resources

    @property
    @abstractmethod
    def nodes_per_second(self) -> int:
        """Fixed for an average computer unless the rules are slow, so that a review repeats."""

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

    def notice(self, request: Request, level: Level, is_alert: bool) -> list[Move]:
        """The candidates that a level does not overlook. One that `is_alert` sees every capture."""
        if is_alert and isinstance(self.game, NoisyMoves):
            return noticed_moves(request, level.oversight, self.game.noisy_moves(request.state))
        return noticed_moves(request, level.oversight)

    def choose_at_level(self, level: Level, request: Request) -> Decision:
        """Search within a level's depth and nodes."""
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
    learned = (LearnedExpectimaxEngine if has_chance(game) else LearnedEngine)(game, resources)
    if not has_evaluation(game) or learned.cache.beats_written_evaluation():
        return learned
    return _written_engine(game)(game, resources, rival=learned.cache)


def plain_engine_for(game: AnyGame) -> Engine:
    """The engine that needs no compiling or training."""
    return (_written_engine(game) if has_evaluation(game) else MonteCarloEngine)(game, Resources())


def minimax(request: Request, limits: Limits, evaluate: Callable[[Any], int]) -> Decision:
    """A search that leaves out no move: alpha-beta or, in a game of chance, expectimax."""
    if has_chance(game := request.game):
        log_odds = by_written_evaluation(game, evaluate)
        return Expectimax(request, limits, log_odds, selective=False).run()
    return AlphaBeta(request, limits, evaluate).run()


def _written_engine(game: AnyGame) -> "type[WrittenEngine]":
    return ExpectimaxEngine if has_chance(game) else AlphaBetaEngine


class WrittenEngine(Engine):
    """It uses the game's `evaluate`. Its `rival` learns meanwhile, and may later take its place."""

    def __init__(
        self, game: AnyGame, resources: Resources, rival: CachedModel | None = None
    ) -> None:
        super().__init__(game, resources)
        self._rival = rival

    @property
    def nodes_per_second(self) -> int:
        return nodes_for_a_second(self.game)

    def prepare(self, wait: bool) -> bool:
        if self._rival:
            self._rival.start_training()
        return True


class AlphaBetaEngine(WrittenEngine):
    def choose(self, request: Request, limits: Limits) -> Decision:
        return AlphaBeta(request, limits, self.game.evaluate).run()

    def choose_at_level(self, level: Level, request: Request) -> Decision:
        nodes = within_budget(level.nodes, seconds_per_node(self.game))
        limits = request.limits.within(depth=level.depth, nodes=nodes)
        return OverlookingSearch(request, limits, level).run()


class ExpectimaxEngine(WrittenEngine):
    def choose(self, request: Request, limits: Limits) -> Decision:
        evaluate = by_written_evaluation(self.game, self.game.evaluate)
        return Expectimax(request, limits, evaluate).run()

    def notice(self, request: Request, level: Level, is_alert: bool) -> list[Move]:
        return request.candidates

    def choose_at_level(self, level: Level, request: Request) -> Decision:
        nodes = within_budget(level.nodes, seconds_per_node(self.game))
        limits = request.limits.within(depth=level.depth, nodes=nodes)
        evaluate = by_written_evaluation(self.game, self.game.evaluate)
        return misjudging_search(request, limits, level, evaluate).run()


class MonteCarloEngine(Engine):
    nodes_per_second = 200

    def choose(self, request: Request, limits: Limits) -> Decision:
        """Monte Carlo has no depth, so given one, minimax looks that far for a forced result."""
        if limits.depth:
            return minimax(request, limits, self.game.evaluate)
        return MonteCarloSearch(request, limits).run()

    def notice(self, request: Request, level: Level, is_alert: bool) -> list[Move]:
        """A few playouts cannot cover a large board, so it looks only near the last moves."""
        return super().notice(restricted_to(request, near_the_last_moves(request)), level, is_alert)

    def choose_at_level(self, level: Level, request: Request) -> Decision:
        cost = cost_of(self.game)
        seconds = cost.moves + cost.play + SEARCH_SECONDS_PER_NODE
        moves = within_budget(PLAYOUT_MOVES_PER_NODE * level.nodes, seconds)
        return MonteCarloSearch(request, request.limits, moves, check_blunders=False).run()


class CompiledEngine(Engine):
    nodes_per_second = 500_000

    @cached_property
    def searcher(self) -> "Searcher":
        kernel = load_kernel(self.game)  # It waits for the compiler, so the import is then quick.
        from boardgames.ai.compiled.driver import Searcher

        return Searcher(kernel, self.resources.megabytes, self.resources.threads)

    def prepare(self, wait: bool) -> bool:
        can_load = wait or jit.ready(*modules_for(self.game))
        return can_load and self.searcher is not None  # Reading `searcher` loads it.

    @property
    def note(self) -> str:
        return "" if jit.ready(*modules_for(self.game)) else COMPILING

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
    @cached_property
    def cache(self) -> CachedModel:
        return CachedModel(self.game, self.resources.for_levels)

    @property
    def nodes_per_second(self) -> int:
        model = self.cache.latest()
        seconds = model.evaluation.seconds_per_position(cost_of(self.game)) if model else 0
        return within_budget(LEARNED_NODES_PER_SECOND, seconds)

    def prepare(self, wait: bool) -> bool:
        """With `wait`, Master waits only for the first checkpoint, not for the end of training."""
        model = self.cache.wait() if wait else self.cache.latest()
        if model:
            model.speed_up(wait)
        return bool(model)

    def notice(self, request: Request, level: Level, is_alert: bool) -> list[Move]:
        """It overlooks more where there are more moves, but not one that is far better.

        Of 40 moves, an oversight of 0.5 drops 0.5 ** (1/2) = 71%; with an untrained model, 50%.
        """
        model = self._model
        oversight = level.oversight**model.inexperience
        crowding = min(1, math.sqrt(USUAL_MOVES / len(request.candidates)))
        noticed = noticed_moves(request, oversight**crowding)
        return noticed + model.obvious_moves(request, noticed, oversight)

    def choose_at_level(self, level: Level, request: Request) -> Decision:
        model, nodes = self._model, float(level.nodes)
        if model.evaluation.has_policy:  # Each position costs it far more, and tells it more.
            nodes **= POLICY_NODES_EXPONENT
        seconds = model.evaluation.seconds_per_position(cost_of(self.game))
        affordable = within_budget(round(nodes * model.inexperience**2), seconds)
        decision = model.choose(request, request.limits.within(nodes=affordable))
        was_cut_short = (decision.nodes or 0) < affordable and not decision.proven
        return replace(decision, note=self.note) if was_cut_short else decision

    @property
    def _model(self) -> "Value":
        """A level asks for it only once `prepare` has found it."""
        model = self.cache.latest()
        assert model is not None
        return model

    @property
    def note(self) -> str:
        model = self.cache.latest()
        return self.cache.note or (COMPILING if model and not model.evaluation.compiled else "")

    @property
    def can_analyse(self) -> bool:
        return seconds_to_learn() > 0 or is_shipped(self.game)

    def choose(self, request: Request, limits: Limits) -> Decision:
        started = time.monotonic()
        model = self.cache.latest()
        if model:
            model.speed_up(wait=False)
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
            request.report(Decision(request.candidates[0], note=tr("Learning this game…")))
        model = cache.wait(stopped)
        while model:
            note = tr("Still learning ({share:.0%})", share=model.progress) if cache.note else ""
            yield from (replace(decision, note=note) for decision in model.analyse(request))
            while cache.latest() is model and cache.note and not stopped():
                time.sleep(0.2)
            model = None if cache.latest() is model or stopped() else cache.latest()


class LearnedExpectimaxEngine(LearnedEngine):
    @property
    def nodes_per_second(self) -> int:
        return math.ceil(BUDGET_OF_A_SECOND / self._seconds_per_node)

    def notice(self, request: Request, level: Level, is_alert: bool) -> list[Move]:
        return request.candidates

    def choose_at_level(self, level: Level, request: Request) -> Decision:
        nodes = within_budget(level.nodes, self._seconds_per_node)
        limits = request.limits.within(depth=level.depth, nodes=nodes)
        self._model.speed_up(wait=False)
        return misjudging_search(request, limits, level, self._model.evaluation.log_odds).run()

    @property
    def _seconds_per_node(self) -> float:
        cost = cost_of(self.game)
        return cost.play + 2 * cost.view + cost.moves / 4 + effort.SECONDS_PER_POSITION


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
            of_games.append(modules_for(registry.game(game_id)) or (ARITHMETIC,))
    players = (kind for kind in registry.players.values() if issubclass(kind, EnginePlayer))
    of_players = [kind.compiled_modules for kind in players]
    return list(dict.fromkeys(chain(*of_games[:1], *of_players, *of_games[1:])))


def _with_note(request: Request, note: str) -> Request:
    return replace(request, report=lambda decision: request.report(replace(decision, note=note)))
