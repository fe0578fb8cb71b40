"""The 7x6 opening book of bitbully-databases: the exact score of every position of 12 discs.

Its file holds sorted records of a big-endian int32 key and an int8 value, for one of each pair of
mirror images. A key spells out the columns from the floor up: 10 for a disc of the first side, 11
for one of the second, and 0 for the end of a column.
"""

import numpy as np

from boardgames.ai.compiled.machine import Pointer, Words, helper, pointer
from boardgames.core.errors import PluginError
from boardgames.core.phrase import tr
from boardgames.folders import package_folder
from boardgames.games.connect4.solver.memory import BOOK, BOOK_SIZE, UNDECIDED

SHAPE = (7, 6)
DISCS = 12
RECORDS = 4_200_899


def read_book() -> Words:
    """Each record as one word, `key << 8 | score & 255`. The package's own reader needs 700 MB."""
    path = package_folder("bitbully_databases") / "assets" / "book_12ply_distances.dat"
    if not path.is_file() or path.stat().st_size != 5 * RECORDS:
        raise PluginError(
            tr("the opening book is missing or damaged; reinstall bitbully-databases")
        )
    records = np.fromfile(path, [("key", ">i4"), ("value", "i1")])
    words, values = records["key"].astype(np.int64), records["value"]
    words <<= 8
    words |= (np.sign(values) * ((np.abs(values) - 68) // 2)).view(np.uint8)
    return words


@helper
def _key(first: int, second: int, mirrored: int) -> int:
    key = 0
    for index in range(7):
        cell = 7 * (6 - index if mirrored else index)
        while (first | second) >> cell & 1:
            key, cell = key << 2 | 2 | second >> cell & 1, cell + 1
        key <<= 1
    return key << 33 >> 32


@helper
def look_up(memory: Pointer, first: int, second: int) -> int:
    """The score for the first side, which is to move; or UNDECIDED."""
    records = pointer(memory[BOOK])
    for mirrored in range(2):
        key, low, high = _key(first, second, mirrored), 0, memory[BOOK_SIZE] - 1
        while low < high:
            middle = (low + high) >> 1
            low, high = (middle + 1, high) if records[middle] >> 8 < key else (low, middle)
        if records[low] >> 8 == key:
            return records[low] << 56 >> 56
    return UNDECIDED
