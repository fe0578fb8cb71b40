"""Principal variation search over any kernel. `driver` deepens it, and keeps the time."""

from boardgames.ai.compiled import table
from boardgames.ai.compiled.correction import correction, learn_error
from boardgames.ai.compiled.kernel import (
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
    RESULT,
    SHARP,
    TURN,
    USEFUL,
)
from boardgames.ai.compiled.machine import (
    Pointer,
    compiled,
    divide,
    offset,
)
from boardgames.ai.compiled.memory import (
    ALLOWED_COUNT,
    EXCLUDED,
    EXPECTS_CUT,
    EXTEND,
    FORCED,
    FRAME,
    HISTORY,
    INFINITE,
    KILLER,
    LINE_LENGTH,
    LIST,
    MARGIN,
    PLAYED,
    QUIET,
    REDUCE,
    REDUCED,
    REFUTED,
    ROOT_DEPTH,
    ROOT_SCORE,
    SECOND_KILLER,
    STATIC,
    WIN,
)
from boardgames.ai.compiled.nodes import (
    UNFINISHED,
    enter,
    evaluate,
    extend_line,
    list_allowed,
    list_moves,
    make,
    stopped,
)
from boardgames.ai.compiled.ordering import (
    KILLER_RANK,
    SKIPPED,
    credit,
    nudge,
    pick,
    rank_moves,
    reward,
    slot_of,
)
from boardgames.ai.compiled.pruning import (
    PLY,
    in_hindsight,
    is_futile,
    is_promising,
    is_rising,
    reduction,
)
from boardgames.ai.compiled.table import EXACT, LOWER, UPPER


@compiled
def quiesce(memory: Pointer, frame: Pointer, ply: int, alpha: int, beta: int) -> int:
    """Past the depth, follow noisy moves and answers to threats until the position is calm."""
    frame[LINE_LENGTH] = 0
    score = enter(memory, frame, ply)
    if score != UNFINISHED:
        return score
    forcing, margin = frame[FLAGS] & FORCING, memory[MARGIN]
    raw, best = 0, -INFINITE
    if not forcing:  # Before the table is read, while its entry is on its way.
        raw = evaluate(memory, frame, 0)
        best = raw + correction(memory, frame)
    facts = table.probe(memory, frame[KEY])
    score = table.score_of(facts, ply)
    if beta - alpha == 1 and table.proves(facts, score, beta):
        return score
    if margin and not forcing and abs(score) < FORCED and table.proves(facts, score, best):
        best = score
    if best >= beta:
        return (best + beta) >> 1 if margin and abs(beta) < FORCED else best

    count = list_moves(memory, frame, USEFUL if forcing else NOISY)
    if count == 0:
        return frame[RESULT] * (WIN - ply) if forcing else best
    rank_moves(memory, frame, count, table.move_of(facts))

    best_move = NULL_MOVE
    for index in range(count):
        entry = pick(memory, frame, index, count)
        is_known = entry & NOISY_BIT and entry & MOVE_MASK == table.move_of(facts)
        if best > -FORCED and margin and not (is_known or is_promising(entry)):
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
    table.record(memory, frame[KEY], best_move, bound, 0, raw, best, ply)
    return best


