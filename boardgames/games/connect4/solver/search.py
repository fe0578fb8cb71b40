"""Null-window search: is the score above alpha? Each answer is a bound that says which."""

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
from boardgames.games.connect4.bitboard import completions, count_pairs
from boardgames.games.connect4.solver import table
from boardgames.games.connect4.solver.bounds import settle
from boardgames.games.connect4.solver.memory import (
    ANSWER_ROWS,
    AREA,
    BOTTOM,
    BUSY,
    BUSY_SLOTS,
    CELLS,
    CENTRALITY,
    COLUMN_OF,
    DISCS,
    FRAME,
    HAS_PARTNERS,
    HASH,
    HEIGHT,
    HIGH,
    LOW,
    NODE,
    NODES,
    OTHER,
    OWN,
    RANK,
    ROOT,
    SAFE,
    SHARED,
    SIGN,
    STOP,
    UNDECIDED,
)

DONE, DEFERRED, TABLE_MOVE = -1 << 20, 1 << 19, 1 << 17
"""Ranks. A rank's low four bits are the move's column."""

LARGE_SUBTREE = 20
"""In empty cells. Smaller ones are not worth a careful order, or dividing between threads."""


@helper
def _appeal(memory: Pointer, node: Pointer, move: int, threats: int, enemy: int) -> int:
    """Threats count for more the sooner they can be played, and for nothing atop the enemy's."""
    occupied = node[OWN] | node[OTHER] | move
    playable = plus(occupied, memory[BOTTOM]) & memory[CELLS]
    threats &= memory[CELLS] & ~(occupied | enemy << 1)
    rows = memory[ANSWER_ROWS] if (memory[AREA] - node[DISCS]) & 1 else ~memory[ANSWER_ROWS]
    appeal = 12 * popcount(threats) + 4 * popcount(threats & rows)
    appeal += 48 * popcount(threats & (playable | playable << 1))
    appeal -= 40 * (threats & move << 1 != 0)  # One right above this move is blocked at once.
    appeal += 60 * (threats & threats << 1 != 0)  # Two atop each other cannot both be.
    if memory[AREA] - node[DISCS] >= LARGE_SUBTREE:  # Worth the time: pairs are threats to come.
        empty = memory[CELLS] & ~occupied
        appeal += 4 * count_pairs(node[OWN] | move, empty & ~(enemy << 1), memory[HEIGHT])
        appeal -= count_pairs(node[OTHER], empty & ~(threats << 1), memory[HEIGHT])
    return max(0, 200 + appeal + memory[CENTRALITY + lowest(move)])


@helper
def _child_alpha(child: Pointer, alpha: int) -> int:
    return -alpha - 1 if child[SIGN] > 0 else alpha


@helper
def _best_child(children: Pointer, count: int) -> Pointer:
    best = 0
    for index in range(NODE, count * NODE, NODE):
        if children[index + RANK] > children[best + RANK]:
            best = index
    return offset(children, best)


@compiled
def search(memory: Pointer, node: Pointer, children: Pointer, alpha: int) -> int:
    own, other, height, shared = node[OWN], node[OTHER], memory[HEIGHT], pointer(memory[SHARED])
    entry = table.probe(memory, node)
    if table.decides(entry, alpha):
        return table.score_of(entry)
    hint, started = table.column_of(memory, node, entry), memory[NODES]
    memory[NODES] += 1

    # 1. Settle what needs no search, and start fetching the other children's entries.
    best, count, moves = -UNDECIDED, 0, node[SAFE]
    enemy = completions(other, height) & memory[CELLS] & ~(own | other)
    while moves:
        move, moves = moves ^ without_lowest(moves), without_lowest(moves)
        child, threats = offset(children, count * NODE), completions(own | move, height)
        score = -settle(memory, child, other, own | move, threats, node[DISCS] + 1, -alpha - 1)
        if score > alpha:
            return score
        if score != -UNDECIDED:
            best = max(best, score)
            continue
        table.set_hash(memory, child)
        prefetch(table.bucket(memory, child))
        column = memory[COLUMN_OF + lowest(move)]
        child[RANK] = (
            TABLE_MOVE if column == hint else _appeal(memory, node, move, threats, enemy) << 4
        ) | column
        count += 1

    # 2. Look every child up before searching any.
    left = count
    for index in range(count):
        child = offset(children, index * NODE)
        entry = table.probe(memory, child)
        if table.decides(entry, _child_alpha(child, alpha)):
            score = -child[SIGN] * table.score_of(entry)
            if score > alpha:
                return score
            best, child[RANK], left = max(best, score), DONE, left - 1

    # 3. Search the rest, best first. After the first, put off any that another thread is in.
    sharing, first = memory[HAS_PARTNERS] and memory[AREA] - node[DISCS] >= LARGE_SUBTREE, left
    while left:
        child = _best_child(children, count)
        slot = BUSY + (child[HASH] & BUSY_SLOTS - 1)
        if sharing:
            if left < first and child[RANK] >= 0 and load(shared, slot) == child[HASH]:
                child[RANK] -= DEFERRED
                continue
            store(shared, slot, child[HASH])
        score = -child[SIGN] * search(
            memory, child, offset(children, FRAME), _child_alpha(child, alpha)
        )
        if sharing:
            store(shared, slot, 0)
        if load(shared, STOP):
            return 0
        if score > alpha:
            table.record(memory, node, score, False, child[RANK] & 15, memory[NODES] - started)
            return score
        best, child[RANK], left = max(best, score), DONE, left - 1
    table.record(memory, node, best, True, hint, memory[NODES] - started)
    return best


@compiled
def narrow(place: int, own: int, other: int, floor: int, ceiling: int) -> int:
    """Close the shared bounds on the score, until they meet or leave the range of interest."""
    memory = pointer(place)
    shared, root, discs = pointer(memory[SHARED]), offset(memory, ROOT), popcount(own | other)
    playable = plus(own | other, memory[BOTTOM]) & memory[CELLS]
    low, high = load(shared, LOW), load(shared, HIGH)
    if completions(own, memory[HEIGHT]) & playable:
        low = high = (memory[AREA] + 1 - discs) >> 1
    while max(low, floor) < min(high, ceiling):
        # Stepping away from a draw, each question reuses much of the last one's proof.
        alpha = min(max(0, low, floor), min(high, ceiling) - 1)
        score = settle(memory, root, own, other, completions(other, memory[HEIGHT]), discs, alpha)
        if score == UNDECIDED:
            table.set_hash(memory, root)
            asked = alpha if root[SIGN] > 0 else -alpha - 1
            score = root[SIGN] * search(memory, root, offset(root, FRAME), asked)
        if load(shared, STOP):
            return 0
        low, high = (score, high) if score > alpha else (low, score)
        low, high = max(low, load(shared, LOW)), min(high, load(shared, HIGH))
        store(shared, LOW, low)
        store(shared, HIGH, high)
    memory[ROOT + LOW], memory[ROOT + HIGH] = low, high
    return 1
