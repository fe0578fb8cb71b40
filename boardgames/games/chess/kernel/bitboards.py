"""Bitboards and attack tables. Bit 0 is a8, so White moves toward bit 0."""

from collections.abc import Iterable

import numpy as np

from boardgames.ai.compiled import helper, highest, minus, shr, signed
from boardgames.games.chess.attacks import KING_STEPS, KNIGHT_STEPS, PAWN_CAPTURES, ray_from


def _bits(squares: Iterable[int]) -> int:
    return signed(sum(1 << square for square in set(squares)))


FILE_A, FILE_H = _bits(range(0, 64, 8)), _bits(range(7, 64, 8))
BACK_RANKS = _bits([*range(8), *range(56, 64)])
LIGHT_SQUARES = _bits(square for square in range(64) if (square // 8 + square) % 2 == 0)

KNIGHT_ATTACKS = np.array([_bits(targets) for targets in KNIGHT_STEPS], np.int64)
KING_ATTACKS = np.array([_bits(targets) for targets in KING_STEPS], np.int64)
PAWN_ATTACKS = np.array([[_bits(targets) for targets in side] for side in PAWN_CAPTURES], np.int64)

# Opposite directions are paired, with the one toward the lower bits first.
_DIRECTIONS = ((0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, 1), (-1, 1), (1, -1))
_RAYS = np.zeros((64, len(_DIRECTIONS)), np.int64)
BETWEEN, THROUGH = np.zeros((2, 64, 64), np.int64)
"""For two squares on a line: the squares between them, and the ray from the first on past them."""
for _square in range(64):
    for _direction, _step in enumerate(_DIRECTIONS):
        _squares = ray_from(_square, *_step)
        _RAYS[_square, _direction] = _bits(_squares)
        for _index, _other in enumerate(_squares):
            BETWEEN[_square, _other] = _bits(_squares[:_index])
            THROUGH[_square, _other] = _bits(_squares)


@helper
def _line_attacks(square: int, direction: int, occupied: int) -> int:
    """A slider's attacks along one line, by the "obstruction difference" method."""
    lower, upper = _RAYS[square & 63, direction], _RAYS[square & 63, direction + 1]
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
def distance(square: int, other: int) -> int:
    return max(abs((square >> 3) - (other >> 3)), abs((square & 7) - (other & 7)))
