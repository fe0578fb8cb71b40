"""The network that scores a position. `scripts/chess_network` trains it.

Each side has a view of the board, turned so that it plays up and its king is on files a to d. A
piece on a square adds one row of weights to that view's units; which rows depends on the zone that
the king is in. The units of both views are clipped, squared and weighed, by one of several outputs.

A search goes from each position to a similar one. So a thread keeps the last board and units for
each zone and turning, and adds and takes away the rows of the pieces that differ.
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
"""A unit counts to CEILING for 1.0, and an output's weight to this."""
CENTIPAWNS = 200
"""What an output of 1.0 is worth."""

# The weights, which all threads share: the rows, then these.
_ROW = UNITS // 4
_BLANK = ROWS * _ROW
_BIAS = _BLANK + _ROW
_OUTPUT_WEIGHTS = _BIAS + _ROW
_OUTPUT_BIASES = _OUTPUT_WEIGHTS + OUTPUTS * 2 * _ROW

# What a thread keeps for a view: the words of a state up to its bitboards' end, then the units.
_UNITS_AT = 2 * CACHE_LINE_WORDS
_VIEW = _UNITS_AT + _ROW
_VIEWS = 2 * 2 * ZONES


@helper
def view_of(king: int, side: int) -> tuple[int, int]:
    """The king's zone, and what to xor a square with to turn the board."""
    turning = 56 * (1 - side) | 7 * (king >> 2 & 1)
    square = king ^ turning
    return (square >> 1 if square < 8 else 2 + (square >= 16)), turning


@helper
def row_of(zone: int, turning: int, theirs: int, kind: int, square: int) -> int:
    return zone * ZONE_ROWS + ((6 * theirs + kind) << 6 | square ^ turning)


@helper
def output_of(men: int) -> int:
    return min((men - 1) >> 2, OUTPUTS - 1)


@helper
def _weights_for(board: Pointer, squares: int, side: int, zone: int, turning: int) -> int:
    """Where the row is for the piece on the lowest of these squares; with none, a blank row."""
    square = lowest(squares) & 63
    row = row_of(
        zone, turning, board[SIDES + 1 - side] >> square & 1, kind_on(board, square), square
    )
    return row * _ROW if squares else _BLANK


@helper
def _units(state: Pointer, side: int, weights: Pointer, views: Pointer) -> Pointer:
    zone, turning = view_of(lowest(pieces(state, side, KING)), side)
    last = offset(views, (4 * zone + 2 * side + (turning & 1)) * _VIEW)
    units, changed = offset(last, _UNITS_AT), 0
    for board in range(SIDES, KINDS + 6):
        changed |= last[board] ^ state[board]
    coming, going = changed & occupancy(state), changed & occupancy(last)
    while coming | going:
        new = offset(weights, _weights_for(state, coming, side, zone, turning))
        old = offset(weights, _weights_for(last, going, side, zone, turning))
        for at in range(0, _ROW, LANE_WORDS):
            exchange(offset(units, at), offset(new, at), offset(old, at))
        coming, going = without_lowest(coming), without_lowest(going)
    for board in range(SIDES, KINDS + 6):
        last[board] = state[board]
    return units


@helper
def judge(state: Pointer, memory: Pointer) -> int:
    """Centipawns for the side to move. `memory` is a thread's copy of `fresh_memory`."""
    weights, views = pointer(memory[0]), offset(memory, CACHE_LINE_WORDS)
    output = output_of(popcount(occupancy(state)))
    total = weights[_OUTPUT_BIASES + output]
    for theirs in range(2):
        units = _units(state, state[TURN] ^ theirs, weights, views)
        scales = offset(weights, _OUTPUT_WEIGHTS + (2 * output + theirs) * _ROW)
        for at in range(0, _ROW, LANE_WORDS):
            total += weigh_squares(offset(units, at), offset(scales, at))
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
"""Kernels hold only their address, so they are made once, and never freed."""


def fresh_memory() -> list[int]:
    """The weights' address, and every view of an empty board. It must begin on a cache line."""
    view = [0] * _UNITS_AT + _WEIGHTS[_BIAS : _BIAS + _ROW].tolist()
    return [address(_WEIGHTS), *[0] * (CACHE_LINE_WORDS - 1), *view * _VIEWS]
