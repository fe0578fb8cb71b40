"""Squares, pieces, moves and positions.

Squares are numbered in the order of a FEN: a8 is 0, h8 is 7 and h1 is 63. A board is a string of
64 FEN letters, with a dot for an empty square.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

WHITE, BLACK = 0, 1
SIDE_NAMES = ("White", "Black")
EMPTY = "."
PIECES = ("PNBRQK", "pnbrqk")
PIECE_NAMES = {"P": "pawn", "N": "knight", "B": "bishop", "R": "rook", "Q": "queen", "K": "king"}
PROMOTIONS = "QRBN"
POINTS = {"Q": 9, "R": 5, "B": 3, "N": 3, "P": 1}

SQUARE_NAMES = [file + rank for rank in "87654321" for file in "abcdefgh"]
SQUARES = {name: square for square, name in enumerate(SQUARE_NAMES)}
FORWARD = (-8, 8)
FIFTY_MOVE_PLIES = 100


class Move(NamedTuple):
    """A move. `promotion` is a capital letter for either side. Castling is the king's move."""

    origin: int
    target: int
    promotion: str = ""

    def __str__(self) -> str:
        return SQUARE_NAMES[self.origin] + SQUARE_NAMES[self.target] + self.promotion.lower()


class Castling(NamedTuple):
    king: Move
    rook: Move
    between: tuple[int, ...]


def _castling(king: str, rook: str) -> Castling:
    king_move, rook_move = (Move(SQUARES[text[:2]], SQUARES[text[2:]]) for text in (king, rook))
    low, high = sorted((king_move.origin, rook_move.origin))
    return Castling(king_move, rook_move, tuple(range(low + 1, high)))


CASTLINGS = {
    "K": _castling("e1g1", "h1f1"),
    "Q": _castling("e1c1", "a1d1"),
    "k": _castling("e8g8", "h8f8"),
    "q": _castling("e8c8", "a8d8"),
}


@dataclass(slots=True)
class State:
    """A position. Treat it as immutable: it is not frozen only because that would be slower.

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

    def repetitions(self) -> int:
        """How many times this position has occurred, including now."""
        count = 1
        earlier = self.previous
        while earlier is not None:
            count += earlier.board == self.board and earlier.key == self.key
            earlier = earlier.previous
        return count
