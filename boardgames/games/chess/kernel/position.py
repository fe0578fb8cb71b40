"""A chess position as an array of 64-bit words, and making a move in it.

From its low bits up, a move holds its target (6 bits), the piece type (3), its origin (6), and the
piece type that it promotes to (3). Castling is the king's move onto its own rook.
"""

from random import Random

import numpy as np

from boardgames.ai.compiled import (
    DRAWN,
    FLAGS,
    FORCING,
    HEADER,
    KEY,
    MAY_PASS,
    NULL_MOVE,
    OVER,
    RESULT,
    REVERSIBLE,
    TURN,
    Pointer,
    callback,
    helper,
    lowest,
    mix,
    signed,
    without_lowest,
)
from boardgames.games.chess.board import FIFTY_MOVE_PLIES
from boardgames.games.chess.kernel.bitboards import (
    LIGHT_SQUARES,
    bishop_attacks,
    king_attacks,
    knight_attacks,
    pawn_attacks,
    rook_attacks,
)

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(6)

# Indexes into a position: a bitboard for each side, one for each piece type, and three more words.
SIDES = HEADER
KINDS = SIDES + 2
CASTLING, EN_PASSANT, CHECKERS, WORDS = range(KINDS + 6, KINDS + 10)
"""CASTLING is a bitboard of the rooks that may castle. EN_PASSANT is a square, or 0."""

HAS_CHECK = 0
"""Index into the kernel's data: 1 for standard chess, 0 for king capture."""

_rng = Random("keys")
_ZOBRIST_KEYS = np.array([signed(_rng.getrandbits(64)) for _ in range(16 * 64)], np.int64)
_TURN_KEY = signed(_rng.getrandbits(64))
_EN_PASSANT_KEYS = 7 * 64  # A part of the table that no piece type uses.


@helper
def pieces(state: Pointer, side: int, kind: int) -> int:
    return state[SIDES + side] & state[KINDS + kind]


@helper
def occupancy(state: Pointer) -> int:
    return state[SIDES] | state[SIDES + 1]


@helper
def diagonal_sliders(state: Pointer) -> int:
    return state[KINDS + BISHOP] | state[KINDS + QUEEN]


@helper
def straight_sliders(state: Pointer) -> int:
    return state[KINDS + ROOK] | state[KINDS + QUEEN]


@helper
def kind_on(state: Pointer, square: int) -> int:
    """The type of the piece on a square, which must not be empty."""
    kind = 0
    for other in range(1, 6):
        kind += other * (state[KINDS + other] >> square & 1)
    return kind


@helper
def attackers(state: Pointer, square: int, by: int, occupied: int) -> int:
    return state[SIDES + by] & (
        pawn_attacks(square, 1 - by) & state[KINDS + PAWN]
        | knight_attacks(square) & state[KINDS + KNIGHT]
        | king_attacks(square) & state[KINDS + KING]
        | bishop_attacks(square, occupied) & diagonal_sliders(state)
        | rook_attacks(square, occupied) & straight_sliders(state)
    )


@helper
def en_passant_is_safe(state: Pointer, origin: int, target: int) -> bool:
    side = state[TURN]
    captured = 1 << (target ^ 8)
    after = occupancy(state) ^ 1 << origin ^ captured | 1 << target
    return not attackers(state, lowest(pieces(state, side, KING)), 1 - side, after) & ~captured


@helper
def _toggle(state: Pointer, side: int, kind: int, square: int) -> None:
    state[SIDES + side] ^= 1 << square
    state[KINDS + kind] ^= 1 << square
    state[KEY] ^= _ZOBRIST_KEYS[(side << 9 | kind << 6 | square) & 1023]


@helper
def _rights_key(state: Pointer) -> int:
    return int(mix(state[CASTLING]) ^ _ZOBRIST_KEYS[_EN_PASSANT_KEYS + (state[EN_PASSANT] & 63)])


