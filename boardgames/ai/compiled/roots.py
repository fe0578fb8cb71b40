"""What Python calls: each of these works on the position at the root of a thread's memory."""

from boardgames.ai.compiled.kernel import (
    ALL,
    COUNT,
    MOVE_MASK,
)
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
from boardgames.ai.compiled.memory import (
    DATA,
    FRAME,
    INFINITE,
    LIST,
    PLAY,
    ROOT,
    ROOT_DEPTH,
    STOP,
)
from boardgames.ai.compiled.nodes import (
    evaluate,
    list_moves,
)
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
    total, child = 0, offset(frame, FRAME)
    for index in range(0 if load(memory, STOP) else list_moves(memory, frame, ALL)):
        call(memory[PLAY], frame, frame[LIST + index] & MOVE_MASK, child, pointer(memory[DATA]))
        total += count_paths(memory, child, depth - 1)
    return total


@compiled
def perft_root(place: int, depth: int) -> int:
    return count_paths(pointer(place), offset(pointer(place), ROOT), depth)


@compiled
def list_root(place: int, mode: int) -> int:
    return list_moves(pointer(place), offset(pointer(place), ROOT), mode)


@compiled
def play_root(place: int, move: int) -> int:
    memory = pointer(place)
    root = offset(memory, ROOT)
    return call(memory[PLAY], root, move, offset(root, FRAME), pointer(memory[DATA]))


@compiled
def evaluate_root(place: int) -> int:
    return evaluate(pointer(place), offset(pointer(place), ROOT), 0)


@compiled
def complete_root(place: int, function: int) -> int:
    memory = pointer(place)
    return call_on_state(function, offset(memory, ROOT), pointer(memory[DATA]))


@compiled
def encode_root(place: int, function: int, out: int) -> int:
    memory = pointer(place)
    return call(function, offset(memory, ROOT), word(0), pointer(out), pointer(memory[DATA]))
