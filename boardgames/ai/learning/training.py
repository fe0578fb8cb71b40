"""A training run: batches of games, with an exam now and then for the learning curve."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from boardgames.ai.learning import model
from boardgames.ai.learning.agent import Agent, Experience, Model
from boardgames.ai.learning.curve import Point, Progress
from boardgames.ai.learning.experience import Opponent, play_batch
from boardgames.ai.learning.recipe import Recipe, Rewards, recipe_for
from boardgames.ai.learning.value.course import take_course
from boardgames.ai.learning.value.model import Value
from boardgames.core.errors import InputError, blame
from boardgames.core.game import AnyGame, Move, has_evaluation
from boardgames.core.player import Request
from boardgames.plugins import Registry
from boardgames.storage.atomic import Backup

MOST_EXAMS = 20
EXAM_GAMES = {"random": 200, "easy": 60, "medium": 60}
GAMES_AN_OPPONENT_BATCH = 16
POINTS = Rewards(win=1.0, loss=0.0, draw=0.5)


class _StoppedError(BaseException):
    """Like Ctrl-C, it is nobody's fault, and passes through `blame`."""


@dataclass
class Training:
    """It begins afresh, or from the model at `start`. The result is saved at `path`."""

    registry: Registry
    game: AnyGame
    recipe: Recipe
    path: Path
    start: Path | None = None
    stopped: Callable[[], bool] = lambda: False
    backup: Backup | None = None

    def run(self) -> Iterator[Progress]:
        """Whatever has been learned is saved, however the run ends."""
        agent = self._agent()
        before = agent.games_played
        # One thread repeats exactly, and is no slower for matrices this small.
        with ExitStack() as self._players, threadpool_limits(1), blame(self.game.title):
            try:
                with suppress(_StoppedError):
                    if isinstance(agent, Value):
                        yield from take_course(agent, self.recipe, self.stopped)
                    elif isinstance(agent, Agent):
                        yield from self._train(agent)
            finally:
                if agent.games_played > before:
                    model.save(self.path, agent, self.backup)

    def _agent(self) -> Model:
        recipe = self.recipe
        if self.start is None:
            return model.AGENTS[recipe.agent](self.game, np.random.default_rng(recipe.seed))
        agent = model.load(self.start, self.game, recipe.seed)
        if agent.id != recipe.agent:
            raise InputError(f"cannot continue {self.start}: it is {agent.id}, not {recipe.agent}")
        return agent

    def _train(self, agent: Agent) -> Iterator[Progress]:
        recipe, total = self.recipe, self.recipe.games
        opponents = [self._opponent(spec, recipe.seed) for spec in recipe.opponents]
        agent.prepare(recipe)
        usual = recipe_for(recipe.agent, self.game).games
        exams = min(MOST_EXAMS, total, 4 + 4 * MOST_EXAMS * total // usual)
        # Most is learned early, so the exams lie closer together there.
        due = sorted({max(1, round(total * (n / exams) ** 1.5)) for n in range(1, exams + 1)})
        yield Progress(0, 0.0, self._exam(agent))
        done = 0
        while due and not self.stopped():
            size = GAMES_AN_OPPONENT_BATCH if opponents else agent.batch
            count, progress = min(size, due[0] - done), done / total
            opponent = opponents[int(progress * len(opponents))] if opponents else None
            if opponent or not agent.play_itself(count, recipe, progress):
                exploration = recipe.exploration.at(progress)
                experience = play_batch(agent, count, exploration, recipe.rewards, opponent)
                agent.learn(experience, recipe, progress)
            done += count
            agent.games_played += count
            yield Progress(done, done / total)
            if done == due[0]:
                yield Progress(due.pop(0), done / total, self._exam(agent))

    def _exam(self, agent: Agent) -> Point:
        """Its score against fixed opponents. It learns nothing from them, and uses no chance."""
        rng, agent.rng = agent.rng, np.random.default_rng(0)
        try:
            # Without an evaluation, Medium takes too long over its moves.
            specs = "random", "medium" if has_evaluation(self.game) else "easy"
            batches = {
                spec: play_batch(agent, EXAM_GAMES[spec], 0.0, POINTS, self._opponent(spec, 0))
                for spec in specs
            }
        finally:
            agent.rng = rng
        return Point(agent.games_played, {spec: _score(games) for spec, games in batches.items()})

    def _opponent(self, spec: str, seed: int) -> Opponent:
        game, rng = self.game, Random(seed)
        player = self._players.enter_context(closing(self.registry.player(spec, game)))
        with blame(player.title):
            player.prepare(game)

        def move(states: list[Any], moves: list[Move]) -> Move:
            if self.stopped():
                raise _StoppedError
            with blame(player.title):
                chosen: Move = player.choose(
                    Request(game, states[-1], states[:-1], moves, rng=rng)
                ).move
                if chosen not in game.moves(states[-1]):
                    raise ValueError("it chose an illegal move")
            return chosen

        return move


def _score(experience: Experience) -> float:
    return float(experience.rewards.sum()) / len(experience.episodes)
