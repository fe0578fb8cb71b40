"""The NNUE network that evaluates a position. `scripts/chess_network` trains it.

Each side sees the board from its own perspective, flipped so that it plays up the board with its
king on files a to d. Each piece adds one row of weights to that perspective's accumulator; which
row also depends on the king's zone (its "king bucket"). Both accumulators are clipped, squared and
multiplied by output weights, which are chosen by the number of pieces.

A search visits similar positions in a row. So each thread caches the last board and accumulator for
each zone and flip, and only adds and subtracts the rows of the pieces that differ.
"""

from importlib.resources import files

import numpy as np

from boardgames.ai.compiled import (
    CACHE_LINE_WORDS,
    CEILING,
    LANE_WORDS,
    TURN,
    Pointer,
    Words,
    address,
    allocate,
    divide,
    exchange,
    helper,
    lowest,
    offset,
    pointer,
    popcount,
    weigh_squares,
    without_lowest,
)
from boardgames.games.chess.kernel.position import KINDS, KING, SIDES, kind_on, occupancy, pieces

UNITS, ZONES, OUTPUTS = 512, 4, 8
ZONE_ROWS = 2 * 6 * 64
ROWS = ZONES * ZONE_ROWS
FILE = "network.npz"

OUTPUT_SCALE = 128
"""The integer for 1.0 in the output weights. In an accumulator, it is CEILING."""
CENTIPAWNS = 200
"""What an output of 1.0 is worth."""

# Word offsets into the weights, which all threads share. The rows come first.
_ROW = UNITS // 4
_ZERO_ROW = ROWS * _ROW
_BIAS = _ZERO_ROW + _ROW
_OUTPUT_WEIGHTS = _BIAS + _ROW
_OUTPUT_BIASES = _OUTPUT_WEIGHTS + OUTPUTS * 2 * _ROW

# An entry in a thread's cache: a position's words up to its last bitboard, then the accumulator.
_ACCUMULATOR = 2 * CACHE_LINE_WORDS
_ENTRY = _ACCUMULATOR + _ROW
_ENTRIES = 2 * 2 * ZONES


@helper
def view_of(king: int, side: int) -> tuple[int, int]:
    """The king's zone, and what to xor a square with to flip the board for this side."""
    flip = 56 * (1 - side) | 7 * (king >> 2 & 1)
    square = king ^ flip
    return (square >> 1 if square < 8 else 2 + (square >= 16)), flip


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
    output = output_of(popcount(occupancy(state)))
    total = weights[_OUTPUT_BIASES + output]
    for theirs in range(2):
        accumulator = _accumulator(state, state[TURN] ^ theirs, weights, cache)
        scales = offset(weights, _OUTPUT_WEIGHTS + (2 * output + theirs) * _ROW)
        for at in range(0, _ROW, LANE_WORDS):
            total += weigh_squares(offset(accumulator, at), offset(scales, at))
    return divide(total * CENTIPAWNS, CEILING * CEILING * OUTPUT_SCALE)


def _read_weights() -> Words:
    with (files(__package__) / FILE).open("rb") as file, np.load(file) as stored:
        # A row's weight is stored as a byte and a carry, which compress far better apart.
        rows = stored["rows"] + (stored["carries"].astype(np.int16) << 8)
        shorts = np.vstack([rows, np.zeros(UNITS, np.int16), stored["bias"], *stored["outputs"]])
        words = allocate(_OUTPUT_BIASES + OUTPUTS)
        words[:_OUTPUT_BIASES].view(np.int16)[:] = shorts.ravel()
        words[_OUTPUT_BIASES:] = stored["output_biases"]
    return words


_WEIGHTS = _read_weights()
"""Kernels hold only the address of this array, so it must never be freed."""


def initial_memory() -> list[int]:
    """The weights' address, then a cache of empty boards. It must start on a cache line."""
    entry = [0] * _ACCUMULATOR + _WEIGHTS[_BIAS : _BIAS + _ROW].tolist()
    return [address(_WEIGHTS), *[0] * (CACHE_LINE_WORDS - 1), *entry * _ENTRIES]
