"""Finding a game's symmetries, so that one position can be trained on as several."""

import cmath
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from boardgames.ai.cost import cost_of
from boardgames.ai.learning.value.features import FeatureReader, Slots
from boardgames.core.game import AnyGame, Move
from boardgames.core.layout import CellId, Layout

PLIES_TO_TRY, GAMES_TO_TRY, SECONDS_TO_TRY = 300, 5, 1.0

Image = dict[CellId, CellId]


class SampleGame(NamedTuple):
    """A game: its states with their rows, and the moves between them."""

    states: Sequence[Any]
    moves: Sequence[Move]
    rows: Sequence[bytearray]


class Swap(NamedTuple):
    """A way to exchange the sides: a permutation of the slots, and one of the kinds of piece."""

    slots: Sequence[int]
    kinds: Sequence[int]


def symmetries(game: AnyGame, slots: Slots, samples: Sequence[SampleGame]) -> list[list[int]]:
    """The board's symmetries, as permutations of the slots. The first is the identity."""
    found = [list(range(slots.count))]
    features, by_clicks = FeatureReader(game, slots), _MovesByClicks(game)
    for image in _images(game.view(game.start()).layout, slots):
        permutation = _slot_images(slots, image)
        if permutation not in found and _is_symmetry(
            game, features, image, permutation, by_clicks, samples
        ):
            found.append(permutation)
    return found


def swaps(
    game: AnyGame, slots: Slots, samples: Sequence[SampleGame], known: Sequence[Sequence[int]]
) -> list[Swap]:
    """The swaps that keep the start position, and differ by more than a `known` symmetry.

    No game can be played from the start with the other side to move, so they are only candidates.
    """
    view, start = game.view(game.start()), samples[0].rows[0]
    kinds, found = opposite_kinds(slots, samples), list[Swap]()
    apart = set(slots.counted) - set(slots.places)
    owners = {cell: piece.side for cell, piece in view.pieces.items() if cell in apart}
    hands = [[cell for cell in owners if owners[cell] == side] for side in (0, 1)]
    exchanged = dict(zip(hands[0] + hands[1], hands[1] + hands[0], strict=True))
    first_extra = slots.count - len(slots.extras)
    twins = [name.translate(str.maketrans("01", "10")) for name in slots.extras]
    if kinds is None or set(twins) != set(slots.extras):
        return []
    swapped = [kinds[n] if 0 < slot < slots.first_amount else n for slot, n in enumerate(start)]
    for image in _images(view.layout, slots):
        permutation = _slot_images(slots, exchanged | image)
        permutation[first_extra:] = [first_extra + slots.extras.index(twin) for twin in twins]
        if sorted(permutation) != list(range(slots.count)):
            continue
        variants = [[each[slot] for slot in permutation] for each in known]
        is_new = all(other.slots not in variants for other in found)
        if is_new and all(start[permutation[n]] == swapped[n] for n in range(1, slots.count)):
            found.append(Swap(permutation, kinds))
    return found


def opposite_kinds(slots: Slots, samples: Sequence[SampleGame]) -> list[int] | None:
    """Pair the two sides' kinds of piece by their letters, or else by how common they are."""
    counts = Counter(
        b"".join(row[1 : slots.first_amount] for sample in samples for row in sample.rows)
    )
    first, second = (
        [(kind[2].lower(), code) for code, kind in enumerate(slots.kinds, 1) if kind[0] == side]
        for side in "01"
    )
    if len(first) != len(second):
        return None
    alike = {letter for letter, _ in first} == {letter for letter, _ in second}
    twins = list(range(len(slots.kinds) + 1))
    ranked = (
        sorted(each, key=lambda kind: (kind[0] * alike, counts[kind[1]]))
        for each in (first, second)
    )
    for (_, one), (_, other) in zip(*ranked, strict=True):
        twins[one], twins[other] = other, one
    return twins


