"""Squares, pieces, moves and positions.

Squares are numbered in the order of a FEN: a8 is 0, h8 is 7 and h1 is 63. A board is a string of
64 FEN letters, with a dot for an empty square.
"""

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from boardgames.core.phrase import tr

WHITE, BLACK = 0, 1
SIDE_NAMES = (tr("White"), tr("Black"))
EMPTY = "."
PIECES = ("PNBRQK", "pnbrqk")
PROMOTIONS = "QRBN"
POINTS = {"Q": 9, "R": 5, "B": 3, "N": 3, "P": 1}

SQUARE_NAMES = [file + rank for rank in "87654321" for file in "abcdefgh"]
SQUARES = {name: square for square, name in enumerate(SQUARE_NAMES)}
FORWARD = (-8, 8)
FIFTY_MOVE_PLIES = 100


class Move(NamedTuple):
    """A move. `promotion` is a capital letter for either side.

    Castling is the king's move: by two squares, or in Chess960 onto its own rook.
    """

    origin: int
    target: int
    promotion: str = ""

    def __str__(self) -> str:
        return SQUARE_NAMES[self.origin] + SQUARE_NAMES[self.target] + self.promotion.lower()


class Castling(NamedTuple):
    """Where the king and the rook go, and the other squares that must be empty for that."""

    king: Move
    rook: Move
    between: tuple[int, ...]


@cache
def castling_with(king: int, rook: int) -> Castling:
    """From any two squares of a back rank, they end on the g and f files, or on the c and d."""
    corner = king - king % 8
    king_target, rook_target = (corner + 6, corner + 5) if rook > king else (corner + 2, corner + 3)
    ends = king, rook, king_target, rook_target
    between = (square for square in range(min(ends), max(ends) + 1) if square not in (king, rook))
    return Castling(Move(king, king_target), Move(rook, rook_target), tuple(between))


CASTLINGS = {
    right: castling_with(SQUARES[king], SQUARES[rook])
    for right, king, rook in map(str.split, ("K e1 h1", "Q e1 a1", "k e8 h8", "q e8 a8"))
}
"""Those of standard chess, by their rights."""


@dataclass(slots=True)
class State:
    """A position. Treat it as immutable: it is not frozen only because that would be slower.

    `castling` has some of KQkq or, in Chess960, the rooks' files, with capitals for White.
    `en_passant` is set only if the capture is legal. `previous` links to the earlier positions that
    could still be repeated. `origin` is the board that the game began with.
    """

    board: str
    turn: int
    castling: str
    en_passant: int | None
    halfmove_clock: int
    fullmove_number: int
    previous: "State | None" = field(default=None, repr=False, compare=False)
    origin: str = field(default="", repr=False, compare=False)

    @property
    def key(self) -> tuple[str, int, str, int | None]:
        return self.board, self.turn, self.castling, self.en_passant

    def king(self, side: int) -> int:
        """The square of a side's king, or -1 once it has been taken."""
        return self.board.find("Kk"[side])

    def castling_for(self, right: str) -> Castling:
        if right in CASTLINGS:
            return CASTLINGS[right]
        rook = SQUARES[right.lower() + ("8" if right.islower() else "1")]
        return castling_with(self.king(right.islower()), rook)

    def castling_move(self, right: str) -> Move:
        king, rook, _ = self.castling_for(right)
        return king if right in CASTLINGS else Move(king.origin, rook.origin)

    def repetitions(self) -> int:
        """How many times this position has occurred, including now."""
        count = 1
        earlier = self.previous
        while earlier is not None:
            count += earlier.board == self.board and earlier.key == self.key
            earlier = earlier.previous
        return count
