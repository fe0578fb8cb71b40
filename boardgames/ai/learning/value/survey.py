"""Choosing the shape of a game's evaluation, from a sample of random games."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from random import Random
from statistics import fmean
from typing import Any

import numpy as np

from boardgames.ai.cost import cost_of
from boardgames.ai.learning.value import MANY_MOVES
from boardgames.ai.learning.value.clicks import ClickReader
from boardgames.ai.learning.value.effects import Effects, Guessing
from boardgames.ai.learning.value.features import (
    EXTRAS,
    MAX_KINDS,
    TURN,
    FeatureReader,
    Slots,
    amount_of,
    extra_amounts,
    kind_of,
)
from boardgames.ai.learning.value.lattice import Lattice
from boardgames.ai.learning.value.movement import movements
from boardgames.ai.learning.value.patterns import Pattern, patterns_for
from boardgames.ai.learning.value.plane_loops import fill_planes
from boardgames.ai.learning.value.planes import BoardShape, Planes, ownership
from boardgames.ai.learning.value.symmetry import (
    SampleGame,
    Swap,
    opposite_kinds,
    swaps,
    symmetries,
)
from boardgames.core.chance import has_chance, random_move
from boardgames.core.game import AnyGame, Move
from boardgames.core.layout import CellId
from boardgames.core.view import Piece

POSITIONS, MAX_GAMES, MAX_PLIES = 2_500, 200, 400
MIN_POSITIONS, MAX_SECONDS, CALLS_PER_POSITION = 200, 12, 4
"""Slow rules get a smaller sample."""
PREDICTION_MODES: tuple[Guessing, ...] = "places", "rays"
OPENING_PLIES = 20
MIN_PLACES, MAX_MOVE_KINDS = 16, 6
SMALL_NETWORK = 16, 4
"""Channels and layers."""
MAX_NETWORK_BRANCHING = 120
"""With more moves than this, the best-looking one is mostly the dense network's own noise."""
FULL_BOARD = 0.8
MIN_ACCURACY = 0.97
"""Predicted effects of moves are used only if they are right this often."""
CLEAR_LEAD, MIN_CLEAR_LEADS = 0.15, 5
"""A lead by this share of the board is more than a usual komi. It takes this many to judge by."""


@dataclass(frozen=True)
class Shape:
    """Everything about an evaluation except its weights. Its field names are stored in models."""

    slots: Slots
    largest: Sequence[int]
    """The largest of each amount."""
    symmetries: Sequence[Sequence[int]]
    swaps: Sequence[Swap]
    patterns: Sequence[Pattern]
    guessing: Guessing
    has_network: bool
    board: BoardShape | None = None
    """Only for a game with many moves, which gets a policy network."""


def survey(game: AnyGame, network: tuple[int, int] = SMALL_NETWORK) -> Shape:
    """The same game always gets the same shape."""
    if has_chance(game):
        return _shape_with_chance(game)
    reader = ClickReader(game)
    games = list(_random_games(game, reader, Random(0)))
    counts = [[len(game.moves(state)) for state in sample.states] for sample in games]
    branching = fmean(chain(*counts))
    in_the_opening = fmean(chain(*(each[:OPENING_PLIES] for each in counts)))
    has_many_moves = max(branching, in_the_opening) >= MANY_MOVES
    if has_many_moves and (shape := _shape_with_a_policy(game, reader, games, network)):
        return shape
    slots = _slots(game, games)
    if _hides_something(game, FeatureReader(game, slots), games):
        slots = replace(slots, extras=[*slots.extras, "moves"])
    samples = _with_rows(game, slots, games)
    images = symmetries(game, slots, samples)
    accurate = (
        mode for mode in PREDICTION_MODES if _accuracy(game, slots, mode, samples) >= MIN_ACCURACY
    )
    return Shape(
        slots,
        _largest(slots, samples),
        images,
        swaps(game, slots, samples, images),
        patterns_for(game.view(game.start()).layout, slots, images),
        next(accurate, "none"),
        branching <= MAX_NETWORK_BRANCHING,
    )


