"""The entry points for Python. Each works on the root position of the memory at `place`."""

from boardgames.ai.compiled.kernel import ALL, COUNT, MOVE_MASK
from boardgames.ai.compiled.machine import (
    Pointer,
    call,
    call_on_state,
    compiled,
    load,
    offset,
    pointer,
    word,
)
from boardgames.ai.compiled.mate import search_mate
from boardgames.ai.compiled.memory import DATA, FRAME, INFINITE, LIST, PLAY, ROOT, ROOT_DEPTH, STOP
from boardgames.ai.compiled.nodes import list_moves
from boardgames.ai.compiled.search import search


@compiled
def search_root(place: int, depth: int, alpha: int, beta: int) -> int:
    memory = pointer(place)
    memory[ROOT_DEPTH] = depth
    return search(memory, offset(memory, ROOT), word(0), depth, alpha, beta)


@compiled
def mate_root(place: int, depth: int) -> int:
    memory = pointer(place)
    return search_mate(memory, offset(memory, ROOT), word(0), depth, word(0), word(INFINITE))


@compiled
def count_paths(memory: Pointer, frame: Pointer, depth: int) -> int:
    if depth == 1:
        return list_moves(memory, frame, COUNT)
    total = 0
    child = offset(frame, FRAME)
    for index in range(0 if load(memory, STOP) else list_moves(memory, frame, ALL)):
        call(memory[PLAY], frame, frame[LIST + index] & MOVE_MASK, child, pointer(memory[DATA]))
        total += count_paths(memory, child, depth - 1)
    return total


@compiled
def perft_root(place: int, depth: int) -> int:
    return count_paths(pointer(place), offset(pointer(place), ROOT), depth)


@compiled
def call_at_root(place: int, function: int, number: int, out: int) -> int:
    """Call a kernel's `moves`, `play` or `cells`, which writes to the address `out`."""
    memory = pointer(place)
    return call(function, offset(memory, ROOT), number, pointer(out), pointer(memory[DATA]))


@compiled
def call_on_root(place: int, function: int) -> int:
    """Call a kernel's `evaluate` or `complete`."""
    memory = pointer(place)
    return call_on_state(function, offset(memory, ROOT), pointer(memory[DATA]))
