"""The transposition table, shared between threads without locks.

An entry is two words: its data, and its key xor that data. A half-written entry then matches no
key. Four entries fill a cache line. From the low bits up, the data is:

    move (20)   bound (2)   depth (6)   best line (1)   age (3)   evaluation (16)   score (16)
"""

from boardgames.ai.compiled.kernel import MOVE_MASK, NULL_MOVE
from boardgames.ai.compiled.machine import Pointer, helper, load, offset, pointer, shr, store
from boardgames.ai.compiled.memory import AGE, BUCKETS, FORCED, TABLE

BUCKET_WORDS = 8
UPPER, LOWER, EXACT = 1, 2, 3
BEST_LINE = 1 << 8
"""Add this to a bound if the position is, or ever was, on the best line."""


@helper
def bucket(memory: Pointer, key: int) -> Pointer:
    return offset(pointer(memory[TABLE]), (shr(key, 32) * memory[BUCKETS] >> 32) * BUCKET_WORDS)


@helper
def probe(memory: Pointer, key: int) -> int:
    """The data stored for a position, or 0."""
    entries = bucket(memory, key)
    for slot in range(0, BUCKET_WORDS, 2):
        data = load(entries, slot)
        if data ^ load(entries, slot + 1) == key:
            return data
    return 0


@helper
def record(
    memory: Pointer, key: int, move: int, bound: int, depth: int, static: int, score: int, ply: int
) -> None:
    """Replace the position's own entry, or else the shallowest and oldest one in its bucket."""
    entries = bucket(memory, key)
    victim = 0
    least = 1_000
    for slot in range(0, BUCKET_WORDS, 2):
        old = load(entries, slot)
        staleness = (memory[AGE] - (old >> 29)) & 7
        if old ^ load(entries, slot + 1) == key:
            if bound & EXACT != EXACT and depth_of(old) > depth + 3 + 2 * staleness:
                return
            victim = slot
            move = move_of(old) if move == NULL_MOVE else move
            break
        worth = depth_of(old) - 8 * staleness if old else -1_000
        if worth < least:
            victim, least = slot, worth
    if abs(score) >= FORCED:  # Count a forced result from this position, not from the root.
        score += ply if score > 0 else -ply
    data = score << 48 | (static & 0xFFFF) << 32 | (memory[AGE] & 7) << 29
    data |= min(depth, 63) << 22 | bound << 20 | move
    store(entries, victim, data)
    store(entries, victim + 1, key ^ data)


@helper
def move_of(data: int) -> int:
    return data & MOVE_MASK if data else NULL_MOVE


@helper
def bound_of(data: int) -> int:
    return data >> 20 & 3


@helper
def best_line_of(data: int) -> int:
    return data >> 20 & BEST_LINE


@helper
def depth_of(data: int) -> int:
    return data >> 22 & 63


@helper
def static_of(data: int) -> int:
    return data << 16 >> 48


@helper
def score_of(data: int, ply: int) -> int:
    score = data >> 48
    if abs(score) >= FORCED:
        return score - ply if score > 0 else score + ply
    return score


@helper
def proves(data: int, score: int, threshold: int) -> bool:
    """Whether the entry shows on which side of `threshold` the position's value lies."""
    return bound_of(data) & (LOWER if score >= threshold else UPPER) != 0
