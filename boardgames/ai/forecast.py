"""How long the computer will take in a game, measured for its author."""

import time
from random import Random
from typing import NamedTuple

from boardgames.ai.engine import Engine, LearnedEngine, Resources, engine_for, plain_engine_for
from boardgames.ai.ladder import LEVELS, level_of, plain_level_of
from boardgames.ai.learning.cache import seconds_to_learn
from boardgames.ai.learning.shipped import shipped_model
from boardgames.core.game import AnyGame
from boardgames.core.match import Match

POSITIONS, PLIES_BETWEEN = 2, 5


class Forecast(NamedTuple):
    """The seconds of the top level's search for a move, and of the levels' learning, if any."""

    move: float
    learning: float


def forecast(game: AnyGame) -> Forecast:
    level, learning = level_of(game, LEVELS[-1]), 0.0
    engine: Engine = plain_engine_for(game)
    if level.expert:
        engine = engine_for(game, Resources(for_levels=True))
    if isinstance(engine, LearnedEngine) and not shipped_model(game):
        if seconds_to_learn():
            learning = engine.cache.try_training()
        else:
            level, engine = plain_level_of(game, LEVELS[-1]), plain_engine_for(game)
    engine.prepare(wait=True)

    match, rng, slowest = Match(game), Random(0), 0.0
    while not match.outcome and len(match.plies) < POSITIONS * PLIES_BETWEEN:
        if len(match.plies) % PLIES_BETWEEN == 0:
            started = time.perf_counter()
            engine.choose_at_level(level, match.request(0))
            slowest = max(slowest, time.perf_counter() - started)
        match.play(rng.choice(match.position.moves))
    return Forecast(slowest, learning)
