"""Generates calm chess positions, each labelled with Stockfish's static score, for `fit_chess`.

The positions come from quick, shallow self-play with some random moves. Few are taken from each
game: those of one game are so alike that many games matter more than many positions. Each line of
output is a FEN, a semicolon, and centipawns for the side to move.
"""

import argparse
import re
import subprocess
import time
from collections.abc import Iterator
from random import Random

from boardgames.ai.jit.kernels import load_kernel
from boardgames.games.chess import board, fen
from boardgames.games.chess.game import StandardChess

KERNEL = load_kernel(StandardChess())

from boardgames.ai.compiled import DRAWN, FLAGS, FORCING, REVERSIBLE, TURN, memory  # noqa: E402
from boardgames.ai.compiled.kernel import ALL  # noqa: E402
from boardgames.ai.compiled.machine import address, allocate  # noqa: E402
from boardgames.ai.compiled.search import search_root  # noqa: E402
from boardgames.ai.compiled.workspace import Workspace  # noqa: E402
from boardgames.games.chess.kernel.position import CASTLING, KINDS, SIDES  # noqa: E402

DEPTH = 2
RANDOM_MOVES = 0.03
SAMPLED = 0.25
DECIDED = 800
MOST_PLIES = 200
BATCH = 10_000


def as_fen(words: list[int]) -> str:
    squares = [board.EMPTY] * 64
    for side, letters in enumerate(board.PIECES):
        for kind, letter in enumerate(letters):
            bits = words[SIDES + side] & words[KINDS + kind] & (1 << 64) - 1
            while bits:
                squares[bits.bit_length() - 1] = letter
                bits ^= 1 << bits.bit_length() - 1
    rights = "".join(right for bit, right in enumerate("KQkq") if words[CASTLING] >> bit & 1)
    return fen.write(board.State("".join(squares), words[TURN], rights, None, 0, 1))


def calm_positions(rng: Random) -> Iterator[str]:
    workspace, table = Workspace(KERNEL), allocate(8 * 1024)
    words, root = workspace.words, memory.ROOT
    words[[memory.TABLE, memory.BUCKETS, memory.MAX_NODES]] = address(table), 1024, 2**62

    def score(depth: int) -> int:
        return search_root(workspace.address, depth, -memory.INFINITE, memory.INFINITE)

    while True:
        state, opening = workspace.set_root(StandardChess().start()), rng.randrange(2, 9)
        for ply in range(MOST_PLIES):
            words[memory.AGE] += 1
            if state[FLAGS] & DRAWN or state[REVERSIBLE] > 16 or not workspace.count():
                break
            wanted = ply >= opening and not state[FLAGS] & FORCING and rng.random() < SAMPLED
            if wanted and score(0) == workspace.evaluate():
                yield as_fen(state)
            if ply < opening or rng.random() < RANDOM_MOVES:
                move = rng.choice(workspace.moves(ALL))
            elif abs(score(DEPTH)) < DECIDED:
                move = int(words[root + memory.LINE])
            else:
                break
            state = workspace.play(move)
            words[root : root + len(state)] = state


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="/usr/games/stockfish")
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    positions, end = calm_positions(Random(options.seed)), time.monotonic() + 60 * options.minutes
    while time.monotonic() < end:
        batch = [next(positions) for _ in range(BATCH)]
        orders = "".join(f"position fen {text}\neval\n" for text in batch).encode()
        answer = subprocess.run([options.engine], input=orders, capture_output=True, check=True)
        pawns = re.findall(rb"Final evaluation +([-+][\d.]+)", answer.stdout)
        for text, white in zip(batch, pawns, strict=True):
            print(f"{text};{round(float(white) * (100 if ' w ' in text else -100))}", flush=True)


if __name__ == "__main__":
    main()
