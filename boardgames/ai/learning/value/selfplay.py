"""Training by self-play: one ply deep, with TD(lambda) targets and a replay buffer.

A roll is worth the mean of its outcomes, and its luck is taken out of the targets before it.
"""

import math
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from boardgames.ai.learning.value.clicks import steps_in
from boardgames.ai.learning.value.evaluation import (
    WIN,
    Evaluation,
    Indices,
    Observation,
    Optimiser,
    Rows,
    ScoredMoves,
    result_for,
)
from boardgames.ai.learning.value.features import TURN
from boardgames.ai.learning.value.pattern_evaluation import PatternEvaluation
from boardgames.ai.learning.value.pattern_training import PatternOptimiser
from boardgames.ai.learning.value.policy_evaluation import PolicyEvaluation
from boardgames.ai.learning.value.policy_training import PolicyOptimiser, TerritoryOptimiser
from boardgames.ai.learning.value.symmetry import Swap
from boardgames.ai.learning.value.territory import TerritoryEvaluation
from boardgames.core.chance import Chances, chances_in, has_chance, roll

MIN_DECAY = 0.03
SMOOTHING = 0.02  # The newest game's weight in the running means.
LAMBDA, DISCOUNT = 0.8, 0.997
DISCOUNT_PER_GAME = 0.25
"""A win that is a whole game away is worth about this much less than an immediate one."""
DISCOUNT_WITH_CHANCE = 0.9998
"""There, a value is shown as the chance to win, so it must not shrink much."""
LEADER_EXPLORATION, TOLERATED_LEAD = 0.4, 0.3
"""A side that wins most games explores more, or the other would only ever learn that it loses."""
MAX_OPENING_PLIES = 4
HABIT_SHARE, MAX_HABIT_PLIES = 0.75, 40
FIRST_PLY_LIMIT, MAX_PLIES = 400, 3_200
"""A game that reaches the limit is a draw. The limit doubles if that game was not repeating."""
WINDOW, MIN_WINDOW = 4, 128
"""It learns from about the newest quarter of all positions."""
REPLAY_ROWS, MAX_REPLAY_BYTES = 100_000, 30_000_000
SMALL_GAME_POSITIONS, FEW_VISITS, ENOUGH_VISITS = 20_000, 3, 30
FIRST_SWAP_TEST, MAX_SWAP_ERROR = 8_000, 0.2


class _Step(NamedTuple):
    """A position of a game, its value for side 0 by its best move, and whether that was played.

    At a roll, `luck` is how much better the outcome was than that value.
    """

    here: Observation
    choices: ScoredMoves
    value: float
    was_best: bool
    luck: float = 0.0


class _Habit(NamedTuple):
    """For its first `plies`, one side plays only one kind of move, where it can.

    Otherwise both might place all their walls first, and never learn to meet a pawn that just runs.
    """

    side: int
    kind: int
    plies: int

    def best_of(self, choices: ScoredMoves) -> int:
        assert choices.shortlist is not None
        return int((choices.scores + 2 * WIN * (choices.shortlist.kinds == self.kind)).argmax())


