"""The search, after Pascal Pons: null-window negamax, repeated until the score is exact."""

from boardgames.ai.compiled.machine import (
    Pointer,
    compiled,
    helper,
    load,
    lowest,
    offset,
    plus,
    pointer,
    popcount,
    prefetch,
    store,
    without_lowest,
)
from boardgames.games.connect4.bitboard import count_pairs, winning_cells
from boardgames.games.connect4.solver import table
from boardgames.games.connect4.solver.bounds import resolve_forced
from boardgames.games.connect4.solver.memory import (
    AREA,
    BOARD_MASK,
    BOTTOM_MASK,
    BUSY,
    BUSY_SLOTS,
    CENTRALITY,
    COLUMN_OF,
    DISCS,
    FOLLOW_UP_ROWS,
    FRAME_WORDS,
    HASH,
    HEIGHT,
    HIGH,
    LOW,
    MULTITHREADED,
    NODE_WORDS,
    NODES,
    NON_LOSING,
    OTHER,
    OWN,
    PRIORITY,
    ROOT,
    SHARED,
    SIGN,
    STOP,
    UNDECIDED,
)

DONE, DEFERRED, TABLE_MOVE = -1 << 20, 1 << 19, 1 << 17
"""Special priorities. The low four bits of a priority hold the move's column."""

LARGE_SUBTREE = 20
"""In empty cells. Smaller ones are not worth a careful order, or dividing between threads."""


@helper
def _move_score(memory: Pointer, node: Pointer, move: int, threats: int, enemy: int) -> int:
    """A score for move ordering: mostly the threats made, and how soon they can be played."""
    occupied = node[OWN] | node[OTHER] | move
    playable = plus(occupied, memory[BOTTOM_MASK]) & memory[BOARD_MASK]
    threats &= memory[BOARD_MASK] & ~(occupied | enemy << 1)  # Useless above an enemy threat.
    rows = memory[FOLLOW_UP_ROWS] if (memory[AREA] - node[DISCS]) & 1 else ~memory[FOLLOW_UP_ROWS]
    score = 12 * popcount(threats) + 4 * popcount(threats & rows)
    score += 48 * popcount(threats & (playable | playable << 1))
    score -= 40 * (threats & move << 1 != 0)  # Directly above this move: blocked at once.
    score += 60 * (threats & threats << 1 != 0)  # Stacked threats cannot both be blocked.
    if memory[AREA] - node[DISCS] >= LARGE_SUBTREE:  # Pairs may become threats later.
        empty = memory[BOARD_MASK] & ~occupied
        score += 4 * count_pairs(node[OWN] | move, empty & ~(enemy << 1), memory[HEIGHT])
        score -= count_pairs(node[OTHER], empty & ~(threats << 1), memory[HEIGHT])
    return max(0, 200 + score + memory[CENTRALITY + lowest(move)])


@helper
def _child_alpha(child: Pointer, alpha: int) -> int:
    return -alpha - 1 if child[SIGN] > 0 else alpha


@helper
def _best_child(children: Pointer, count: int) -> Pointer:
    best = 0
    for index in range(NODE_WORDS, count * NODE_WORDS, NODE_WORDS):
        if children[index + PRIORITY] > children[best + PRIORITY]:
            best = index
    return offset(children, best)


