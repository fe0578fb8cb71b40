"""One thread's memory with a kernel plugged in, as Python sees it."""

from typing import Any

import numpy as np

from boardgames.ai.compiled import memory as layout
from boardgames.ai.compiled import roots
from boardgames.ai.compiled.kernel import (
    COUNT,
    HEADER,
    MAX_STATE_WORDS,
    MOVE_MASK,
    NULL_MOVE,
    Kernel,
)
from boardgames.ai.compiled.machine import address, allocate
from boardgames.ai.compiled.memory import FRAME, LIST, ROOT
from boardgames.ai.compiled.threads import supervise
from boardgames.core.errors import PluginError
from boardgames.core.grid import MAX_GRID_SIZE


class Workspace:
    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self.words = words = allocate(layout.SIZE)
        self.address = address(words)
        self._data = allocate(len(kernel.data) + 1)
        self._data[:-1] = kernel.data
        self._state_words = 0
        words[[layout.MOVES, layout.PLAY, layout.EVALUATE]] = (
            kernel.moves,
            kernel.play,
            kernel.evaluate,
        )
        words[[layout.DATA, layout.TRAITS]] = address(self._data), kernel.traits
        pruning = kernel.pruning
        words[[layout.REDUCE, layout.MARGIN, layout.EXTEND]] = (
            pruning.reduce,
            pruning.margin,
            pruning.extend,
        )
        self._clear_moves()

    def forget(self) -> None:
        self.words[layout.LEARNED :] = self.words[layout.AGE] = 0
        self._clear_moves()

    def _clear_moves(self) -> None:
        for slot in (layout.EXCLUDED, layout.KILLER, layout.SECOND_KILLER):
            self.words[ROOT + slot :: FRAME] = NULL_MOVE

    def set_root(self, state: Any) -> list[int]:
        """Put a Python state at the root, and return its words."""
        words = self.kernel.encode_state(state)
        if not HEADER <= len(words) <= MAX_STATE_WORDS:
            raise PluginError(f"a kernel's state has {HEADER} to {MAX_STATE_WORDS} words")
        self._state_words = len(words)
        self.words[ROOT : ROOT + len(words)] = words
        roots.complete_root(self.address, self.kernel.complete)
        return list(self.words[ROOT : ROOT + len(words)].tolist())

    def count(self) -> int:
        return roots.list_root(self.address, COUNT)

    def moves(self, mode: int) -> list[int]:
        count = roots.list_root(self.address, mode)
        return [int(entry) & MOVE_MASK for entry in self.words[ROOT + LIST : ROOT + LIST + count]]

    def play(self, move: int) -> list[int]:
        roots.play_root(self.address, move)
        return [int(word) for word in self.words[ROOT + FRAME : ROOT + FRAME + self._state_words]]

    def line(self) -> list[int]:
        """The best one that the last search found."""
        start, length = ROOT + layout.LINE, int(self.words[ROOT + layout.LINE_LENGTH])
        return list(self.words[start : start + min(length, layout.MAX_PLY)].tolist())

    def evaluate(self) -> int:
        return roots.evaluate_root(self.address)

    def cells(self, count: int) -> list[int]:
        out = np.zeros(count + MAX_GRID_SIZE**2, np.int64)  # Room for a kernel that writes more.
        roots.encode_root(self.address, self.kernel.cells, address(out))
        return list(out[:count].tolist())

    def stop(self) -> None:
        self.words[layout.STOP] = 1


def perft(kernel: Kernel, state: Any, depth: int) -> int:
    """How many sequences of exactly `depth` legal moves there are from `state`."""
    if depth == 0:
        return 1
    workspace, counts = Workspace(kernel), []
    workspace.set_root(state)

    def count() -> None:
        counts.append(roots.perft_root(workspace.address, depth))

    supervise([count], lambda: True, workspace.stop)
    return counts[0]
