"""The NNUE network that evaluates a position. `scripts/chess_network` trains it.

Each side sees the board from its own perspective, flipped so that it plays up the board with its
king on files a to d. Each piece adds one row of weights to that perspective's accumulator; which
row also depends on the king's zone (its "king bucket"). Both accumulators then go through
small layers, of which there is a set for every four pieces on the board.

A search visits similar positions in a row. So each thread caches the last board and accumulator for
each zone and flip, and only adds and subtracts the rows of the pieces that differ.
"""

from importlib.resources import files

import numpy as np

from boardgames.ai.compiled import (
    CACHE_LINE_WORDS,
    LANE_WORDS,
    TURN,
    Layers,
    Pointer,
    Words,
    address,
    allocate,
    exchange,
    helper,
    lowest,
    offset,
    pointer,
    popcount,
    run_layers,
    without_lowest,
)
from boardgames.games.chess.kernel.position import KINDS, KING, SIDES, kind_on, occupancy, pieces

UNITS, ZONES, OUTPUTS = 512, 10, 8
ZONE_ROWS = 2 * 6 * 64
ROWS = ZONES * ZONE_ROWS
FILE = "network.npz"

CENTIPAWNS = 200
"""What an output of 1.0 is worth."""

# Word offsets into the weights, which all threads share. The rows come first.
_ROW = UNITS // 4
_ZERO_ROW = ROWS * _ROW
_BIAS = _ZERO_ROW + _ROW
_LAYERS = _BIAS + _ROW

_ZONE_OF = np.array([0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 7, *[8] * 8, *[9] * 12], np.int64)
"""For a king on files a to d, rank by rank from its own."""

# An entry in a thread's cache: a position's words up to its last bitboard, then the accumulator.
_ACCUMULATOR = 2 * CACHE_LINE_WORDS
_ENTRY = _ACCUMULATOR + _ROW
_ENTRIES = 2 * 2 * ZONES


@helper
def view_of(king: int, side: int) -> tuple[int, int]:
    """The king's zone, and what to xor a square with to flip the board for this side."""
    flip = 56 * (1 - side) | 7 * (king >> 2 & 1)
    square = king ^ flip
    return _ZONE_OF[square >> 3 << 2 | square & 3], flip


@helper
def row_of(zone: int, flip: int, theirs: int, kind: int, square: int) -> int:
    return zone * ZONE_ROWS + ((6 * theirs + kind) << 6 | square ^ flip)


@helper
def output_of(piece_count: int) -> int:
    return min((piece_count - 1) >> 2, OUTPUTS - 1)


@helper
def _row_offset(board: Pointer, squares: int, side: int, zone: int, flip: int) -> int:
    """The offset of the row for the piece on the lowest of `squares`, or of the zero row."""
    square = lowest(squares) & 63
    row = row_of(zone, flip, board[SIDES + 1 - side] >> square & 1, kind_on(board, square), square)
    return row * _ROW if squares else _ZERO_ROW


@helper
def _accumulator(state: Pointer, side: int, weights: Pointer, cache: Pointer) -> Pointer:
    zone, flip = view_of(lowest(pieces(state, side, KING)), side)
    last = offset(cache, (4 * zone + 2 * side + (flip & 1)) * _ENTRY)
    accumulator = offset(last, _ACCUMULATOR)
    changed = 0
    for board in range(SIDES, KINDS + 6):
        changed |= last[board] ^ state[board]
    added, removed = changed & occupancy(state), changed & occupancy(last)
    while added | removed:
        new = offset(weights, _row_offset(state, added, side, zone, flip))
        old = offset(weights, _row_offset(last, removed, side, zone, flip))
        for at in range(0, _ROW, LANE_WORDS):
            exchange(offset(accumulator, at), offset(new, at), offset(old, at))
        added, removed = without_lowest(added), without_lowest(removed)
    for board in range(SIDES, KINDS + 6):
        last[board] = state[board]
    return accumulator


@helper
def network_score(state: Pointer, memory: Pointer) -> int:
    """Centipawns for the side to move. `memory` is a thread's copy of `initial_memory`."""
    weights, cache = pointer(memory[0]), offset(memory, CACHE_LINE_WORDS)
    own = _accumulator(state, state[TURN], weights, cache)
    other = _accumulator(state, 1 - state[TURN], weights, cache)
    layers = offset(weights, _LAYERS + output_of(popcount(occupancy(state))) * memory[1])
    return run_layers(own, other, layers, UNITS)


def _read_weights() -> Words:
    with (files(__package__) / FILE).open("rb") as file, np.load(file) as stored:
        # A row's weight is stored as a byte and a carry, which compress far better apart.
        rows = stored["rows"] + (stored["carries"].astype(np.int16) << 8)
        shorts = np.vstack([rows, np.zeros(UNITS, np.int16), stored["bias"]])
        sets = zip(*(stored[name] for name in Layers._fields), strict=True)
        parts = [shorts.view(np.int64), *(Layers(*each).packed(CENTIPAWNS) for each in sets)]
    return np.concatenate(parts, axis=None, out=allocate(sum(part.size for part in parts)))


_WEIGHTS = _read_weights()
"""Kernels hold only the address of this array, so it must never be freed."""


def initial_memory() -> list[int]:
    """The weights' address and the size of a set of layers, then a cache of empty boards.

    It must start on a cache line.
    """
    entry = [0] * _ACCUMULATOR + _WEIGHTS[_BIAS : _BIAS + _ROW].tolist()
    head = [address(_WEIGHTS), (len(_WEIGHTS) - _LAYERS) // OUTPUTS]
    return [*head, *[0] * (CACHE_LINE_WORDS - len(head)), *entry * _ENTRIES]
