"""Learning by self-play: one ply deep, by temporal differences, with replay."""

import math
from collections import Counter
from random import Random

import numpy as np
from numpy.typing import NDArray

from boardgames.ai.learning.value.evaluation import Evaluation, Seen, result_for
from boardgames.ai.learning.value.features import TURN
from boardgames.ai.learning.value.patterns import table_sizes
from boardgames.ai.learning.value.survey import Shape
from boardgames.ai.learning.value.symmetry import Swap

TABLE_RATE, NETWORK_RATE = 0.005, 0.003
LAMBDA, DISCOUNT = 0.8, 0.997
HANDICAP = 0.4
"""A side that wins most games explores more, or the other would only ever learn that it loses."""
HASTE = 0.25
"""A win that is a whole game away is worth about this much less than one at hand."""
EXPLORATION, MOST_OPENING_PLIES = 0.07, 4
MOST_PLIES, LONGEST_GAME = 400, 3_200
"""A game that gets to the first is a draw. That is raised if it was getting somewhere."""
BATCH, REPLAYS = 128, 6
FEW_POSITIONS, MEETINGS = 20_000, 30
MEMORY, MOST_MEMORY_BYTES = 100_000, 30_000_000
FIRST_TRIAL, MOST_MISFIT = 8_000, 0.2

Rows = NDArray[np.uint8]


