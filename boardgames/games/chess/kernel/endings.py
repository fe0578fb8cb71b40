"""Corrections for endgames that the network misjudges: known draws, and basic checkmates.

In king-capture chess a stalemated side must give up its king. So two knights win there, and so
does a rook's pawn.
"""

from boardgames.ai.compiled import TURN, Pointer, divide, helper, lowest, popcount
from boardgames.games.chess.kernel.bitboards import FILE_A, FILE_H, LIGHT_SQUARES, distance
from boardgames.games.chess.kernel.position import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, pieces

KNOWN_WIN = 1_000
MINOR_POINTS, ROOK_POINTS, QUEEN_POINTS = 3, 5, 9
DRAWISH = 16
"""What the score is divided by where the stronger side cannot win."""


@helper
def _non_pawn_material(state: Pointer, side: int) -> int:
    minors = popcount(pieces(state, side, KNIGHT) | pieces(state, side, BISHOP))
    rooks, queens = popcount(pieces(state, side, ROOK)), popcount(pieces(state, side, QUEEN))
    return MINOR_POINTS * minors + ROOK_POINTS * rooks + QUEEN_POINTS * queens


@helper
def _mop_up(state: Pointer, strong: int, has_check: bool) -> int:
    """A bonus for driving the king to the edge, or to the bishop's corner, and following it."""
    king, weak_king = lowest(pieces(state, strong, KING)), lowest(pieces(state, 1 - strong, KING))
    row, file = weak_king >> 3, weak_king & 7
    apart = abs((king >> 3) - row) + abs((king & 7) - file)
    bishops = pieces(state, strong, BISHOP)
    two_minors = _non_pawn_material(state, strong) == 2 * MINOR_POINTS
    if has_check and two_minors and popcount(bishops) == 1:
        toward_corner = abs(7 - row - file) if bishops & LIGHT_SQUARES else abs(row - file)
        return 50 * toward_corner + 12 * (14 - apart)
    return 25 * (6 - min(row, 7 - row) - min(file, 7 - file)) + 12 * (14 - apart)


@helper
def _holds_the_corner(state: Pointer, strong: int) -> bool:
    """Whether the king holds the corner against rook's pawns, with at most the wrong bishop."""
    pawns, bishops = pieces(state, strong, PAWN), pieces(state, strong, BISHOP)
    if pawns & ~FILE_A and pawns & ~FILE_H:
        return False
    corner = 56 * strong + (lowest(pawns) & 7)
    shade = LIGHT_SQUARES if LIGHT_SQUARES >> corner & 1 else ~LIGHT_SQUARES
    helpless = _non_pawn_material(state, strong) == MINOR_POINTS * popcount(bishops & ~shade)
    return helpless and distance(lowest(pieces(state, 1 - strong, KING)), corner) <= 1


@helper
def adjust_for_ending(state: Pointer, score: int, has_check: bool) -> int:
    """The corrected score. Both scores are for the side to move."""
    strong, sign = (state[TURN], 1) if score > 0 else (1 - state[TURN], -1)
    attack, defence = _non_pawn_material(state, strong), _non_pawn_material(state, 1 - strong)
    if defence > ROOK_POINTS and pieces(state, strong, PAWN):
        return score
    pawns, bishops = pieces(state, strong, PAWN), pieces(state, strong, BISHOP)
    lone_king = defence == 0 and not pieces(state, 1 - strong, PAWN)

    if not pawns:
        two_knights = attack == 2 * MINOR_POINTS and not bishops
        if attack <= MINOR_POINTS or (two_knights and has_check):
            return divide(score, DRAWISH)
        if attack - defence <= MINOR_POINTS:
            return divide(score, 4 if has_check else 2)
    if lone_king and attack > MINOR_POINTS:
        material = 100 * (attack + popcount(pawns)) + divide(abs(score), 4) * (pawns != 0)
        return sign * (KNOWN_WIN + material + _mop_up(state, strong, has_check))
    if not pawns and defence <= ROOK_POINTS:
        return score + sign * divide(_mop_up(state, strong, has_check), 2)
    if lone_king and not has_check:
        return score + sign * 200
    if pawns and defence == 0 and has_check and _holds_the_corner(state, strong):
        return divide(score, DRAWISH)
    return score