@compiled
def negamax(memory: Pointer, node: Pointer, children: Pointer, alpha: int) -> int:
    """A bound on the score: a lower bound if it is above alpha, and else an upper bound."""
    own, other, height, shared = node[OWN], node[OTHER], memory[HEIGHT], pointer(memory[SHARED])
    entry = table.probe(memory, node)
    if table.decides(entry, alpha):
        return table.score_of(entry)
    table_column = table.column_of(memory, node, entry)
    started = memory[NODES]
    memory[NODES] += 1

    # 1. Score the children that need no search, and prefetch the table entries of the rest.
    best, count, moves = -UNDECIDED, 0, node[NON_LOSING]
    enemy = winning_cells(other, height) & memory[BOARD_MASK] & ~(own | other)
    while moves:
        move, moves = moves ^ without_lowest(moves), without_lowest(moves)
        child = offset(children, count * NODE_WORDS)
        threats = winning_cells(own | move, height)
        score = -resolve_forced(
            memory, child, other, own | move, threats, node[DISCS] + 1, -alpha - 1
        )
        if score > alpha:
            return score
        if score != -UNDECIDED:
            best = max(best, score)
            continue
        table.set_hash(memory, child)
        prefetch(table.bucket(memory, child))
        column = memory[COLUMN_OF + lowest(move)]
        child[PRIORITY] = (
            TABLE_MOVE
            if column == table_column
            else _move_score(memory, node, move, threats, enemy) << 4
        ) | column
        count += 1

    # 2. Look every child up before searching any.
    left = count
    for index in range(count):
        child = offset(children, index * NODE_WORDS)
        entry = table.probe(memory, child)
        if table.decides(entry, _child_alpha(child, alpha)):
            score = -child[SIGN] * table.score_of(entry)
            if score > alpha:
                return score
            best, child[PRIORITY], left = max(best, score), DONE, left - 1

    # 3. Search the rest, best first. After the first, defer any that another thread is in.
    sharing = memory[MULTITHREADED] and memory[AREA] - node[DISCS] >= LARGE_SUBTREE
    total = left
    while left:
        child = _best_child(children, count)
        slot = BUSY + (child[HASH] & BUSY_SLOTS - 1)
        if sharing:
            if left < total and child[PRIORITY] >= 0 and load(shared, slot) == child[HASH]:
                child[PRIORITY] -= DEFERRED
                continue
            store(shared, slot, child[HASH])
        score = -child[SIGN] * negamax(
            memory, child, offset(children, FRAME_WORDS), _child_alpha(child, alpha)
        )
        if sharing:
            store(shared, slot, 0)
        if load(shared, STOP):
            return 0
        if score > alpha:
            table.record(memory, node, score, False, child[PRIORITY] & 15, memory[NODES] - started)
            return score
        best, child[PRIORITY], left = max(best, score), DONE, left - 1
    table.record(memory, node, best, True, table_column, memory[NODES] - started)
    return best


@compiled
def solve(memory_address: int, own: int, other: int, floor: int, ceiling: int) -> int:
    """Narrow the shared bounds until they meet or leave the range. Returns 0 if stopped."""
    memory = pointer(memory_address)
    shared = pointer(memory[SHARED])
    root = offset(memory, ROOT)
    discs = popcount(own | other)
    playable = plus(own | other, memory[BOTTOM_MASK]) & memory[BOARD_MASK]
    low, high = load(shared, LOW), load(shared, HIGH)
    if winning_cells(own, memory[HEIGHT]) & playable:
        low = high = (memory[AREA] + 1 - discs) >> 1
    while max(low, floor) < min(high, ceiling):
        # Step outward from a draw: each search then reuses much of the last one's proof.
        alpha = min(max(0, low, floor), min(high, ceiling) - 1)
        score = resolve_forced(
            memory, root, own, other, winning_cells(other, memory[HEIGHT]), discs, alpha
        )
        if score == UNDECIDED:
            table.set_hash(memory, root)
            root_alpha = alpha if root[SIGN] > 0 else -alpha - 1
            score = root[SIGN] * negamax(memory, root, offset(root, FRAME_WORDS), root_alpha)
        if load(shared, STOP):
            return 0
        low, high = (score, high) if score > alpha else (low, score)
        low, high = max(low, load(shared, LOW)), min(high, load(shared, HIGH))
        store(shared, LOW, low)
        store(shared, HIGH, high)
    memory[ROOT + LOW], memory[ROOT + HIGH] = low, high
    return 1
