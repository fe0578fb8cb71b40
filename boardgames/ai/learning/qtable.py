"""Tabular Q-learning: a row of action values for each position, in a hash table of arrays."""

from collections.abc import Mapping
from hashlib import shake_128

import numpy as np

from boardgames.ai.learning.agent import END, Agent, Experience, Positions
from boardgames.ai.learning.model import Array, checked_array
from boardgames.ai.learning.recipe import Recipe
from boardgames.core.game import AnyGame

MAX_LOAD = 0.75
FREE = 0


class QTable(Agent):
    """A position and its mirror image share a row. Once full, the table adds no positions."""

    id = "q"
    batch = 256

    def __init__(self, game: AnyGame, rng: np.random.Generator) -> None:
        super().__init__(game, rng)
        # Stored keys depend on these, so they come from a hash that no library will change.
        self._factors = np.frombuffer(shake_128(b"q").digest(8 * (self.cells + 1)), "<u8")
        self._allocate(1)

    def prepare(self, recipe: Recipe) -> None:
        stored = self.arrays()
        wanted = recipe.megabytes * 2**20 // (8 + 4 * self.encoding.actions)
        self._fill(stored["keys"], stored["values"], wanted)

    def values(self, positions: Positions) -> Array:
        keys, flipped = self._hash(positions.inputs)
        return self._rows(self._find(keys), flipped)

    def learn(self, experience: Experience, recipe: Recipe, progress: float) -> None:
        keys, flipped = self._hash(experience.inputs)
        slots = self._find(keys)
        next_rows = experience.next_rows
        best = np.where(experience.legal, self._rows(slots, flipped), -np.inf).max(1)
        future = np.where(next_rows == END, 0, best[next_rows])
        targets = experience.rewards + recipe.discount.at(progress) * future

        self._insert(keys[(targets != 0) & (self._keys[slots] == FREE)])  # A zero needs no row.
        slots, actions = self._find(keys), experience.actions.copy()
        actions[flipped] = self.mirrored_actions[actions[flipped]]
        held = self._keys[slots] != FREE
        places = slots[held] * self.encoding.actions + actions[held]
        # An entry that occurs n times in a batch takes n steps toward the mean of its targets.
        places, group, counts = np.unique(places, return_inverse=True, return_counts=True)
        means = np.bincount(group, targets[held]) / counts
        table = self._values.reshape(-1)
        table[places] += (1 - (1 - recipe.learning_rate) ** counts) * (means - table[places])

    def arrays(self) -> dict[str, Array]:
        used = self._keys != FREE
        return {"keys": self._keys[used], "values": self._values[used]}

    def restore(self, arrays: Mapping[str, Array]) -> None:
        keys = checked_array(arrays, "keys", np.uint64, (None,))
        values = checked_array(arrays, "values", np.float32, (len(keys), self.encoding.actions))
        self._fill(keys, values)

    def _allocate(self, slots: int) -> None:
        self._keys = np.zeros(slots, np.uint64)
        self._values = np.zeros((slots, self.encoding.actions), np.float32)
        self._room = int(slots * MAX_LOAD)

    def _fill(self, keys: Array, values: Array, slots: int = 0) -> None:
        self._allocate(max(slots, int(len(keys) / MAX_LOAD) + 2))
        self._insert(keys)
        self._values[self._find(keys)] = values

    def _hash(self, inputs: Array) -> tuple[Array, Array]:
        """Each position's key, and whether that is the key of its mirror image."""
        own, mirrored = inputs @ self._factors, inputs @ self._factors[self.mirrored_inputs]
        return np.minimum(own, mirrored) | np.uint64(1 << 63), mirrored < own

    def _rows(self, slots: Array, flipped: Array) -> Array:
        rows: Array = self._values[slots]
        if flipped.any():
            rows[flipped] = rows[flipped][:, self.mirrored_actions]
        return rows

    def _find(self, keys: Array) -> Array:
        """The slot of each key or, for a new one, a free slot, whose values are zero."""
        slots = (keys % np.uint64(len(self._keys))).astype(np.intp)
        searching = np.arange(len(keys))
        while len(searching):
            found = self._keys[slots[searching]]
            searching = searching[(found != keys[searching]) & (found != FREE)]
            slots[searching] = (slots[searching] + 1) % len(self._keys)
        return slots

    def _insert(self, keys: Array) -> None:
        keys = np.unique(keys)[: self._room]
        self._room -= len(keys)
        while len(keys):  # Of several that want one slot, one gets it and the others look again.
            slots = self._find(keys)
            self._keys[slots] = keys
            keys = keys[self._keys[slots] != keys]
