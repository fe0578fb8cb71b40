"""A small residual convolutional network on any lattice, and its gradients, in numpy.

Its outputs for a position are one vector: some maps, as an entry for each place, and then some
scalars. Arrays have a blank place after the board's, which pads the convolutions.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardgames.ai.learning.value.lattice import Lattice

HIDDEN_UNITS = 32
KERNEL_REACH, MAX_NEIGHBOURS = 1.5, 8
"""A convolution sees this many gaps far: 3x3 squares, or a hexagon and its six neighbours."""
OWNERSHIP_MAP = 0

Floats = NDArray[np.float32]


class Size(NamedTuple):
    planes: int
    input_scalars: int
    channels: int
    layers: int
    maps: int
    output_scalars: int


class Weights(NamedTuple):
    """Views of one flat array, of the weights or of their gradients."""

    from_scalars: Floats
    to_maps: Floats
    to_hidden: Floats
    to_scalars: Floats
    biases: Floats
    first_kernel: Floats
    kernels: Floats


class Activations(NamedTuple):
    """The `outputs`, and what their gradients need. `patches` are each convolution's inputs."""

    outputs: Floats
    scalars: Floats
    patches: list[Floats]
    features: list[Floats]
    summary: Floats
    hidden: Floats


class ConvolutionalNetwork:
    def __init__(self, lattice: Lattice, size: Size, rng: np.random.Generator) -> None:
        self.size = size
        ahead = [way for way in lattice.nearest_offsets(KERNEL_REACH) if way > (0, 0)]
        ahead = ahead[: MAX_NEIGHBOURS // 2]
        # In this order, reversing the taps reverses each offset, as the gradients need.
        offsets = [*((-right, -down) for right, down in reversed(ahead)), (0, 0), *ahead]
        self._taps = np.ascontiguousarray(lattice.shifts(offsets).T, np.intp)
        self._pooling = np.full(lattice.size + 1, 1 / math.sqrt(lattice.size), np.float32) / 2
        self.map_entries = (lattice.size + 1) * size.maps
        summary = size.channels + size.planes + size.input_scalars + 1
        self._shapes = [
            (size.input_scalars, size.channels),
            (size.channels, size.maps),
            (summary, HIDDEN_UNITS),
            (HIDDEN_UNITS, size.output_scalars),
            (size.layers - 1, size.channels),
            (len(offsets) * size.planes, size.channels),
            (size.layers - 1, len(offsets) * size.channels, size.channels),
        ]
        self.flat = np.zeros(sum(map(math.prod, self._shapes)), np.float32)
        self.weights = self.views(self.flat)
        for weights, gain in zip(self.weights, (0.3, 0.1, 0.5, 0.1, 0, 1, 0.4), strict=True):
            weights[:] = rng.normal(0, gain / math.sqrt(weights.shape[-2]), weights.shape)

    def connect(self, input_scalar: int, output_scalar: int, weight: float) -> None:
        """Set two hidden units to pass an input on to an output: one each for its two signs."""
        self.weights.to_hidden[:, :2] = 0
        self.weights.to_hidden[input_scalar - self.size.input_scalars, :2] = 1, -1
        self.weights.to_scalars[:2, output_scalar] = weight, -weight

    def views(self, flat: Floats) -> Weights:
        parts = np.split(flat, np.cumsum([math.prod(shape) for shape in self._shapes])[:-1])
        return Weights(*(p.reshape(shape) for p, shape in zip(parts, self._shapes, strict=True)))

    def forward(self, planes: Floats, scalars: Floats) -> Activations:
        weights, count = self.weights, len(planes)
        patches = [self._patches(planes)]
        layer = (patches[0] @ weights.first_kernel).reshape(count, -1, self.size.channels)
        layer += (scalars @ weights.from_scalars)[:, None]
        features = [_rectify(layer)]
        for kernel, bias in zip(weights.kernels, weights.biases, strict=True):
            patches.append(self._patches(features[-1]))
            layer = (patches[-1] @ kernel).reshape(layer.shape)
            layer += features[-1]
            layer += bias
            features.append(_rectify(layer))
        maps = layer.reshape(-1, self.size.channels) @ weights.to_maps
        owned = np.tanh(maps[:, OWNERSHIP_MAP]).reshape(count, -1, 1)
        pooled = [self._pooling @ each for each in (layer, planes, owned)]
        summary = np.concatenate([*pooled, scalars], axis=1, dtype=np.float32)
        hidden = np.maximum(summary @ weights.to_hidden, 0)
        outputs = np.concatenate([maps.reshape(count, -1), hidden @ weights.to_scalars], axis=1)
        return Activations(outputs, scalars, patches, features, summary, hidden)

    def backward(self, seen: Activations, by_outputs: Floats, gradients: Weights) -> None:
        """Write the weights' gradients, given those of the outputs.

        None goes back through the sum of the ownership map, so that it remains ownership.
        """
        weights, channels = self.weights, self.size.channels
        by_maps = by_outputs[:, : self.map_entries].reshape(-1, self.size.maps)
        by_scalars = by_outputs[:, self.map_entries :]
        gradients.to_scalars[:] = seen.hidden.T @ by_scalars
        by_hidden = by_scalars @ weights.to_scalars.T * (seen.hidden > 0)
        gradients.to_hidden[:] = seen.summary.T @ by_hidden
        gradients.to_maps[:] = seen.features[-1].reshape(-1, channels).T @ by_maps
        by_layer = (by_maps @ weights.to_maps.T).reshape(seen.features[-1].shape)
        by_layer += (by_hidden @ weights.to_hidden[:channels].T * self._pooling[0])[:, None]
        for at in reversed(range(len(weights.kernels))):
            by_layer *= seen.features[at + 1] > 0
            by_places = by_layer.reshape(-1, channels)
            gradients.kernels[at] = seen.patches[at + 1].T @ by_places
            gradients.biases[at] = np.ones(len(by_places), np.float32) @ by_places
            mirrored = weights.kernels[at].reshape(-1, channels, channels)[::-1].transpose(0, 2, 1)
            by_places += self._patches(by_layer) @ mirrored.reshape(-1, channels)
        by_layer *= seen.features[0] > 0
        gradients.first_kernel[:] = seen.patches[0].T @ by_layer.reshape(-1, channels)
        gradients.from_scalars[:] = seen.scalars.T @ by_layer.sum(axis=1)

    def _patches(self, layer: Floats) -> Floats:
        """A row for each place of each position, with the values on it and around it."""
        count, places, _ = layer.shape
        return layer.take(self._taps, axis=1, mode="clip").reshape(count * places, -1)


def _rectify(layer: Floats) -> Floats:
    """ReLU, in place. It also blanks the place that is off the board."""
    layer[:, -1] = 0
    return np.maximum(layer, 0, out=layer)