def _images(layout: Layout, slots: Slots) -> Iterator[Image]:
    """Each rotation and reflection that maps the board onto itself. Hands stay where they are."""
    spots = {cell: layout[cell].spot for cell in slots.places or slots.counted if cell in layout}
    if not spots:
        return
    middle = complex(*(sum(axis) / len(spots) for axis in zip(*spots.values(), strict=True)))
    points = {cell: complex(*spot) - middle for cell, spot in spots.items()}

    def near(point: complex) -> tuple[int, int]:
        """Snap to a coarse grid, offset so that round coordinates are not on its boundaries."""
        return round(point.real / 7 + 0.123), round(point.imag / 7 + 0.123)

    at = {near(point): cell for cell, point in points.items()}
    for degrees in (0, 60, 90, 120, 180, 240, 270, 300):
        turn = cmath.rect(1, math.radians(degrees))
        flips: tuple[Callable[[complex], complex], ...] = complex, complex.conjugate
        for flip in flips:
            moved = {cell: near(flip(point) * turn) for cell, point in points.items()}
            if all(spot in at for spot in moved.values()):
                yield {cell: at[spot] for cell, spot in moved.items()}


def _slot_images(slots: Slots, image: Image) -> list[int]:
    permutation = list(range(slots.count))
    for first, cells in ((1, slots.places), (slots.first_amount, slots.counted)):
        slot_of = {cell: first + n for n, cell in enumerate(cells)}
        if all(image.get(cell, cell) in slot_of for cell in cells):
            permutation[first : first + len(cells)] = [slot_of[image.get(c, c)] for c in cells]
    return permutation


def _clicks(game: AnyGame, state: Any, move: Move, image: Image) -> object:
    """What identifies the image of a move's gesture."""
    gesture = game.gesture(state, move)
    steps = tuple(frozenset(image.get(c, c) for c in step.cells) for step in gesture.steps)
    return steps, gesture.choice


class _MovesByClicks:
    """Finds a move by its gesture. Gestures are slow to make, so earlier ones are tried first."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._moves: dict[object, Move] = {}
        self._known: set[Move] = set()

    def find(self, state: Any, legal: Sequence[Move], wanted: object) -> Iterator[Move]:
        unknown = (move for move in legal if move not in self._known)
        for moves in ((), unknown, legal):
            for move in moves:
                self._known.add(move)
                self._moves[clicks := _clicks(self._game, state, move, {})] = move
                if clicks == wanted:
                    break
            if wanted in self._moves and self._moves[wanted] in legal:
                yield self._moves[wanted]


def _is_symmetry(
    game: AnyGame,
    features: FeatureReader,
    image: Image,
    permutation: list[int],
    by_clicks: _MovesByClicks,
    samples: Sequence[SampleGame],
) -> bool:
    """Whether the images of the sample games are legal games too, with the same results."""
    comes_from = sorted(range(len(permutation)), key=permutation.__getitem__)

    def is_image(twin: Any, row: bytearray) -> bool:
        return features.row(twin).startswith(bytes(map(row.__getitem__, comes_from)))

    def follow(state: Any, move: Move, twin: Any, row: bytearray) -> Any:
        """The twin after the image of a move; None if it has none."""
        legal = game.moves(twin)
        if len(legal) != len(game.moves(state)):
            return None
        for candidate in by_clicks.find(twin, legal, _clicks(game, state, move, image)):
            if is_image(after := game.play(twin, candidate), row):
                return after
        return None

    plies, cost = 0, cost_of(game)
    for number, (states, moves, rows) in enumerate(samples, 1):
        twin = states[0]
        for state, move, row in zip(states, moves, rows[1:], strict=False):
            if game.outcome(twin) or (twin := follow(state, move, twin, row)) is None:
                return False
        ours, theirs = ((o := game.outcome(s)) and o.result for s in (states[-1], twin))
        if ours != theirs:
            return False
        plies += len(moves)
        is_slow = plies * (2 * cost.moves + cost.play + cost.view) > SECONDS_TO_TRY
        if is_slow or (plies >= PLIES_TO_TRY and number >= GAMES_TO_TRY):
            break
    return True