@helper
def castled_squares(king: int, rook: int) -> tuple[int, int]:
    """Where the two stand after castling."""
    corner = king & 56
    return (corner + 6, corner + 5) if rook > king else (corner + 2, corner + 3)


@helper
def _is_insufficient_material(state: Pointer) -> bool:
    if state[KINDS + PAWN] | straight_sliders(state):
        return False
    knights, bishops = state[KINDS + KNIGHT], state[KINDS + BISHOP]
    if knights:
        return not without_lowest(knights | bishops)
    return not (bishops & LIGHT_SQUARES and bishops & ~LIGHT_SQUARES)


@helper
def _update_status(state: Pointer, has_check: bool) -> None:
    """Fill in CHECKERS, FLAGS and RESULT."""
    side, occupied = state[TURN], occupancy(state)
    king = pieces(state, side, KING)
    if not king:
        state[CHECKERS], state[FLAGS], state[RESULT] = 0, OVER, -1
        return
    checkers = attackers(state, lowest(king), 1 - side, occupied)
    flags = FORCING if checkers else 0
    if not has_check and attackers(state, lowest(pieces(state, 1 - side, KING)), side, occupied):
        flags = FORCING
    if state[SIDES + side] & ~(state[KINDS + PAWN] | king):  # With only pawns, zugzwang is likely.
        flags |= MAY_PASS
    if state[REVERSIBLE] >= FIFTY_MOVE_PLIES or (has_check and _is_insufficient_material(state)):
        flags |= DRAWN
    state[CHECKERS], state[FLAGS] = checkers, flags
    state[RESULT] = -1 if has_check and checkers else 0


@callback
def refresh(state: Pointer, data: Pointer) -> int:
    """Work out from scratch the words that `make_move` keeps up to date."""
    key = _rights_key(state) ^ _TURN_KEY * state[TURN]
    left = occupancy(state)
    while left:
        square, left = lowest(left), without_lowest(left)
        side = state[SIDES + 1] >> square & 1
        key ^= _ZOBRIST_KEYS[side << 9 | kind_on(state, square) << 6 | square]
    state[KEY] = key
    _update_status(state, data[HAS_CHECK] != 0)
    return 0


@callback
def make_move(state: Pointer, move: int, child: Pointer, data: Pointer) -> int:
    has_check = data[HAS_CHECK] != 0
    for index in range(WORDS):
        child[index] = state[index]
    side = state[TURN]
    child[TURN], child[EN_PASSANT], child[REVERSIBLE] = 1 - side, 0, 0
    if move != NULL_MOVE:
        target, kind, origin, promotion = move & 63, move >> 6 & 7, move >> 9 & 63, move >> 15
        if state[SIDES + 1 - side] >> target & 1:
            victim = kind_on(state, target)
            _toggle(child, 1 - side, victim, target)
            if victim == KING:
                child[CASTLING] &= state[SIDES + side]
        elif kind != PAWN:
            child[REVERSIBLE] = state[REVERSIBLE] + 1
        child[CASTLING] &= ~(1 << origin | 1 << target)
        if kind == KING:
            child[CASTLING] &= ~state[SIDES + side]
            if state[SIDES + side] >> target & 1:
                _toggle(child, side, ROOK, target)
                target, rook_target = castled_squares(origin, target)
                _toggle(child, side, ROOK, rook_target)
        _toggle(child, side, kind, origin)
        _toggle(child, side, promotion if promotion else kind, target)
        if kind == PAWN and target == state[EN_PASSANT] and target:
            _toggle(child, 1 - side, PAWN, target ^ 8)
        elif kind == PAWN and target ^ origin == 16:
            capturers = pawn_attacks(target ^ 8, side) & pieces(child, 1 - side, PAWN)
            while capturers:
                if not has_check or en_passant_is_safe(child, lowest(capturers), target ^ 8):
                    child[EN_PASSANT] = target ^ 8
                capturers = without_lowest(capturers)
    child[KEY] ^= _TURN_KEY ^ _rights_key(state) ^ _rights_key(child)
    _update_status(child, has_check)
    return 0
