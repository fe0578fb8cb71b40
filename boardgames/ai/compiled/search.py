"""Principal variation search over any kernel. `driver` deepens it, and keeps the time."""

import numpy as np

from boardgames.ai.compiled import table
from boardgames.ai.compiled.kernel import (
    ALL,
    COUNT,
    DRAWN,
    FLAGS,
    FORCING,
    KEY,
    LOSING_BIT,
    MAY_PASS,
    MOVE_MASK,
    NOISY,
    NOISY_BIT,
    NULL_MOVE,
    ORDER_SHIFT,
    OVER,
    RESULT,
    REVERSIBLE,
    SHARP,
    TURN,
    USEFUL,
)
from boardgames.ai.compiled.machine import (
    Pointer,
    call,
    call_on_state,
    compiled,
    divide,
    helper,
    load,
    offset,
    pointer,
    prefetch,
    word,
)
from boardgames.ai.compiled.memory import (
    ALLOWED,
    ALLOWED_COUNT,
    DATA,
    EVALUATE,
    EXCLUDED,
    EXTEND,
    FORCED,
    FRAME,
    INFINITE,
    KEYS,
    KILLER,
    LINE,
    LINE_LENGTH,
    LIST,
    MARGIN,
    MAX_NODES,
    MAX_PLY,
    MOVES,
    NODES,
    PAST,
    PLAY,
    PLAYED,
    REDUCE,
    REFUTED,
    ROOT,
    ROOT_DEPTH,
    ROOT_SCORE,
    SECOND_KILLER,
    STATIC,
    STOP,
    WIN,
)
from boardgames.ai.compiled.ordering import KILLER_RANK, SKIPPED, history, pick, rank_moves, reward
from boardgames.ai.compiled.table import EXACT, LOWER, UPPER

UNFINISHED = INFINITE

_LOGS = np.log(np.maximum(np.arange(64), 1))
REDUCTIONS = (0.6 + np.outer(_LOGS, _LOGS) / 2.6).astype(np.int8)
"""Plies to take off, by depth and by how many moves went before."""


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
    frame[PLAYED] = move
    return child


@helper
def evaluate(memory: Pointer, frame: Pointer, facts: int) -> int:
    if facts:
        return table.static_of(facts)
    return call_on_state(memory[EVALUATE], frame, pointer(memory[DATA]))


@helper
def stopped(memory: Pointer) -> bool:
    return load(memory, STOP) != 0 or memory[NODES] >= memory[MAX_NODES]


@helper
def enter(memory: Pointer, frame: Pointer, ply: int) -> int:
    """Count a node. Returns its score if the game ends here, or the stack does; else UNFINISHED."""
    prefetch(table.bucket(memory, frame[KEY]))
    memory[NODES] += 1
    memory[KEYS + ply] = frame[KEY]
    if frame[FLAGS] & OVER:
        return frame[RESULT] * (WIN - ply)
    if frame[FLAGS] & DRAWN:  # A mate outranks a draw by rule.
        return 0 if list_moves(memory, frame, COUNT) else frame[RESULT] * (WIN - ply)
    # What can be repeated once within the search can be repeated twice. The past gives no choice.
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


@helper
def _is_promising(entry: int) -> bool:
    return entry & (NOISY_BIT | LOSING_BIT) == NOISY_BIT


@compiled
def quiesce(memory: Pointer, frame: Pointer, ply: int, alpha: int, beta: int) -> int:
    """Past the depth, follow noisy moves and answers to threats until the position is calm."""
    frame[LINE_LENGTH] = 0
    score = enter(memory, frame, ply)
    if score != UNFINISHED:
        return score
    forcing = frame[FLAGS] & FORCING
    static = evaluate(memory, frame, 0)  # Before the table is read, while its entry is on its way.
    if static >= beta and not forcing:
        return static
    facts = table.probe(memory, frame[KEY])
    score = table.score_of(facts, ply)
    if beta - alpha == 1 and table.proves(facts, score, beta):
        return score

    best = -INFINITE if forcing else static
    count = list_moves(memory, frame, USEFUL if forcing else NOISY)
    if count == 0:
        return frame[RESULT] * (WIN - ply) if forcing else best
    rank_moves(frame, count, table.move_of(facts))

    best_move = NULL_MOVE
    for index in range(count):
        entry = pick(memory, frame, index, count)
        if best > -FORCED and memory[MARGIN] and not _is_promising(entry):
            break  # Only moves that lose material, and further quiet escapes, are left.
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
    table.record(memory, frame[KEY], best_move, bound, 0, static, best, ply)
    return best


