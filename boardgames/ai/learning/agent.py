"""The learners that work on a game's encoding (`q`, `dqn` and `ntuple`), and their trainer."""

import math
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from boardgames.ai.learning.episode import Episode, Opponent
from boardgames.ai.learning.exam import Exam
from boardgames.ai.learning.model import Array, Model, Trainer
from boardgames.ai.learning.recipe import Recipe, Rewards
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame, Move, has_evaluation
from boardgames.core.player import Decision, Limits, Request
from boardgames.core.score import Score

END = -1
BATCH_AGAINST_OPPONENT = 16
"""An opponent moves in one game at a time, so a larger batch would be slow."""
RUN_LENGTH = 4
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


@dataclass(frozen=True)
class Positions:
    """A batch of positions. A row of `inputs` is the cells and then the side to move."""

    states: Sequence[Any]
    moves: Sequence[Mapping[int, Move]]
    inputs: Array
    legal: Array


@dataclass(frozen=True)
class Experience:
    """A batch of whole games, with a row for each of the agent's moves.

    `next_rows` gives the row of the same side's next move, or END.
    """

    episodes: Sequence[Episode]
    inputs: Array
    legal: Array
    actions: Array
    rewards: Array
    next_rows: Array


class Agent(Model):
    """A model that learns from a game's `Encoding`, and plays without a search."""

    batch: ClassVar[int]
    """How many games it plays before it learns from them."""

    def __init__(self, game: AnyGame, rng: np.random.Generator) -> None:
        super().__init__(game, rng)
        if game.encoding is None:
            raise InputError(f"it needs an encoding, and {game.title} has none")
        self.encoding = game.encoding
        self.cells = len(self.encoding.cells(game.start()))
        self.width = self.encoding.width or math.isqrt(self.cells)
        self.mirrored_actions = np.array(self.encoding.mirror, np.intp)
        self.mirrored_inputs = np.arange(self.cells + 1)
        if self.encoding.mirror:
            self.mirrored_inputs[:-1] = np.arange(self.cells).reshape(-1, self.width)[:, ::-1].flat

    def cell_at(self, row: int, column: int) -> int | None:
        cell = row * self.width + column
        return cell if 0 <= column < self.width and 0 <= cell < self.cells else None

    def runs(self, longest: int = RUN_LENGTH) -> list[list[int]]:
        """Every straight run of that many cells or, on a small board, of as many as fit."""
        length = min(longest, max(self.width, self.cells // self.width))
        lines = (
            [self.cell_at(row + n * down, column + n * across) for n in range(length)]
            for row, column in (divmod(start, self.width) for start in range(self.cells))
            for down, across in DIRECTIONS
        )
        return [[cell or 0 for cell in line] for line in lines if None not in line]

    def encode(self, states: Sequence[Any]) -> Array:
        cells, turn = self.encoding.cells, self.game.turn
        rows = b"".join([bytes(cells(state)) + (b"\0", b"\1")[turn(state)] for state in states])
        return np.frombuffer(rows, np.uint8).reshape(len(states), self.cells + 1)

    def observe(self, states: Sequence[Any]) -> Positions:
        action, count = self.encoding.action, self.encoding.actions
        moves = [{action(move): move for move in self.game.moves(state)} for state in states]
        legal = np.zeros((len(states), count), bool)
        legal.flat[[row * count + a for row, actions in enumerate(moves) for a in actions]] = True
        return Positions(states, moves, self.encode(states), legal)

    def act(
        self, positions: Positions, rng: np.random.Generator, exploration: float = 0.0
    ) -> Array:
        """An epsilon-greedy action for each position. Ties are broken at random."""
        values = np.where(positions.legal, self.values(positions), -np.inf)
        exploring = rng.random((len(values), 1)) < exploration
        candidates = positions.legal & (exploring | (values == values.max(1, keepdims=True)))
        actions: Array = np.where(candidates, rng.random(values.shape), -1).argmax(1)
        return actions

    def choose(self, request: Request, limits: Limits) -> Decision:
        positions = self.observe([request.state])
        action = int(self.act(positions, np.random.default_rng(request.rng.getrandbits(64)))[0])
        chance = (1 + float(self.values(positions)[0, action])) / 2
        return Decision(positions.moves[0][action], Score.from_chance(chance))

    def greedy_moves(self, states: Sequence[Any], rng: np.random.Generator) -> list[Move]:
        positions = self.observe(states)
        actions = self.act(positions, rng).tolist()
        return [moves[action] for moves, action in zip(positions.moves, actions, strict=True)]

    def trainer(self, recipe: Recipe, opponent: Callable[[str], Opponent]) -> Trainer:
        self.prepare(recipe)
        return BatchTrainer(self, recipe, opponent)

    def prepare(self, recipe: Recipe) -> None:
        """Allocate whatever training needs."""

    def train_batch(
        self, games: int, recipe: Recipe, progress: float, opponent: Opponent | None = None
    ) -> None:
        """Play some games, by self-play if there is no opponent, and learn from them."""
        exploration = recipe.exploration.at(progress)
        self.learn(play_batch(self, games, exploration, recipe.rewards, opponent), recipe, progress)

    @abstractmethod
    def values(self, positions: Positions) -> Array:
        """The expected reward of each action. Illegal actions may have any value."""

    @abstractmethod
    def learn(self, experience: Experience, recipe: Recipe, progress: float) -> None:
        """Update the weights. `progress` runs from 0 to 1 over the training run."""


class BatchTrainer(Trainer):
    def __init__(self, agent: Agent, recipe: Recipe, opponent: Callable[[str], Opponent]) -> None:
        self._agent, self._recipe, self._opponent = agent, recipe, opponent
        self._opponents = [opponent(spec) for spec in recipe.opponents]

    def train(self, max_games: int, progress: float) -> int:
        agent, recipe, opponents = self._agent, self._recipe, self._opponents
        opponent = opponents[int(progress * len(opponents))] if opponents else None
        count = min(max_games, BATCH_AGAINST_OPPONENT if opponent else agent.batch)
        agent.train_batch(count, recipe, progress, opponent)
        return count

    def exams(self, stopped: Callable[[], bool]) -> dict[str, Exam]:
        # Without an evaluation, Medium would first have to learn the game itself.
        level = "medium" if has_evaluation(self._agent.game) else "easy"
        games = {"random": 200, level: 60}
        return {spec: Exam(self._opponent(spec), count, count) for spec, count in games.items()}


def play_batch(
    agent: Agent, count: int, exploration: float, rewards: Rewards, opponent: Opponent | None
) -> Experience:
    """Play some games in lockstep, so that the agent decides in all of them at once.

    Against an opponent, it takes each side in turn.
    """
    first = agent.games_played
    episodes = [Episode(agent.game, (first + n) % 2 if opponent else None) for n in range(count)]
    last_rows = {episode: [END, END] for episode in episodes}  # Each side's latest move.
    inputs, legal, actions = [], [], []
    next_rows: list[int] = []
    running = episodes
    while running := [episode for episode in running if episode.wait_for_turn(opponent)]:
        positions = agent.observe([episode.states[-1] for episode in running])
        chosen = agent.act(positions, agent.rng, exploration)
        inputs.append(positions.inputs)
        legal.append(positions.legal)
        actions.append(chosen)
        sides = positions.inputs[:, -1].tolist()
        turns = zip(running, sides, positions.moves, chosen.tolist(), strict=True)
        for episode, side, moves, action in turns:
            rows = last_rows[episode]
            if rows[side] != END:
                next_rows[rows[side]] = len(next_rows)
            rows[side] = len(next_rows)
            next_rows.append(END)
            episode.play(moves[action])

    earned = np.full(len(next_rows), rewards.step, np.float32)
    for episode, rows in last_rows.items():
        for side, row in enumerate(rows):
            if row != END:
                earned[row] = rewards.at_end(episode.winner, side)
    return Experience(
        episodes,
        np.concatenate(inputs),
        np.concatenate(legal),
        np.concatenate(actions),
        earned,
        np.array(next_rows),
    )
