"""What some random games show of a game: what there is to see, and which short cuts are safe."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from boardgames.ai.learning.value.effects import Effects, Guessing
from boardgames.ai.learning.value.patterns import Pattern, patterns_for
from boardgames.ai.learning.value.senses import (
    EXTRAS,
    MOST_KINDS,
    Senses,
    Slots,
    amount_of,
    extra_amounts,
    kind_of,
)
from boardgames.core.game import AnyGame, Move
from boardgames.core.layout import CellId, Layout
from boardgames.core.view import Piece

POSITIONS, MOST_GAMES, MOST_PLIES = 2_500, 200, 400
PLIES_TO_TRY_A_SYMMETRY, GAMES_TO_TRY_A_SYMMETRY = 300, 5
GUESSES: tuple[Guessing, ...] = "places", "rays"
STEADY = 0.97
"""If guesses at the effects of moves are right this often, they are used."""

Walk = tuple[list[Any], list[Move]]
"""A game's states, and the moves between them."""


@dataclass(frozen=True)
class Shape:
    """All of an evaluation but its weights."""

    slots: Slots
    largest: Sequence[int]
    """The largest of each amount."""
    symmetries: Sequence[Sequence[int]]
    """For each, the slot that each slot goes to. The first changes nothing."""
    patterns: Sequence[Pattern]
    guessing: Guessing


def survey(game: AnyGame) -> Shape:
    """It is the same every time."""
    walks = list(_random_games(game, Random(0)))
    layout = game.view(game.start()).layout
    slots = _slots(game, walks)
    if _hides_something(game, Senses(game, slots), walks):
        slots = replace(slots, extras=[*slots.extras, "moves"])
    senses = Senses(game, slots)
    rows = [[senses.row(state) for state in states] for states, _ in walks]
    amounts = range(slots.first_amount, slots.count)
    largest = [max(1, *(row[slot] for each in rows for row in each)) for slot in amounts]
    symmetries = [list(range(slots.count))]
    for image in _images(layout, slots):
        goes_to = _slot_images(slots, image)
        if goes_to not in symmetries and _holds(game, senses, image, goes_to, walks, rows):
            symmetries.append(goes_to)
    steady = (way for way in GUESSES if _steadiness(game, slots, way, walks, rows) >= STEADY)
    patterns = patterns_for(layout, slots, symmetries)
    return Shape(slots, largest, symmetries, patterns, next(steady, "none"))


def _steadiness(
    game: AnyGame,
    slots: Slots,
    way: Guessing,
    walks: Sequence[Walk],
    rows: Sequence[Sequence[bytearray]],
) -> float:
    effects, verdicts = Effects(game, slots, way == "rays"), Counter[bool | None]()
    for (states, moves), each in zip(walks, rows, strict=True):
        for state, before, move, after in zip(states, each, moves, each[1:], strict=False):
            verdicts[effects.is_right(before, move, after)] += 1
            effects.remember(state, before, move, after)
    return verdicts[True] / (verdicts[True] + verdicts[False] + 1)


def _random_games(game: AnyGame, rng: Random) -> Iterator[Walk]:
    positions = 0
    for _ in range(MOST_GAMES):
        states, moves = [game.start()], list[Move]()
        while len(moves) < MOST_PLIES and not game.outcome(states[-1]):
            moves.append(rng.choice(game.moves(states[-1])))
            states.append(game.play(states[-1], moves[-1]))
        yield states, moves
        if (positions := positions + len(states)) >= POSITIONS:
            return


def _slots(game: AnyGame, walks: Sequence[Walk]) -> Slots:
    """A place that never holds a piece is left out, unless it is like those that do."""
    held: dict[CellId, set[Piece]] = {}
    extras: list[list[int]] = []
    counts: list[Counter[int | None]] = []
    for states, _ in walks:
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