@helper
def is_futile(memory: Pointer, entry: int, depth: int, tried: int, gap: int, rising: bool) -> bool:
    """Whether a late move near the horizon can be skipped. `gap` is how far off alpha is."""
    if entry & LOSING_BIT and depth <= 3:
        return depth <= 2 or not entry & NOISY_BIT
    if entry & NOISY_BIT:
        return False
    if depth > 7:
        return False
    if depth <= 3 and entry >> ORDER_SHIFT < -3_000 * depth:  # Its history is bad.
        return True
    too_late = tried >= (4 + depth * depth) >> (0 if rising else 1)
    return too_late or gap > memory[MARGIN] * (depth + 1)


@helper
def reduction(memory: Pointer, frame: Pointer, entry: int, depth: int, tried: int) -> int:
    """How many plies less a late move deserves, before the kind of node is considered."""
    plies = word(REDUCTIONS[min(depth, 63), min(tried + 1, 63)])
    if entry & NOISY_BIT:
        return plies - 1
    plies += (entry & LOSING_BIT != 0) - (entry >> ORDER_SHIFT >= KILLER_RANK)
    return plies - divide(history(memory, frame, entry & MOVE_MASK), 9_000)


@compiled
def search(memory: Pointer, frame: Pointer, ply: int, depth: int, alpha: int, beta: int) -> int:
    """The value of the state in `frame`: exact between alpha and beta, and else a bound."""
    if depth <= 0:
        return quiesce(memory, frame, ply, alpha, beta)
    principal, excluded = beta - alpha > 1, frame[EXCLUDED]
    child, margin = offset(frame, FRAME), memory[MARGIN]
    frame[LINE_LENGTH] = 0

    # 1. The game may be over, or a win may be known that is faster than any from here.
    if ply > 0:
        score = enter(memory, frame, ply)
        if score != UNFINISHED:
            return score
        alpha, beta = max(alpha, ply - WIN), min(beta, WIN - ply - 1)
        if alpha >= beta:
            return alpha

    # 2. The table may hold the answer, or at least the best move.
    facts = table.probe(memory, frame[KEY])
    table_move, table_score = table.move_of(facts), table.score_of(facts, ply)
    deep_enough = table.depth_of(facts) >= depth and excluded == NULL_MOVE
    if not principal and deep_enough and table.proves(facts, table_score, beta):
        return table_score

    # 3. Judge the position as it stands, and whether it has got better since the last turn.
    forcing = frame[FLAGS] & FORCING != 0
    static = evaluate(memory, frame, facts)
    frame[STATIC] = -INFINITE if forcing else static
    rising = frame[STATIC] > frame[STATIC - 2 * FRAME]
    guess = table_score if table.proves(facts, table_score, static) else static
    child[KILLER] = child[SECOND_KILLER] = NULL_MOVE
    child[REFUTED + FRAME] = 0

    if not principal and not forcing and excluded == NULL_MOVE and max(abs(beta), guess) < FORCED:
        # 4. So far ahead, or behind, that a few quiet plies cannot undo it.
        if margin and depth <= 7 and guess - margin * (2 * depth - rising) // 2 >= beta:
            return (guess + beta) >> 1
        if margin and depth <= 3 and guess + 3 * margin * depth < alpha:
            score = quiesce(memory, frame, ply, alpha, beta)
            if score <= alpha:
                return score
        # 5. So far ahead that even a pass keeps the lead.
        may_pass = frame[FLAGS] & MAY_PASS and frame[PLAYED - FRAME] != NULL_MOVE
        if may_pass and depth >= 3 and guess >= beta:
            make(memory, frame, NULL_MOVE)
            shallow = depth - 3 - depth // 4 - min(divide(guess - beta, 200), 2)
            score = -search(memory, child, ply + 1, shallow, -beta, 1 - beta)
            if score >= beta:
                return score if score < FORCED else beta

    # 6. With no move from the table the order is poor, and the node has not mattered so far.
    if memory[REDUCE] and depth >= 4 and table_move == NULL_MOVE:
        depth -= 1

    # 7. If every other move is clearly worse than the table's, that one deserves a closer look.
    may_extend, singular = memory[EXTEND] and ply < 2 * memory[ROOT_DEPTH], False
    trusted = table.bound_of(facts) & LOWER and table.depth_of(facts) >= depth - 3
    if may_extend and ply > 0 and depth >= 7 and trusted and excluded == NULL_MOVE:
        bar = table_score - 2 * depth
        if table_move != NULL_MOVE and abs(bar) < FORCED - 1_000:
            frame[EXCLUDED] = table_move
            score = search(memory, frame, ply, (depth - 1) >> 1, bar - 1, bar)
            frame[EXCLUDED], frame[LINE_LENGTH] = NULL_MOVE, 0
            singular = score < bar
            if not singular and bar >= beta and not principal:
                return bar  # Two moves reach beta.

    restricted = ply == 0 and memory[ALLOWED_COUNT] > 0
    count = list_allowed(memory, frame) if restricted else list_moves(memory, frame, USEFUL)
    if count == 0:
        return frame[RESULT] * (WIN - ply)
    rank_moves(frame, count, table_move)

    table_is_noisy = False
    best, best_move, tried, skipping = -INFINITE, NULL_MOVE, 0, False
    for index in range(count):
        entry = frame[LIST + index] if skipping else pick(memory, frame, index, count)
        move = entry & MOVE_MASK
        if move == excluded:
            continue
        table_is_noisy |= move == table_move and entry & NOISY_BIT != 0

        # 8. Once one move is known not to lose, skip those that cannot matter.
        calm = margin and ply > 0 and best > -FORCED and not forcing and not entry & SHARP
        if calm and is_futile(memory, entry, depth, tried, alpha - static, rising):
            frame[LIST + index] |= SKIPPED
            skipping |= not entry & LOSING_BIT  # Then the rest are not worth sorting.
            continue

        # 9. Look deeper into threats and singular moves, and less deep into late moves.
        make(memory, frame, move)
        full, threatens = depth - 1, child[FLAGS] & (FORCING | OVER) != 0
        if may_extend and (count == 1 or (singular and move == table_move)):
            full += 1
        elif may_extend and threatens and not entry & LOSING_BIT:
            full += principal or depth <= 4
        reach = full
        if memory[REDUCE] and depth >= 3 and tried > principal and not _is_promising(entry):
            plies = reduction(memory, frame, entry, depth, tried)
            # A quiet move is less likely where a capture was best, or its siblings were refuted.
            plies += table_is_noisy + (child[REFUTED] > 2)
            plies += 1 - rising - principal - (ply == 0) - 2 * (threatens or forcing)
            reach = min(full, max(1, full - plies))

        # 10. A later move need only be shown no better than alpha. If it is, look again: first
        # at full depth, and then with the full window.
        ceiling = alpha + 1 if tried else beta
        while True:
            if child[TURN] == frame[TURN]:
                score = search(memory, child, ply + 1, reach, alpha, ceiling)
            else:
                score = -search(memory, child, ply + 1, reach, -ceiling, -alpha)
            if score > alpha and reach < full:
                reach = full
            elif alpha < score < beta and ceiling < beta:
                ceiling = beta
            else:
                break
        if stopped(memory):
            return 0
        tried += 1

        # 11. Keep the best move and its line, and learn from a refutation.
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if principal:
                extend_line(frame, move)
            if ply == 0:
                memory[ROOT_SCORE] = score
            if score >= beta:
                frame[REFUTED] += 1
                if not entry & NOISY_BIT:
                    reward(memory, frame, index, depth)
                break

    if excluded != NULL_MOVE or restricted:  # It is not the position's own value.
        return best if tried else alpha
    bound = LOWER if best >= beta else UPPER if best_move == NULL_MOVE else EXACT
    table.record(memory, frame[KEY], best_move, bound, depth, static, best, ply)
    return best


@compiled
def search_root(place: int, depth: int, alpha: int, beta: int) -> int:
    memory = pointer(place)
    memory[ROOT_DEPTH] = depth
    return search(memory, offset(memory, ROOT), word(0), depth, alpha, beta)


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
