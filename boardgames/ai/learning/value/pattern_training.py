"""Training a `PatternEvaluation`: Adagrad for the tables, and Adam for the network."""

from collections import Counter

import numpy as np

from boardgames.ai.learning.value.evaluation import Floats, Indices, Optimiser, Rows, first_moments
from boardgames.ai.learning.value.pattern_evaluation import PatternEvaluation
from boardgames.ai.learning.value.patterns import table_sizes
from boardgames.ai.learning.value.survey import Shape

TABLE_RATE, NETWORK_RATE = 0.005, 0.003


class PatternOptimiser(Optimiser):
    batch, replay_ratio = 128, 6

    def __init__(self, evaluation: PatternEvaluation) -> None:
        self._evaluation, shape = evaluation, evaluation.shape
        self._table_gradients = np.zeros_like(evaluation.tables)
        self._gradients = np.zeros_like(evaluation.network)
        self._moments = first_moments(evaluation.network)
        self._rates = _table_rates(shape)
        self._network_rate = NETWORK_RATE if shape.has_network else NETWORK_RATE / 10
        self._touched = np.zeros(2 * self.batch * len(shape.patterns), np.int32)

    def step(self, at: Indices, rows: Rows, targets: Floats, symmetry: int, decay: float) -> None:
        evaluation, compiled = self._evaluation, self._evaluation.compiled
        gradients = self._table_gradients, *evaluation.layers(self._gradients)
        count = compiled.gradients(rows, targets, self._touched, *evaluation.parts, *gradients)
        tables = evaluation.tables, self._table_gradients, evaluation.squares
        compiled.adagrad(*map(np.ravel, tables), self._rates, self._touched[:count], decay)
        rate = self._network_rate * decay
        compiled.adam(evaluation.network, self._gradients, *self._moments, rate)


def _table_rates(shape: Shape) -> Floats:
    """Each weight's learning rate. A table that many patterns share can take larger steps."""
    users = Counter(table for pattern in shape.patterns for table in pattern[:2])
    sizes, base = table_sizes(shape.patterns), len(shape.slots.kinds) + 1
    sharers = [users[table] / len(shape.symmetries) for table in range(len(sizes))]
    rates = [TABLE_RATE * max(1, count) ** 0.5 for count in sharers]
    return np.repeat(np.array(rates, np.float32), [base**size for size in sizes])
