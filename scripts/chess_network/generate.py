"""Makes calm positions by quick self-play, until a folder has so many millions.

A few are the games' own. Most lie a random move or more off them, with the captures played out,
since a search meets far more of those than of sensible ones.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from scripts.chess_network import shards
from scripts.chess_network.shards import KERNEL, ROW_WORDS, Array, pack

# isort: split
from boardgames.ai.compiled import memory as layout
from boardgames.ai.compiled import table
from boardgames.ai.compiled.kernel import (
    COUNT,
    DRAWN,
    FLAGS,
    FORCING,
    KEY,
    LOSING_BIT,
    MOVE_MASK,
    NULL_MOVE,
    REVERSIBLE,
    USEFUL,
)
from boardgames.ai.compiled.machine import (
    Pointer,
    address,
    allocate,
    compiled,
    helper,
    mix,
    offset,
    plus,
    pointer,
    shr,
    word,
)
from boardgames.ai.compiled.memory import INFINITE, LINE, LIST, ROOT
from boardgames.ai.compiled.nodes import evaluate, list_moves, make
from boardgames.ai.compiled.roots import search_root
from boardgames.ai.compiled.search import quiesce
from boardgames.ai.compiled.workspace import Workspace
from boardgames.games.chess.game import StandardChess
from boardgames.games.chess.kernel.position import WORDS

MOST_PLIES, MOST_QUIET_PLIES, MOST_CAPTURES = 240, 16, 6
DETOURS = 4
AHEAD, CLEAR, DECIDED = 120, 250, 900
BUCKETS = 2048


@helper
def _roll(memory: Pointer, sides: int) -> int:
    memory[layout.SALT] = plus(memory[layout.SALT], 1)
    return shr(mix(memory[layout.SALT]), 20) % sides


@compiled
def _random_move(memory: Pointer, frame: Pointer) -> int:
    """Seldom one that plainly loses material."""
    count = list_moves(memory, frame, USEFUL)
    if not count:
        return NULL_MOVE
    entry = frame[LIST + _roll(memory, count)]
    return (frame[LIST + _roll(memory, count)] if entry & LOSING_BIT else entry) & MOVE_MASK


@compiled
def _pack_when_calm(memory: Pointer, frame: Pointer, row: Pointer) -> int:
    """Play out the captures that pay, and write the position. Returns 1, or 0 if it is not wanted.

    Half of those with a clear lead are dropped: the close ones decide games.
    """
    for _ in range(MOST_CAPTURES):
        if frame[FLAGS] & DRAWN:
            break
        score = quiesce(memory, frame, word(1), -INFINITE, INFINITE)
        if not frame[FLAGS] & FORCING and score == evaluate(memory, frame, 0):
            pack(frame, row)
            return word(abs(score) < CLEAR or _roll(memory, 2) == 0)
        move = table.move_of(table.probe(memory, frame[KEY]))
        if move == NULL_MOVE:
            break
        frame = make(memory, frame, move)
    return 0


@compiled
def _sample(memory: Pointer, out: Pointer) -> int:
    """Write some positions at and near the root, and return their number."""
    made = 0
    for detour in range(DETOURS + 1):
        frame = offset(memory, ROOT)
        for _ in range(detour and 1 + _roll(memory, detour + 1)):
            move = _random_move(memory, frame)
            if move != NULL_MOVE:
                frame = make(memory, frame, move)
        made += _pack_when_calm(memory, frame, offset(out, ROW_WORDS * made))
    return made


@compiled
def _play_game(place: int, out: int) -> int:
    """The side that is ahead plays carelessly in most games, which keeps them close and long."""
    memory, made, lead, lopsided = pointer(place), 0, 0, 0
    root, opening, evened = offset(memory, ROOT), 2 + _roll(memory, 8), _roll(memory, 4) > 0
    for ply in range(MOST_PLIES):
        memory[layout.AGE] += 1
        over = root[FLAGS] & DRAWN or not list_moves(memory, root, COUNT)
        if over or root[REVERSIBLE] > MOST_QUIET_PLIES or lopsided > 3:
            break
        if ply >= opening:
            made += _sample(memory, offset(pointer(out), ROW_WORDS * made))
        careless = evened and lead > AHEAD
        if ply < opening or _roll(memory, 100) < (12 if careless else 1):
            move = _random_move(memory, root)
        else:
            depth = 1 if careless else 2 + (evened and lead < -AHEAD)
            lead = search_root(place, depth, -INFINITE, INFINITE)
            move, lopsided = root[LINE], lopsided + (abs(lead) >= DECIDED)
        child, lead = make(memory, root, move), -lead
        for index in range(WORDS):
            root[index] = child[index]
    return made


def make_shard(seed: int) -> tuple[Array, int]:
    """Its rows, and the number of games that they took."""
    workspace, entries = Workspace(KERNEL), allocate(BUCKETS * table.BUCKET_WORDS)
    words = workspace.words
    words[[layout.TABLE, layout.BUCKETS, layout.MAX_NODES]] = address(entries), BUCKETS, 2**62
    words[layout.SALT] = seed << 40
    words[layout.TRAITS] = 0  # Or a calm position's score would not be its evaluation.
    start = workspace.set_root(StandardChess().start())
    rows = np.zeros((shards.ROWS + (DETOURS + 1) * MOST_PLIES, ROW_WORDS), np.int64)
    made = games = 0
    while made < shards.ROWS:
        words[ROOT : ROOT + len(start)] = start
        made, games = made + _play_game(workspace.address, address(rows[made:])), games + 1
    return rows[: shards.ROWS], games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--millions", type=int, default=100, help="positions to make (100)")
    parser.add_argument(
        "--first",
        type=int,
        default=0,
        help="the first file's number and seed, to share out the work",
    )
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for number in range(options.first, options.first + options.millions):
        path = shards.path_of(options.folder, shards.UNLABELLED, number)
        if not (path.exists() or shards.path_of(options.folder, shards.LABELLED, number).exists()):
            began = time.monotonic()
            rows, games = make_shard(number)
            shards.save(path, rows)
            print(f"{path.name}: {games:,} games, {time.monotonic() - began:.1f} s", flush=True)


if __name__ == "__main__":
    main()
