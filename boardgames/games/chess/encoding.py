"""Chess positions and moves as numbers, for machine learning.

The cells are the squares from a8 to h1. Each holds the index of its letter in `KINDS`, where C and
c are rooks that may still castle, and * is the en passant square.

An action is 64 * origin + target; a pawn then promotes to a queen. The underpromotions follow: 24
each for rook, bishop and knight, by the pawn's file and direction.
"""

from boardgames import Encoding
from boardgames.games.chess.board import PROMOTIONS, Move, State

KINDS = ".PpNnBbRrQqKkCc*"
_NUMBERS = bytes.maketrans(KINDS.encode(), bytes(range(len(KINDS))))


def _cells(state: State) -> bytearray:
    cells = bytearray(state.board.encode().translate(_NUMBERS))
    for right in state.castling:
        cells[state.castling_for(right).rook.origin] = KINDS.index("C" if right.isupper() else "c")
    if state.en_passant is not None:
        cells[state.en_passant] = KINDS.index("*")
    return cells


def _action(move: Move) -> int:
    if move.promotion in ("", "Q"):
        return 64 * move.origin + move.target
    file, direction = move.origin % 8, move.target % 8 - move.origin % 8 + 1
    return 64 * 64 + 24 * (PROMOTIONS.index(move.promotion) - 1) + 3 * file + direction


ENCODING = Encoding(64 * 64 + 3 * 24, _cells, _action, len(KINDS))
