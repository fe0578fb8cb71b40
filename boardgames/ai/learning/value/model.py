"""A learned evaluation as a model: it plays by search, learns by self-play, and is stored."""

import json
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

import numpy as np

from boardgames.ai.cost import cost_of
from boardgames.ai.jit.kernels import modules_for
from boardgames.ai.learning.episode import Opponent
from boardgames.ai.learning.exam import Exam
from boardgames.ai.learning.model import Array, Model, Trainer, checked_array
from boardgames.ai.learning.recipe import Recipe
from boardgames.ai.learning.value.best_first import BestFirst
from boardgames.ai.learning.value.clicks import ClickReader
from boardgames.ai.learning.value.evaluation import Evaluation
from boardgames.ai.learning.value.pattern_evaluation import PatternEvaluation
from boardgames.ai.learning.value.policy_evaluation import PolicyEvaluation
from boardgames.ai.learning.value.rules_digest import rules_digest
from boardgames.ai.learning.value.selfplay import SelfPlay
from boardgames.ai.learning.value.stored_shape import checked_shape
from boardgames.ai.learning.value.survey import SMALL_NETWORK, Shape, survey
from boardgames.ai.learning.value.territory import TerritoryEvaluation
from boardgames.ai.learning.value.trial import beats_plain_engine
from boardgames.ai.search.expectimax import Expectimax
from boardgames.ai.search.tactics import Tactics
from boardgames.core.abilities import Preference
from boardgames.core.chance import has_chance
from boardgames.core.errors import InputError, blame
from boardgames.core.game import AnyGame, Move, has_evaluation
from boardgames.core.phrase import tr
from boardgames.core.player import Decision, Limits, Request

NOVICE_POSITIONS, NOVICE_SECONDS = 10_000, 3
EXAM_POSITIONS, EXAM_SECONDS = 2_000, 0.7
"""The most of each, at the rules' cost."""
EXAM_SHARE = 0.005
"""In a long run, an exam may take this share of it."""
LARGE_NETWORK, LARGE_NETWORK_MINUTES = (32, 6), 30
"""A new model that is to train this long gets a policy network of more channels and layers."""
TOLERANCE = 1.5
"""Times the square of its oversight, about the most score that a level loses by one move."""
DOUBT_WITH_CHANCE = 0.1
"""A mean over many rolls errs far less than the value of one line."""
MOVES_ANALYSED = 10
ANALYSIS_SECONDS = (0.04, 0.3)
"""The time for each move in a first quick pass of analysis, and in a second."""


def evaluation_for(game: AnyGame, shape: Shape, rng: np.random.Generator) -> Evaluation:
    if shape.board and shape.board.is_about_territory:
        return TerritoryEvaluation(game, shape, rng)
    return (PolicyEvaluation if shape.board else PatternEvaluation)(game, shape, rng)


