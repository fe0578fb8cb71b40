"""Reading a `Shape` from a model's file. Compiled code checks no index, so each is checked here."""

import math
from itertools import chain
from typing import Any, get_args

from boardgames.ai.learning.value.clicks import steps_in
from boardgames.ai.learning.value.effects import Guessing
from boardgames.ai.learning.value.features import EXTRAS, MAX_KINDS, Slots
from boardgames.ai.learning.value.movement import MAX_STEPS, Blocker, Movement, PieceStep
from boardgames.ai.learning.value.patterns import MAX_LENGTH, MAX_WEIGHTS, Pattern, table_sizes
from boardgames.ai.learning.value.planes import BoardShape
from boardgames.ai.learning.value.survey import MAX_MOVE_KINDS, MIN_PLACES, Shape
from boardgames.ai.learning.value.symmetry import Swap
from boardgames.core.layout import MAX_EXTENT, MAX_PLACES, cell_id

MAX_CHANNELS, MAX_LAYERS, MAX_BLOCKERS = 128, 20, 200


def checked_shape(stored: Any) -> Shape:
    """Raises a `KeyError`, `TypeError` or `ValueError` if its JSON is not sound."""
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
        _checked_board(stored["board"], slots) if stored.get("board") else None,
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


def _checked_board(stored: Any, slots: Slots) -> BoardShape:
    def offset(pair: Any) -> tuple[int, int]:
        right, down = pair
        if not all(type(each) is int and abs(each) <= MAX_EXTENT for each in pair):
            raise ValueError(pair)
        return right, down

    def step(way: Any, slides: Any, blockers: Any) -> PieceStep:
        return PieceStep(
            offset(way), bool(slides), [Blocker(offset(o), list(k)) for o, k in blockers]
        )

    board = BoardShape(
        [(float(x), float(y)) for x, y in stored["spots"]],
        list(stored["twins"]),
        [
            Movement(kind, [step(*each) for each in steps], list(goals))
            for kind, steps, goals in stored["movements"]
        ],
        list(map(str, stored["move_kinds"])),
        list(map(str, stored["varying_kinds"])),
        stored["channels"],
        stored["layers"],
        bool(stored.get("is_about_territory")),
    )
    steps = [each for movement in board.movements for each in movement.steps]
    kinds = [*board.twins, *(movement.kind for movement in board.movements)]
    kinds += [kind for each in steps for blocker in each.blockers for kind in blocker.kinds]
    goals = [goal for movement in board.movements for goal in movement.goals]
    if not (
        all(type(number) is int for number in (*kinds, *goals, board.channels, board.layers))
        and MIN_PLACES <= len(board.spots) == len(slots.places) <= MAX_PLACES
        and all(math.hypot(*spot) < 1e6 for spot in board.spots)
        and sorted(board.twins) in ([], list(range(len(slots.kinds) + 1)))
        and all(0 <= kind <= len(slots.kinds) for kind in kinds)
        and all(0 <= goal < len(slots.places) for goal in goals)
        and len(board.movements) <= MAX_KINDS
        and all(len(movement.steps) <= MAX_STEPS for movement in board.movements)
        and all(any(each.offset) and len(each.blockers) <= MAX_BLOCKERS for each in steps)
        and len(board.move_kinds) <= MAX_MOVE_KINDS
        and all(steps_in(kind) >= 0 for kind in board.move_kinds)
        and 0 < board.channels <= MAX_CHANNELS
        and 1 < board.layers <= MAX_LAYERS
    ):
        raise ValueError(stored)
    return board
