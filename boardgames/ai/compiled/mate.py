"""A full-width search for a short forced win.

The main search's pruning assumes that a sacrifice loses and that any move beats a pass, so it can
miss a mate by zugzwang.
"""

from boardgames.ai.compiled.kernel import COUNT, FLAGS, FORCING, MOVE_MASK, RESULT, TURN, USEFUL
from boardgames.ai.compiled.machine import Pointer, compiled
from boardgames.ai.compiled.memory import ALLOWED_COUNT, LINE_LENGTH, LIST, WIN
from boardgames.ai.compiled.nodes import (
    UNFINISHED,
    enter,
    extend_line,
    list_allowed,
    list_moves,
    make,
    stopped,
)


@compiled
def search_mate(
    memory: Pointer, frame: Pointer, ply: int, depth: int, alpha: int, beta: int
) -> int:
    """Plain alpha-beta, in which every unfinished position at the horizon is worth 0."""
    frame[LINE_LENGTH] = 0
    if ply > 0:
        score = enter(memory, frame, ply)
        if score != UNFINISHED:
            return score
    if depth == 0:
        is_over = frame[FLAGS] & FORCING != 0 and list_moves(memory, frame, COUNT) == 0
        return frame[RESULT] * (WIN - ply) if is_over else 0
    restricted = ply == 0 and memory[ALLOWED_COUNT] > 0
    count = list_allowed(memory, frame) if restricted else list_moves(memory, frame, USEFUL)
    if count == 0:
        return frame[RESULT] * (WIN - ply)
    for index in range(count):
        move = frame[LIST + index] & MOVE_MASK
        child = make(memory, frame, move)
        if child[TURN] == frame[TURN]:
            score = search_mate(memory, child, ply + 1, depth - 1, alpha, beta)
        else:
            score = -search_mate(memory, child, ply + 1, depth - 1, -beta, -alpha)
        if stopped(memory):
            return 0
        if score > alpha:
            alpha = score
            extend_line(frame, move)
            if alpha >= beta:
                break
    return alpha
