"""The transposition table. It never gives a wrong score, on any number of threads.

An entry is one word, so it is read and written whole. The hash is one-to-one; an entry keeps its
low 48 bits, and with 2**16 buckets or more the bucket implies the rest. From the low bits up:

    score + 32 (6)   is an upper bound (1)   best column (4)   log of the work (5)   hash (48)

An empty entry thus says only that the score is at least -32.
"""

from boardgames.ai.compiled.machine import (
    Pointer,
    helper,
    highest,
    load,
    mix,
    offset,
    plus,
    pointer,
    shr,
    store,
)
from boardgames.games.connect4.solver.memory import (
    BUCKETS,
    DISCS,
    HASH,
    HEIGHT,
    MIRRORED,
    OTHER,
    OWN,
    TABLE,
    WIDTH,
)

BUCKET_WORDS = 2
NO_COLUMN = 15
HASH_BITS, WORK_BITS = ~0xFFFF, 0xF800
MIRROR_DISCS = 14
"""With more discs than this, a position's mirror image is almost never reached."""


@helper
def mirror(memory: Pointer, bits: int) -> int:
    stride, mirrored = memory[HEIGHT] + 1, 0
    for _ in range(memory[WIDTH]):
        mirrored, bits = mirrored << stride | bits & (1 << stride) - 1, shr(bits, stride)
    return mirrored


@helper
def set_hash(memory: Pointer, node: Pointer) -> None:
    """Hash Pons's unique key, position + mask. Mirror images share the smaller of their keys."""
    key = plus(node[OWN], node[OWN] | node[OTHER])
    mirrored_key = mirror(memory, key) if node[DISCS] <= MIRROR_DISCS else key
    node[HASH], node[MIRRORED] = mix(min(key, mirrored_key)), mirrored_key < key


@helper
def bucket(memory: Pointer, node: Pointer) -> Pointer:
    index = shr(node[HASH], 32) * memory[BUCKETS] >> 32
    return offset(pointer(memory[TABLE]), index * BUCKET_WORDS)


@helper
def probe(memory: Pointer, node: Pointer) -> int:
    entries, tag = bucket(memory, node), node[HASH] << 16
    first, second = load(entries, 0), load(entries, 1)
    return first if first & HASH_BITS == tag else second if second & HASH_BITS == tag else 0


@helper
def record(
    memory: Pointer, node: Pointer, score: int, is_upper: bool, column: int, work: int
) -> None:
    """Overwrite the position's own entry, or else the one that took less work to find."""
    entries, tag = bucket(memory, node), node[HASH] << 16
    first, second = load(entries, 0), load(entries, 1)
    if node[MIRRORED] and column != NO_COLUMN:
        column = memory[WIDTH] - 1 - column
    cheaper = second & WORK_BITS < first & WORK_BITS
    slot = 0 if first & HASH_BITS == tag else 1 if second & HASH_BITS == tag or cheaper else 0
    log_work = min(highest(work | 1), 31)
    store(entries, slot, tag | log_work << 11 | column << 7 | is_upper << 6 | score + 32)


@helper
def score_of(entry: int) -> int:
    return (entry & 63) - 32


@helper
def decides(entry: int, alpha: int) -> bool:
    """Whether the entry tells if the score is above alpha."""
    return (score_of(entry) <= alpha) == (entry & 64 != 0)


@helper
def column_of(memory: Pointer, node: Pointer, entry: int) -> int:
    column = entry >> 7 & 15 if entry else NO_COLUMN
    return memory[WIDTH] - 1 - column if node[MIRRORED] and column != NO_COLUMN else column
