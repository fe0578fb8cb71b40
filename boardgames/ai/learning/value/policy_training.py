"""Training a `PolicyNetwork`: the targets of its policy and its ownership map, and its gradients.

The policy learns to rank the few moves that were played out as their scores did. The ownership map
learns who will hold each place, which says far more about a position than one result does.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from boardgames.ai.learning.value.convolution import OWNERSHIP_MAP, Activations
from boardgames.ai.learning.value.features import TURN
from boardgames.ai.learning.value.planes import ownership
from boardgames.ai.learning.value.policy import TERMS, Shortlist
from boardgames.ai.learning.value.policy_network import VALUE, PolicyNetwork

MOVES_PLAYED = 6
MAX_SCORE = 3.0
MIN_SPREAD = 0.01
SHARPNESS = 1.0
OWNERSHIP_DECAY, OWNERSHIP_WEIGHT = 0.95, 4.0
POLICY_WEIGHT = 1.0
NO_MOVE = 1e4
"""As the crowding of an unused row of the replay buffer, it gives a probability of 0."""

Floats = NDArray[np.float32]
Indices = NDArray[np.int64]


class PolicyTraining:
    """Its arrays have a row for each row of the replay buffer."""

    def __init__(
        self, model: PolicyNetwork, capacity: int, symmetries: Sequence[Sequence[int]]
    ) -> None:
        self._model = model
        size = model.planes.lattice.size
        self._terms = np.zeros((capacity, MOVES_PLAYED, TERMS), np.int32)
        self._crowding = np.zeros((capacity, MOVES_PLAYED), np.float32)
        self._probabilities = np.zeros((capacity, MOVES_PLAYED), np.float32)
        self._owners = np.zeros((capacity, size), np.float16)
        self._moved_terms = [model.policy.moved_terms(image) for image in symmetries]
        self._moved_places = [np.array(image[1 : size + 1]) - 1 for image in symmetries]
        self.gradients = np.zeros_like(model.network.flat)
        self._gradient_views = model.network.views(self.gradients)

    def store_game(
        self, at: Indices, rows: NDArray[np.uint8], tried: Sequence[tuple[Shortlist, Floats]]
    ) -> None:
        """The positions come last first. `tried` is the moves and scores of all but the last."""
        self._terms[at], self._crowding[at] = self._model.policy.zero, NO_MOVE
        self._probabilities[at] = 0
        for row, (shortlist, scores) in zip(at[1:].tolist(), tried, strict=True):
            used = slice(len(scores))
            scores = scores.clip(-MAX_SCORE, MAX_SCORE)
            self._terms[row, used], self._crowding[row, used] = shortlist.terms, shortlist.crowding
            self._probabilities[row, used] = _softmax(SHARPNESS * scores / (scores.std() + MIN_SPREAD))
        signs = 1 - 2 * rows[:, TURN, None].astype(np.float32)
        planes, _ = self._model.planes.of(rows, self._model.fill_planes)
        owners = signs * ownership(planes)[:, :-1]
        for later, earlier in zip(owners, owners[1:], strict=False):
            earlier += OWNERSHIP_DECAY * (later - earlier)
        self._owners[at] = signs * owners

    def find_gradients(self, seen: Activations, at: Indices, symmetry: int, errors: Floats) -> None:
        """Set `gradients` for a batch. `errors` are those of its values, for the side to move."""
        outputs, network = seen.outputs, self._model.network
        by_outputs = np.zeros_like(outputs)
        by_outputs[:, VALUE] = errors

        size = self._owners.shape[1]
        owned = slice(OWNERSHIP_MAP, self._model.policy.zero, self._model.policy.maps)
        owners = self._owners[at].take(self._moved_places[symmetry], axis=1)
        by_outputs[:, owned] = OWNERSHIP_WEIGHT / size * (np.tanh(outputs[:, owned]) - owners)

        terms = self._moved_terms[symmetry].take(self._terms[at])
        terms += outputs.shape[1] * np.arange(len(at), dtype=np.int32)[:, None, None]
        wanted = self._probabilities[at]
        found = _softmax(outputs.take(terms).sum(axis=2) - self._crowding[at])
        by_logits = POLICY_WEIGHT * (found * wanted.sum(axis=1, keepdims=True) - wanted)
        np.add.at(by_outputs.ravel(), terms.ravel(), by_logits.repeat(TERMS))
        network.backward(seen, by_outputs, self._gradient_views)


def _softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    probabilities: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return probabilities
