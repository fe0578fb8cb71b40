"""An evaluation for a game with many moves: a convolutional network, with a policy."""

from collections.abc import Collection, Sequence

import numpy as np

from boardgames.ai.cost import Cost
from boardgames.ai.learning.value import effort, plane_loops
from boardgames.ai.learning.value.convolution import Activations, ConvolutionalNetwork, Size
from boardgames.ai.learning.value.effort import MOVES_AT_A_TIME, MOVES_SAMPLED
from boardgames.ai.learning.value.evaluation import (
    WIN,
    Evaluation,
    Floats,
    Observation,
    Rows,
    ScoredMoves,
    result_for,
)
from boardgames.ai.learning.value.features import TURN
from boardgames.ai.learning.value.planes import PATH_LEAD, Planes
from boardgames.ai.learning.value.policy import Policy, Shortlist
from boardgames.ai.learning.value.survey import Shape
from boardgames.ai.search.tactics import is_beaten
from boardgames.core.game import AnyGame, Move

SCORE = -1
"""The network's last output is the score, for the side to move."""
PRIOR_WEIGHT = 0.03
"""In play, a move's score is lowered by this times the log of how much less likely it is."""


class PolicyEvaluation(Evaluation):
    has_policy = True

    def __init__(self, game: AnyGame, shape: Shape, rng: np.random.Generator) -> None:
        super().__init__(game, shape)
        board = shape.board
        assert board is not None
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
        self.network.connect(PATH_LEAD, SCORE, weight=0.5)
        self.bytes_per_position = 4 * self.network.map_entries

    def inputs(self, rows: Rows) -> tuple[Floats, Floats]:
        return self.planes.of(rows, (self.compiled or plane_loops).fill_planes)

    def run(self, rows: Rows) -> Activations:
        return self.network.forward(*self.inputs(rows))

    def outputs_of(self, position: Observation) -> Floats:
        if position.outputs is None:
            position.outputs = self.run(np.array([position.row], np.uint8)).outputs[0]
        return position.outputs

    def score_moves(
        self, here: Observation, moves: Sequence[Move], scored: Collection[Move] = ()
    ) -> ScoredMoves:
        shortlist = self._shortlist(here, moves, len(scored) + MOVES_AT_A_TIME)
        fresh = [at for at, move in enumerate(shortlist.moves) if move not in scored]
        choices = self._play_out(here, [shortlist.moves[at] for at in fresh])
        priors = PRIOR_WEIGHT * (shortlist.log_priors[fresh] - shortlist.log_priors.max())
        np.add(choices.scores, priors, out=choices.scores, where=abs(choices.scores) < WIN)
        return choices

    def sample_moves(
        self, here: Observation, moves: Sequence[Move], rng: np.random.Generator
    ) -> ScoredMoves:
        shortlist = self._shortlist(here, moves, MOVES_SAMPLED, rng)
        return self._play_out(here, shortlist.moves)._replace(shortlist=shortlist)

    def values(self, rows: Rows) -> Floats:
        values = np.tanh(self.run(rows).outputs[:, SCORE])
        return np.where(rows[:, TURN], -values, values)

    def weights(self) -> dict[str, Floats]:
        return {"network": self.network.flat}

    def seconds_per_position(self, cost: Cost, training: bool = False) -> float:
        return effort.with_a_policy(
            cost, self.planes.lattice.size, self.network.flat.size, training
        )

    def _shortlist(
        self,
        here: Observation,
        moves: Sequence[Move],
        count: int,
        rng: np.random.Generator | None = None,
    ) -> Shortlist:
        outputs = self.outputs_of(here)
        return self.policy.shortlist(here.state, here.row[TURN], outputs, moves, count, rng)

    def _play_out(self, here: Observation, moves: Sequence[Move]) -> ScoredMoves:
        game, turn = self.game, here.row[TURN]
        children = [self.observe(game.play(here.state, move)) for move in moves]
        rows = np.frombuffer(bytearray().join(child.row for child in children), np.uint8)
        outputs = self.run(rows.reshape(len(moves), -1)).outputs
        for child, own in zip(children, outputs, strict=True):
            child.outputs = own
        scores = self._estimates(here, children)
        for index, (move, child) in enumerate(zip(moves, children, strict=True)):
            if child.outcome:
                scores[index] = result_for(turn, child.outcome)
            # A view does not show that a side has passed, though a second pass may end the game.
            elif child.row[1:] == here.row[1:] and is_beaten(game, here.state, move, move):
                scores[index] = -WIN
        return ScoredMoves(moves, scores, dict(enumerate(children)))

    def _estimates(self, here: Observation, children: Sequence[Observation]) -> Floats:
        """The mover's score for each child."""
        scores = np.array([self.outputs_of(child)[SCORE] for child in children])
        return np.where([child.row[TURN] == here.row[TURN] for child in children], scores, -scores)
