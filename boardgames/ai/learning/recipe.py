"""The hyperparameters of a training run, and each agent's defaults."""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from boardgames.ai.jit.kernels import lacks_cells, modules_for
from boardgames.core.chance import has_chance
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.text import quoted

MAX_ACTIONS = 4_096
"""A batch holds a value for each action in each position, so more would take gigabytes."""
MAX_MINUTES = 10_000
ENDLESS = 10**12
VALUE = "value"


class Rewards(NamedTuple):
    win: float = 1.0
    loss: float = -1.0
    draw: float = 0.5
    step: float = 0.0

    def at_end(self, winner: int | None, side: int) -> float:
        return self.draw if winner is None else self.win if winner == side else self.loss


class Schedule(NamedTuple):
    """A value that moves linearly from `start` to `end` over the first half of the run."""

    start: float
    end: float

    def at(self, progress: float) -> float:
        return self.start + (self.end - self.start) * min(1.0, 2 * progress)


@dataclass(frozen=True)
class Recipe:
    """The settings of one training run.

    `opponents` are player specs, which get equal shares of the games, in order; with none, it is
    self-play. `megabytes` caps a Q table. `value` stops after `minutes` or `games`, whichever comes
    first.
    """

    agent: str
    games: int
    learning_rate: float
    exploration: Schedule
    discount: Schedule
    rewards: Rewards = Rewards()  # noqa: RUF009
    opponents: tuple[str, ...] = ()
    megabytes: int = 256
    seed: int = 0
    minutes: float | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.games, int) and self.games > 0):
            raise InputError("the games must be a whole number above 0")
        if self.minutes is not None and not 0 < self.minutes <= MAX_MINUTES:
            raise InputError(f"the minutes must be above 0, and at most {MAX_MINUTES:,}")
        for name in ("exploration", "discount"):
            if not all(0 <= value <= 1 for value in getattr(self, name)):
                raise InputError(f"the {name} must be from 0 to 1")
        if not 0 < self.learning_rate <= 1:
            raise InputError("the learning rate must be above 0, and at most 1")
        if not all(math.isfinite(reward) and abs(reward) <= 1000 for reward in self.rewards):
            raise InputError("a reward must be within 1,000 of zero")


class Method(NamedTuple):
    """An agent as the user sees it, with its default recipe."""

    title: str
    description: str
    usual: Recipe
    exams: int = 20
    """The number of exams in a long run."""


METHODS = {
    "ntuple": Method(
        "N-tuple network",
        "Learns patterns of cells. The strongest",
        Recipe("ntuple", 1_500_000, 0.008, Schedule(0.4, 0.15), Schedule(0.93, 0.97)),
    ),
    VALUE: Method(
        "Self-taught search",
        "Learns to judge any board, and looks ahead",
        Recipe(VALUE, ENDLESS, 1, Schedule(0, 0), Schedule(1, 1), minutes=2),
        exams=9,
    ),
    "dqn": Method(
        "Deep Q-network",
        "A neural network that values each move",
        Recipe("dqn", 120_000, 0.0015, Schedule(0.5, 0.2), Schedule(0.7, 0.8)),
    ),
    "q": Method(
        "Q-learning",
        "A table of the positions that it has met",
        Recipe("q", 150_000, 0.2, Schedule(1.0, 0.25), Schedule(0.9, 0.9)),
    ),
}


def obstacle(agent: str, game: AnyGame) -> str:
    """Why an agent cannot learn a game. Empty if it can."""
    if agent not in METHODS:
        return f"no agent is called {quoted(agent)}; try {', '.join(METHODS)}"
    if agent == VALUE:
        return ""
    if has_chance(game):
        return f"{agent} cannot learn {game.title}: it takes no game of chance; try {VALUE}"
    if game.encoding is None:
        return f"{agent} cannot learn {game.title}: it has no encoding; try {VALUE}"
    if game.encoding.actions > MAX_ACTIONS:
        return f"{agent} cannot learn {game.title}: it has over {MAX_ACTIONS:,} moves; try {VALUE}"
    if agent == "ntuple" and not modules_for(game):
        return f"ntuple needs a kernel, and {game.title} has none on this board; try q or dqn"
    if agent == "ntuple" and lacks_cells(game):
        return f"ntuple cannot learn {game.title}: its kernel gives no cells; try q or dqn"
    return ""


def default_agent(game: AnyGame) -> str:
    return next(agent for agent in METHODS if not obstacle(agent, game))


def recipe_for(agent: str, game: AnyGame, resumed: bool = False, **choices: Any) -> Recipe:
    """The agent's default recipe, overridden by those `choices` that are not None.

    A `resumed` run starts at the exploration rate that a run ends with.
    """
    if problem := obstacle(agent, game):
        raise InputError(problem)
    usual = METHODS[agent].usual
    if resumed:
        usual = replace(usual, exploration=Schedule(usual.exploration.end, usual.exploration.end))
    given = {name: value for name, value in choices.items() if value is not None}
    if agent != VALUE and "minutes" in given:
        raise InputError(f"minutes are for {VALUE}; give {agent} a number of games")
    if agent == VALUE:
        for name, value in given.items():
            if value and name not in ("games", "minutes", "seed"):
                setting = name.replace("_", " ")
                raise InputError(f"{VALUE} chooses its own settings, so it takes no {setting}")
        usual = replace(usual, minutes=None) if "games" in given else usual
    return replace(usual, **given)
