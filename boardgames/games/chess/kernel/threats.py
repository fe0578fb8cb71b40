"""The squares that matter for ordering moves. They are kept past the end of any list in `out`."""

from boardgames.ai.compiled import (
    MAX_MOVES,
    TURN,
    Pointer,
    helper,
    lowest,
    offset,
    without_lowest,
)
from boardgames.games.chess.kernel.bitboards import (
    beside,
    bishop_attacks,
    forward,
    king_attacks,
    knight_attacks,
    pawn_attacks,
    rook_attacks,
)
from boardgames.games.chess.kernel.position import (
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    occupancy,
    pieces,
)

ATTACKED = MAX_MOVES - 13
"""The squares that the enemy attacks."""
UNSAFE = ATTACKED + 1
"""For each kind of piece, those that a cheaper enemy piece attacks."""
CHECKING = UNSAFE + 6
"""For each kind of piece, those from which it would give check."""


@helper
def attacks_of(kind: int, square: int, occupied: int) -> int:
    """The squares that a knight, bishop, rook or queen attacks."""
    if kind == KNIGHT:
        return knight_attacks(square)
    reach = bishop_attacks(square, occupied) if kind != ROOK else 0
    return reach | rook_attacks(square, occupied) if kind != BISHOP else reach


@helper
def _attacked_by(state: Pointer, side: int, kind: int) -> int:
    attacked, left = 0, pieces(state, side, kind)
    while left:
        attacked |= attacks_of(kind, lowest(left), occupancy(state))
        left = without_lowest(left)
    return attacked


@helper
def find_threats(state: Pointer, out: Pointer) -> None:
    enemy, occupied = 1 - state[TURN], occupancy(state)
    king = lowest(pieces(state, enemy, KING))
    diagonal, straight = bishop_attacks(king, occupied), rook_attacks(king, occupied)
    checking, unsafe = offset(out, CHECKING), offset(out, UNSAFE)
    checking[PAWN], checking[KNIGHT] = pawn_attacks(king, enemy), knight_attacks(king)
    checking[BISHOP], checking[ROOK] = diagonal, straight
    checking[QUEEN], checking[KING] = diagonal | straight, 0
    by_pawns = beside(forward(pieces(state, enemy, PAWN), enemy))
    by_minors = _attacked_by(state, enemy, KNIGHT) | _attacked_by(state, enemy, BISHOP)
    unsafe[PAWN] = unsafe[KING] = 0
    unsafe[KNIGHT] = unsafe[BISHOP] = by_pawns
    unsafe[ROOK] = by_pawns | by_minors
    unsafe[QUEEN] = unsafe[ROOK] | _attacked_by(state, enemy, ROOK)
    out[ATTACKED] = unsafe[QUEEN] | _attacked_by(state, enemy, QUEEN) | king_attacks(king)


@helper
def clear_threats(out: Pointer) -> None:
    for place in range(ATTACKED, MAX_MOVES):
        out[place] = 0


@helper
def context_of(attacked: int, origin: int, target: int) -> int:
    """Whether a quiet move leaves an attacked square, and whether it goes to one, as two bits."""
    return 2 * (attacked >> origin & 1) + (attacked >> target & 1)
