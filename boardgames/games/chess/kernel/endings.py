"""Endings that the network misjudges: those that cannot be won, and those won by technique.

In king-capture chess a stalemated side must give up its king. So two knights win there, and so
does a rook's pawn.
"""

from boardgames.ai.compiled import TURN, Pointer, divide, helper, lowest, popcount
from boardgames.games.chess.kernel.bitboards import FILE_A, FILE_H, LIGHT_SQUARES, distance
from boardgames.games.chess.kernel.position import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, pieces

WON = 1_000
MINOR, MAJOR = 3, 5


@helper
def _force(state: Pointer, side: int) -> int:
    minors = popcount(pieces(state, side, KNIGHT) | pieces(state, side, BISHOP))
    majors = MAJOR * popcount(pieces(state, side, ROOK)) + 9 * popcount(pieces(state, side, QUEEN))
    return MINOR * minors + majors


@helper
def _cornering(state: Pointer, strong: int, has_check: bool) -> int:
    """Drive the king to the edge, or to the corner that a lone bishop covers, and follow it."""
    king, prey = lowest(pieces(state, strong, KING)), lowest(pieces(state, 1 - strong, KING))
    row, file = prey >> 3, prey & 7
    apart = abs((king >> 3) - row) + abs((king & 7) - file)
    bishops = pieces(state, strong, BISHOP)
    if has_check and _force(state, strong) == 2 * MINOR and popcount(bishops) == 1:
        toward_corner = abs(7 - row - file) if bishops & LIGHT_SQUARES else abs(row - file)
        return 50 * toward_corner + 12 * (14 - apart)
    return 25 * (6 - min(row, 7 - row) - min(file, 7 - file)) + 12 * (14 - apart)


@helper
def _holds_the_corner(state: Pointer, strong: int) -> bool:
    """Rook's pawns cannot oust a king from their corner, unless a bishop covers it."""
    pawns, bishops = pieces(state, strong, PAWN), pieces(state, strong, BISHOP)
    if pawns & ~FILE_A and pawns & ~FILE_H:
        return False
    corner = 56 * strong + (lowest(pawns) & 7)
    shade = LIGHT_SQUARES if LIGHT_SQUARES >> corner & 1 else ~LIGHT_SQUARES
    helpless = _force(state, strong) == MINOR * popcount(bishops & ~shade)
    return helpless and distance(lowest(pieces(state, 1 - strong, KING)), corner) <= 1


@helper
def adjust_for_ending(state: Pointer, score: int, has_check: bool) -> int:
    """`score` and the result are for the side to move."""
    strong, sign = (state[TURN], 1) if score > 0 else (1 - state[TURN], -1)
    force, resistance = _force(state, strong), _force(state, 1 - strong)
    if resistance > MAJOR and pieces(state, strong, PAWN):
        return score
    pawns, bishops = pieces(state, strong, PAWN), pieces(state, strong, BISHOP)
    bare = resistance == 0 and not pieces(state, 1 - strong, PAWN)

    if not pawns:
        two_knights = force == 2 * MINOR and not bishops
        if force <= MINOR or (two_knights and has_check):
            return divide(score, 16)
        if force - resistance <= MINOR:
            return divide(score, 4 if has_check else 2)
    if bare and force > MINOR:
        material = 100 * (force + popcount(pawns)) + divide(abs(score), 4) * (pawns != 0)
        return sign * (WON + material + _cornering(state, strong, has_check))
    if not pawns and resistance <= MAJOR:
        return score + sign * divide(_cornering(state, strong, has_check), 2)
    if bare and not has_check:
        return score + sign * 200
    if pawns and resistance == 0 and has_check and _holds_the_corner(state, strong):
        return divide(score, 16)
    return score
