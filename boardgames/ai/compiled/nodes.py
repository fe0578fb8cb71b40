"""What the search does at any node: calling the kernel, and seeing whether the game has ended."""

from boardgames.ai.compiled import table
from boardgames.ai.compiled.kernel import (
    ALL,
    COUNT,
    DRAWN,
    FLAGS,
    KEY,
    MOVE_MASK,
    NULL_MOVE,
    OVER,
    RESULT,
    REVERSIBLE,
)
from boardgames.ai.compiled.machine import (
    Pointer,
    call,
    call_on_state,
    helper,
    load,
    offset,
    pointer,
    prefetch,
)
from boardgames.ai.compiled.memory import (
    ALLOWED,
    ALLOWED_COUNT,
    DATA,
    EVALUATE,
    FRAME,
    GAIN,
    INFINITE,
    KEYS,
    LINE,
    LINE_LENGTH,
    LIST,
    MAX_NODES,
    MAX_PLY,
    MOVES,
    NODES,
    PAST,
    PLAY,
    PLAYED,
    STOP,
    WIN,
)

UNFINISHED = INFINITE
LONG_WITHOUT_PROGRESS = 16
"""After so many reversible plies the table's evaluation is not used. A kernel may fade it as a draw
by rule nears, and the key does not show that."""


@helper
def list_moves(memory: Pointer, frame: Pointer, mode: int) -> int:
    return call(memory[MOVES], frame, mode, offset(frame, LIST), pointer(memory[DATA]))


@helper
def list_allowed(memory: Pointer, frame: Pointer) -> int:
    count = 0
    for index in range(list_moves(memory, frame, ALL)):
        for place in range(ALLOWED, ALLOWED + memory[ALLOWED_COUNT]):
            if memory[place] == frame[LIST + index] & MOVE_MASK:
                frame[LIST + count] = frame[LIST + index]
                count += 1
    return count


@helper
def make(memory: Pointer, frame: Pointer, move: int) -> Pointer:
    child = offset(frame, FRAME)
    call(memory[PLAY], frame, move, child, pointer(memory[DATA]))
    prefetch(table.bucket(memory, child[KEY]))
    frame[PLAYED] = move
    return child


@helper
def evaluate(memory: Pointer, frame: Pointer, stored: int) -> int:
    if stored and frame[REVERSIBLE] < LONG_WITHOUT_PROGRESS:
        return table.static_of(stored)
    return call_on_state(memory[EVALUATE], frame, pointer(memory[DATA]))


@helper
def keep_evaluation(memory: Pointer, frame: Pointer, stored: int, evaluation: int) -> None:
    """Put it in the table with no bound, for a node that ends without a search."""
    if not stored:
        table.record(memory, frame[KEY], NULL_MOVE, 0, 0, evaluation, 0, 0)


@helper
def gain(memory: Pointer, frame: Pointer, move: int) -> int:
    """The kernel must have that function."""
    return call(memory[GAIN], frame, move, frame, pointer(memory[DATA]))


@helper
def stopped(memory: Pointer) -> bool:
    return load(memory, STOP) != 0 or memory[NODES] >= memory[MAX_NODES]


@helper
def enter(memory: Pointer, frame: Pointer, ply: int) -> int:
    """Count a node. Returns its score if the game is over or the stack is full, or UNFINISHED."""
    memory[NODES] += 1
    memory[KEYS + ply] = frame[KEY]
    if frame[FLAGS] & OVER:
        return frame[RESULT] * (WIN - ply)
    if frame[FLAGS] & DRAWN:  # A mate outranks a draw by rule.
        return 0 if list_moves(memory, frame, COUNT) else frame[RESULT] * (WIN - ply)
    # One repetition within the search counts as a draw. Positions before the root must occur twice.
    seen = 0
    for back in range(2, min(frame[REVERSIBLE], ply + memory[PAST]) + 1):
        if memory[KEYS + ply - back] == frame[KEY]:
            seen += 2 if back < ply else 1
    if seen >= 2:
        return 0
    return evaluate(memory, frame, 0) if ply >= MAX_PLY else UNFINISHED


@helper
def extend_line(frame: Pointer, move: int) -> None:
    child = offset(frame, FRAME)
    frame[LINE], frame[LINE_LENGTH] = move, child[LINE_LENGTH] + 1
    for index in range(child[LINE_LENGTH]):
        frame[LINE + 1 + index] = child[LINE + index]
