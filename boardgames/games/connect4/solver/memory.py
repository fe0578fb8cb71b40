"""The words that one solver thread works in."""

# The board, and addresses. BOOK_DISCS is the number of discs in the book's positions, or -1.
WIDTH, HEIGHT, AREA, BOTTOM, CELLS, ANSWER_ROWS, TABLE, BUCKETS = range(8)
BOOK, BOOK_SIZE, BOOK_DISCS, SHARED, HAS_PARTNERS, NODES = range(8, 14)
COLUMN_OF = 16
CENTRALITY = COLUMN_OF + 64

# What the threads share: the order to stop, what is proven so far, and where each is at work.
STOP, LOW, HIGH = range(3)
BUSY, BUSY_SLOTS = 8, 1024

# A node is an undecided position with a choice of moves. SIGN is -1 if the forced moves that led
# to it leave the other side to move; RANK orders it among its siblings.
OWN, OTHER, DISCS, SAFE, SIGN, HASH, MIRRORED, RANK, NODE = range(9)
MAX_WIDTH = 12
ROOT = CENTRALITY + 64
FRAME = MAX_WIDTH * NODE
SIZE = ROOT + 66 * FRAME

UNDECIDED = 99
