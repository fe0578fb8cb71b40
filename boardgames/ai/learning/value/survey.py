"""Choosing the shape of a game's evaluation, from a sample of random games."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean

from boardgames.ai.learning.value.effects import Effects, Guessing
from boardgames.ai.learning.value.features import (
    EXTRAS,
    MAX_KINDS,
    FeatureReader,
    Slots,
    amount_of,
    extra_amounts,
    kind_of,
)
from boardgames.ai.learning.value.patterns import Pattern, patterns_for
from boardgames.ai.learning.value.symmetry import SampleGame, Swap, swaps, symmetries
from boardgames.core.game import AnyGame, Move
from boardgames.core.layout import CellId
from boardgames.core.view import Piece

POSITIONS, MAX_GAMES, MAX_PLIES = 2_500, 200, 400
PREDICTION_MODES: tuple[Guessing, ...] = "places", "rays"
MAX_NETWORK_BRANCHING = 120
"""With more moves than this, the best-looking one is mostly the network's own noise."""
FULL_BOARD = 0.8
MIN_ACCURACY = 0.97
"""Predicted effects of moves are used only if they are right this often."""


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


def survey(game: AnyGame) -> Shape:
    """The same game always gets the same shape."""
    games = list(_random_games(game, Random(0)))
    slots = _slots(game, games)
    if _hides_something(game, FeatureReader(game, slots), games):
        slots = replace(slots, extras=[*slots.extras, "moves"])
    features = FeatureReader(game, slots)
    samples = [sample._replace(rows=list(map(features.row, sample.states))) for sample in games]
    amounts = range(slots.first_amount, slots.count)
    largest = [
        max(1, *(row[slot] for sample in samples for row in sample.rows)) for slot in amounts
    ]
    images = symmetries(game, slots, samples)
    patterns = patterns_for(game.view(game.start()).layout, slots, images)
    branching = fmean(len(game.moves(state)) for sample in samples for state in sample.states)
    accurate = (
        mode for mode in PREDICTION_MODES if _accuracy(game, slots, mode, samples) >= MIN_ACCURACY
    )
    return Shape(
        slots,
        largest,
        images,
        swaps(game, slots, samples, images),
        patterns,
        next(accurate, "none"),
        branching <= MAX_NETWORK_BRANCHING,
    )


def _accuracy(game: AnyGame, slots: Slots, mode: Guessing, samples: Sequence[SampleGame]) -> float:
    effects, results = Effects(game, slots, mode == "rays"), Counter[bool | None]()
    for states, moves, rows in samples:
        for state, before, move, after in zip(states, rows, moves, rows[1:], strict=False):
            results[effects.is_right(before, move, after)] += 1
            effects.remember(state, before, move, after)
    return results[True] / (results[True] + results[False] + 1)


def _random_games(game: AnyGame, rng: Random) -> Iterator[SampleGame]:
    positions = 0
    for _ in range(MAX_GAMES):
        states, moves = [game.start()], list[Move]()
        while len(moves) < MAX_PLIES and not game.outcome(states[-1]):
            moves.append(rng.choice(game.moves(states[-1])))
            states.append(game.play(states[-1], moves[-1]))
        yield SampleGame(states, moves, ())
        if (positions := positions + len(states)) >= POSITIONS:
            return


def _slots(game: AnyGame, samples: Sequence[SampleGame]) -> Slots:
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