class SelfPlay:
    def __init__(self, evaluation: Evaluation, seed: int) -> None:
        evaluation.speed_up(wait=True)
        self.evaluation = evaluation
        self.positions = 0
        self._chances = chances_in(evaluation.game)
        self._rng, self._sampler = Random(seed), np.random.default_rng(seed)
        shape, width = evaluation.shape, evaluation.shape.slots.width
        self._rows = np.zeros((min(REPLAY_ROWS, MAX_REPLAY_BYTES // width), width), np.uint8)
        self._targets = np.zeros(len(self._rows), np.float32)
        self._images = np.array([[*image, *range(len(image), width)] for image in shape.symmetries])
        self._mean_plies = 100.0
        self._lead = 0.0  # Side 0's recent mean result.
        self.swap: Swap | None = None
        self._next_swap_test = FIRST_SWAP_TEST
        self._samples_due = 0
        self._ply_limit = FIRST_PLY_LIMIT
        self._distinct: set[bytes] = set()
        self._optimiser = _optimiser_for(evaluation, len(self._rows))
        self._start = evaluation.observe(evaluation.game.start())

    @property
    def saturation(self) -> float:
        """Reaches 1, which ends training, once a small game's positions are all well visited."""
        if len(self._distinct) >= SMALL_GAME_POSITIONS:
            return 0.0
        visits = self.positions / (len(self._distinct) + 50)
        return visits / ENOUGH_VISITS if visits > FEW_VISITS else 0.0

    def play_a_game(self, progress: float) -> None:
        """Play one game and learn from it. The learning rate decays as `progress` nears 1."""
        decay = max(MIN_DECAY, 1 - progress)
        evaluation, rng, here = self.evaluation, self._rng, self._start
        opening = rng.randint(0, MAX_OPENING_PLIES)
        leads = (max(0, lead - TOLERATED_LEAD) for lead in (self._lead, -self._lead))
        exploration = [self._optimiser.exploration + LEADER_EXPLORATION * lead for lead in leads]
        habit = self._new_habit()
        steps: list[_Step] = []
        while not here.outcome and len(steps) < self._ply_limit:
            if chances := self._chances(here.state):
                step, here = self._roll(here, chances)
                steps.append(step)
                continue
            moves = evaluation.game.moves(here.state)
            choices = evaluation.sample_moves(here, moves, self._sampler)
            index = best = int(choices.scores.argmax())
            if len(steps) < habit.plies and here.row[TURN] == habit.side:
                index = habit.best_of(choices)
            elif len(steps) < opening or rng.random() < exploration[here.row[TURN]]:
                index = evaluation.explore(choices, rng)
            value = evaluation.value_of(here, choices, best)
            child = evaluation.child(here, choices, index)
            for other in choices.played.keys() - {best}:  # A long game could not keep them all.
                del choices.played[other]
            steps.append(_Step(here, choices, -value if here.row[TURN] else value, index == best))
            here = child
        if not here.outcome and len({bytes(step.here.row) for step in steps}) > 0.9 * len(steps):
            self._ply_limit = min(2 * self._ply_limit, MAX_PLIES)
        self._store_game(steps, here)
        if self.positions >= self._next_swap_test and evaluation.shape.swaps and not self.swap:
            self._next_swap_test += self._next_swap_test // 3
            self.swap = self._find_swap()
        self._samples_due += self._optimiser.replay_ratio * len(steps)
        while self._samples_due >= self._optimiser.batch:
            self._samples_due -= self._optimiser.batch
            self._train_step(decay)

    def _roll(self, here: Observation, chances: Chances) -> tuple[_Step, Observation]:
        outcomes = list(chances)
        choices = self.evaluation.score_moves(here, outcomes)
        values = np.tanh(-choices.scores if here.row[TURN] else choices.scores).tolist()
        mean = fmean(values, list(chances.values()))
        index = outcomes.index(roll(chances, self._rng))
        child = self.evaluation.child(here, choices, index)
        choices.played.clear()
        return _Step(here, choices, mean, True, values[index] - mean), child

    def _new_habit(self) -> _Habit:
        board, rng = self.evaluation.shape.board, self._rng
        kinds = [n for n, kind in enumerate(board.move_kinds if board else ()) if steps_in(kind)]
        if len(kinds) < 2 or rng.random() > HABIT_SHARE:
            return _Habit(0, 0, 0)
        return _Habit(rng.randrange(2), rng.choice(kinds), rng.randrange(MAX_HABIT_PLIES))

    def _store_game(self, steps: list[_Step], end: Observation) -> None:
        """Put a game's targets in the replay buffer. The trace is cut at each random move."""
        target = math.tanh(result_for(0, end.outcome)) if end.outcome else 0.0
        self._lead += SMOOTHING * (target - self._lead)
        self._mean_plies += SMOOTHING * (len(steps) - self._mean_plies)
        discount = min(DISCOUNT, 1 - DISCOUNT_PER_GAME / max(self._mean_plies, 10))
        discount = DISCOUNT_WITH_CHANCE if has_chance(self.evaluation.game) else discount
        rows, targets = [end.row], [target]
        trace = 1.0
        for here, _, value, was_best, luck in reversed(steps):
            target = discount * (value + trace * was_best * (target - luck - value))
            rows.append(here.row)
            targets.append(target)
            trace = LAMBDA
        places = np.arange(self.positions, self.positions + len(rows)) % len(self._rows)
        self._rows[places] = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
        self._targets[places] = targets
        choices = [step.choices for step in reversed(steps)]
        self._optimiser.store_game(places, self._rows[places], choices)
        self.positions += len(rows)
        if len(self._distinct) < SMALL_GAME_POSITIONS:
            self._distinct.update(map(bytes, rows))

    def _find_swap(self) -> Swap | None:
        """The exchange of sides that negates the learned values, if exactly one clearly does."""
        rows = self._rows[self._sample(1_000)]
        own = self.evaluation.values(rows)
        swaps = self.evaluation.shape.swaps
        images = (self.evaluation.values(self._swapped(rows, swap)) for swap in swaps)
        errors = [np.square(own + other).sum() / np.square([own, other]).sum() for other in images]
        best, second, *_ = *sorted(errors), math.inf, math.inf
        return swaps[errors.index(best)] if best < min(MAX_SWAP_ERROR, 0.6 * second) else None

    def _swapped(self, rows: Rows, swap: Swap) -> Rows:
        places, swapped = slice(1, self.evaluation.shape.slots.first_amount), rows.copy()
        swapped[:, swap.slots] = rows[:, : len(swap.slots)]
        swapped[:, places] = np.array(swap.kinds, np.uint8).take(swapped[:, places])
        swapped[:, TURN] ^= 1
        return swapped

    def _sample(self, count: int) -> Indices:
        """Random indices of the replay buffer."""
        window = min(self.positions // WINDOW + MIN_WINDOW, self.positions, len(self._rows))
        return (self.positions - 1 - self._sampler.integers(0, window, count)) % len(self._rows)

    def _train_step(self, decay: float) -> None:
        picked = self._sample(self._optimiser.batch)
        symmetry = self._rng.randrange(len(self._images))
        rows = self._rows.take(picked, 0).take(self._images[symmetry], 1)
        targets = self._targets[picked]
        if self.swap:
            rows[::2], targets[::2] = self._swapped(rows[::2], self.swap), -targets[::2]
        self._optimiser.step(picked, rows, targets, symmetry, decay)


def _optimiser_for(evaluation: Evaluation, capacity: int) -> Optimiser:
    if isinstance(evaluation, TerritoryEvaluation):
        return TerritoryOptimiser(evaluation, capacity)
    if isinstance(evaluation, PolicyEvaluation):
        return PolicyOptimiser(evaluation, capacity)
    assert isinstance(evaluation, PatternEvaluation)
    return PatternOptimiser(evaluation)
