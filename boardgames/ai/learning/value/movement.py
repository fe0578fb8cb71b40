"""Inferring how pieces move, and where they win, from the legal moves in sample games.

A piece has a step if a move by that offset is often legal. A kind of piece at some offset blocks
the step if it never stands there while the step is legal, and best explains the times when not.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardgames.ai.learning.value.clicks import ClickReader
from boardgames.ai.learning.value.features import TURN, Slots
from boardgames.ai.learning.value.lattice import Lattice, Offset
from boardgames.ai.learning.value.symmetry import SampleGame
from boardgames.core.game import AnyGame, Move

MIN_LEGAL_SHARE = 0.25
BLOCKER_REACH = 1.3
"""Blockers are sought within this many lengths of the step."""
MAX_STEPS = 12
GOAL_SHARE = 0.9
GOALS_IN_A_LINE = 3


class Blocker(NamedTuple):
    offset: Offset
    kinds: Sequence[int]


class PieceStep(NamedTuple):
    """One way to move. A piece that `slides` may repeat it, as a rook does."""

    offset: Offset
    slides: bool
    blockers: Sequence[Blocker]


class Movement(NamedTuple):
    """How one kind of piece moves, and the places on which it wins."""

    kind: int
    steps: Sequence[PieceStep]
    goals: Sequence[int]


class _Sighting(NamedTuple):
    """A piece of the side to move, and its legal moves by target."""

    state: object
    board: bytes
    place: int
    targets: dict[int, Move]


def movements(
    game: AnyGame, slots: Slots, lattice: Lattice, reader: ClickReader, games: Sequence[SampleGame]
) -> list[Movement]:
    """One for each kind of piece that moves."""
    by_kind = defaultdict(list)
    for sighting in _sightings(game, slots, reader, games):
        by_kind[sighting.board[sighting.place]].append(sighting)
    found = []
    for kind, sightings in sorted(by_kind.items()):
        if steps := _steps(lattice, sightings):
            found.append(Movement(kind, steps, _goals(game, lattice, sightings)))
    return found


def _sightings(
    game: AnyGame, slots: Slots, reader: ClickReader, games: Sequence[SampleGame]
) -> Iterator[_Sighting]:
    """Each piece that can move, in each position."""
    numbers = {cell: number for number, cell in enumerate(slots.places)}
    rows = b"".join(row for sample in games for row in sample.rows)
    boards = np.frombuffer(rows, np.uint8).reshape(-1, slots.width)[:, 1 : slots.first_amount]
    # A side's only pawn may be moved by one click on its target.
    lone = {
        slots.side_of(kind): (kind, (boards == kind).any(axis=0))
        for kind in range(1, len(slots.kinds) + 1)
        if ((boards == kind).sum(axis=1) == 1).all()
    }
    for states, _, rows_of_game in games:
        for state, row in zip(states[:-1], rows_of_game, strict=False):
            board, moves = bytes(row[1 : slots.first_amount]), game.moves(state)
            pawn, pawn_places = lone.get(row[TURN], (0, None))
            by_origin: dict[int, dict[int, Move]] = defaultdict(dict)
            for move, clicks in zip(moves, reader.read_all(state, moves), strict=True):
                first = numbers.get(clicks.cells[0]) if clicks.cells else None
                if first is None:
                    continue
                if clicks.is_path and board[first] and clicks.cells[1] in numbers:
                    by_origin[first][numbers[clicks.cells[1]]] = move
                elif len(clicks.cells) == 1 and pawn_places is not None and pawn_places[first]:
                    by_origin[board.index(pawn)][first] = move
            yield from (_Sighting(state, board, *item) for item in by_origin.items())


def _steps(lattice: Lattice, sightings: Sequence[_Sighting]) -> list[PieceStep]:
    boards = np.array([[*each.board, 0] for each in sightings], np.uint8)
    places = np.array([each.place for each in sightings])
    legal = np.zeros(boards.shape, bool)
    for row, sighting in zip(legal, sightings, strict=True):
        row[list(sighting.targets)] = True
    everyone = np.arange(len(sightings))
    pairs = {(each.place, target) for each in sightings for target in each.targets}
    offsets = {lattice.offset(*pair) for pair in pairs if pair[0] != pair[1]}
    steps: list[PieceStep] = []
    multiples: set[Offset] = set()
    for offset in sorted(offsets, key=lambda offset: (math.hypot(*offset), offset)):
        if offset in multiples or len(steps) == MAX_STEPS:
            continue
        (shift,) = lattice.shifts([offset])
        fits = shift[places] < lattice.size
        is_legal = legal[everyone, shift[places]]
        if is_legal[fits].mean() < MIN_LEGAL_SHARE:
            continue
        further = [bool(legal[everyone, each[places]].any()) for each in _repeated(shift)]
        slides = further[:3] == [True] * 3
        jumps = not slides and further[1:2] == [True]
        blockers = _blockers(lattice, offset, boards[fits], places[fits], is_legal[fits])
        # What can be jumped over delays a piece, but does not shut it in.
        blockers = [each for each in blockers if not (jumps and each.offset == offset)]
        steps.append(PieceStep(offset, slides, blockers))
        for each in _repeated(shift) if slides else ():
            origin = int(each.argmin())
            multiples.add(lattice.offset(origin, each[origin]))
    return steps


def _repeated(shift: NDArray[np.int32]) -> Iterator[NDArray[np.int32]]:
    """Where one step leads from each place, then two, and so on while any stays on the board."""
    reached = shift
    while reached.min() < len(shift) - 1:
        yield reached
        reached = shift[reached]


def _blockers(
    lattice: Lattice,
    step: Offset,
    boards: NDArray[np.uint8],
    places: NDArray[np.int64],
    is_legal: NDArray[np.bool_],
) -> list[Blocker]:
    offsets = lattice.offsets_within(BLOCKER_REACH * math.hypot(*step))[1:]
    offsets = list(dict.fromkeys([step, *offsets]))
    suspects = {}
    for offset, shift in zip(offsets, lattice.shifts(offsets), strict=True):
        standing = boards[np.arange(len(boards)), shift[places]]
        for kind in np.setdiff1d(standing, [0, *standing[is_legal]]).tolist():
            suspects[offset, kind] = standing == kind
    unexplained, kinds = ~is_legal, defaultdict(list)

    def evidence(suspect: tuple[Offset, int]) -> tuple[int, int]:
        """On how many places it explains the illegal step, and how often."""
        explained = places[suspects[suspect] & unexplained]
        return len(set(explained.tolist())), len(explained)

    while suspects and evidence(best := max(suspects, key=evidence))[0]:
        kinds[best[0]].append(best[1])
        unexplained &= ~suspects.pop(best)
    return [Blocker(*item) for item in kinds.items()]


def _goals(game: AnyGame, lattice: Lattice, sightings: Sequence[_Sighting]) -> list[int]:
    """The places where nearly all arrivals win, and unvisited ones in line with several of them."""
    wins: dict[int, list[bool]] = defaultdict(list)
    for state, _, _, targets in sightings:
        for target, move in targets.items():
            if sum(not won for won in wins[target]) < 3:  # Otherwise it is hardly a goal.
                outcome = game.outcome(game.play(state, move))
                wins[target].append(bool(outcome and outcome.winner == game.turn(state)))
    goals = [place for place, won in wins.items() if np.mean(won) >= GOAL_SHARE]

    def is_in_line(place: int) -> bool:
        offsets = [lattice.offset(place, goal) for goal in goals]
        return any([each[axis] for each in offsets].count(0) >= GOALS_IN_A_LINE for axis in (0, 1))

    unvisited = (place for place in range(lattice.size) if place not in wins)
    return sorted([*goals, *filter(is_in_line, unvisited)])
