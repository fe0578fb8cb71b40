"""An n-tuple network: the value of a position is a sum of weights, one for each tuple of cells.

It values the position after a move, for the side that made it, and each side has its own weights.
Each tuple starts as a straight run of cells, and grows by a random walk.
Playing needs numpy alone; learning is compiled, in `temporal`.
"""

from collections.abc import Mapping

import numpy as np

from boardgames.ai import jit
from boardgames.ai.jit.kernels import load_kernel
from boardgames.ai.learning.agent import RUN_LENGTH, Agent, Experience, Positions
from boardgames.ai.learning.episode import Opponent
from boardgames.ai.learning.model import Array, checked_array
from boardgames.ai.learning.recipe import Recipe
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.phrase import tr

MODULE = "boardgames.ai.learning.temporal"
TUPLES = 76
MAX_LENGTH, MAX_WEIGHTS = 7, 4**7
"""The most cells in one tuple, and the most weights in its table."""


class NTuple(Agent):
    id = "ntuple"
    batch = 500

    def __init__(self, game: AnyGame, rng: np.random.Generator) -> None:
        super().__init__(game, rng)
        kinds = self.encoding.kinds
        length = 1
        while length < min(MAX_LENGTH, self.cells) and kinds ** (length + 1) <= MAX_WEIGHTS:
            length += 1
        mirrored = self.mirrored_inputs
        runs = self.runs(min(RUN_LENGTH, length))
        runs = [run for run in runs if sorted(run) <= sorted(mirrored[run])]  # One of each pair.
        rng.shuffle(runs)
        self.tuples = np.array([self._grow(runs[n % len(runs)], length) for n in range(TUPLES)])
        self.weights = np.zeros((2, TUPLES, kinds**length), np.float32)
        self.errors = np.zeros((*self.weights.shape, 2), np.float32)
        """For temporal coherence: each weight's sum of errors, and sum of absolute errors."""

    def lookups(self) -> tuple[Array, Array]:
        """`strides` and `starts`: `cells @ strides + starts` are the indices of a side's weights.

        Each tuple is also looked up in the mirror image of the position.
        """
        count, length = self.tuples.shape
        images = [self.tuples, self.mirrored_inputs[self.tuples]][: 1 + bool(self.encoding.mirror)]
        tuples = np.concatenate(images)
        strides = np.zeros((self.cells, len(tuples)), np.int64)
        strides[tuples, np.arange(len(tuples))[:, None]] = self.encoding.kinds ** np.arange(length)
        return strides, np.arange(len(tuples)) % count * self.weights.shape[2]

    def prepare(self, recipe: Recipe) -> None:
        kernel = load_kernel(self.game)
        if not kernel.cells:
            raise InputError(f"ntuple cannot learn {self.game.title}: its kernel gives no cells")
        self._compiled = jit.load(MODULE).CompiledTrainer(self, kernel)

    def values(self, positions: Positions) -> Array:
        """From -1 to 1. A move that wins on the spot is worth 1."""
        game = self.game
        values = np.zeros(positions.legal.shape)
        places = [(row, action) for row, moves in enumerate(positions.moves) for action in moves]
        results = [game.play(positions.states[row], positions.moves[row][a]) for row, a in places]
        rows, actions = np.array(places).T
        strides, starts = self.lookups()
        indices = (self.encode(results)[:, :-1] @ strides.astype(float)).astype(int) + starts
        sides = positions.inputs[rows, -1:]
        values[rows, actions] = np.tanh(self.weights.reshape(2, -1)[sides, indices].sum(1))
        for place, side, result in zip(places, sides[:, 0].tolist(), results, strict=True):
            if (outcome := game.outcome(result)) and outcome.winner == side:
                values[place] = np.nextafter(1, 2)
        return values

    def train_batch(
        self, games: int, recipe: Recipe, progress: float, opponent: Opponent | None = None
    ) -> None:
        if opponent:
            super().train_batch(games, recipe, progress, opponent)
        else:
            self._compiled.self_play(games, recipe, progress)

    def learn(self, experience: Experience, recipe: Recipe, progress: float) -> None:
        for episode in experience.episodes:
            self._compiled.learn_from(episode, recipe, progress)

    def arrays(self) -> dict[str, Array]:
        """Most patterns never occur, so only the weights that have been updated are stored."""
        errors = self.errors.reshape(-1, 2)
        used = np.flatnonzero(errors[:, 1])
        return {
            "tuples": self.tuples.astype(np.int64),
            "places": used.astype(np.int64),
            "weights": self.weights.reshape(-1)[used],
            "errors": errors[used],
        }

    def restore(self, arrays: Mapping[str, Array]) -> None:
        tuples = checked_array(arrays, "tuples", np.int64, self.tuples.shape)
        used = checked_array(arrays, "places", np.int64, (None,))
        for numbers, limit in ((tuples, self.cells), (used, self.weights.size)):
            if ((numbers < 0) | (numbers >= limit)).any():
                raise InputError(tr("it is damaged: it points outside its own tables"))
        self.tuples = tuples
        self.weights.reshape(-1)[used] = checked_array(arrays, "weights", np.float32, used.shape)
        errors = checked_array(arrays, "errors", np.float32, (len(used), 2))
        self.errors.reshape(-1, 2)[used] = errors

    def _grow(self, run: list[int], length: int) -> list[int]:
        cells, here = set(run), int(self.rng.choice(run))
        while len(cells) < length:
            down, across = self.rng.integers(-1, 2, 2).tolist()
            step = self.cell_at(here // self.width + down, here % self.width + across)
            here = here if step is None else step
            cells.add(here)
        return sorted(cells, reverse=True)
