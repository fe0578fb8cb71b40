"""Reversi for the compiled search. `boardgames check reversi` proves it equal to the rules."""

from boardgames.ai.compiled import (
    FLAGS,
    HEADER,
    KEY,
    NOISY,
    OVER,
    RESULT,
    REVERSIBLE,
    TURN,
    Kernel,
    Pointer,
    Pruning,
    callback,
    helper,
    listed,
    lowest,
    mix,
    popcount,
    shr,
    signed,
    without_lowest,
)
from reversi.game import CORNERS, INNER_FILES, PASS, Reversi, State

OWN, OTHER, OPEN = range(HEADER, HEADER + 3)
"""The discs of the side to move and of the other side, and the squares that can be played."""

CORNER_BITS = signed(CORNERS)
EDGE_BITS = signed(0xFF818181818181FF)
NEXT_TO_CORNERS_DIAGONALLY = 0x0042000000004200


@helper
def run(start: int, other: int, shift: int) -> int:
    """The unbroken runs of `other` that lead away from `start`. A negative shift goes down."""
    between, found = other if abs(shift) == 8 else other & INNER_FILES, 0
    for _ in range(6):
        found |= step(start | found, shift) & between
    return found


@helper
def step(bits: int, shift: int) -> int:
    return bits << shift if shift > 0 else shr(bits, -shift)


@helper
def placements(own: int, other: int) -> int:
    ends = 0
    for shift in (1, 7, 8, 9, -1, -7, -8, -9):
        ends |= step(run(own, other, shift), shift)
    return ends & ~(own | other)


@helper
def finish(state: Pointer) -> int:
    own, other = state[OWN], state[OTHER]
    lead = popcount(own) - popcount(other)
    state[OPEN] = placements(own, other)
    state[KEY] = mix(mix(own) ^ other) ^ state[TURN]
    state[FLAGS] = 0 if state[OPEN] or placements(other, own) else OVER
    state[RESULT], state[REVERSIBLE] = (lead > 0) - (lead < 0), 0
    return 0


@callback
def complete(state: Pointer, data: Pointer) -> int:
    return finish(state)


@callback
def moves(state: Pointer, mode: int, out: Pointer, data: Pointer) -> int:
    if state[FLAGS] & OVER or mode == NOISY:
        return 0
    squares, count = state[OPEN], 0
    out[0] = listed(PASS, 0, False)
    while squares:
        square, squares = lowest(squares), without_lowest(squares)
        appeal = (CORNER_BITS >> square & 1) - (NEXT_TO_CORNERS_DIAGONALLY >> square & 1)
        out[count] = listed(square, 8_000 * appeal, False)
        count += 1
    return max(count, 1)


@callback
def play(state: Pointer, move: int, child: Pointer, data: Pointer) -> int:
    own, other = state[OWN], state[OTHER]
    if move != PASS:
        flipped = 0
        for shift in (1, 7, 8, 9, -1, -7, -8, -9):
            line = run(1 << move, other, shift)
            flipped |= line if step(line, shift) & own else 0
        own, other = own | flipped | 1 << move, other ^ flipped
    child[OWN], child[OTHER], child[TURN] = other, own, 1 - state[TURN]
    return finish(child)


@helper
def worth(own: int, empty: int, mobility: int) -> int:
    free = CORNER_BITS & empty
    risky = (free << 9 | free << 7 | shr(free, 7) | shr(free, 9)) & NEXT_TO_CORNERS_DIAGONALLY
    exposed = empty << 8 | shr(empty, 8) | (empty << 1 | shr(empty, 1)) & INNER_FILES
    anchored = own & CORNER_BITS  # Discs along an edge from a corner can never be turned.
    for shift in (1, 8, -1, -8):
        anchored |= run(own & CORNER_BITS, own & EDGE_BITS, shift)
    score = 200 * popcount(own & CORNER_BITS) + 35 * popcount(anchored) - 90 * popcount(own & risky)
    return score + 22 * popcount(mobility) - 9 * popcount(own & exposed)


@callback
def evaluate(state: Pointer, data: Pointer) -> int:
    own, other = state[OWN], state[OTHER]
    empty = ~(own | other)
    return worth(own, empty, state[OPEN]) - worth(other, empty, placements(other, own))


def kernel(game: Reversi) -> Kernel:
    def encode_state(state: State) -> list[int]:
        return [0, state.turn, 0, 0, 0, signed(state.own), signed(state.other), 0]

    return Kernel(
        moves,
        play,
        evaluate,
        complete,
        encode_state,
        lambda state, move: move,
        pruning=Pruning(reduce=True),
    )
