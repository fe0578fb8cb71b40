"""A learned evaluation as a model: it plays by search, learns by self-play, and is stored."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from itertools import chain
from typing import Any, get_args

import numpy as np

from boardgames.ai.learning.episode import Opponent
from boardgames.ai.learning.exam import Exam
from boardgames.ai.learning.model import Array, Model, Trainer, checked_array
from boardgames.ai.learning.recipe import Recipe
from boardgames.ai.learning.value.best_first import BestFirst
from boardgames.ai.learning.value.effects import Guessing
from boardgames.ai.learning.value.evaluation import Evaluation
from boardgames.ai.learning.value.features import EXTRAS, MAX_KINDS, Slots
from boardgames.ai.learning.value.patterns import MAX_LENGTH, MAX_WEIGHTS, Pattern, table_sizes
from boardgames.ai.learning.value.selfplay import SelfPlay
from boardgames.ai.learning.value.survey import Shape, survey
from boardgames.ai.learning.value.symmetry import Swap
from boardgames.ai.search.tactics import BlunderCheck
from boardgames.core.errors import InputError
from boardgames.core.game import Move
from boardgames.core.layout import MAX_PLACES, cell_id
from boardgames.core.player import Decision, Limits, Request

NOVICE_POSITIONS = 10_000
MOVES_ANALYSED = 10
ANALYSIS_SECONDS = (0.04, 0.3)
"""The time for each move in a first quick pass of analysis, and in a second."""


class Value(Model):
    id = "value"
    version = 2

    progress = 0.0
    """How far its training in the background has got, from 0 to 1."""

    @cached_property
    def evaluation(self) -> Evaluation:
        return Evaluation(self.game, survey(self.game), self.rng)

    @cached_property
    def self_play(self) -> SelfPlay:
        return SelfPlay(self.evaluation, int(self.rng.integers(2**32)))

    @property
    def doubt(self) -> float:
        """How far off its chance of winning may be. It falls as more games are played."""
        return 0.04 + 0.25 / (1 + self.games_played / 500)

    def choose(self, request: Request, limits: Limits) -> Decision:
        return BestFirst(self.evaluation, request, limits, self.doubt).run()

    def greedy_moves(self, states: Sequence[Any], rng: np.random.Generator) -> list[Move]:
        return [self.evaluation.best_move(state) for state in states]

    def trainer(self, recipe: Recipe, opponent: Callable[[str], Opponent]) -> Trainer:
        return ValueTrainer(self, opponent("random"))

    def analyse(self, request: Request) -> Iterator[Decision]:
        """A score for each of the best moves; later ones replace earlier ones."""
        stopped = request.limits.stopped
        quiet = replace(request, report=lambda decision: None)
        limits = Limits(ANALYSIS_SECONDS[-1], stopped=stopped)
        search = BestFirst(self.evaluation, quiet, limits, self.doubt)
        moves = list(dict.fromkeys([search.run().move, *search.ranking()]))
        if len(moves) > MOVES_ANALYSED:
            moves = BlunderCheck(request).without_blunders(moves)[:MOVES_ANALYSED]
        for seconds in ANALYSIS_SECONDS:
            for move in moves:
                limits = Limits(seconds, stopped=stopped, root_moves=[move])
                decision = self.choose(replace(quiet, limits=limits), limits)
                if stopped():
                    return
                yield decision

    def arrays(self) -> dict[str, Array]:
        evaluation = self.evaluation
        shape = json.dumps(asdict(evaluation.shape), default=int)
        return {
            "shape": np.frombuffer(shape.encode(), np.uint8),
            "share": np.array([self.progress], np.float32),
            "tables": evaluation.tables,
            "squares": evaluation.squares,
            "network": evaluation.network,
        }

    def restore(self, arrays: Mapping[str, Array]) -> None:
        try:
            text = checked_array(arrays, "shape", np.uint8, (None,)).tobytes()
            shape = _checked_shape(json.loads(text))
        except (KeyError, TypeError, ValueError, RecursionError):
            raise InputError("it is damaged: its description of the board is not sound") from None
        evaluation = Evaluation(self.game, shape, self.rng)
        for name in ("tables", "squares", "network"):
            weights = getattr(evaluation, name)
            weights[:] = checked_array(arrays, name, np.float32, weights.shape)
        self.evaluation = evaluation
        progress = float(checked_array(arrays, "share", np.float32, (1,))[0])
        self.progress = min(max(progress, 0.0), 1.0)


class ValueTrainer(Trainer):
    def __init__(self, value: Value, random_player: Opponent) -> None:
        self._value, self._random_player = value, random_player

    def train(self, max_games: int, progress: float) -> int:
        self._value.self_play.play_a_game(progress)
        return 1

    def exams(self, stopped: Callable[[], bool]) -> dict[str, Exam]:
        """The novice is the same learner after very little training."""
        shape = self._value.evaluation.shape
        novice = Evaluation(self._value.game, shape, np.random.default_rng(0))
        self_play = SelfPlay(novice, seed=0)
        while self_play.positions < NOVICE_POSITIONS and not stopped():
            self_play.play_a_game(0)
        opponents: dict[str, Opponent] = {
            "random": self._random_player,
            "novice": lambda states, moves: novice.best_move(states[-1]),
        }
        return {
            name: Exam(opponent, games=100, batch=2, random_plies=2, max_positions=2_000)
            for name, opponent in opponents.items()
        }


def _checked_shape(stored: Any) -> Shape:
    """A `Shape` from its stored JSON. Compiled code checks no index, so each is checked here."""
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
    numbers = list(chain(shape.largest, *images, *(swap.kinds for swap in swaps)))
    numbers += [n for pattern in patterns for n in (*pattern[:2], *pattern.slots)]
    if not (
        all(type(number) is int for number in numbers)
        and len({*places, *counted}) <= 2 * MAX_PLACES
        and len(slots.kinds) <= MAX_KINDS
        and all(isinstance(kind, str) for kind in slots.kinds)
        and set(slots.extras) <= set(EXTRAS)
        and len(shape.largest) == slots.count - slots.first_amount
        and all(0 < amount < 256 for amount in shape.largest)
        and shape.guessing in get_args(Guessing)
        and shape.symmetries
        and all(sorted(swap.kinds) == list(range(len(slots.kinds) + 1)) for swap in swaps)
        and all(sorted(image) == list(range(slots.count)) for image in images)
        and all(image[0] == 0 for image in images)
        and all(set(image[1 : slots.first_amount]) == set(on_board) for image in images)
        and all(0 < len(p.slots) == sizes[p.own] == sizes[p.shared] <= MAX_LENGTH for p in patterns)
        and all(slot in on_board for pattern in patterns for slot in pattern.slots)
        and sum((len(slots.kinds) + 1) ** size for size in sizes) <= MAX_WEIGHTS
    ):
        raise ValueError(stored)
    return shape
