"""The part of an evaluation that a game with many moves adds: planes, a network and a policy."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardgames.ai.learning.value.convolution import Activations, ConvolutionalNetwork, Size
from boardgames.ai.learning.value.plane_loops import fill_planes
from boardgames.ai.learning.value.planes import PATH_LEAD, Planes
from boardgames.ai.learning.value.policy import Policy
from boardgames.ai.learning.value.survey import Shape
from boardgames.core.game import AnyGame

VALUE = -1
"""The last output is added to the score, for the side to move."""


class PolicyNetwork:
    def __init__(self, game: AnyGame, shape: Shape, rng: np.random.Generator) -> None:
        board = shape.board
        assert board is not None
        self.fill_planes: Callable[..., Any] = fill_planes
        """`Evaluation` replaces it with the compiled one."""
        self.planes = Planes(shape.slots, shape.largest, board)
        self.policy = Policy(game, shape.slots, board)
        size = Size(
            planes=self.planes.count,
            input_scalars=self.planes.scalar_count,
            channels=board.channels,
            layers=board.layers,
            maps=self.policy.maps,
            output_scalars=len(board.move_kinds) + 1,
        )
        self.network = ConvolutionalNetwork(self.planes.lattice, size, rng)
        # Until it has learned better, the side that is nearer to a goal counts as ahead.
        self.network.connect(PATH_LEAD, VALUE, weight=0.5)

    def run(self, rows: NDArray[np.uint8]) -> Activations:
        return self.network.forward(*self.planes.of(rows, self.fill_planes))
