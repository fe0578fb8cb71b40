"""The layout of one search thread's int64 words: its settings, its histories and its stack."""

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
GAIN, BEST_MOVE_NODES = range(19, 21)

# The values of `tuning`.
TUNED = 24

# The moves that the root may play. With none, it may play any.
ALLOWED = TUNED + 80

# The keys of the positions before the root, then of those on the way to the current node.
KEYS = ALLOWED + MAX_MOVES + MAX_PAST

# The history tables hold 16-bit numbers, so that more of them stay in the processor's cache.
HISTORIES = KEYS + MAX_PLY + 2
# Noisy and quiet history are indexed by side, context and move. Continuation history is for quiet
# moves, by the moves one, two and four plies back. So is trait history, by the first of the
# kernel's `traits`. Correction history is the evaluation's usual error.
NOISY_HISTORY = 0
HISTORY = NOISY_HISTORY + (2 << 12)
CONTINUATIONS = HISTORY + (2 << 18)
TRAIT_HISTORY = CONTINUATIONS + (4 << 18)
CORRECTIONS = TRAIT_HISTORY + (2 << 17)
CORRECTION_BITS = 13
_HISTORY_WORDS = (CORRECTIONS + (6 * 2 << CORRECTION_BITS)) // 4

# One frame for each ply, after four blank ones so that looking back needs no test.
STATIC = MAX_STATE_WORDS
PLAYED, EXCLUDED, KILLER, SECOND_KILLER, CUTOFFS = range(STATIC + 1, STATIC + 6)
# Whether a cutoff is expected here; PLAYED as it was listed (SKIPPED in a null move or ProbCut),
# by how much it was reduced, and how many moves were tried before it.
CUT_NODE, ENTRY, REDUCED, TRIED = range(CUTOFFS + 1, CUTOFFS + 5)
OWN_TRAITS, LINE_LENGTH, LINE = range(TRIED + 1, TRIED + 4)
LIST = LINE + MAX_PLY + 2
FRAME = LIST + MAX_MOVES
ROOT = HISTORIES + _HISTORY_WORDS + 4 * FRAME

SIZE = ROOT + (MAX_PLY + 3) * FRAME