class SelfPlay:
    def __init__(self, evaluation: Evaluation, seed: int) -> None:
        self.evaluation = evaluation
        self.positions = 0
        self._rng, self._sampler = Random(seed), np.random.default_rng(seed)
        shape, width = evaluation.shape, evaluation.shape.slots.width
        self._rows = np.zeros((min(MEMORY, MOST_MEMORY_BYTES // width), width), np.uint8)
        self._targets = np.zeros(len(self._rows), np.float32)
        self._images = np.array([[*image, *range(len(image), width)] for image in shape.symmetries])
        self._usual_plies, self._lead = 100.0, 0.0
        self.swap: Swap | None = None
        self._next_trial = FIRST_TRIAL
        self._owed, self._most_plies = 0.0, MOST_PLIES
        self._met: set[bytes] = set()
        self._table_slopes = np.zeros_like(evaluation.tables)
        self._slopes, self._means, self._squares = np.zeros(
            (3, len(evaluation.network)), np.float32
        )
        self._squares += 1  # So that its first steps are small.
        self._rates = _table_rates(shape)
        self._network_rate = NETWORK_RATE if shape.has_network else NETWORK_RATE / 10
        self._touched = np.zeros(2 * BATCH * len(shape.patterns), np.int32)
        self._start = evaluation.see(evaluation.game.start())

    @property
    def saturation(self) -> float:
        """It reaches 1 once a small game's positions have been met often enough."""
        if len(self._met) >= FEW_POSITIONS:
            return 0.0
        return self.positions / (MEETINGS * (len(self._met) + 50))

    def play_a_game(self, progress: float) -> None:
        """Its steps shrink as the training's `progress` nears 1."""
        pace = max(0.03, 1 - progress)
        evaluation, rng, here = self.evaluation, self._rng, self._start
        opening = rng.randint(0, MOST_OPENING_PLIES)
        exploration = [EXPLORATION + HANDICAP * max(0, way * self._lead - 0.3) for way in (1, -1)]
        steps: list[tuple[Seen, float, bool]] = []
        while not here.outcome and len(steps) < self._most_plies:
            choices = evaluation.choices(here, evaluation.game.moves(here.state))
            index = best = int(choices.scores.argmax())
            if len(steps) < opening or rng.random() < exploration[here.row[TURN]]:
                index = rng.randrange(len(choices.moves))
            value = math.tanh(choices.scores[best])
            steps.append((here, -value if here.row[TURN] else value, index == best))
            here = evaluation.reach(here, choices, index)
        if not here.outcome and len({bytes(step[0].row) for step in steps}) > 0.9 * len(steps):
            self._most_plies = min(2 * self._most_plies, LONGEST_GAME)
        self._learn_from(steps, here)
        if self.positions >= self._next_trial and not self.swap:
            self._next_trial += self._next_trial // 3
            self.swap = self._fair_swap()
        self._owed += REPLAYS * len(steps)
        while self._owed >= BATCH:
            self._owed -= BATCH
            self._step(pace)

    def _learn_from(self, steps: list[tuple[Seen, float, bool]], end: Seen) -> None:
        """What followed a random move says nothing of the position before it."""
        later = math.tanh(result_for(0, end.outcome)) if end.outcome else 0.0
        self._lead += 0.02 * (later - self._lead)
        self._usual_plies += 0.02 * (len(steps) - self._usual_plies)
        discount = min(DISCOUNT, 1 - HASTE / max(self._usual_plies, 10))
        rows, targets, trust = [end.row], [later], 1.0
        for here, value, was_best in reversed(steps):
            later = discount * (value + trust * was_best * (later - value))
            rows.append(here.row)
            targets.append(later)
            trust = LAMBDA
        places = np.arange(self.positions, self.positions + len(rows)) % len(self._rows)
        self._rows[places] = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
        self._targets[places] = targets
        self.positions += len(rows)
        if len(self._met) < FEW_POSITIONS:
            self._met.update(map(bytes, rows))

    def _fair_swap(self) -> Swap | None:
        """The exchange of sides that fits what it has learned, if one clearly does."""
        rows = self._rows[self._recent(1_000)]
        own, swaps = self.evaluation.values(rows), self.evaluation.shape.swaps
        images = (self.evaluation.values(self._swapped(rows, swap)) for swap in swaps)
        misfits = [np.square(own + other).sum() / np.square([own, other]).sum() for other in images]
        best, second, *_ = *sorted(misfits), math.inf, math.inf
        return swaps[misfits.index(best)] if best < min(MOST_MISFIT, 0.6 * second) else None

    def _swapped(self, rows: Rows, swap: Swap) -> Rows:
        places, swapped = slice(1, self.evaluation.shape.slots.first_amount), rows.copy()
        swapped[:, swap.slots] = rows[:, : len(swap.slots)]
        swapped[:, places] = np.array(swap.kinds, np.uint8).take(swapped[:, places])
        swapped[:, TURN] ^= 1
        return swapped

    def _recent(self, count: int) -> NDArray[np.int64]:
        reach = min(self.positions // 4 + BATCH, self.positions, len(self._rows))
        return (self.positions - 1 - self._sampler.integers(0, reach, count)) % len(self._rows)

    def _step(self, pace: float) -> None:
        evaluation, compiled = self.evaluation, self.evaluation.compiled
        picked, image = self._recent(BATCH), self._images[self._rng.randrange(len(self._images))]
        rows, targets = self._rows.take(picked, 0).take(image, 1), self._targets[picked]
        if self.swap:
            rows[::2], targets[::2] = self._swapped(rows[::2], self.swap), -targets[::2]
        slopes = self._table_slopes, *evaluation.layers(self._slopes)
        count = compiled.slopes(rows, targets, self._touched, *evaluation.parts, *slopes)
        tables = (each.reshape(-1) for each in (evaluation.tables, slopes[0], evaluation.squares))
        compiled.adagrad(*tables, self._rates, self._touched[:count], pace)
        compiled.adam(
            evaluation.network, self._slopes, self._means, self._squares, self._network_rate * pace
        )


def _table_rates(shape: Shape) -> NDArray[np.float32]:
    """A table that many patterns share meets more evidence, and so can take larger steps."""
    users = Counter(table for pattern in shape.patterns for table in pattern[:2])
    sizes, base = table_sizes(shape.patterns), len(shape.slots.kinds) + 1
    rates = [
        TABLE_RATE * max(1, users[n] / len(shape.symmetries)) ** 0.5 for n in range(len(sizes))
    ]
    return np.repeat(np.array(rates, np.float32), [base**size for size in sizes])
