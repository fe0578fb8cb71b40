"""The words that one search thread works in: its settings, its statistics and its stack."""

from boardgames.ai.compiled.kernel import MAX_MOVES, MAX_STATE_WORDS

MAX_PLY = 126
MAX_PAST = 256

WIN = 32_000
"""A win in n plies scores WIN - n, which fits the table's 16 bits."""
FORCED = WIN - 1_000
INFINITE = WIN + 1

# Settings and results. Those that stand for arrays and functions hold addresses.
MOVES, PLAY, EVALUATE, DATA, TABLE, BUCKETS, AGE, REDUCE, MARGIN, EXTEND = range(10)
STOP, NODES, MAX_NODES, ROOT_DEPTH, ROOT_SCORE, PAST, SALT, ALLOWED_COUNT, TRAITS = range(10, 19)

# The moves that the root may play. With none, it may play any.
ALLOWED = 24

# The keys of the positions before the root, then of those on the way to the current node.
KEYS = ALLOWED + MAX_MOVES + MAX_PAST

# What the search has learned, in 16-bit numbers, so that more of it stays in the cache.
LEARNED = KEYS + MAX_PLY + 2
# How often a move has been best: a noisy one, and a quiet one, by side and move; and a quiet one
# by the moves one and two plies back. Then how far off the evaluation has been.
NOISY_HISTORY, HISTORY, REPLIES = 0, 2 << 15, 4 << 15
CORRECTIONS = REPLIES + (4 << 18)
CORRECTION_BITS = 13
_LEARNED_WORDS = (CORRECTIONS + (5 * 2 << CORRECTION_BITS)) // 4

# One frame for each ply, after two blank ones so that looking back needs no test.
STATIC, PLAYED, EXCLUDED, KILLER, SECOND_KILLER, REFUTED = range(
    MAX_STATE_WORDS, MAX_STATE_WORDS + 6
)
# Whether a refutation is expected here; whether PLAYED is quiet, and by how much it was reduced.
EXPECTS_CUT, QUIET, REDUCED, LINE_LENGTH, LINE = range(REFUTED + 1, REFUTED + 6)
LIST = LINE + MAX_PLY + 2
FRAME = LIST + MAX_MOVES
ROOT = LEARNED + _LEARNED_WORDS + 2 * FRAME

SIZE = ROOT + (MAX_PLY + 3) * FRAME
