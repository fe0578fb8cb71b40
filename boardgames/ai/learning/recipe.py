"""The hyperparameters of a training run, and each agent's defaults."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from boardgames.ai.jit.kernels import lacks_cells, modules_for
from boardgames.core.chance import has_chance
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.phrase import one_of, tr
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
            raise InputError(tr("the games must be a whole number above 0"))
        if self.minutes is not None and not 0 < self.minutes <= MAX_MINUTES:
            message = tr("the minutes must be above 0, and at most {limit:,}", limit=MAX_MINUTES)
            raise InputError(message)
        if not all(0 <= value <= 1 for value in self.exploration):
            raise InputError(tr("the exploration must be from 0 to 1"))
        if not all(0 <= value <= 1 for value in self.discount):
            raise InputError(tr("the discount must be from 0 to 1"))
        if not 0 < self.learning_rate <= 1:
            raise InputError(tr("the learning rate must be above 0, and at most 1"))
        if not all(math.isfinite(reward) and abs(reward) <= 1000 for reward in self.rewards):
            raise InputError(tr("a reward must be within 1,000 of zero"))


class Method(NamedTuple):
    """An agent as the user sees it, with its default recipe."""

    title: str
    description: str
    usual: Recipe
    exams: int = 20
    """The number of exams in a long run."""


METHODS = {
    "ntuple": Method(
        tr("N-tuple network"),
        tr("Learns patterns of cells. The strongest"),
        Recipe("ntuple", 1_500_000, 0.008, Schedule(0.4, 0.15), Schedule(0.93, 0.97)),
    ),
    VALUE: Method(
        tr("Self-taught search"),
        tr("Learns to judge any board, and looks ahead"),
        Recipe(VALUE, ENDLESS, 1, Schedule(0, 0), Schedule(1, 1), minutes=2),
        exams=9,
    ),
    "dqn": Method(
        tr("Deep Q-network"),
        tr("A neural network that values each move"),
        Recipe("dqn", 120_000, 0.0015, Schedule(0.5, 0.2), Schedule(0.7, 0.8)),
    ),
    "q": Method(
        tr("Q-learning"),
        tr("A table of the positions that it has met"),
        Recipe("q", 150_000, 0.2, Schedule(1.0, 0.25), Schedule(0.9, 0.9)),
    ),
}


def obstacle(agent: str, game: AnyGame) -> str:
    """Why an agent cannot learn a game. Empty if it can."""
    if agent not in METHODS:
        known = ", ".join(METHODS)
        return tr("no agent is called {name}; try {known}", name=quoted(agent), known=known)
    if agent == VALUE:
        return ""
    # Translators: {agent} and {other} are ids of ways to learn, such as "dqn".
    message = tr("{agent} cannot learn {game}: {reason}; try {other}")
    refusal = partial(message.format, agent=agent, game=game.title)
    if has_chance(game):
        return refusal(reason=tr("it takes no game of chance"), other=VALUE)
    if game.encoding is None:
        return refusal(reason=tr("it has no encoding"), other=VALUE)
    if game.encoding.actions > MAX_ACTIONS:
        reason = tr.plural("it has over {count:,} move", "it has over {count:,} moves", MAX_ACTIONS)
        return refusal(reason=reason, other=VALUE)
    if agent == "ntuple" and not modules_for(game):
        message = tr("ntuple needs a kernel, and {game} has none on this board; try q or dqn")
        return message.format(game=game.title)
    if agent == "ntuple" and lacks_cells(game):
        return refusal(reason=tr("its kernel gives no cells"), other=one_of(["q", "dqn"]))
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
        message = tr("minutes are for {other}; give {agent} a number of games")
        raise InputError(message.format(other=VALUE, agent=agent))
    if agent == VALUE:
        for name, value in given.items():
            if value and name not in ("games", "minutes", "seed"):
                # Translators: {setting} is the English name of an option, such as "discount".
                message = tr("{agent} chooses its own settings, so it takes no {setting}")
                raise InputError(message.format(agent=VALUE, setting=name.replace("_", " ")))
        usual = replace(usual, minutes=None) if "games" in given else usual
    return replace(usual, **given)
