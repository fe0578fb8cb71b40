"""Quick self-play, which keeps some of the calm positions at the leaves of its searches."""

from dataclasses import replace
from random import Random

import numpy as np

from scripts.chess_network.shards import KERNEL, ROW_WORDS, Array, pack

# isort: split
from boardgames.ai.compiled import memory as layout
from boardgames.ai.compiled import table
from boardgames.ai.compiled.kernel import (
    COUNT,
    DRAWN,
    FLAGS,
    KEY,
    LOSING_BIT,
    MAX_MOVES,
    MOVE_MASK,
    NOISY,
    REVERSIBLE,
    USEFUL,
)
from boardgames.ai.compiled.machine import (
    Pointer,
    address,
    allocate,
    call,
    call_on_state,
    callback,
    compiled,
    helper,
    mix,
    offset,
    plus,
    pointer,
    popcount,
    shr,
)
from boardgames.ai.compiled.memory import INFINITE, LINE, LIST, ROOT
from boardgames.ai.compiled.nodes import list_moves, make
from boardgames.ai.compiled.roots import search_root
from boardgames.ai.compiled.workspace import Workspace
from boardgames.games.chess.chess960 import STANDARD_START, STARTS, Chess960
from boardgames.games.chess.kernel.position import WORDS, occupancy

MOST_PLIES, MOST_QUIET_PLIES, DEPTH = 240, 16, 3
AHEAD, CLEAR, DECIDED = 120, 200, 700
SHUFFLED_SHARE = 0.2
"""Of the games, which start as in Chess960."""
BUCKETS, RECENT_KEYS = 2048, 2**14

# After the kernel's own data: its functions, and what `_evaluate_and_keep` needs besides.
EVALUATE, MOVES, GAIN, LOG = range(len(KERNEL.data), len(KERNEL.data) + 4)
# The log: how many rows it has and may have, room for a move list, recent keys, and the rows.
MADE, WANTED, SCRATCH = range(3)
RECENT = SCRATCH + MAX_MOVES
FIRST_ROW = RECENT + RECENT_KEYS


@helper
def _is_calm(state: Pointer, moves: Pointer, data: Pointer) -> bool:
    for index in range(call(data[MOVES], state, NOISY, moves, data)):
        if call(data[GAIN], state, moves[index] & MOVE_MASK, moves, data) > 0:
            return False
    return True


@callback
def _evaluate_and_keep(state: Pointer, data: Pointer) -> int:
    """It keeps fewer of those with a large lead, or from the openings, which are much alike."""
    score, log, key = call_on_state(data[EVALUATE], state, data), pointer(data[LOG]), state[KEY]
    men = popcount(occupancy(state))
    rarity = 2 << (abs(score) > CLEAR) + (abs(score) > DECIDED) + (men > 18) + (men > 26)
    slot = RECENT + (key & RECENT_KEYS - 1)
    if shr(key, 40) % rarity == 0 and log[slot] != key and log[MADE] < log[WANTED]:
        log[slot] = key
        if _is_calm(state, offset(log, SCRATCH), data):
            pack(state, offset(log, FIRST_ROW + ROW_WORDS * log[MADE]))
            log[MADE] += 1
    return score


@helper
def _roll(memory: Pointer, sides: int) -> int:
    memory[layout.SALT] = plus(memory[layout.SALT], 1)
    return shr(mix(memory[layout.SALT]), 20) % sides


@helper
def _random_move(memory: Pointer, frame: Pointer) -> int:
    """Seldom one that plainly loses material."""
    count = list_moves(memory, frame, USEFUL)
    entry = frame[LIST + _roll(memory, count)]
    return (frame[LIST + _roll(memory, count)] if entry & LOSING_BIT else entry) & MOVE_MASK


@compiled
def _play_game(place: int) -> int:
    """The side that is ahead plays carelessly in most games, which keeps them close and long."""
    memory, lead, lopsided = pointer(place), 0, 0
    root, opening, evened = offset(memory, ROOT), 2 + _roll(memory, 8), _roll(memory, 4) > 0
    for ply in range(MOST_PLIES):
        memory[layout.AGE] += 1
        over = root[FLAGS] & DRAWN or not list_moves(memory, root, COUNT)
        if over or root[REVERSIBLE] > MOST_QUIET_PLIES or lopsided > 5:
            break
        careless = evened and lead > AHEAD
        if ply < opening or _roll(memory, 100) < (12 if careless else 1):
            move = _random_move(memory, root)
        else:
            lead = search_root(place, 2 if careless else DEPTH, -INFINITE, INFINITE)
            move, lopsided = root[LINE], lopsided + (abs(lead) >= DECIDED)
        child, lead = make(memory, root, move), -lead
        for index in range(WORDS):
            root[index] = child[index]
    return 0


def positions(count: int, seed: int) -> tuple[Array, int]:
    """Their rows, and the number of games that they took."""
    log, entries = allocate(FIRST_ROW + ROW_WORDS * count), allocate(BUCKETS * table.BUCKET_WORDS)
    log[WANTED] = count
    data = [*KERNEL.data, KERNEL.evaluate, KERNEL.moves, KERNEL.gain, address(log)]
    workspace = Workspace(replace(KERNEL, evaluate=_evaluate_and_keep, data=data))
    words, rng, games = workspace.words, Random(seed), 0
    words[[layout.TABLE, layout.BUCKETS, layout.MAX_NODES]] = address(entries), BUCKETS, 2**62
    words[layout.SALT] = seed << 40
    while log[MADE] < count:
        number = rng.randrange(STARTS) if rng.random() < SHUFFLED_SHARE else STANDARD_START
        workspace.set_root(Chess960(number=number).start())
        _play_game(workspace.address)
        games += 1
    return np.array(log[FIRST_ROW:].reshape(count, ROW_WORDS)), games
