"""A small neural network in numpy: layers with ReLU between them, trained by Adam.

A layer with fewer inputs than it is given is applied to each slice of them, as a convolution is.
"""

from collections.abc import Sequence

import numpy as np

from boardgames.ai.learning.model import Array

Parameters = list[Array]
"""The weights and then the biases of each layer."""


def initial(shapes: Sequence[tuple[int, int]], rng: np.random.Generator) -> Parameters:
    parameters: Parameters = []
    for inputs, outputs in shapes:
        parameters.append(rng.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32))
        parameters.append(np.zeros(outputs, np.float32))
    return parameters


def forward(parameters: Parameters, inputs: Array) -> list[Array]:
    """The inputs, and then each layer's outputs."""
    layers = [inputs]
    for index in range(0, len(parameters), 2):
        weights, biases = parameters[index : index + 2]
        outputs = (layers[-1].reshape(-1, len(weights)) @ weights).reshape(len(inputs), -1)
        outputs += np.tile(biases, outputs.shape[1] // len(biases))
        layers.append(np.maximum(outputs, 0, out=outputs) if parameters[index + 2 :] else outputs)
    return layers


def loss_and_gradients(
    parameters: Parameters, inputs: Array, actions: Array, targets: Array
) -> tuple[float, Parameters]:
    """The mean squared error of the outputs that `actions` pick, and its gradients."""
    *layers, outputs = forward(parameters, inputs)
    picked = np.arange(len(actions)), actions
    errors = outputs[picked] - targets
    gradient = np.zeros_like(outputs)
    gradient[picked] = 2 * errors / len(actions)
    gradients: Parameters = []
    for depth in reversed(range(len(layers))):
        weights = parameters[2 * depth]
        given, width = layers[depth].reshape(-1, len(weights)), weights.shape[1]
        gradients[:0] = (
            given.T @ gradient.reshape(-1, width),
            gradient.sum(0).reshape(-1, width).sum(0),
        )
        if depth:
            gradient = (gradient.reshape(-1, width) @ weights.T).reshape(len(actions), -1)
            gradient *= layers[depth] > 0
    return float(np.mean(errors**2)), gradients


class Adam:
    def __init__(self, parameters: Parameters) -> None:
        self._moments = [(p, np.zeros_like(p), np.zeros_like(p)) for p in parameters]
        self._steps = 0

    def step(self, gradients: Parameters, rate: float) -> None:
        """Changes the parameters in place."""
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for (parameter, mean, square), gradient in zip(self._moments, gradients, strict=True):
            gradient += 1e-15  # Keeps an unused weight's moments out of slow subnormal floats.
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            parameter -= rate * mean / (np.sqrt(square) + 1e-8)
