"""The depth, nodes and oversight of each level, in a given game.

A ladder defines a few of the levels, and the others are interpolated. A game may have its own, in
`numbered_levels`. The engine lowers the nodes if the rules are too slow for them.
"""

from collections.abc import Mapping
from dataclasses import replace

from boardgames.ai.budget import hard_nodes
from boardgames.ai.jit.kernels import modules_for
from boardgames.ai.learning.shipped import is_shipped
from boardgames.ai.learning.value import MANY_MOVES
from boardgames.ai.search.alphabeta import MAX_DEPTH
from boardgames.core.chance import has_chance
from boardgames.core.errors import PluginError
from boardgames.core.game import AnyGame, Game, Level, has_evaluation

LEVELS = range(1, 21)

COMPILED_LADDER = {
    11: Level(MAX_DEPTH, 1_500, oversight=0.1, expert=True),
    20: Level(MAX_DEPTH, 150_000, expert=True),
}
LEARNED_LADDER = {
    1: Level(MAX_DEPTH, 1, oversight=0.9, expert=True),
    8: Level(MAX_DEPTH, 2, oversight=0.42, expert=True),
    20: Level(MAX_DEPTH, 1_000, expert=True),
}
CHANCE_LADDER = {
    1: Level(1, 1, oversight=0.62),
    5: Level(1, 1, oversight=0.45),
    10: Level(1, 1, oversight=0.28),
    15: Level(1, 1, oversight=0.16),
    19: Level(1, 1, oversight=0.06),
    20: Level(MAX_DEPTH, 4_000),
}
FIRST_LEARNED_LEVEL = 7
"""Those below it play at once by Monte Carlo, unless a model is at hand or the board is large."""
ENDING_NODES = {False: 10_000, True: 60_000}
"""Enough to win a basic ending, by whether the level is an expert."""


def level_of(game: AnyGame, number: int) -> Level:
    """From the game's own ladder if that can be used, and otherwise from a default one."""
    first_expert, expert_ladder = _expert_levels(game)
    own_ladder = _own_ladder(game)
    if own_ladder and (expert_ladder or not any(level.expert for level in own_ladder.values())):
        return _interpolate(own_ladder, number)
    if expert_ladder and number >= first_expert:
        return _interpolate(expert_ladder, number)
    return plain_level_of(game, number)


def own_named_level(game: AnyGame, name: str) -> Level | None:
    """Easy, Medium or Hard as the game sets it, if it does. These err only by noise and chance."""
    level = game.levels.get(name)
    if level is None or level is Game.levels.get(name):
        return None
    return replace(level, oversight=0, expert=False)


def ending_level_of(level: Level) -> Level:
    """The level when it plays a basic ending by heart."""
    return Level(MAX_DEPTH, max(level.nodes, ENDING_NODES[level.expert]), expert=level.expert)


def _expert_levels(game: AnyGame) -> tuple[int, Mapping[int, Level]]:
    """The first level that uses a stronger engine than the plain one, and that engine's ladder."""
    if modules_for(game):
        return min(COMPILED_LADDER), COMPILED_LADDER
    if has_evaluation(game):
        return 0, {}
    is_large = len(game.moves(game.start())) >= MANY_MOVES
    ladder = LEARNED_LADDER
    if has_chance(game):
        ladder = {number: replace(level, expert=True) for number, level in CHANCE_LADDER.items()}
    return 1 if is_large or is_shipped(game) else FIRST_LEARNED_LEVEL, ladder


def plain_level_of(game: AnyGame, number: int) -> Level:
    """From the default ladder for the plain engine, which is scaled to the speed of the rules."""
    if has_chance(game) and has_evaluation(game):
        return _interpolate(CHANCE_LADDER, number)
    top_nodes = hard_nodes(game) * 3 // 2
    ladder = {
        1: Level(1, max(150, top_nodes // 100), oversight=0.8),
        5: Level(2, max(250, top_nodes // 60), oversight=0.45),
        10: Level(4, max(500, top_nodes // 20), oversight=0.2),
        15: Level(7, max(800, top_nodes // 5), oversight=0.06),
        20: Level(20, max(1_500, top_nodes)),
    }
    return _interpolate(ladder, number)


def _own_ladder(game: AnyGame) -> Mapping[int, Level]:
    ladder = game.numbered_levels
    if ladder and not (
        isinstance(ladder, Mapping)
        and {LEVELS[0], LEVELS[-1]} <= ladder.keys() <= set(LEVELS)
        and all(
            isinstance(level, Level) and min(level.depth, level.nodes) > 0
            for level in ladder.values()
        )
    ):
        raise PluginError(
            f"{game.title}'s numbered_levels must have a Level for 1 and 20, and none beyond"
        )
    return ladder


def _interpolate(ladder: Mapping[int, Level], number: int) -> Level:
    """Nodes are interpolated geometrically, and the other fields linearly."""
    below, above = max(n for n in ladder if n <= number), min(n for n in ladder if n >= number)
    low, high = ladder[below], ladder[above]
    share = (number - below) / (above - below) if above > below else 0.0

    def linear(start: float, end: float) -> float:
        return start + share * (end - start)

    return Level(
        int(linear(low.depth, high.depth)),
        round(low.nodes * (high.nodes / low.nodes) ** share),
        linear(low.random_moves, high.random_moves),
        round(linear(low.noise, high.noise)),
        linear(low.oversight, high.oversight),
        low.expert,
    )
