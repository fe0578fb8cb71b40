"""Principal variation search over any kernel. `driver` runs it at ever greater depths."""

from boardgames.ai.compiled import history, ordering, pruning, table, tuning
from boardgames.ai.compiled.correction import correction, update_correction
from boardgames.ai.compiled.kernel import (
    FLAGS,
    FORCING,
    KEY,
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
from boardgames.ai.compiled.machine import Pointer, compiled, divide, offset
from boardgames.ai.compiled.memory import (
    ALLOWED_COUNT,
    BEST_MOVE_NODES,
    CUT_NODE,
    CUTOFFS,
    ENTRY,
    EXCLUDED,
    EXTEND,
    FORCED,
    FRAME,
    GAIN,
    INFINITE,
    KILLER,
    LINE_LENGTH,
    LIST,
    MARGIN,
    NODES,
    PLAYED,
    REDUCE,
    REDUCED,
    ROOT_DEPTH,
    ROOT_SCORE,
    SECOND_KILLER,
    STATIC,
    TRIED,
    WIN,
)
from boardgames.ai.compiled.nodes import (
    UNFINISHED,
    enter,
    evaluate,
    extend_line,
    keep_evaluation,
    list_allowed,
    list_moves,
    make,
    stopped,
)
from boardgames.ai.compiled.quiescence import quiesce
from boardgames.ai.compiled.table import BEST_LINE, EXACT, LOWER, UPPER
from boardgames.ai.compiled.tuning import PLY


@compiled
def search(memory: Pointer, frame: Pointer, ply: int, depth: int, alpha: int, beta: int) -> int:
    """The value of the state in `frame`: exact between alpha and beta, and otherwise a bound."""
    if depth <= 0:
        return quiesce(memory, frame, ply, alpha, beta)
    is_pv = beta - alpha > 1
    excluded, cut_node = frame[EXCLUDED], frame[CUT_NODE]
    parent, child = offset(frame, -FRAME), offset(frame, FRAME)
    margin = memory[MARGIN]
    frame[LINE_LENGTH] = 0

    # 1. End of the game, and mate distance pruning: a faster win may already be known.
    if ply > 0:
        score = enter(memory, frame, ply)
        if score != UNFINISHED:
            return score
        alpha, beta = max(alpha, ply - WIN), min(beta, WIN - ply - 1)
        if alpha >= beta:
            return alpha

    # 2. The transposition table may hold the answer, or at least the best move.
    forcing = frame[FLAGS] & FORCING != 0
    error = correction(memory, frame)  # First, while the table's entry is being prefetched.
    stored = table.probe(memory, frame[KEY])
    table_move, table_score = table.move_of(stored), table.score_of(stored, ply)
    deep_enough = table.depth_of(stored) >= depth and excluded == NULL_MOVE
    if not is_pv and deep_enough and table.proves(stored, table_score, beta):
        return table_score
    best_line = BEST_LINE if is_pv else table.best_line_of(stored)

    # 3. Static evaluation. Its change since the parent also rates the move that led here.
    raw = 0 if forcing else evaluate(memory, frame, stored)
    frame[STATIC] = static = -INFINITE if forcing else raw + error
    estimate = table_score if table.proves(stored, table_score, static) else static
    child[KILLER] = child[SECOND_KILLER] = NULL_MOVE
    child[CUTOFFS + FRAME] = frame[REDUCED] = 0
    frame[ENTRY] = history.SKIPPED
    is_reply = ply > 0 and parent[TURN] != frame[TURN] and excluded == NULL_MOVE
    if margin and is_reply and min(static, parent[STATIC]) > -INFINITE:
        gained = -static - parent[STATIC]
        history.reward_gain(memory, parent, gained)
        if not is_pv:
            depth = max(depth + pruning.hindsight_adjustment(memory, frame, gained), 1)

    if not is_pv and not forcing and excluded == NULL_MOVE and max(abs(beta), estimate) < FORCED:
        # 4. Reverse futility pruning and razoring: a few quiet plies cannot undo so large a lead.
        lead = pruning.safe_lead(memory, frame, depth, error)
        if margin and depth <= 9 and not best_line and estimate - lead >= beta:
            keep_evaluation(memory, frame, stored, raw)
            return (estimate + beta) >> 1
        if margin and depth <= 3 and estimate + memory[tuning.RAZOR] * depth < alpha:
            score = quiesce(memory, frame, ply, alpha, beta)
            if score <= alpha:
                return score
        # 5. Null move pruning: the side to move is so far ahead that even a pass keeps the lead.
        may_pass = frame[FLAGS] & MAY_PASS and parent[PLAYED] != NULL_MOVE
        needed = memory[tuning.NULL_MOVE_MARGIN] * (12 - depth) >> 3
        if may_pass and cut_node and depth >= 3 and estimate >= beta and static - needed >= beta:
            make(memory, frame, NULL_MOVE)
            child[CUT_NODE] = 0
            shallow = depth - pruning.null_move_reduction(memory, depth, estimate - beta)
            score = -search(memory, child, ply + 1, shallow, -beta, 1 - beta)
            if score >= beta and ply < 4 and depth >= 8:  # A zugzwang here would decide the move.
                frame[FLAGS] ^= MAY_PASS
                score = search(memory, frame, ply, max(shallow, 4), beta - 1, beta)
                frame[FLAGS] ^= MAY_PASS
                frame[ENTRY] = history.SKIPPED
            if score >= beta:
                return score if score < FORCED else beta
        # 6. ProbCut: a capture far above beta in a shallow search would reach it in a deep one.
        threshold = beta + memory[tuning.PROBCUT]
        if margin and depth >= 5 and not (table.bound_of(stored) and table_score < threshold):
            count = list_moves(memory, frame, NOISY)
            ordering.rank_moves(memory, frame, count, table_move)
            for index in range(count):
                entry = ordering.pick(memory, frame, index, count)
                if not pruning.is_good_noisy(entry):
                    continue
                if make(memory, frame, entry & MOVE_MASK)[TURN] == frame[TURN]:
                    continue
                child[CUT_NODE] = 1 - cut_node
                score = -quiesce(memory, child, ply + 1, -threshold, 1 - threshold)
                if score >= threshold:
                    score = -search(memory, child, ply + 1, depth - 4, -threshold, 1 - threshold)
                if score >= threshold and not stopped(memory):
                    move, bound = entry & MOVE_MASK, LOWER | best_line
                    table.record(memory, frame[KEY], move, bound, depth - 3, raw, score, ply)
                    return score - memory[tuning.PROBCUT] if score < FORCED else score

    # ProbCut from the table: a somewhat shallower search has ended far above beta.
    trusted = table.bound_of(stored) & LOWER and table.depth_of(stored) >= depth - 3
    threshold = beta + memory[tuning.TABLE_PROBCUT]
    is_ample = beta > -FORCED and threshold <= table_score < FORCED
    if margin and trusted and is_ample and not is_pv and excluded == NULL_MOVE:
        return threshold

    # 7. Internal iterative reduction: a node with no table move has not mattered so far.
    if memory[REDUCE] and depth >= 4 and table_move == NULL_MOVE:
        depth -= 1

    # 8. Singular extension: search the table's move deeper if every other is clearly worse, and
    # less deep if another will do as well.
    may_extend = memory[EXTEND] and ply < 2 * memory[ROOT_DEPTH]
    extension = 0
    if may_extend and ply > 0 and depth >= 6 and trusted and excluded == NULL_MOVE:
        threshold = table_score - ((memory[tuning.SINGULAR_PER_8_DEPTHS] or 8) * depth >> 3)
        if table_move != NULL_MOVE and abs(threshold) < FORCED - 1_000:
            frame[EXCLUDED] = table_move
            score = search(memory, frame, ply, (depth - 1) >> 1, threshold - 1, threshold)
            frame[EXCLUDED] = NULL_MOVE
            frame[LINE_LENGTH] = 0
            if score < threshold:
                extension = 1
                if margin and not is_pv:
                    extension += score < threshold - memory[tuning.DOUBLE_EXTENSION]
                    extension += score < threshold - memory[tuning.TRIPLE_EXTENSION]
            elif score >= beta and not is_pv:  # Multi-cut: another move reaches beta.
                return score if score < FORCED else max(threshold, beta)
            elif memory[REDUCE] and (table_score >= beta or cut_node):
                extension = -2
    elif margin and may_extend and cut_node and not forcing and table.bound_of(stored) == LOWER:
        # Too shallow to test: a move that beat a poor evaluation is likely the only one.
        extension = depth < 6 and static + memory[tuning.SHALLOW_SINGULAR] <= alpha

    restricted = ply == 0 and memory[ALLOWED_COUNT] > 0
    count = list_allowed(memory, frame) if restricted else list_moves(memory, frame, USEFUL)
    if count == 0:
        return frame[RESULT] * (WIN - ply)
    ordering.rank_moves(memory, frame, count, table_move)

    # Reduce less on the best line, and where the evaluation is known to be far off.
    bias = -min(divide(memory[tuning.LESS_PER_MARGIN_OF_ERROR] * abs(error), margin or 1), 192)
    bias -= memory[tuning.LESS_ON_BEST_LINE] * is_pv
    bias -= memory[tuning.LESS_ON_FORMER_BEST_LINE] * (best_line != 0)
    if margin:
        bias -= memory[tuning.LESS_IF_TABLE_IS_DEEP] * (deep_enough and best_line != 0)
        bias += memory[tuning.MORE_WITHOUT_TABLE_MOVE] * (cut_node and table_move == NULL_MOVE)
    # Under a threat, only the kernel's `gain` shows well enough which moves are poor.
    may_prune = margin and ply > 0 and (memory[GAIN] or not forcing)
    best, best_move, best_is_quiet = -INFINITE, NULL_MOVE, True
    tried = 0
    skipping = False
    for index in range(count):
        entry = frame[LIST + index] if skipping else ordering.pick(memory, frame, index, count)
        move, is_quiet = entry & MOVE_MASK, not entry & NOISY_BIT
        if move == excluded:
            frame[LIST + index] = history.SKIPPED
            continue
        bias += memory[tuning.MORE_IF_TABLE_MOVE_IS_NOISY] * (move == table_move and not is_quiet)

        # 9. Futility pruning: once one move is known not to lose, skip those that cannot matter.
        if may_prune and best > -FORCED:
            left, is_futile = depth, False
            if is_quiet and not entry & SHARP:
                is_futile = skipping or pruning.is_late(memory, frame, depth, tried)
                if not is_futile:
                    left = pruning.depth_left(memory, frame, entry, depth, tried)
                    is_futile = pruning.is_futile(memory, frame, left, alpha)
                # Later quiet moves rank lower still, so stop sorting, unless this was a killer.
                skipping |= is_futile and entry >> ORDER_SHIFT < ordering.KILLER_RANK
            elif not is_quiet:
                is_futile = pruning.is_futile_loss(memory, frame, entry, depth, alpha)
            if is_futile or pruning.loses_too_much(memory, frame, entry, left):
                frame[LIST + index] = history.SKIPPED
                continue

        # 10. Extend an only move, and reduce late moves.
        nodes_before = memory[NODES]
        make(memory, frame, move)
        frame[ENTRY], frame[TRIED] = entry, tried
        new_depth = depth - 1
        if extension and move == table_move:
            new_depth += extension
        elif may_extend and count == 1:
            new_depth += 1
        if margin and may_extend and is_pv and move == table_move and table.depth_of(stored) > 1:
            new_depth = max(new_depth, 1)  # Follow a known best line to its end.
        reduced_depth = new_depth
        if memory[REDUCE] and depth >= 2 and tried > (ply == 0):
            plies = (pruning.reduction(memory, frame, entry, depth, tried) + bias) // PLY
            reduced_depth = min(new_depth, max(1, new_depth - plies))

        # 11. A later move need only be shown no better than alpha. If it is better, search it
        # again: first at about full depth, and then with the full window.
        ceiling = alpha + 1 if tried else beta
        while True:
            frame[REDUCED] = new_depth - reduced_depth
            child[CUT_NODE] = ceiling - alpha == 1 and (reduced_depth < new_depth or not cut_node)
            if child[TURN] == frame[TURN]:
                score = search(memory, child, ply + 1, reduced_depth, alpha, ceiling)
            else:
                score = -search(memory, child, ply + 1, reduced_depth, -ceiling, -alpha)
            if score > alpha and reduced_depth < new_depth:
                if margin:
                    is_close = score < best + memory[tuning.SHALLOWER]
                    new_depth -= is_close and reduced_depth < new_depth - 1
                    new_depth += score > best + memory[tuning.DEEPER] + new_depth
                    history.reward_despite_reduction(memory, frame)
                reduced_depth = new_depth
            elif alpha < score < beta and ceiling < beta:
                ceiling = beta
            else:
                break
        if stopped(memory):
            return 0
        tried += 1

        # 12. Keep the best move and its line, and update the histories after a cutoff.
        best = max(best, score)
        if score > alpha:
            alpha, best_move, best_is_quiet = score, move, is_quiet
            if is_pv:
                extend_line(frame, move)
            if ply == 0:
                memory[ROOT_SCORE], memory[BEST_MOVE_NODES] = score, memory[NODES] - nodes_before
            if score >= beta:
                frame[CUTOFFS] += 1
                history.reward_cutoff(memory, frame, index, depth + (static < beta))
                if margin and is_reply:
                    history.penalise_refuted(memory, parent, depth)
                break
            if margin and 2 < depth < 12 and abs(score) < FORCED:  # A good move is at hand.
                depth -= 1

    if excluded != NULL_MOVE or restricted:  # Some moves were left out, so store nothing.
        return best if tried else alpha

    # 13. Reward the parent's move if it had no answer, correct the evaluation, store the result.
    bound = LOWER if best >= beta else UPPER if best_move == NULL_MOVE else EXACT
    if bound == UPPER and is_reply and (cut_node or is_pv):
        history.reward_unanswered(memory, parent, depth)
    is_comparable = not forcing and best_is_quiet and abs(best) < FORCED
    if is_comparable and bound & (LOWER if best > static else UPPER):
        update_correction(memory, frame, best - static, depth)
    if margin and bound == LOWER and not is_pv and max(best, -beta) < FORCED:
        best = (best * depth + beta) // (depth + 1)  # A shallow search overstates its lead.
    table.record(memory, frame[KEY], best_move, bound | best_line, depth, raw, best, ply)
    return best
