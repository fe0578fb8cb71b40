"""Positions on disk: files of a million rows, each of four int64 words.

    the occupied squares | 16 pieces | 16 more | score << 16 | side to move

A piece is four bits, its side above its kind, in the order of the squares. The score is in
centipawns for the side to move.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardgames.ai.jit.kernels import load_kernel
from boardgames.games.chess import board, fen
from boardgames.games.chess.game import StandardChess
from boardgames.storage.atomic import replacing

Array = NDArray[Any]

KERNEL = load_kernel(StandardChess())

from boardgames.ai.compiled import TURN, Pointer, helper, lowest, without_lowest  # noqa: E402
from boardgames.games.chess.kernel.position import SIDES, kind_on, occupancy  # noqa: E402

ROWS, ROW_WORDS = 1_000_000, 4
OCCUPIED, PIECES, FACTS = 0, 1, 3
SCORE_SHIFT = 16


@helper
def pack(state: Pointer, row: Pointer) -> None:
    left, index = occupancy(state), 0
    row[OCCUPIED], row[PIECES], row[PIECES + 1], row[FACTS] = left, 0, 0, state[TURN]
    while left:
        square, left = lowest(left), without_lowest(left)
        piece = (state[SIDES + 1] >> square & 1) << 3 | kind_on(state, square)
        row[PIECES + (index >> 4)] |= piece << 4 * (index & 15)
        index += 1


@helper
def unpack(row: Array, men: Array) -> int:
    """Write each piece's square, side and kind to `men`, the kings first. Returns their number."""
    left, index, count = row[OCCUPIED], 0, 2
    while left:
        piece = row[PIECES + (index >> 4)] >> 4 * (index & 15) & 15
        side, kind = piece >> 3, piece & 7
        at = side if kind == 5 else count
        men[at, 0], men[at, 1], men[at, 2] = lowest(left), side, kind
        left, index, count = without_lowest(left), index + 1, count + (kind != 5)
    return count


def as_fen(row: Array) -> str:
    occupied, low, high, facts = (int(word) % 2**64 for word in row)
    pieces, squares = high << 64 | low, [board.EMPTY] * 64
    for square in range(64):
        if occupied >> square & 1:
            squares[square], pieces = board.PIECES[pieces >> 3 & 1][pieces & 7], pieces >> 4
    return fen.write(board.State("".join(squares), facts & 1, "", None, 0, 1))


def path_of(folder: Path, number: int) -> Path:
    return folder / f"{number:05}.npy"


def paths_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9]*.npy"))


def save(path: Path, rows: Array) -> None:
    with replacing(path) as file:
        np.save(file, rows)
