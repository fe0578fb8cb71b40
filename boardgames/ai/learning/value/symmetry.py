"""Images of a position that are worth the same, so that one game teaches as much as several."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from boardgames.ai.learning.value.features import FeatureReader, Slots
from boardgames.core.game import AnyGame, Move
from boardgames.core.layout import CellId, Layout

PLIES_TO_TRY, GAMES_TO_TRY = 300, 5

Image = dict[CellId, CellId]


class Walk(NamedTuple):
    """A game: its states with their rows, and the moves between them."""

    states: Sequence[Any]
    moves: Sequence[Move]
    rows: Sequence[bytearray]


class Swap(NamedTuple):
    """A way to exchange the sides: the slot that each slot goes to, and the kind for each kind."""

    slots: Sequence[int]
    kinds: Sequence[int]


def symmetries(game: AnyGame, slots: Slots, walks: Sequence[Walk]) -> list[list[int]]:
    """For each, the slot that each slot goes to. The first changes nothing."""
    found, features = [list(range(slots.count))], FeatureReader(game, slots)
    for image in _images(game.view(game.start()).layout, slots):
        goes_to = _slot_images(slots, image)
        if goes_to not in found and _holds(game, features, image, goes_to, walks):
            found.append(goes_to)
    return found


def swaps(
    game: AnyGame, slots: Slots, walks: Sequence[Walk], known: Sequence[Sequence[int]]
) -> list[Swap]:
    """Those that leave the first position as it is, and differ by more than a `known` symmetry.

    No game can be played from there with the other side to move, so they are only candidates.
    """
    view, start = game.view(game.start()), walks[0].rows[0]
    kinds, found = _twin_kinds(slots, walks), list[Swap]()
    apart = set(slots.counted) - set(slots.places)
    owners = {cell: piece.side for cell, piece in view.pieces.items() if cell in apart}
    hands = [[cell for cell in owners if owners[cell] == side] for side in (0, 1)]
    exchanged = dict(zip(hands[0] + hands[1], hands[1] + hands[0], strict=True))
    first_extra = slots.count - len(slots.extras)
    twins = [name.translate({48: 49, 49: 48}) for name in slots.extras]
    if kinds is None or set(twins) != set(slots.extras):
        return []
    for image in _images(view.layout, slots):
        goes_to = _slot_images(slots, exchanged | image)
        goes_to[first_extra:] = [first_extra + slots.extras.index(twin) for twin in twins]
        held = [
            kinds[n] if slot < slots.first_amount else n
            for slot, n in enumerate(start[: slots.count])
        ]
        is_new = all(
            [each[slot] for slot in goes_to] != other.slots for each in known for other in found
        )
        is_new = is_new and sorted(goes_to) == list(range(slots.count))
        if is_new and all(start[goes_to[slot]] == held[slot] for slot in range(1, slots.count)):
            found.append(Swap(goes_to, kinds))
    return found


def _twin_kinds(slots: Slots, walks: Sequence[Walk]) -> list[int] | None:
    """The sides' kinds of piece are paired by their letters, or else by how common they are."""
    counts = Counter(b"".join(row[1 : slots.first_amount] for walk in walks for row in walk.rows))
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


def _slot_images(slots: Slots, image: Image) -> list[int]:
    goes_to = list(range(slots.count))
    for first, cells in ((1, slots.places), (slots.first_amount, slots.counted)):
        slot_of = {cell: first + n for n, cell in enumerate(cells)}
        if all(image.get(cell, cell) in slot_of for cell in cells):
            goes_to[first : first + len(cells)] = [slot_of[image.get(c, c)] for c in cells]
    return goes_to


def _holds(
    game: AnyGame,
    features: FeatureReader,
    image: Image,
    goes_to: list[int],
    walks: Sequence[Walk],
) -> bool:
    """Whether the images of whole games are games too, with the same results."""
    comes_from = sorted(range(len(goes_to)), key=goes_to.__getitem__)
    twins: dict[Move, Move] = {}

    def clicks(state: Any, move: Move, image: Image) -> object:
        gesture = game.gesture(state, move)
        steps = tuple(frozenset(image.get(c, c) for c in step.cells) for step in gesture.steps)
        return steps, gesture.choice

    def is_image(twin: Any, row: bytearray) -> bool:
        return features.row(twin).startswith(bytes(map(row.__getitem__, comes_from)))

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
    for number, (states, moves, rows) in enumerate(walks, 1):
        twin = states[0]
        for state, move, row in zip(states, moves, rows[1:], strict=False):
            if game.outcome(twin) or (twin := follow(state, move, twin, row)) is None:
                return False
        ours, theirs = ((o := game.outcome(s)) and o.result for s in (states[-1], twin))
        if ours != theirs:
            return False
        plies += len(moves)
        if plies >= PLIES_TO_TRY and number >= GAMES_TO_TRY:
            break
    return True