class Value(Model):
    id = "value"
    version = 3

    progress = 0.0
    """How far its training in the background has got, from 0 to 1."""
    beats_written_evaluation = False
    """Whether it has won a match against the game's own `evaluate`."""
    _network_size = SMALL_NETWORK
    _rules: bytes | None = None
    _precision: type = np.float32

    @cached_property
    def evaluation(self) -> Evaluation:
        return evaluation_for(self.game, survey(self.game, self._network_size), self.rng)

    @cached_property
    def self_play(self) -> SelfPlay:
        return SelfPlay(self.evaluation, int(self.rng.integers(2**32)))

    @property
    def doubt(self) -> float:
        """How far off its chance of winning may be. It falls as more games are played."""
        return 0.04 + 0.25 / (1 + self.games_played / 500)

    @property
    def inexperience(self) -> float:
        """From 2 down to 1. A level makes up for it with fewer mistakes and a longer search."""
        return 1 + 1 / (1 + self.games_played / 1_000)

    def speed_up(self, wait: bool) -> None:
        self.evaluation.speed_up(wait)

    def choose(self, request: Request, limits: Limits) -> Decision:
        return self._search(request, limits).run()

    def _search(self, request: Request, limits: Limits) -> BestFirst | Expectimax:
        if not has_chance(self.game):
            return BestFirst(self.evaluation, request, limits, self.doubt)
        self.evaluation.speed_up(wait=False)
        doubt = self.doubt * DOUBT_WITH_CHANCE
        return Expectimax(request, limits, self.evaluation.log_odds, doubt=doubt)

    def greedy_moves(self, states: Sequence[Any], rng: np.random.Generator) -> list[Move]:
        return [self.evaluation.best_move(state) for state in states]

    def trainer(self, recipe: Recipe, opponent: Callable[[str], Opponent]) -> Trainer:
        if (recipe.minutes or 0) >= LARGE_NETWORK_MINUTES:
            self._network_size = LARGE_NETWORK
        return ValueTrainer(self, opponent("random"), recipe.minutes or 0)

    def obvious_moves(self, request: Request, noticed: list[Move], oversight: float) -> list[Move]:
        """Those that a level cannot overlook, since a glance shows them far better than these.

        As a person does, it looks harder when it stands worse.
        """
        evaluation, game = self.evaluation, self.game
        here, seen = evaluation.observe(request.state), set(noticed)
        if not (rest := [move for move in request.candidates if move not in seen]):
            return []
        own, other = (evaluation.score_moves(here, moves) for moves in (noticed, rest))
        chance = (1 + math.tanh(other.scores.max())) / 2
        tolerance = TOLERANCE * oversight**2 * max(2 * chance**2, oversight**2)
        is_better = other.scores > own.scores.max() + tolerance
        return [
            move
            for move, better in zip(other.moves, is_better, strict=True)
            if better or (isinstance(game, Preference) and game.preference(here.state, move) > 0)
        ]

    def hold_trial(self) -> None:
        """If the game has an evaluation of its own, find out which is the stronger."""
        if has_evaluation(self.game) and not modules_for(self.game):
            self.evaluation.speed_up(wait=True)
            self.beats_written_evaluation = beats_plain_engine(self.game, self.choose)

    def fits_the_rules(self) -> bool:
        """Whether the game still behaves as it did when the model was saved."""
        with blame(self.game.title):
            if board := self.evaluation.shape.board:  # Its policy knows places by their shapes.
                start = self.game.start()
                clicks = ClickReader(self.game).read_all(start, self.game.moves(start))
                if (kinds := {each.kind for each in clicks if each.cells}) and kinds.isdisjoint(
                    board.move_kinds
                ):
                    return False
            return self._rules == rules_digest(self.game)

    def shrink(self) -> None:
        """Store it from now on in half precision, without what only training needs."""
        if isinstance(self.evaluation, PatternEvaluation):
            self.evaluation.squares[:] = 0
        self._precision = np.float16

    def analyse(self, request: Request) -> Iterator[Decision]:
        """A score for each of the best moves; later ones replace earlier ones."""
        stopped = request.limits.stopped
        quiet = replace(request, report=lambda decision: None)
        limits = Limits(ANALYSIS_SECONDS[-1], stopped=stopped)
        search = self._search(quiet, limits)
        moves = list(dict.fromkeys([search.run().move, *search.ranking()]))
        if len(moves) > MOVES_ANALYSED:
            moves = Tactics(request).without_blunders(moves)[:MOVES_ANALYSED]
        for seconds in ANALYSIS_SECONDS:
            for move in moves:
                limits = Limits(seconds, stopped=stopped, root_moves=[move], analysing=True)
                decision = self.choose(replace(quiet, limits=limits), limits)
                if stopped():
                    return
                yield decision

    def arrays(self) -> dict[str, Array]:
        evaluation = self.evaluation
        shape = json.dumps(asdict(evaluation.shape), default=int)
        if self._rules is None or self._precision is np.float16:
            with blame(self.game.title):
                self._rules = rules_digest(self.game)
        weights = evaluation.weights().items()
        return {
            "shape": np.frombuffer(shape.encode(), np.uint8),
            "rules": np.frombuffer(self._rules, np.uint8),
            "share": np.array([self.progress], np.float32),
            "stronger": np.array([self.beats_written_evaluation]),
            **{name: array.astype(self._precision) for name, array in weights},
        }

    def restore(self, arrays: Mapping[str, Array]) -> None:
        try:
            text = checked_array(arrays, "shape", np.uint8, (None,)).tobytes()
            shape = checked_shape(json.loads(text))
        except (KeyError, TypeError, ValueError, RecursionError):
            raise InputError(
                tr("it is damaged: its description of the board is not sound")
            ) from None
        evaluation = evaluation_for(self.game, shape, self.rng)
        precision = (
            np.float16 if "network" in arrays and arrays["network"].itemsize == 2 else np.float32
        )
        for name, weights in evaluation.weights().items():
            weights[:] = checked_array(arrays, name, precision, weights.shape)
        if "rules" in arrays:  # Version 2 had neither.
            self._rules = checked_array(arrays, "rules", np.uint8, (None,)).tobytes()
            self.beats_written_evaluation = bool(
                checked_array(arrays, "stronger", np.bool_, (1,))[0]
            )
        self.evaluation = evaluation
        progress = float(checked_array(arrays, "share", np.float32, (1,))[0])
        self.progress = min(max(progress, 0.0), 1.0)


class ValueTrainer(Trainer):
    def __init__(self, value: Value, random_player: Opponent, minutes: float) -> None:
        self._exam_seconds = max(EXAM_SECONDS, EXAM_SHARE * 60 * minutes)
        self._value, self._random_player = value, random_player

    def train(self, max_games: int, progress: float) -> int:
        self._value.self_play.play_a_game(progress)
        return 1

    def exams(self, stopped: Callable[[], bool]) -> dict[str, Exam]:
        """The novice is the same learner after very little training."""
        shape = self._value.evaluation.shape
        novice = evaluation_for(self._value.game, shape, np.random.default_rng(0))
        self_play = SelfPlay(novice, seed=0)
        seconds = novice.seconds_per_position(cost_of(novice.game), training=True)
        positions = min(EXAM_POSITIONS, self._exam_seconds / seconds)
        while (
            self_play.positions < min(NOVICE_POSITIONS, NOVICE_SECONDS / seconds) and not stopped()
        ):
            self_play.play_a_game(0)
        opponents: dict[str, Opponent] = {
            "random": self._random_player,
            "novice": lambda states, moves: novice.best_move(states[-1]),
        }
        return {
            name: Exam(opponent, games=100, batch=2, random_plies=2, max_positions=positions)
            for name, opponent in opponents.items()
        }
