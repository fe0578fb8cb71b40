"""Sets of squares as bits, and where pieces attack. Bit 0 is a8, so White moves toward bit 0."""

from collections.abc import Iterable

import numpy as np

from boardgames.ai.compiled import Words, helper, highest, minus, shr, signed
from boardgames.games.chess.attacks import PAWN_CAPTURES, RAYS


def _bits(squares: Iterable[int]) -> int:
    return signed(sum(1 << square for square in set(squares)))


def _table(rows: Iterable[object]) -> Words:
    return np.array(list(rows), np.int64)


def _ray(square: int, down: int, right: int) -> list[int]:
    cells = [(square // 8 + n * down, square % 8 + n * right) for n in range(1, 8)]
    return [row * 8 + file for row, file in cells if 0 <= row < 8 and 0 <= file < 8]


FILE_A, FILE_H = _bits(range(0, 64, 8)), _bits(range(7, 64, 8))
LAST_RANKS = _bits([*range(8), *range(56, 64)])
LIGHT_SQUARES = _bits(square for square in range(64) if (square // 8 + square) % 2 == 0)

KNIGHT_ATTACKS, KING_ATTACKS = (
    _table(_bits(ray[0] for ray in rays) for rays in RAYS[kind]) for kind in "NK"
)
PAWN_ATTACKS = _table([_bits(targets) for targets in side] for side in PAWN_CAPTURES)

# For each square, the two halves of its rank, its file and its diagonals: lower bits first.
_DIRECTIONS = ((0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, 1), (-1, 1), (1, -1))
_HALVES = _table([_bits(_ray(square, *step)) for step in _DIRECTIONS] for square in range(64))

BETWEEN, THROUGH = np.zeros((2, 64, 64), np.int64)
"""For two squares on a line: the squares between them, and the ray from the first on past them."""
for _square in range(64):
    for _step in _DIRECTIONS:
        _squares = _ray(_square, *_step)
        for _index, _other in enumerate(_squares):
            BETWEEN[_square, _other] = _bits(_squares[:_index])
            THROUGH[_square, _other] = _bits(_squares)


@helper
def _line_attacks(square: int, half: int, occupied: int) -> int:
    """Subtracting the nearest blocker below from those above borrows through the bits between."""
    lower, upper = _HALVES[square & 63, half], _HALVES[square & 63, half + 1]
    above = upper & occupied
    return int((lower | upper) & (above ^ minus(above, 1 << highest(lower & occupied | 1))))


@helper
def rook_attacks(square: int, occupied: int) -> int:
    return _line_attacks(square, 0, occupied) | _line_attacks(square, 2, occupied)


@helper
def bishop_attacks(square: int, occupied: int) -> int:
    return _line_attacks(square, 4, occupied) | _line_attacks(square, 6, occupied)


@helper
def knight_attacks(square: int) -> int:
    return int(KNIGHT_ATTACKS[square & 63])


@helper
def king_attacks(square: int) -> int:
    return int(KING_ATTACKS[square & 63])


@helper
def pawn_attacks(square: int, side: int) -> int:
    return int(PAWN_ATTACKS[side & 1, square & 63])


@helper
def forward(bits: int, side: int) -> int:
    return bits << 8 if side else shr(bits, 8)


@helper
def beside(bits: int) -> int:
    return shr(bits & ~FILE_A, 1) | (bits & ~FILE_H) << 1


@helper
def ahead(bits: int, side: int) -> int:
    """All the squares in front of these, on their files."""
    bits = forward(bits, side)
    for distance in (8, 16, 32):
        bits |= bits << distance if side else shr(bits, distance)
    return bits


@helper
def rank_for(square: int, side: int) -> int:
    """From 0 on a side's own back rank."""
    return square >> 3 if side else 7 - (square >> 3)


@helper
def distance(square: int, other: int) -> int:
    return max(abs((square >> 3) - (other >> 3)), abs((square & 7) - (other & 7)))
