"""Where pieces reach, and which squares they attack."""

from collections.abc import Iterable

from boardgames.games.chess.board import EMPTY, PIECES

Offset = tuple[int, int]
Rays = list[list[list[int]]]

_STRAIGHT = ((-1, 0), (1, 0), (0, -1), (0, 1))
_DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))
_LEAPS = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))


def _rays(offsets: Iterable[Offset], reach: int) -> Rays:
    """For each square, the squares along each direction, nearest first."""

    def ray(square: int, down: int, right: int) -> list[int]:
        row, file = square // 8 + down, square % 8 + right
        squares: list[int] = []
        while 0 <= row < 8 and 0 <= file < 8 and len(squares) < reach:
            squares.append(row * 8 + file)
            row, file = row + down, file + right
        return squares

    return [[r for offset in offsets if (r := ray(square, *offset))] for square in range(64)]


def _steps(offsets: Iterable[Offset]) -> list[list[int]]:
    return [[ray[0] for ray in rays] for rays in _rays(offsets, 1)]


RAYS = {
    "N": _rays(_LEAPS, 1),
    "B": _rays(_DIAGONAL, 7),
    "R": _rays(_STRAIGHT, 7),
    "Q": _rays(_STRAIGHT + _DIAGONAL, 7),
    "K": _rays(_STRAIGHT + _DIAGONAL, 1),
}
PAWN_CAPTURES = (_steps(_DIAGONAL[:2]), _steps(_DIAGONAL[2:]))
_KNIGHT_STEPS = _steps(_LEAPS)
_KING_STEPS = _steps(_STRAIGHT + _DIAGONAL)

# For each attacking side and square: each ray from the square, and the pieces that slide along it.
_SLIDERS = [
    [
        [
            (ray, pieces[kind] + pieces[4])
            for kind in (2, 3)
            for ray in RAYS[PIECES[0][kind]][square]
        ]
        for square in range(64)
    ]
    for pieces in PIECES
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
    for steps, piece in (
        (PAWN_CAPTURES[1 - by], pawn),
        (_KNIGHT_STEPS, knight),
        (_KING_STEPS, king),
    ):
        for other in steps[square]:
            if board[other] == piece:
                return True
    return False


def pinned(board: str, king: int, side: int) -> list[int]:
    """The squares of a side's pieces that stand alone between its king and an enemy slider."""
    own, squares = PIECES[side], []
    for ray, sliders in _SLIDERS[1 - side][king]:
        shield = -1
        for square in ray:
            piece = board[square]
            if piece == EMPTY:
                continue
            if shield < 0 and piece in own:
                shield = square
                continue
            if shield >= 0 and piece in sliders:
                squares.append(shield)
            break
    return squares
