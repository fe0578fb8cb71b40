"""The score that Stockfish 15.1's network gives a position, for many positions at once.

Stockfish's `eval` command explains each score at length, and manages 9,000 a second. So this has it
export its network, and works out the same sums. `Teacher.check` holds the two together.
"""

import re
import subprocess
import tempfile
from pathlib import Path
from typing import BinaryIO

import numba
import numpy as np

from scripts.chess_network.shards import FACTS, Array, as_fen, unpack

INPUTS, UNITS, STACKS = 32 * 11 * 64, 1024, 8
LAYERS = ((16, UNITS), (32, 32), (1, 32))
PAWN = 361
"""The score that Stockfish calls one pawn."""
EMPTY = -1


class Teacher:
    def __init__(self, engine: str) -> None:
        self._engine = engine
        if "id name Stockfish 15.1" not in self._ask("uci\n"):
            raise SystemExit(f"{engine} is not Stockfish 15.1")
        with tempfile.TemporaryDirectory() as folder:
            self._ask("isready\nexport_net network\n", folder)
            with Path(folder, "network").open("rb") as file:
                self._read(file)

    def _ask(self, orders: str, folder: str | None = None) -> str:
        return subprocess.run(
            [self._engine], input=orders, capture_output=True, text=True, check=True, cwd=folder
        ).stdout

    def _read(self, file: BinaryIO) -> None:
        def take(kind: str, *shape: int) -> Array:
            wanted = int(np.prod(shape)) * np.dtype(kind).itemsize
            data = file.read(wanted)
            if len(data) < wanted:
                raise SystemExit(f"{self._engine} does not have the network of Stockfish 15.1")
            return np.frombuffer(data, kind).reshape(shape).copy()

        file.read(take("<u4", 3)[2] + 4)  # A description, and a checksum.
        self._inputs = take("<i2", UNITS), take("<i2", INPUTS, UNITS), take("<i4", INPUTS, STACKS)
        stacks = []
        for _ in range(STACKS):
            file.read(4)
            stacks.append([part for n, m in LAYERS for part in (take("<i4", n), take("i1", n, m))])
        self._layers = tuple(np.array(part, np.float32) for part in zip(*stacks, strict=True))

    def scores(self, rows: Array) -> Array:
        """Centipawns for the side to move. It is quickest when each position is like the last."""
        return np.asarray(np.rint(_scores(rows, *self._inputs, self._layers) * 100 / PAWN), int)

    def check(self, rows: Array, scores: Array) -> None:
        fens = [as_fen(row) for row in rows]
        answer = self._ask("".join(f"position fen {text}\neval\n" for text in fens))
        pawns = re.findall(r"NNUE evaluation +([-+][\d.]+)", answer)
        for text, white, score in zip(fens, pawns, scores, strict=True):
            theirs = round(float(white) * (100 if " w " in text else -100))
            if abs(theirs - score) > 1:
                raise SystemExit(f"{text} scores {score}, but {self._engine} says {theirs}")


@numba.njit(fastmath=True, error_model="numpy")  # type: ignore[untyped-decorator]
def _scores(
    rows: Array, bias: Array, weights: Array, material: Array, layers: tuple[Array, ...]
) -> Array:
    # For each side and square of its king: the inputs of the last such board, and their sums.
    last = np.full((2, 64, 64), EMPTY)
    units, balances = np.zeros((2, 64, UNITS), np.int16), np.zeros((2, 64, STACKS), np.int64)
    units[:, :] = bias
    men, inputs = np.zeros((32, 3), np.int64), np.zeros(64, np.int64)
    signals, scores = np.zeros((2, UNITS // 2), np.float32), np.zeros(len(rows))
    for number in range(len(rows)):
        count, balance = unpack(rows[number], men), 0
        stack = (count - 1) // 4
        for waiting in range(2):
            side = rows[number, FACTS] & 1 ^ waiting
            king = men[side, 0]
            _list_inputs(men, count, side, inputs)
            own = units[side, king]
            _update(last[side, king], inputs, own, balances[side, king], weights, material)
            balance += (1 - 2 * waiting) * balances[side, king, stack]
            for at in range(UNITS // 2):
                first, second = _clip(own[at]), _clip(own[at + UNITS // 2])
                signals[waiting, at] = np.int16(first * second) >> 7
        scores[number] = (balance / 2 + _judge(signals.ravel(), stack, layers)) / 16
    return scores


@numba.njit(inline="always")  # type: ignore[untyped-decorator]
def _clip(value: np.int16) -> np.int16:
    return min(max(value, np.int16(0)), np.int16(127))


@numba.njit  # type: ignore[untyped-decorator]
def _list_inputs(men: Array, count: int, side: int, inputs: Array) -> None:
    """By square. Its board is turned so that the side plays up, with its king on files e to h."""
    turning = 56 * (1 - side) | 7 * (men[side, 0] & 7 < 4)
    king = men[side, 0] ^ turning
    zone = 4 * (7 - (king >> 3)) + 7 - (king & 7)
    inputs[:] = EMPTY
    for index in range(count):
        square, piece = men[index, 0], min(2 * men[index, 2] + (men[index, 1] != side), 10)
        inputs[square] = (11 * zone + piece) * 64 + (square ^ turning)


@numba.njit  # type: ignore[untyped-decorator]
def _update(
    last: Array, inputs: Array, units: Array, balance: Array, weights: Array, material: Array
) -> None:
    for square in range(64):
        if last[square] != inputs[square]:
            for row, sign in ((last[square], -1), (inputs[square], 1)):
                if row != EMPTY:
                    for at in range(UNITS):
                        units[at] += np.int16(sign) * weights[row, at]
                    for at in range(STACKS):
                        balance[at] += sign * material[row, at]
            last[square] = inputs[square]


@numba.njit(fastmath=True, error_model="numpy")  # type: ignore[untyped-decorator]
def _judge(signals: Array, stack: int, layers: tuple[Array, ...]) -> float:
    """Every sum is a whole number below 2**24, which a float32 holds exactly."""
    first = _layer(signals, layers[0][stack], layers[1][stack])
    hidden = np.zeros(32, np.float32)
    for at in range(15):
        hidden[at] = min(int(first[at]) ** 2 >> 19, 127)
        hidden[15 + at] = min(max(int(first[at]) >> 6, 0), 127)
    second = _layer(hidden, layers[2][stack], layers[3][stack])
    for at in range(32):
        hidden[at] = min(max(int(second[at]) >> 6, 0), 127)
    return float(
        _layer(hidden, layers[4][stack], layers[5][stack])[0] + first[15] * 9600 / (127 * 64)
    )


@numba.njit(fastmath=True)  # type: ignore[untyped-decorator]
def _layer(signals: Array, bias: Array, weights: Array) -> Array:
    sums = bias.copy()
    for unit in range(len(sums)):
        total = np.float32(0)
        for at in range(len(signals)):
            total += weights[unit, at] * signals[at]
        sums[unit] += total
    return sums