def _shape_with_chance(game: AnyGame) -> Shape:
    """Symmetries, effects and a policy are all found through gestures, which a roll lacks."""
    rng = Random(0)
    games = list(_sample_games(game, lambda state: random_move(game, state, rng)))
    slots = _slots(game, games)
    images = [list(range(slots.count))]
    patterns = patterns_for(game.view(game.start()).layout, slots, images)
    largest = _largest(slots, _with_rows(game, slots, games))
    return Shape(slots, largest, images, [], patterns, "none", has_network=True)


def _shape_with_a_policy(
    game: AnyGame, reader: ClickReader, games: Sequence[SampleGame], network: tuple[int, int]
) -> Shape | None:
    """None where the pattern tables do better: if pieces are only placed, with a plain effect.

    All the moves can then be scored without playing them.
    """
    unfinished = [sample._replace(states=sample.states[:-1]) for sample in games]
    slots = _slots(game, unfinished, every_place=True)
    if len(slots.places) < MIN_PLACES:
        return None
    samples = _with_rows(game, slots, games)
    layout = game.view(game.start()).layout
    spots = [layout[cell].spot for cell in slots.places]
    moving = movements(game, slots, Lattice(spots), reader, samples)
    if not moving and _accuracy(game, slots, "places", samples) >= MIN_ACCURACY:
        return None
    played = Counter(
        reader.read(state, move).kind
        for states, moves, _ in samples
        for state, move in zip(states, moves, strict=False)
    )
    board = BoardShape(
        spots,
        opposite_kinds(slots, samples) or [],
        moving,
        sorted(kind for kind, _ in played.most_common(MAX_MOVE_KINDS)),
        sorted(reader.varying_kinds),
        *network,
    )
    images = symmetries(game, slots, samples)
    largest = _largest(slots, samples)
    is_about_territory = _is_about_territory(game, Planes(slots, largest, board), samples)
    board = replace(board, is_about_territory=is_about_territory)
    return Shape(slots, largest, images, [], [], "none", False, board)


def _is_about_territory(game: AnyGame, planes: Planes, samples: Sequence[SampleGame]) -> bool:
    """Whether many games end with one side holding clearly more places, and that side wins."""
    ends = np.array([sample.rows[-1] for sample in samples], np.uint8)
    leads = ownership(planes.of(ends, fill_planes)[0]).mean(axis=1)
    leader_won = [
        outcome.winner == (row[TURN] if lead > 0 else 1 - row[TURN])
        for sample, row, lead in zip(samples, ends, leads, strict=True)
        if abs(lead) > CLEAR_LEAD and (outcome := game.outcome(sample.states[-1]))
    ]
    return len(leader_won) >= max(len(samples) / 4, MIN_CLEAR_LEADS) and all(leader_won)


def _with_rows(game: AnyGame, slots: Slots, games: Sequence[SampleGame]) -> list[SampleGame]:
    features = FeatureReader(game, slots)
    return [sample._replace(rows=list(map(features.row, sample.states))) for sample in games]


def _largest(slots: Slots, samples: Sequence[SampleGame]) -> list[int]:
    amounts = range(slots.first_amount, slots.count)
    return [max(1, *(row[slot] for sample in samples for row in sample.rows)) for slot in amounts]


def _accuracy(game: AnyGame, slots: Slots, mode: Guessing, samples: Sequence[SampleGame]) -> float:
    effects, results = Effects(game, slots, mode == "rays"), Counter[bool | None]()
    for states, moves, rows in samples:
        for state, before, move, after in zip(states, rows, moves, rows[1:], strict=False):
            results[effects.is_right(before, move, after)] += 1
            effects.remember(state, before, move, after)
    return results[True] / (results[True] + results[False] + 1)