@compiled
def search(memory: Pointer, frame: Pointer, ply: int, depth: int, alpha: int, beta: int) -> int:
    """The value of the state in `frame`: exact between alpha and beta, and else a bound."""
    if depth <= 0:
        return quiesce(memory, frame, ply, alpha, beta)
    principal, excluded, expects_cut = beta - alpha > 1, frame[EXCLUDED], frame[EXPECTS_CUT]
    parent, child, margin = offset(frame, -FRAME), offset(frame, FRAME), memory[MARGIN]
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
    forcing = frame[FLAGS] & FORCING != 0
    error = 0 if forcing else correction(memory, frame)  # While the table's entry is on its way.
    facts = table.probe(memory, frame[KEY])
    table_move, table_score = table.move_of(facts), table.score_of(facts, ply)
    deep_enough = table.depth_of(facts) >= depth and excluded == NULL_MOVE
    if not principal and deep_enough and table.proves(facts, table_score, beta):
        return table_score

    # 3. Judge the position as it stands, and by that the move that led to it.
    raw = 0 if forcing else evaluate(memory, frame, facts)
    frame[STATIC] = static = -INFINITE if forcing else raw + error
    guess = table_score if table.proves(facts, table_score, static) else static
    child[KILLER] = child[SECOND_KILLER] = NULL_MOVE
    child[REFUTED + FRAME] = frame[REDUCED] = frame[QUIET] = 0
    is_reply = ply > 0 and parent[TURN] != frame[TURN] and excluded == NULL_MOVE
    if margin and is_reply and min(static, parent[STATIC]) > -INFINITE:
        gain = -static - parent[STATIC]
        if parent[QUIET]:
            change = min(max(divide(1_100 * gain, margin) + 250, -1_200), 1_200)
            nudge(memory, slot_of(HISTORY, parent, parent[PLAYED]), change)
        if not principal:
            depth = max(depth + in_hindsight(memory, frame, gain), 1)

    if not principal and not forcing and excluded == NULL_MOVE and max(abs(beta), guess) < FORCED:
        # 4. So far ahead, or behind, that a few quiet plies cannot undo it.
        if margin and depth <= 7 and guess - margin * (2 * depth - is_rising(frame)) // 2 >= beta:
            return (guess + beta) >> 1
        if margin and depth <= 3 and guess + 3 * margin * depth < alpha:
            score = quiesce(memory, frame, ply, alpha, beta)
            if score <= alpha:
                return score
        # 5. So far ahead that even a pass keeps the lead.
        may_pass = frame[FLAGS] & MAY_PASS and parent[PLAYED] != NULL_MOVE
        if may_pass and expects_cut and depth >= 3 and guess >= beta:
            make(memory, frame, NULL_MOVE)
            child[EXPECTS_CUT] = 0
            shallow = depth - 4 - depth // 3 - min(divide(guess - beta, 2 * margin or 200), 3)
            score = -search(memory, child, ply + 1, shallow, -beta, 1 - beta)
            if score >= beta and ply < 4 and depth >= 8:  # A zugzwang here would decide the move.
                frame[FLAGS] ^= MAY_PASS
                score = search(memory, frame, ply, max(shallow, 4), beta - 1, beta)
                frame[FLAGS] ^= MAY_PASS
            if score >= beta:
                return score if score < FORCED else beta
        # 6. A capture that is far above beta in a shallow search would reach it in a deep one.
        bar = beta + 2 * margin
        if margin and depth >= 5 and not (facts and table_score < bar):
            count = list_moves(memory, frame, NOISY)
            rank_moves(memory, frame, count, table_move)
            for index in range(count):
                entry = pick(memory, frame, index, count)
                if not is_promising(entry):
                    continue
                if make(memory, frame, entry & MOVE_MASK)[TURN] == frame[TURN]:
                    continue
                child[EXPECTS_CUT] = 1 - expects_cut
                score = -quiesce(memory, child, ply + 1, -bar, 1 - bar)
                if score >= bar:
                    score = -search(memory, child, ply + 1, depth - 4, -bar, 1 - bar)
                if score >= bar and not stopped(memory):
                    table.record(
                        memory, frame[KEY], entry & MOVE_MASK, LOWER, depth - 3, raw, score, ply
                    )
                    return score - 2 * margin if score < FORCED else score

    # 7. With no move from the table the order is poor, and the node has not mattered so far.
    if memory[REDUCE] and depth >= 4 and table_move == NULL_MOVE:
        depth -= 1

    # 8. If every other move is clearly worse than the table's, that one deserves a closer look;
    # and if another will do as well, it deserves less.
    may_extend, table_plies = memory[EXTEND] and ply < 2 * memory[ROOT_DEPTH], 0
    trusted = table.bound_of(facts) & LOWER and table.depth_of(facts) >= depth - 3
    if may_extend and ply > 0 and depth >= 6 and trusted and excluded == NULL_MOVE:
        bar = table_score - depth
        if table_move != NULL_MOVE and abs(bar) < FORCED - 1_000:
            frame[EXCLUDED] = table_move
            score = search(memory, frame, ply, (depth - 1) >> 1, bar - 1, bar)
            frame[EXCLUDED], frame[LINE_LENGTH] = NULL_MOVE, 0
            if score < bar:
                table_plies = 1 + (margin > 0 and not principal and score < bar - margin // 5)
            elif bar >= beta and not principal:
                return bar  # Two moves reach beta.
            elif memory[REDUCE] and (table_score >= beta or expects_cut):
                table_plies = -2

    restricted = ply == 0 and memory[ALLOWED_COUNT] > 0
    count = list_allowed(memory, frame) if restricted else list_moves(memory, frame, USEFUL)
    if count == 0:
        return frame[RESULT] * (WIN - ply)
    rank_moves(memory, frame, count, table_move)

    # Reduce less on the best line, and where the evaluation is known to be far off.
    bias = -80 * principal - min(divide(45 * abs(error), margin or 1), 96)
    best, best_move, best_is_quiet, tried, skipping = -INFINITE, NULL_MOVE, True, 0, False
    for index in range(count):
        entry = frame[LIST + index] if skipping else pick(memory, frame, index, count)
        move, is_quiet = entry & MOVE_MASK, not entry & NOISY_BIT
        if move == excluded:
            frame[LIST + index] = SKIPPED
            continue
        bias += PLY * (move == table_move and not is_quiet)

        # 9. Once one move is known not to lose, skip those that cannot matter.
        calm = margin and ply > 0 and best > -FORCED and not forcing and not entry & SHARP
        if calm and (
            (skipping and is_quiet) or is_futile(memory, frame, entry, depth, tried, alpha)
        ):
            frame[LIST + index] = SKIPPED
            # Then the rest are not worth sorting, unless it came before them as a killer.
            skipping |= not entry & LOSING_BIT and entry >> ORDER_SHIFT < KILLER_RANK
            continue

        # 10. Look deeper into an only move, and less deep into late ones.
        make(memory, frame, move)
        frame[QUIET], full = is_quiet, depth - 1
        if table_plies and move == table_move:
            full += table_plies
        elif may_extend and count == 1:
            full += 1
        reach = full
        if memory[REDUCE] and depth >= 2 and tried > (ply == 0):
            plies = (reduction(memory, frame, entry, depth, tried) + bias) // PLY
            reach = min(full, max(1, full - plies))

        # 11. A later move need only be shown no better than alpha. If it is, look again: first
        # at about full depth, and then with the full window.
        ceiling = alpha + 1 if tried else beta
        while True:
            frame[REDUCED] = full - reach
            child[EXPECTS_CUT] = ceiling - alpha == 1 and (reach < full or not expects_cut)
            if child[TURN] == frame[TURN]:
                score = search(memory, child, ply + 1, reach, alpha, ceiling)
            else:
                score = -search(memory, child, ply + 1, reach, -ceiling, -alpha)
            if score > alpha and reach < full:
                if margin:
                    is_close = score < best + margin // 10 and reach < full - 1
                    full += (score > best + margin // 2 + full) - is_close
                reach = full
            elif alpha < score < beta and ceiling < beta:
                ceiling = beta
            else:
                break
        if stopped(memory):
            return 0
        tried += 1

        # 12. Keep the best move and its line, and learn from a refutation.
        best = max(best, score)
        if score > alpha:
            alpha, best_move, best_is_quiet = score, move, is_quiet
            if principal:
                extend_line(frame, move)
            if ply == 0:
                memory[ROOT_SCORE] = score
            if score >= beta:
                frame[REFUTED] += 1
                reward(memory, frame, index, depth + (static < beta))
                break

    if excluded != NULL_MOVE or restricted:  # It is not the position's own value.
        return best if tried else alpha

    # 13. Learn from a surprise: a last move that has no answer, or an evaluation that was wrong.
    bound = LOWER if best >= beta else UPPER if best_move == NULL_MOVE else EXACT
    if bound == UPPER and is_reply and parent[QUIET] and (expects_cut or principal):
        credit(memory, parent, parent[PLAYED], min(100 * depth, 1_400))
    is_comparable = not forcing and best_is_quiet and abs(best) < FORCED
    if is_comparable and bound & (LOWER if best > static else UPPER):
        learn_error(memory, frame, best - static, depth)
    table.record(memory, frame[KEY], best_move, bound, depth, raw, best, ply)
    return best
