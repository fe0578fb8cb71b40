"""Training a `PolicyEvaluation`: its score, its policy and its map of ownership, by Adam.

The policy learns to rank the few moves that were played out as their scores did. The ownership map
learns who will hold each place, which says far more about a position than one result does.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from boardgames.ai.learning.value.convolution import OWNERSHIP_MAP
from boardgames.ai.learning.value.effort import MOVES_SAMPLED
from boardgames.ai.learning.value.evaluation import (
    Floats,
    Indices,
    Optimiser,
    Rows,
    ScoredMoves,
    first_moments,
)
from boardgames.ai.learning.value.features import TURN
from boardgames.ai.learning.value.planes import ownership
from boardgames.ai.learning.value.policy import TERMS
from boardgames.ai.learning.value.policy_evaluation import SCORE, PolicyEvaluation
from boardgames.ai.learning.value.territory import TerritoryEvaluation

RATE = 0.036
"""The learning rate is this over the number of channels."""
MAX_SCORE, MIN_SPREAD = 3.0, 0.01
OWNERSHIP_DECAY, OWNERSHIP_LAMBDA = 0.95, 0.95
NO_MOVE = 1e4
"""As the crowding of a move that is not there, it gives a probability of 0."""


class PolicyOptimiser(Optimiser):
    """Its arrays have a row for each row of the replay buffer."""

    batch, replay_ratio = 32, 3
    sharpness = 1.5
    """The policy's target is a softmax of the scores, times this over their spread."""
    ownership_weight = 4.0

    def __init__(self, evaluation: PolicyEvaluation, capacity: int) -> None:
        self._evaluation = evaluation
        size, symmetries = evaluation.planes.lattice.size, evaluation.shape.symmetries
        self._terms = np.zeros((capacity, MOVES_SAMPLED, TERMS), np.int32)
        self._crowding = np.zeros((capacity, MOVES_SAMPLED), np.float32)
        self._probabilities = np.zeros((capacity, MOVES_SAMPLED), np.float32)
        self._owners = np.zeros((capacity, size), np.float16)
        self._moved_terms = [evaluation.policy.moved_terms(image) for image in symmetries]
        self._moved_places = [np.array(image[1 : size + 1]) - 1 for image in symmetries]
        self._gradients = np.zeros_like(evaluation.network.flat)
        self._gradient_views = evaluation.network.views(self._gradients)
        self._rate = RATE / evaluation.network.size.channels
        self._moments = first_moments(self._gradients)

    def store_game(self, at: Indices, rows: Rows, choices: Sequence[ScoredMoves]) -> None:
        self._terms[at] = self._evaluation.policy.zero
        self._crowding[at] = NO_MOVE
        self._probabilities[at] = 0
        for row, (moves, scores, _, shortlist) in zip(at[1:].tolist(), choices, strict=True):
            assert shortlist is not None
            used, clipped = slice(len(moves)), scores.clip(-MAX_SCORE, MAX_SCORE)
            self._terms[row, used] = shortlist.terms
            self._crowding[row, used] = shortlist.crowding
            spread = clipped.std() + MIN_SPREAD
            self._probabilities[row, used] = _softmax(self.sharpness * clipped / spread)
        signs = _signs(rows)[:, None]
        owners = signs * ownership(self._evaluation.inputs(rows)[0])[:, :-1]
        self._look_ahead(owners, rows, choices)
        self._owners[at] = signs * owners

    def step(self, at: Indices, rows: Rows, targets: Floats, symmetry: int, decay: float) -> None:
        evaluation, policy = self._evaluation, self._evaluation.policy
        activations = evaluation.run(rows)
        outputs = activations.outputs

        # The gradients of three cross-entropies, by the outputs.
        by_outputs = np.zeros_like(outputs)
        by_outputs[:, SCORE] = np.tanh(outputs[:, SCORE]) - _signs(rows) * targets

        owned = slice(OWNERSHIP_MAP, policy.zero, policy.maps)
        owners = self._owners[at].take(self._moved_places[symmetry], axis=1)
        weight = self.ownership_weight / owners.shape[1]
        by_outputs[:, owned] = weight * (np.tanh(outputs[:, owned]) - owners)

        terms = self._moved_terms[symmetry].take(self._terms[at])
        terms += outputs.shape[1] * np.arange(len(at), dtype=np.int32)[:, None, None]
        wanted = self._probabilities[at]
        found = _softmax(outputs.take(terms).sum(axis=2) - self._crowding[at])
        by_logits = found * wanted.sum(axis=1, keepdims=True) - wanted
        np.add.at(by_outputs.ravel(), terms.ravel(), by_logits.repeat(TERMS))

        network = evaluation.network
        network.backward(activations, by_outputs, self._gradient_views)
        evaluation.compiled.adam(network.flat, self._gradients, *self._moments, self._rate * decay)

    def _look_ahead(self, owners: Floats, rows: Rows, choices: Sequence[ScoredMoves]) -> None:
        """Turn the owners in each position into targets: their mean over the next moves."""
        for later, earlier in pairwise(owners):
            earlier += OWNERSHIP_DECAY * (later - earlier)


class TerritoryOptimiser(PolicyOptimiser):
    exploration, sharpness, ownership_weight = 0.03, 2.0, 16.0
    _evaluation: TerritoryEvaluation

    def _look_ahead(self, owners: Floats, rows: Rows, choices: Sequence[ScoredMoves]) -> None:
        """The targets are the owners at the end, by TD(lambda). A random move cuts the trace."""
        for (later, earlier), row, choice in zip(pairwise(owners), rows, choices, strict=False):
            (best,) = choice.played.values()
            predicted = self._evaluation.owners(best)
            trace = OWNERSHIP_LAMBDA if best.row == row.tobytes() else 0
            earlier[:] = predicted + trace * (later - predicted)


def _signs(rows: Rows) -> Floats:
    """What turns side 0's values into those of each row's side to move, and back."""
    return 1 - 2 * rows[:, TURN].astype(np.float32)


def _softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    probabilities: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return probabilities