def _random_games(game: AnyGame, reader: ClickReader, rng: Random) -> Iterator[SampleGame]:
    """Each move's kind is chosen first, and then a move that ends where few have ended so far.

    Otherwise a pawn would seldom move among a hundred walls, and never reach the far side.
    """
    arrivals = Counter[object]()

    def choose(state: Any) -> Move:
        moves = game.moves(state)
        by_kind: dict[str, list[tuple[Move, tuple[Any, ...]]]] = defaultdict(list)
        for move, clicks in zip(moves, reader.read_all(state, moves), strict=True):
            by_kind[clicks.kind].append((move, (game.turn(state), clicks.kind, clicks.cells[-1:])))
        kinds = list(by_kind.values())
        # A button, such as Pass, may end the game, so it is no likelier than any other move.
        weights = [1 if each[0][1][2] else len(each) / len(moves) for each in kinds]
        (kind,) = rng.choices(kinds, weights)
        move, arrival = min(rng.choices(kind, k=3), key=lambda each: arrivals[each[1]])
        arrivals[arrival] += 1
        reader.verify(state, move)
        return move

    return _sample_games(game, choose)


def _sample_games(game: AnyGame, choose: Callable[[Any], Move]) -> Iterator[SampleGame]:
    cost = cost_of(game)
    affordable = MAX_SECONDS / (CALLS_PER_POSITION * (cost.moves + cost.play + cost.view))
    positions, enough = 0, min(max(affordable, MIN_POSITIONS), POSITIONS)
    for _ in range(MAX_GAMES):
        states, moves = [game.start()], list[Move]()
        while len(moves) < MAX_PLIES and not game.outcome(states[-1]):
            moves.append(choose(states[-1]))
            states.append(game.play(states[-1], moves[-1]))
        yield SampleGame(states, moves, ())
        if (positions := positions + len(states)) >= enough:
            return


def _slots(game: AnyGame, samples: Sequence[SampleGame], every_place: bool = False) -> Slots:
    """Choose the features. Places that never hold a piece are left out, unless they are few."""
    held: dict[CellId, set[Piece]] = {}
    extras: list[list[int]] = []
    counts: list[Counter[int | None]] = []
    for states, _, _ in samples:
        for state in states:
            view = game.view(state)
            extras.append(extra_amounts(game, state, view, EXTRAS[:-1]))
            counts.append(Counter(piece.side for piece in view.pieces.values()))
            for cell, piece in view.pieces.items():
                held.setdefault(cell, set()).add(piece)
    layout = game.view(game.start()).layout
    counted = [c for c, pieces in held.items() if any(amount_of(p) is not None for p in pieces)]
    kinds = {cell: {kind_of(piece) for piece in pieces} for cell, pieces in held.items()}
    is_full = len(held) > FULL_BOARD * len(layout.places)
    cells = [cell for cell in {**layout.places, **held} if is_full or cell in held]
    if every_place:
        cells = layout.cells
    places = [cell for cell in cells if cell not in counted or len(kinds[cell]) > 1]
    commonest = Counter(kind for cell in places for kind in sorted(kinds.get(cell, ())))

    def is_informative(amounts: Sequence[int]) -> bool:
        """False if the amount is constant, or only counts one side's pieces."""
        same = ([each[side] for each in counts] == list(amounts) for side in (0, 1))
        return len(set(amounts)) > 1 and not any(same)

    by_name = zip(EXTRAS, zip(*extras, strict=True), strict=False)
    return Slots(
        places,
        sorted(kind for kind, _ in commonest.most_common(MAX_KINDS)),
        [cell for cell in cells if cell in counted],
        [name for name, amounts in by_name if is_informative(amounts)],
    )


def _hides_something(game: AnyGame, features: FeatureReader, samples: Sequence[SampleGame]) -> bool:
    """Whether positions that look alike can differ in how many moves they have."""
    counts: dict[bytes, int] = {}
    siblings = (
        game.play(state, move)
        for state in samples[0].states[:-1][:: 1 + len(samples[0].states) // 20]
        for move in game.moves(state)[:20]
    )
    for state in (*(state for states, _, _ in samples for state in states), *siblings):
        count = len(game.moves(state))
        if counts.setdefault(bytes(features.row(state)), count) != count:
            return True
    return False
