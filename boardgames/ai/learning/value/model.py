"""A learned evaluation as a model: it plays by search, learns by self-play, and is stored."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any, get_args

import numpy as np

from boardgames.ai.learning.agent import Array, Model, fitting
from boardgames.ai.learning.value.effects import Guessing
from boardgames.ai.learning.value.evaluation import Evaluation
from boardgames.ai.learning.value.patterns import LONGEST, MOST_WEIGHTS, Pattern, table_sizes
from boardgames.ai.learning.value.search import BestFirst
from boardgames.ai.learning.value.selfplay import Learner
from boardgames.ai.learning.value.senses import EXTRAS, MOST_KINDS, Slots
from boardgames.ai.learning.value.survey import Shape, survey
from boardgames.ai.learning.value.symmetry import Swap
from boardgames.ai.tactics import Guard
from boardgames.core.errors import InputError
from boardgames.core.layout import MAX_PLACES, cell_id
from boardgames.core.player import Decision, Limits, Request

MOVES_VALUED = 10
SECONDS_FOR_A_VALUE = (0.04, 0.3)
"""All the moves get the first, and then the second."""


class Value(Model):
    id = "value"
    version = 2

    share = 0.0
    """How far its last run of training got, from 0 to 1."""

    @cached_property
    def evaluation(self) -> Evaluation:
        return Evaluation(self.game, survey(self.game), self.rng)

    @cached_property
    def learner(self) -> Learner:
        return Learner(self.evaluation, int(self.rng.integers(2**32)))

    @property
    def doubt(self) -> float:
        """It falls with experience."""
        return 0.04 + 0.25 / (1 + self.games_played / 500)

    def choose(self, request: Request, limits: Limits) -> Decision:
        return BestFirst(self.evaluation, request, limits, self.doubt).run()

    def analyse(self, request: Request) -> Iterator[Decision]:
        """A score for each of the best moves; later ones replace earlier ones."""
        stopped, quiet = request.limits.stopped, replace(request, report=lambda decision: None)
        limits = Limits(SECONDS_FOR_A_VALUE[-1], stopped=stopped)
        search = BestFirst(self.evaluation, quiet, limits, self.doubt)
        moves = list(dict.fromkeys([search.run().move, *search.ranking()]))
        guard = Guard(request)  # Among many moves, those that lose at once are not worth showing.
        moves = moves if len(moves) <= MOVES_VALUED else guard.sift(moves)[:MOVES_VALUED]
        for seconds in SECONDS_FOR_A_VALUE:
            for move in moves:
                limits = Limits(seconds, stopped=stopped, root_moves=[move])
                decision = self.choose(replace(quiet, limits=limits), limits)
                if stopped():
                    return
                yield decision

    def arrays(self) -> dict[str, Array]:
        evaluation = self.evaluation
        return {
            "shape": np.frombuffer(
                json.dumps(asdict(evaluation.shape), default=int).encode(), np.uint8
            ),
            "share": np.array([self.share], np.float32),
            "tables": evaluation.tables,
            "squares": evaluation.squares,
            "network": evaluation.network,
        }

    def restore(self, arrays: Mapping[str, Array]) -> None:
        try:
            shape = _shape(json.loads(fitting(arrays, "shape", np.uint8, (None,)).tobytes()))
        except (KeyError, TypeError, ValueError, RecursionError):
            raise InputError("it is damaged: its description of the board is not sound") from None
        evaluation = Evaluation(self.game, shape, self.rng)
        for name in ("tables", "squares", "network"):
            weights = getattr(evaluation, name)
            weights[:] = fitting(arrays, name, np.float32, weights.shape)
        self.evaluation = evaluation
        self.share = min(max(float(fitting(arrays, "share", np.float32, (1,))[0]), 0.0), 1.0)


def _shape(stored: Any) -> Shape:
    """Compiled code checks no index, so each is checked here."""
    given = stored["slots"]
    places, counted = ([cell_id(cell) for cell in given[name]] for name in ("places", "counted"))
    slots = Slots(places, list(given["kinds"]), counted, list(given["extras"]))
    patterns = [Pattern(own, shared, list(cells)) for own, shared, cells in stored["patterns"]]
    swaps = [Swap(list(image), list(kinds)) for image, kinds in stored["swaps"]]
    shape = Shape(
        slots,
        list(stored["largest"]),
        stored["symmetries"],
        swaps,
        patterns,
        stored["guessing"],
        bool(stored["has_network"]),
    )
    on_board, sizes = range(1, slots.first_amount), table_sizes(patterns)
    images = [*shape.symmetries, *(swap.slots for swap in swaps)]
    numbers = [
        n for each in (shape.largest, *images, *(swap.kinds for swap in swaps)) for n in each
    ]
    numbers += [n for pattern in patterns for n in (*pattern[:2], *pattern.slots)]
    if not (
        all(type(number) is int for number in numbers)
        and len({*places, *counted}) <= 2 * MAX_PLACES
        and len(slots.kinds) <= MOST_KINDS
        and all(isinstance(kind, str) for kind in slots.kinds)
        and set(slots.extras) <= set(EXTRAS)
        and len(shape.largest) == slots.count - slots.first_amount
        and all(0 < amount < 256 for amount in shape.largest)
        and shape.guessing in get_args(Guessing)
        and shape.symmetries
        and all(sorted(swap.kinds) == list(range(len(slots.kinds) + 1)) for swap in swaps)
        and all(sorted(image) == list(range(slots.count)) for image in images)
        and all(
            image[0] == 0 and set(image[1 : slots.first_amount]) == set(on_board)
            for image in images
        )
        and all(0 < len(p.slots) == sizes[p.own] == sizes[p.shared] <= LONGEST for p in patterns)
        and all(slot in on_board for pattern in patterns for slot in pattern.slots)
        and sum((len(slots.kinds) + 1) ** size for size in sizes) <= MOST_WEIGHTS
    ):
        raise ValueError(stored)
    return shape
