"""What each of the numbered levels means in a game."""

from collections.abc import Mapping

from boardgames.ai.engine import CompiledEngine, Engine, LearnedEngine, engine_for, hard_nodes
from boardgames.core.errors import PluginError
from boardgames.core.game import AnyGame, Level

LEVELS = range(1, 21)
DEEP = 100

_UPPER_LEVELS: dict[type[Engine], Mapping[int, Level]] = {
    CompiledEngine: {
        11: Level(DEEP, 1_500, oversight=0.1, expert=True),
        20: Level(DEEP, 150_000, expert=True),
    },
    LearnedEngine: {
        7: Level(DEEP, 1, oversight=0.45, expert=True),
        20: Level(DEEP, 1_000, expert=True),
    },
}
"""Those that need more than the plain engine, by the game's own."""


def level_of(game: AnyGame, number: int, expert: bool = True) -> Level:
    """If it may not be `expert`, it is one for the plain engine."""
    upper, own = _UPPER_LEVELS.get(type(engine_for(game))), _checked(game)
    if own and (upper or not any(level.expert for level in own.values())):
        level = _between(own, number)
    else:
        level = _between(upper if upper and number >= min(upper) else _plain(game), number)
    return level if expert or not level.expert else _between(_plain(game), number)


def _plain(game: AnyGame) -> Mapping[int, Level]:
    most = hard_nodes(game) * 3 // 2
    return {
        1: Level(1, max(150, most // 100), oversight=0.8),
        5: Level(2, max(250, most // 60), oversight=0.45),
        10: Level(4, max(500, most // 20), oversight=0.2),
        15: Level(7, max(800, most // 5), oversight=0.06),
        20: Level(20, max(1_500, most)),
    }


def _checked(game: AnyGame) -> Mapping[int, Level]:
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


def _between(given: Mapping[int, Level], number: int) -> Level:
    """Nodes grow by a like factor from level to level, and the rest by a like amount."""
    below, above = max(n for n in given if n <= number), min(n for n in given if n >= number)
    low, high = given[below], given[above]
    share = (number - below) / (above - below) if above > below else 0.0

    def along(start: float, end: float) -> float:
        return start + share * (end - start)

    return Level(
        int(along(low.depth, high.depth)),
        round(low.nodes * (high.nodes / low.nodes) ** share),
        along(low.random_moves, high.random_moves),
        round(along(low.noise, high.noise)),
        along(low.oversight, high.oversight),
        low.expert,
    )
