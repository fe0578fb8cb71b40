"""How the levels make mistakes in a game of chance: they misjudge each move by a little.

Overlooking moves would not do. Where there are only two, a level would err as often in an obvious
choice as in a close one.
"""

from functools import lru_cache
from random import Random
from statistics import median

from boardgames.ai.search.expectimax import Evaluate, Expectimax
from boardgames.core.chance import chances_in, roll
from boardgames.core.game import AnyGame, Level
from boardgames.core.player import Limits, Request

SAMPLE_NODES, MAX_PLIES = 600, 1_000


def misjudging_search(
    request: Request, limits: Limits, level: Level, evaluate: Evaluate
) -> Expectimax:
    """With an oversight of one half, the error is as large as the usual gap between moves."""
    noise = level.noise / request.game.estimate_scale
    if level.oversight:
        odds = level.oversight / max(1 - level.oversight, 0.01)
        noise += odds * _usual_gap(request.game, evaluate)
    return Expectimax(request, limits, evaluate, noise=noise)


@lru_cache(maxsize=8)
def _usual_gap(game: AnyGame, evaluate: Evaluate) -> float:
    """The median of `Expectimax.gap` in some seeded self-play."""
    rng, state = Random(0), game.start()
    gaps: list[float] = []
    nodes = 0
    for _ in range(MAX_PLIES):
        if nodes > SAMPLE_NODES:
            break
        if game.outcome(state):
            state = game.start()
        elif chances := chances_in(game)(state):
            state = game.play(state, roll(chances, rng))
        else:
            search = Expectimax(Request(game, state, rng=rng), Limits(), evaluate)
            gaps += filter(None, [search.gap()])
            nodes += search.nodes
            state = game.play(state, search.ranking()[0])
    return median(gaps or [1.0])
