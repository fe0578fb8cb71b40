"""Quiescence search: follow noisy moves and answers to threats until the position is quiet."""

from boardgames.ai.compiled import ordering, pruning, table, tuning
from boardgames.ai.compiled.correction import correction
from boardgames.ai.compiled.kernel import (
    FLAGS,
    FORCING,
    KEY,
    MAY_PASS,
    MOVE_MASK,
    NOISY,
    NOISY_BIT,
    NULL_MOVE,
    RESULT,
    TURN,
    USEFUL,
)
from boardgames.ai.compiled.machine import Pointer, compiled
from boardgames.ai.compiled.memory import (
    FORCED,
    GAIN,
    INFINITE,
    LINE_LENGTH,
    MARGIN,
    WIN,
)
from boardgames.ai.compiled.nodes import (
    UNFINISHED,
    enter,
    evaluate,
    gain,
    keep_evaluation,
    list_moves,
    make,
    stopped,
)
from boardgames.ai.compiled.table import LOWER, UPPER


@compiled
def quiesce(memory: Pointer, frame: Pointer, ply: int, alpha: int, beta: int) -> int:
    """The value of the state in `frame`, as from `search` at a depth of 0."""
    frame[LINE_LENGTH] = 0
    score = enter(memory, frame, ply)
    if score != UNFINISHED:
        return score
    forcing = frame[FLAGS] & FORCING
    margin = memory[MARGIN]
    error = correction(memory, frame)  # First, while the table's entry is being prefetched.
    stored = table.probe(memory, frame[KEY])
    score = table.score_of(stored, ply)
    if beta - alpha == 1 and table.proves(stored, score, beta):
        return score
    raw = 0 if forcing else evaluate(memory, frame, stored)
    best = -INFINITE if forcing else raw + error
    if margin and not forcing and abs(score) < FORCED and table.proves(stored, score, best):
        best = score
    if best >= beta:
        keep_evaluation(memory, frame, stored, raw)
        return (best + beta) >> 1 if margin and abs(beta) < FORCED else best

    count = list_moves(memory, frame, USEFUL if forcing else NOISY)
    if count == 0:
        return frame[RESULT] * (WIN - ply) if forcing else best
    ordering.rank_moves(memory, frame, count, table.move_of(stored))

    best_move, hope = NULL_MOVE, best + memory[tuning.QUIESCENCE_FUTILITY]
    # Where a side may not pass, as with only pawns, a capture can be worth far more than its gain.
    may_skip = memory[GAIN] and frame[FLAGS] & MAY_PASS and not forcing and hope < alpha < FORCED
    for index in range(count):
        entry = ordering.pick(memory, frame, index, count)
        is_known = entry & NOISY_BIT and entry & MOVE_MASK == table.move_of(stored)
        if best > -FORCED and margin and not (is_known or pruning.is_good_noisy(entry)):
            break  # Only moves that lose material, and further quiet escapes, are left.
        if may_skip and not is_known:
            score = hope + gain(memory, frame, entry & MOVE_MASK)
            if score <= alpha:
                best = max(best, score)
                continue
        child, floor = make(memory, frame, entry & MOVE_MASK), max(alpha, best)
        if child[TURN] == frame[TURN]:
            score = quiesce(memory, child, ply + 1, floor, beta)
        else:
            score = -quiesce(memory, child, ply + 1, -beta, -floor)
        if stopped(memory):
            return 0
        if score > best:
            best, best_move = score, entry & MOVE_MASK
            if best >= beta:
                break
    bound = LOWER if best >= beta else UPPER
    if margin and best > beta and max(best, -beta) < FORCED:
        best = (best + beta) >> 1
    table.record(
        memory, frame[KEY], best_move, bound | table.best_line_of(stored), 0, raw, best, ply
    )
    return best
