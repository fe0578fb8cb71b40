"""How many nodes a search can afford, at the measured cost of a game's rules."""

import math

from boardgames.ai.cost import cost_of
from boardgames.core.game import AnyGame, Game

SEARCH_BUDGET = 0.7
"""The seconds of a level's search, at the rules' cost rounded up."""
BUDGET_OF_A_SECOND = 1.5
"""At that cost, which is too high on average, this many seconds take about one."""
SEARCH_SECONDS_PER_NODE = 0.000_003


def hard_nodes(game: AnyGame) -> int:
    """The scale of alpha-beta's node limits: about a third of a second of the game's rules."""
    return game.levels.get("hard", Game.levels["hard"]).nodes


def nodes_for_a_second(game: AnyGame) -> int:
    """Of alpha-beta: three times `hard_nodes`, unless the rules are too slow for that."""
    return min(3 * hard_nodes(game), math.ceil(BUDGET_OF_A_SECOND / seconds_per_node(game)))


def seconds_per_node(game: AnyGame) -> float:
    """Of alpha-beta. Most of its nodes are leaves, whose moves are not listed."""
    cost = cost_of(game)
    return cost.play + cost.evaluate + cost.moves / 4 + SEARCH_SECONDS_PER_NODE


def within_budget(nodes: int, seconds_each: float) -> int:
    """A level's nodes, lowered if they would take too long. More nodes always remain more.

    If 1,000 are affordable, 500 stay 500, 1,000 become 750, and 10,000 become 975.
    """
    affordable = SEARCH_BUDGET / max(seconds_each, 1e-9)
    if nodes <= affordable / 2:
        return nodes
    return max(1, round(affordable * (1 - affordable / (4 * nodes))))
