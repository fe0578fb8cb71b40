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
STOP, NODES, MAX_NODES, ROOT_DEPTH, ROOT_SCORE, PAST, SALT, ALLOWED_COUNT = range(10, 18)

# The moves that the root may play. With none, it may play any.
ALLOWED = 24

# The keys of the positions before the root, then of those on the way to the current node.
KEYS = ALLOWED + MAX_MOVES + MAX_PAST

# How often a quiet move has been best: by side and move, and by the moves one and two plies back.
HISTORY = KEYS + MAX_PLY + 2
REPLIES = HISTORY + (2 << 15)

# One frame for each ply, after two blank ones so that looking back needs no test.
STATE = 0
STATIC, PLAYED, EXCLUDED, KILLER, SECOND_KILLER, REFUTED, LINE_LENGTH, LINE = range(
    MAX_STATE_WORDS, MAX_STATE_WORDS + 8
)
LIST = LINE + MAX_PLY + 2
FRAME = LIST + MAX_MOVES
ROOT = REPLIES + (4 << 18) + 2 * FRAME

SIZE = ROOT + (MAX_PLY + 3) * FRAME
