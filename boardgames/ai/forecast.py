"""How long the computer will take in a game, measured for its author."""

import time
from random import Random
from typing import NamedTuple

from boardgames.ai.engine import Engine, LearnedEngine, Resources, engine_for, plain_engine_for
from boardgames.ai.ladder import LEVELS, level_of
from boardgames.ai.learning.cache import seconds_to_learn
from boardgames.ai.learning.shipped import shipped_model
from boardgames.ai.players.levels import NumberedLevel
from boardgames.core.chance import random_move
from boardgames.core.game import AnyGame, Level
from boardgames.core.match import Match

POSITIONS, PLIES_BETWEEN = 3, 11


class Forecast(NamedTuple):
    """The seconds of the top level's slowest move, and of the levels' learning, if any."""

    move: float
    learning: float


class _TopLevel(NumberedLevel):
    """It plays with a given engine, whose model may be only a sample."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(n=LEVELS[-1])
        self._given = engine

    def _engine(self, game: AnyGame, level: Level) -> Engine:
        return self._given


def forecast(game: AnyGame) -> Forecast:
    is_expert, learning = level_of(game, LEVELS[-1]).expert, 0.0
    engine = engine_for(game, Resources(for_levels=True)) if is_expert else plain_engine_for(game)
    if isinstance(engine, LearnedEngine) and not shipped_model(game) and seconds_to_learn():
        learning = engine.cache.try_training()
    player = _TopLevel(engine)
    player.prepare(game)

    match, rng, slowest = Match(game), Random(0), 0.0
    choices = 0
    while not match.outcome and choices < POSITIONS * PLIES_BETWEEN:
        if not match.position.chances and choices % PLIES_BETWEEN == 0:
            started = time.perf_counter()
            match.ask(player, 0)
            slowest = max(slowest, time.perf_counter() - started)
        choices += not match.position.chances
        match.play(random_move(game, match.state, rng))
    return Forecast(slowest, learning)
