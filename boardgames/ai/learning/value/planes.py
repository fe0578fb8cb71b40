"""The convolutional network's inputs, for the side to move.

Each place has planes: the kind of piece on it, its chain's liberties, each side's distance from it,
whether it is on a shortest path to a goal, and the number or the heap on it. The rest are scalars:
the side to move, the other amounts, and the lengths of those paths.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardgames.ai.learning.value import plane_loops as loops
from boardgames.ai.learning.value.features import TURN, Slots
from boardgames.ai.learning.value.lattice import Lattice
from boardgames.ai.learning.value.movement import Blocker, Movement, PieceStep
from boardgames.core.layout import Spot

ADJACENT_REACH = 1.2
MAX_PATH_LENGTH, MAX_PATH_LEAD = 40, 4
PATH_LEAD = 2
"""The scalar that says by how much the mover's path is the shorter."""
EDGES_PER_PLACE = 16
AMOUNT_STEPS = np.array([1, 2, 3])
"""A side's piece has a plane for each of these that its amount reaches."""

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class BoardShape:
    """What the survey found in a game with many moves. Its field names are stored in models."""

    spots: Sequence[Spot]
    twins: Sequence[int]
    """For each kind of piece, the other side's like kind. Empty if they do not pair up."""
    movements: Sequence[Movement]
    move_kinds: Sequence[str]
    varying_kinds: Sequence[str]
    """The kinds of move whose gestures depend on the position."""
    channels: int
    layers: int
    is_about_territory: bool = False
    """Whether the side that holds more of the board at the end is the winner."""


class Planes:
    def __init__(self, slots: Slots, largest: Sequence[int], board: BoardShape) -> None:
        self.lattice = lattice = Lattice(board.spots)
        places = {cell: place for place, cell in enumerate(slots.places)}
        on_places = {n: places[cell] for n, cell in enumerate(slots.counted) if cell in places}
        others = [n for n in range(len(largest)) if n not in on_places]
        self._counted_places = np.array([*on_places.values()], np.intp)
        self._place_amounts = slots.first_amount + np.array([*on_places], np.intp)
        self._largest_on_a_place = max((largest[n] for n in on_places), default=1)
        self._amounts = slots.first_amount + np.array(others, np.intp)
        self._largest = np.array([largest[n] for n in others], np.float32)
        self.scalar_count = 2 * (1 + len(others)) + 3
        kinds = np.arange(len(slots.kinds) + 1)
        for_second = board.twins or kinds + len(slots.kinds)
        kind_planes = loops.FIRST_KIND - 1 + np.array([kinds, for_second], np.int32)
        self._first_amount_plane = int(kind_planes.max()) + 1
        self.count = self._first_amount_plane + (1 + 2 * len(AMOUNT_STEPS)) * bool(on_places)

        sides = [-1 if (side := slots.side_of(kind)) is None else side for kind in kinds.tolist()]
        self._sides = np.array(sides, np.int32)
        adjacent = lattice.nearest_offsets(ADJACENT_REACH)
        movements = [each for each in board.movements if sides[each.kind] >= 0]
        # Where a side's pieces never move, its distances are by steps through empty places.
        spreading = [PieceStep(way, False, [Blocker(way, kinds[1:].tolist())]) for way in adjacent]
        placing = {0, 1} - {sides[each.kind] for each in movements}
        movements += [
            Movement(int(kind), spreading, []) for kind in kinds if sides[kind] in placing
        ]
        self._tables = (
            np.zeros((loops.WORK_ROWS, lattice.size + 1), np.int32),
            np.zeros((EDGES_PER_PLACE * lattice.size, 2), np.int32),
            kind_planes,
            self._sides,
            lattice.shifts(adjacent),
            *_movement_tables(lattice, movements, len(kinds)),
        )

    def of(self, rows: NDArray[np.uint8], fill: Callable[..., Any]) -> tuple[Floats, Floats]:
        """The planes of each row, with a blank place for off the board, and its scalars."""
        planes = np.zeros((len(rows), self.lattice.size + 1, self.count), np.float32)
        paths = np.full((len(rows), 2), MAX_PATH_LENGTH, np.int32)
        fill(rows, planes, paths, *self._tables)
        if len(self._counted_places):
            planes[:, self._counted_places, self._first_amount_plane :] = self._amount_planes(rows)
        scalars = np.zeros((len(rows), self.scalar_count), np.float32)
        by_turn = scalars[:, 3:].reshape(len(rows), 2, -1)  # An amount means another thing to each.
        everyone, turns = np.arange(len(rows)), rows[:, TURN]
        by_turn[everyone, turns, 0] = 1
        by_turn[everyone, turns, 1:] = rows[:, self._amounts] / self._largest
        scalars[:, :2] = paths % MAX_PATH_LENGTH / 10
        scalars[:, PATH_LEAD] = np.tanh((paths[:, 1] - paths[:, 0]) / MAX_PATH_LEAD)
        return planes, scalars

    def _amount_planes(self, rows: NDArray[np.uint8]) -> Floats:
        amounts = rows[:, self._place_amounts, None]
        owners = self._sides.take(rows[:, 1 + self._counted_places, None], mode="clip")
        turns, reached = rows[:, TURN, None, None], amounts >= AMOUNT_STEPS
        by_owner = reached & (owners == turns), reached & (owners == 1 - turns)
        return np.concatenate([amounts / self._largest_on_a_place, *by_owner], 2, dtype=np.float32)


def ownership(planes: Floats) -> Floats:
    """For each place, 1 if the side to move holds it or is nearer, and -1 if the opponent is."""
    return planes[..., loops.NEARER] - planes[..., loops.NEARER + 1]


def _movement_tables(
    lattice: Lattice, movements: Sequence[Movement], kinds: int
) -> tuple[NDArray[np.int32], ...]:
    """The last six arguments of `fill_planes`.

    A row of `movers` is a kind of piece and its range of steps, and one of `goals` marks its goals.
    A row of `steps` is whether it slides and its range of blockers; `targets` says where it leads.
    A row of `blockers` says where a blocker stands, and one of `blocks` marks the kinds that block.
    """
    movers, steps = [], []
    all_steps, all_blockers = list[PieceStep](), list[Blocker]()
    goals = np.zeros((len(movements), lattice.size), np.int32)
    for movement, marks in zip(movements, goals, strict=True):
        marks[list(movement.goals)] = 1
        movers.append((movement.kind, len(all_steps), len(all_steps) + len(movement.steps)))
        all_steps += movement.steps
    for step in all_steps:
        steps.append((step.slides, len(all_blockers), len(all_blockers) + len(step.blockers)))
        all_blockers += step.blockers
    blocks = np.zeros((len(all_blockers), kinds), np.int32)
    for blocker, marks in zip(all_blockers, blocks, strict=True):
        marks[list(blocker.kinds)] = 1
    return (
        np.array(movers, np.int32).reshape(-1, 3),
        goals,
        np.array(steps, np.int32).reshape(-1, 3),
        lattice.shifts(step.offset for step in all_steps),
        lattice.shifts(blocker.offset for blocker in all_blockers),
        blocks,
    )
