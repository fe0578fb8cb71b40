"""The contract between the compiled search and a game's kernel.

A state is a few int64 words. The first `HEADER` of them are the search's to read:

    KEY         a well-mixed hash of the position
    TURN        the side to move, 0 or 1
    FLAGS       any of OVER, DRAWN, FORCING and MAY_PASS
    RESULT      1, 0 or -1: how it ends for the side to move, if it is OVER or there is no move
    REVERSIBLE  how many plies back a repetition could lie; 0 in a game with no repetition rule

A kernel is four functions, each decorated with `callback`:

    moves(state, mode, out, data)    write a `listed` word for each move; return their number
    play(state, move, child, data)   fill in every word of `child`; return 0
    evaluate(state, data)            return a score for the side to move, within MAX_SCORE
    complete(state, data)            fill in the words that `encode_state` left out; return 0

Three more are optional. The first lets `ntuple` learn the game, and the others need a `margin`.
With the second, the search learns how far off the evaluation is in positions that share a trait,
and corrects it. With the third, it skips moves that lose too much or, where a side MAY_PASS, gain
too little:

    cells(state, 0, out, data)       write what the game's `Encoding.cells` gives; return 0
    traits(state, data)              return four hashes of 16 bits, each of a part of the position
    gain(state, move, out, data)     return the score that the move wins once captures are over
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from boardgames.ai.compiled.machine import helper

KEY, TURN, FLAGS, RESULT, REVERSIBLE, HEADER = range(6)

OVER = 1
"""The game has ended. It may be left unset where only listing the moves would tell."""
DRAWN = 2
"""A draw can be claimed, for any reason but repetition."""
FORCING = 4
"""There is a threat or a win on the board, so the evaluation means little."""
MAY_PASS = 8
"""Some move is surely better than none, and `play` accepts NULL_MOVE."""

ALL, COUNT, USEFUL, NOISY = range(4)
"""Modes of `moves`. ALL: every legal move. COUNT: their number, with no need to write them.
USEFUL: it may leave out moves that are surely no better than one that it lists. NOISY: only those
to follow past the depth."""

MOVE_BITS = 20
MOVE_MASK = (1 << MOVE_BITS) - 1
"""A move is a number below this. The search learns from its low 15 bits which moves are good, and
from its low 9 bits which noisy ones are, and which are good answers to which."""
NULL_MOVE = MOVE_MASK
NOISY_BIT = 1 << MOVE_BITS
LOSING_BIT = 2 << MOVE_BITS
SHARP = 4 << MOVE_BITS
"""Set this in a `listed` move that makes a threat, and it is skipped only for a bad `gain`."""
CONTEXT = 8 << MOVE_BITS
"""Add up to 7 times this to a `listed` move, to keep its history apart from that of the same move
in other circumstances: with another piece to capture, say."""
CONTEXT_SHIFT, ORDER_SHIFT = MOVE_BITS + 3, MOVE_BITS + 6

MAX_MOVES = 500
MAX_STATE_WORDS = 48
MAX_SCORE = 20_000
MAX_ORDER = 30_000


@helper
def listed(move: int, order: int, noisy: bool) -> int:
    """A move as `moves` writes it. A higher `order`, within MAX_ORDER of zero, is tried sooner.

    A move with a negative order is taken to lose by it: it is tried late, and pruned first. A
    move's history can outweigh about 100 of order if it is noisy, and far more if it is quiet.
    """
    return order << ORDER_SHIFT | (order < 0) * LOSING_BIT | noisy * NOISY_BIT | move


@dataclass(frozen=True)
class Pruning:
    """The kinds of pruning that are safe in a game. With none, the search is exact to its depth."""

    reduce: bool = False
    """Late move reductions: search late quiet moves less deeply, unless they prove good."""
    margin: int = 0
    """How much a ply of quiet play can change the evaluation. Above 0, it lets the search skip
    quiet moves near the horizon that cannot matter, and trust a shallow search with a wide lead."""
    extend: bool = False
    """Search an only move, or one much better than its rivals, more deeply."""


@dataclass(frozen=True)
class Kernel:
    """What `kernel(game)` returns, in the module that a game's `kernel_module()` names."""

    moves: int
    play: int
    evaluate: int
    complete: int
    encode_state: Callable[[Any], Sequence[int]]
    """A Python state as words. After `complete`, they must be just as `play` would make them."""
    encode_move: Callable[[Any, Any], int]
    """The number for a move in a Python state."""
    data: Sequence[int] = ()
    """Words that all its functions get: the board's size, say, or weights. Each thread has its
    own copy, which begins on a cache line, and may keep a cache in it."""
    pruning: Pruning = Pruning()
    cells: int = 0
    scale: float | None = None
    """Its `estimate_scale`, if it scores in other units than the game's `evaluate`."""
    traits: int = 0
    gain: int = 0
