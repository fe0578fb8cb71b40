"""How long a game's rules take on this computer, so that searches can keep to a time.

A search that watched the clock would not repeat its moves. So it counts calls to the rules instead,
at costs that are measured once, rounded up coarsely, and kept in the cache.
"""

import json
import math
import time
from collections.abc import Callable
from contextlib import suppress
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from boardgames import folders
from boardgames.ai.fingerprint import fingerprint
from boardgames.core.chance import random_move
from boardgames.core.game import AnyGame
from boardgames.storage.atomic import replacing

MAX_SECONDS_TO_MEASURE = 0.15
PLIES, REPEATS = 120, 3
UNIT = 0.000_88
"""Costs are rounded up to this times a power of two."""


class Cost(NamedTuple):
    """The seconds that one call takes, and the usual number of moves. `play` includes `outcome`."""

    moves: float
    play: float
    view: float
    evaluate: float
    branching: float


_known: dict[tuple[type, str], Cost] = {}


def cost_of(game: AnyGame) -> Cost:
    """The rounded cost. It is the same each time, until the game or the cache changes."""
    key = type(game), repr(game.settings)
    if key not in _known:
        _known[key] = _from_cache(game)
    return _known[key]


def measure(game: AnyGame) -> Cost:
    """The mean cost in a random game, for as far as it gets in the time."""
    rng = Random(0)
    deadline = time.perf_counter() + MAX_SECONDS_TO_MEASURE
    samples: list[Cost] = []

    def seconds(function: Callable[..., object], *arguments: Any) -> float:
        least = math.inf
        for _ in range(REPEATS):
            started = time.perf_counter()
            function(*arguments)
            least = min(least, time.perf_counter() - started)
            if started > deadline:
                break
        return least

    def play(state: Any, move: Any) -> None:
        game.outcome(game.play(state, move))

    with suppress(Exception):  # A fault in the rules is reported if a real game gets that far.
        state = game.start()
        while len(samples) < PLIES and time.perf_counter() < deadline and not game.outcome(state):
            moves = game.moves(state)
            move = random_move(game, state, rng)
            of_play = seconds(play, state, move)
            of_moves, of_view = seconds(game.moves, state), seconds(game.view, state)
            samples.append(
                Cost(of_moves, of_play, of_view, seconds(game.evaluate, state), len(moves))
            )
            state = game.play(state, move)
    return Cost(*map(fmean, zip(*samples, strict=True))) if samples else Cost(0, 0, 0, 0, 1)


def _from_cache(game: AnyGame) -> Cost:
    path = folders.cache() / "costs" / f"{fingerprint(game)}.json"
    with suppress(OSError, ValueError, TypeError):
        return _rounded(Cost(**json.loads(path.read_bytes())))
    cost = measure(game)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(json.dumps(cost._asdict()).encode())
    return _rounded(cost)


def _rounded(cost: Cost) -> Cost:
    """A cost that is small beside the greatest is raised, so that its noise cannot matter."""
    floor = max(max(cost[:4]) / 64, 1e-6)
    seconds = (UNIT * 2 ** math.ceil(math.log2(max(each, floor) / UNIT)) for each in cost[:4])
    return Cost._make([*seconds, 2 ** round(math.log2(cost.branching))])
