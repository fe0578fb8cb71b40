"""What some random games show of a game: what there is to see, and which short cuts are safe."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean

from boardgames.ai.learning.value.effects import Effects, Guessing
from boardgames.ai.learning.value.features import (
    EXTRAS,
    MOST_KINDS,
    FeatureReader,
    Slots,
    amount_of,
    extra_amounts,
    kind_of,
)
from boardgames.ai.learning.value.patterns import Pattern, patterns_for
from boardgames.ai.learning.value.symmetry import Swap, Walk, swaps, symmetries
from boardgames.core.game import AnyGame, Move
from boardgames.core.layout import CellId
from boardgames.core.view import Piece

POSITIONS, MOST_GAMES, MOST_PLIES = 2_500, 200, 400
GUESSES: tuple[Guessing, ...] = "places", "rays"
WIDEST_FOR_A_NETWORK = 120
"""With more moves to choose from, the best-looking one is mostly a network's own noise."""
STEADY = 0.97
"""If guesses at the effects of moves are right this often, they are used."""


@dataclass(frozen=True)
class Shape:
    """All of an evaluation but its weights."""

    slots: Slots
    largest: Sequence[int]
    """The largest of each amount."""
    symmetries: Sequence[Sequence[int]]
    swaps: Sequence[Swap]
    patterns: Sequence[Pattern]
    guessing: Guessing
    has_network: bool


def survey(game: AnyGame) -> Shape:
    """It is the same every time."""
    games = list(_random_games(game, Random(0)))
    slots = _slots(game, games)
    if _hides_something(game, FeatureReader(game, slots), games):
        slots = replace(slots, extras=[*slots.extras, "moves"])
    features = FeatureReader(game, slots)
    walks = [walk._replace(rows=list(map(features.row, walk.states))) for walk in games]
    amounts = range(slots.first_amount, slots.count)
    largest = [max(1, *(row[slot] for walk in walks for row in walk.rows)) for slot in amounts]
    images = symmetries(game, slots, walks)
    patterns = patterns_for(game.view(game.start()).layout, slots, images)
    branching = fmean(len(game.moves(state)) for walk in walks for state in walk.states)
    steady = (way for way in GUESSES if _steadiness(game, slots, way, walks) >= STEADY)
    return Shape(
        slots,
        largest,
        images,
        swaps(game, slots, walks, images),
        patterns,
        next(steady, "none"),
        branching <= WIDEST_FOR_A_NETWORK,
    )


def _steadiness(game: AnyGame, slots: Slots, way: Guessing, walks: Sequence[Walk]) -> float:
    effects, guesses = Effects(game, slots, way == "rays"), Counter[bool | None]()
    for states, moves, rows in walks:
        for state, before, move, after in zip(states, rows, moves, rows[1:], strict=False):
            guesses[effects.is_right(before, move, after)] += 1
            effects.remember(state, before, move, after)
    return guesses[True] / (guesses[True] + guesses[False] + 1)


def _random_games(game: AnyGame, rng: Random) -> Iterator[Walk]:
    positions = 0
    for _ in range(MOST_GAMES):
        states, moves = [game.start()], list[Move]()
        while len(moves) < MOST_PLIES and not game.outcome(states[-1]):
            moves.append(rng.choice(game.moves(states[-1])))
            states.append(game.play(states[-1], moves[-1]))
        yield Walk(states, moves, ())
        if (positions := positions + len(states)) >= POSITIONS:
            return


def _slots(game: AnyGame, walks: Sequence[Walk]) -> Slots:
    """A place that never holds a piece is left out, unless it is like those that do."""
    held: dict[CellId, set[Piece]] = {}
    extras: list[list[int]] = []
    counts: list[Counter[int | None]] = []
    for states, _, _ in walks:
        for state in states:
            view = game.view(state)
            extras.append(extra_amounts(game, state, view, EXTRAS[:-1]))
            counts.append(Counter(piece.side for piece in view.pieces.values()))
            for cell, piece in view.pieces.items():
                held.setdefault(cell, set()).add(piece)
    layout = game.view(game.start()).layout
    counted = [c for c, pieces in held.items() if any(amount_of(p) is not None for p in pieces)]
    kinds = {cell: {kind_of(piece) for piece in pieces} for cell, pieces in held.items()}
    is_full = len(held) > 0.8 * len(layout.places)
    cells = [cell for cell in {**layout.places, **held} if is_full or cell in held]
    places = [cell for cell in cells if cell not in counted or len(kinds[cell]) > 1]
    commonest = Counter(kind for cell in places for kind in sorted(kinds.get(cell, ())))

    def is_news(amounts: Sequence[int]) -> bool:
        """It is not, if it is constant or only counts a side's pieces."""
        same = ([each[side] for each in counts] == list(amounts) for side in (0, 1))
        return len(set(amounts)) > 1 and not any(same)

    return Slots(
        places,
        sorted(kind for kind, _ in commonest.most_common(MOST_KINDS)),
        [cell for cell in cells if cell in counted],
        [
            name
            for name, seen in zip(EXTRAS, zip(*extras, strict=True), strict=False)
            if is_news(seen)
        ],
    )


def _hides_something(game: AnyGame, features: FeatureReader, walks: Sequence[Walk]) -> bool:
    """Whether positions that look alike can differ in how many moves they have."""
    counts: dict[bytes, int] = {}
    siblings = (
        game.play(state, move)
        for state in walks[0].states[:-1][:: 1 + len(walks[0].states) // 20]
        for move in game.moves(state)[:20]
    )
    for state in (*(state for states, _, _ in walks for state in states), *siblings):
        count = len(game.moves(state))
        if counts.setdefault(bytes(features.row(state)), count) != count:
            return True
    return False
