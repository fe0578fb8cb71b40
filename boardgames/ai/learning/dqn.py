"""A deep Q-network, with replay, a target network and illegal moves masked.

Its first layer looks at each straight run of cells with the same weights, so a pattern that is
learned in one place is known in all.
"""

from collections.abc import Mapping

import numpy as np

from boardgames.ai.learning import network
from boardgames.ai.learning.agent import END, Agent, Experience, Positions
from boardgames.ai.learning.model import Array, checked_array
from boardgames.ai.learning.recipe import Recipe
from boardgames.core.game import AnyGame

FILTERS, HIDDEN = 12, 96
REPLAY_BYTES = 40 * 2**20
MINIBATCH = 256
REPLAY_RATIO = 2
"""How often a move is learned from, on average."""
TARGET_UPDATE_STEPS = 100
FINAL_RATE = 0.05
"""The learning rate falls evenly to this share of itself, so that the network settles."""


class DeepQ(Agent):
    id = "dqn"
    batch = 128

    def __init__(self, game: AnyGame, rng: np.random.Generator) -> None:
        super().__init__(game, rng)
        kinds = self.encoding.kinds
        self._runs = np.array([[*run, self.cells] for run in self.runs()])  # With the side to move.
        # A code for each side and kind of cell, in which the mover's pieces always come first.
        self._codes = np.tile(np.eye(kinds, dtype=np.float32), (2, 1))
        if kinds > 2:
            self._codes[[kinds + 1, kinds + 2]] = self._codes[[2, 1]]
        shapes = [
            (self._runs.shape[1] * kinds, FILTERS),
            (len(self._runs) * FILTERS, HIDDEN),
            (HIDDEN, self.encoding.actions),
        ]
        self._online = network.initial(shapes, rng)

    def prepare(self, recipe: Recipe) -> None:
        board = np.uint8, self.cells + 1
        row = np.dtype(
            [
                ("inputs", *board),
                ("action", np.int32),
                ("reward", np.float32),
                ("next_inputs", *board),
                ("next_legal", bool, self.encoding.actions),
            ]
        )
        self._replay = np.zeros(REPLAY_BYTES // row.itemsize, row)
        self._stored = self._steps = 0
        self._optimiser = network.Adam(self._online)

    def values(self, positions: Positions) -> Array:
        return network.forward(self._online, self._one_hot(positions.inputs))[-1]

    def learn(self, experience: Experience, recipe: Recipe, progress: float) -> None:
        self._store(experience)
        rate = recipe.learning_rate * (1 - (1 - FINAL_RATE) * progress)
        for _ in range(-(-REPLAY_RATIO * len(experience.actions) // MINIBATCH)):
            if self._steps % TARGET_UPDATE_STEPS == 0:
                self._target = [parameter.copy() for parameter in self._online]
            self._steps += 1
            rows = self._sample()
            legal = rows["next_legal"]
            values = network.forward(self._target, self._one_hot(rows["next_inputs"]))[-1]
            future = np.where(legal.any(1), np.where(legal, values, -np.inf).max(1), 0)
            targets = rows["reward"] + recipe.discount.at(progress) * future
            inputs = self._one_hot(rows["inputs"])
            _, gradients = network.loss_and_gradients(self._online, inputs, rows["action"], targets)
            self._optimiser.step(gradients, rate)

    def arrays(self) -> dict[str, Array]:
        return {f"parameters{index}": array for index, array in enumerate(self._online)}

    def restore(self, arrays: Mapping[str, Array]) -> None:
        self._online = [
            checked_array(arrays, name, np.float32, fresh.shape)
            for name, fresh in self.arrays().items()
        ]

    def _one_hot(self, inputs: Array) -> Array:
        numbers = inputs + inputs[:, -1:].astype(np.intp) * self.encoding.kinds
        return self._codes.take(numbers, axis=0).take(self._runs, axis=1)

    def _store(self, experience: Experience) -> None:
        next_rows, replay = experience.next_rows, self._replay
        places = (self._stored + np.arange(len(next_rows))) % len(replay)
        replay["inputs"][places] = experience.inputs
        replay["action"][places] = experience.actions
        replay["reward"][places] = experience.rewards
        replay["next_inputs"][places] = experience.inputs[next_rows]
        replay["next_legal"][places] = experience.legal[next_rows] & (next_rows != END)[:, None]
        self._stored += len(next_rows)

    def _sample(self) -> Array:
        """A minibatch from the replay buffer, half of it mirrored."""
        chosen = self.rng.integers(min(self._stored, len(self._replay)), size=MINIBATCH)
        rows = self._replay.take(chosen)
        if self.encoding.mirror:
            half = rows[: MINIBATCH // 2]
            for name in ("inputs", "next_inputs"):
                half[name] = half[name][:, self.mirrored_inputs]
            half["next_legal"] = half["next_legal"][:, self.mirrored_actions]
            half["action"] = self.mirrored_actions[half["action"]]
        return rows
