"""Indexes into the arrays of 64-bit words that the solver works in."""

# One thread's memory. BOOK_DISCS is the number of discs in the book's positions, or -1.
WIDTH, HEIGHT, AREA, BOTTOM_MASK, BOARD_MASK, FOLLOW_UP_ROWS, TABLE, BUCKETS = range(8)
BOOK, BOOK_SIZE, BOOK_DISCS, SHARED, MULTITHREADED, NODES = range(8, 14)
COLUMN_OF = 16
CENTRALITY = COLUMN_OF + 64

# Shared by the threads: the stop flag, the proven bounds, and hashes of the nodes being searched.
STOP, LOW, HIGH = range(3)
BUSY, BUSY_SLOTS = 8, 1024

# A node is an undecided position with a choice of moves. SIGN is -1 if the forced moves that led
# to it leave the other side to move; PRIORITY orders it among its siblings.
OWN, OTHER, DISCS, NON_LOSING, SIGN, HASH, MIRRORED, PRIORITY, NODE_WORDS = range(9)
MAX_WIDTH = 12
ROOT = CENTRALITY + 64
FRAME_WORDS = MAX_WIDTH * NODE_WORDS
SIZE = ROOT + 66 * FRAME_WORDS

UNDECIDED = 99