def _hides_something(game: AnyGame, senses: Senses, walks: Sequence[Walk]) -> bool:
    """Whether positions that look alike can differ in how many moves they have."""
    counts: dict[bytes, int] = {}
    siblings = (
        game.play(state, move)
        for state in walks[0][0][:-1][:: 1 + len(walks[0][0]) // 20]
        for move in game.moves(state)[:20]
    )
    for state in (*(state for states, _ in walks for state in states), *siblings):
        count = len(game.moves(state))
        if counts.setdefault(bytes(senses.row(state)), count) != count:
            return True
    return False


def _images(layout: Layout, slots: Slots) -> Iterator[dict[CellId, CellId]]:
    """Each turn and reflection that maps the board onto itself. Hands and the like stay put."""
    spots = {cell: layout[cell].spot for cell in slots.places or slots.counted if cell in layout}
    if not spots:
        return
    middle = complex(*(sum(axis) / len(spots) for axis in zip(*spots.values(), strict=True)))
    points = {cell: complex(*spot) - middle for cell, spot in spots.items()}

    def near(point: complex) -> tuple[int, int]:
        return round(point.real / 7 + 0.123), round(point.imag / 7 + 0.123)

    at = {near(point): cell for cell, point in points.items()}
    for degrees in (0, 60, 90, 120, 180, 240, 270, 300):
        turn = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
        ways: tuple[Callable[[complex], complex], ...] = complex, complex.conjugate
        for way in ways:
            moved = {cell: near(way(point) * turn) for cell, point in points.items()}
            if all(spot in at for spot in moved.values()):
                yield {cell: at[spot] for cell, spot in moved.items()}


def _slot_images(slots: Slots, image: dict[CellId, CellId]) -> list[int]:
    goes_to = list(range(slots.count))
    for first, cells in ((1, slots.places), (slots.first_amount, slots.counted)):
        slot_of = {cell: first + n for n, cell in enumerate(cells)}
        if all(image.get(cell, cell) in slot_of for cell in cells):
            goes_to[first : first + len(cells)] = [slot_of[image.get(c, c)] for c in cells]
    return goes_to


def _holds(
    game: AnyGame,
    senses: Senses,
    image: dict[CellId, CellId],
    goes_to: list[int],
    walks: Sequence[Walk],
    rows: Sequence[Sequence[bytearray]],
) -> bool:
    """Whether the images of whole games are games too, with the same results."""
    comes_from = sorted(range(len(goes_to)), key=goes_to.__getitem__)
    twins: dict[Move, Move] = {}

    def clicks(state: Any, move: Move, image: dict[CellId, CellId]) -> object:
        gesture = game.gesture(state, move)
        steps = tuple(frozenset(image.get(c, c) for c in step.cells) for step in gesture.steps)
        return steps, gesture.choice

    def is_image(twin: Any, row: bytearray) -> bool:
        return senses.row(twin).startswith(bytes(map(row.__getitem__, comes_from)))

    def follow(state: Any, move: Move, twin: Any, row: bytearray) -> Any:
        """The twin after the image of a move; None if it has none."""
        legal = game.moves(twin)
        if len(legal) != len(game.moves(state)):
            return None
        if (
            move in twins
            and twins[move] in legal
            and is_image(after := game.play(twin, twins[move]), row)
        ):
            return after
        by_clicks = {clicks(twin, each, {}): each for each in legal}
        for each in game.moves(state):
            if (wanted := clicks(state, each, image)) not in by_clicks:
                return None
            twins[each] = by_clicks[wanted]
        return after if is_image(after := game.play(twin, twins[move]), row) else None

    plies = 0
    for number, ((states, moves), each) in enumerate(zip(walks, rows, strict=True), 1):
        twin = states[0]
        for state, move, row in zip(states, moves, each[1:], strict=False):
            if game.outcome(twin) or (twin := follow(state, move, twin, row)) is None:
                return False
        ours, theirs = ((o := game.outcome(s)) and o.result for s in (states[-1], twin))
        if ours != theirs:
            return False
        plies += len(moves)
        if plies >= PLIES_TO_TRY_A_SYMMETRY and number >= GAMES_TO_TRY_A_SYMMETRY:
            break
    return True
