"""A match that decides whether a learned evaluation is stronger than the game's own `evaluate`."""

import time
from collections.abc import Callable
from random import Random

from boardgames.ai.learning.episode import Episode
from boardgames.ai.search.alphabeta import AlphaBeta
from boardgames.ai.search.expectimax import Expectimax, by_written_evaluation
from boardgames.core.chance import has_chance
from boardgames.core.game import AnyGame
from boardgames.core.player import Decision, Limits, Request

SECONDS_PER_MOVE, MAX_SECONDS = 0.02, 30
MAX_PAIRS, DECISIVE_LEAD = 20, 5
RANDOM_PLIES, MAX_PLIES = 2, 200


def beats_plain_engine(game: AnyGame, choose: Callable[[Request, Limits], Decision]) -> bool:
    """At equal time, in pairs of games. A change has its risks, so it must win by a margin."""
    limits = Limits(SECONDS_PER_MOVE)
    deadline = time.monotonic() + MAX_SECONDS
    lead = 0
    for pair in range(MAX_PAIRS):
        for side in (0, 1):
            episode, rng = Episode(game, side, Random(f"dice {pair}")), Random(pair)
            while not episode.is_over and len(episode.moves) < MAX_PLIES:
                *history, state = episode.states
                request = Request(game, state, history, episode.moves, rng=rng)
                if len(history) < RANDOM_PLIES:
                    episode.play(rng.choice(request.candidates))
                elif game.turn(state) == side:
                    episode.play(choose(request, limits).move)
                else:
                    episode.play(_plain_search(request, limits).run().move)
            lead += (episode.winner == side) - (episode.winner == 1 - side)
        if abs(lead) >= DECISIVE_LEAD or time.monotonic() > deadline:
            break
    return lead >= (DECISIVE_LEAD if has_chance(game) else 2)


def _plain_search(request: Request, limits: Limits) -> AlphaBeta | Expectimax:
    if has_chance(game := request.game):
        return Expectimax(request, limits, by_written_evaluation(game, game.evaluate))
    return AlphaBeta(request, limits, game.evaluate)
