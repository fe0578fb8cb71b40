"""Tables of where each piece can move, and tests for attacks and pins."""

from boardgames.games.chess.board import EMPTY, PIECES

_STRAIGHT = ((-1, 0), (1, 0), (0, -1), (0, 1))
_DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))
_KNIGHT_JUMPS = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))


def ray_from(square: int, down: int, right: int) -> list[int]:
    """The squares in one direction, nearest first, as far as the edge of the board."""
    ray, row, file = [], square // 8, square % 8
    while 0 <= (row := row + down) < 8 and 0 <= (file := file + right) < 8:
        ray.append(row * 8 + file)
    return ray


def _rays(directions: tuple[tuple[int, int], ...], reach: int) -> list[list[list[int]]]:
    """For each square, its rays in these directions, cut to `reach` squares."""
    return [
        [ray[:reach] for direction in directions if (ray := ray_from(square, *direction))]
        for square in range(64)
    ]


def _steps(directions: tuple[tuple[int, int], ...]) -> list[list[int]]:
    """For each square, the squares that are one step away in these directions."""
    return [[ray[0] for ray in rays] for rays in _rays(directions, 1)]


RAYS = {
    "N": _rays(_KNIGHT_JUMPS, 1),
    "B": _rays(_DIAGONAL, 7),
    "R": _rays(_STRAIGHT, 7),
    "Q": _rays(_STRAIGHT + _DIAGONAL, 7),
    "K": _rays(_STRAIGHT + _DIAGONAL, 1),
}
PAWN_CAPTURES = (_steps(_DIAGONAL[:2]), _steps(_DIAGONAL[2:]))
KNIGHT_STEPS = _steps(_KNIGHT_JUMPS)
KING_STEPS = _steps(_STRAIGHT + _DIAGONAL)

# For each attacking side and square: each ray from the square, and the pieces that slide along it.
_SLIDERS = [
    [
        [(ray, slider + queen) for slider in (bishop, rook) for ray in RAYS[slider.upper()][square]]
        for square in range(64)
    ]
    for bishop, rook, queen in (("B", "R", "Q"), ("b", "r", "q"))
]


def is_attacked(board: str, square: int, by: int) -> bool:
    pawn, knight, king = PIECES[by][0], PIECES[by][1], PIECES[by][5]
    for ray, sliders in _SLIDERS[by][square]:
        for other in ray:
            piece = board[other]
            if piece != EMPTY:
                if piece in sliders:
                    return True
                break
    for steps, piece in ((PAWN_CAPTURES[1 - by], pawn), (KNIGHT_STEPS, knight), (KING_STEPS, king)):
        for other in steps[square]:
            if board[other] == piece:
                return True
    return False


def pinned(board: str, king: int, side: int) -> list[int]:
    """The squares of a side's pieces that stand alone between its king and an enemy slider."""
    own = PIECES[side]
    squares = []
    for ray, sliders in _SLIDERS[1 - side][king]:
        blocker = -1
        for square in ray:
            piece = board[square]
            if piece == EMPTY:
                continue
            if blocker < 0 and piece in own:
                blocker = square
                continue
            if blocker >= 0 and piece in sliders:
                squares.append(blocker)
            break
    return squares
