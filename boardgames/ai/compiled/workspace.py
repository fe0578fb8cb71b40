"""The Python side of one search thread's memory."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from boardgames.ai.compiled import memory as layout
from boardgames.ai.compiled import roots, tuning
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
        words[layout.MOVES] = kernel.moves
        words[layout.PLAY] = kernel.play
        words[layout.EVALUATE] = kernel.evaluate
        words[layout.TRAITS] = kernel.traits
        words[layout.GAIN] = kernel.gain
        words[layout.DATA] = address(self._data)
        words[layout.REDUCE] = kernel.pruning.reduce
        words[layout.MARGIN] = kernel.pruning.margin
        words[layout.EXTEND] = kernel.pruning.extend
        self.tune(tuning.VALUES)
        self._clear_moves()

    def tune(self, values: Sequence[float]) -> None:
        words = tuning.words(self.kernel.pruning.margin, values)
        self.words[layout.TUNED : layout.TUNED + len(words)] = words

    def clear(self) -> None:
        self.words[layout.HISTORIES :] = self.words[layout.AGE] = 0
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
        roots.call_on_root(self.address, self.kernel.complete)
        return self._read(ROOT, len(words))

    def count(self) -> int:
        return self._call(self.kernel.moves, COUNT, ROOT + LIST)

    def moves(self, mode: int) -> list[int]:
        count = self._call(self.kernel.moves, mode, ROOT + LIST)
        return [entry & MOVE_MASK for entry in self._read(ROOT + LIST, count)]

    def play(self, move: int) -> list[int]:
        self._call(self.kernel.play, move, ROOT + FRAME)
        return self._read(ROOT + FRAME, self._state_words)

    def line(self) -> list[int]:
        """The principal variation of the last search."""
        length = min(int(self.words[ROOT + layout.LINE_LENGTH]), layout.MAX_PLY)
        return self._read(ROOT + layout.LINE, length)

    def evaluate(self) -> int:
        return roots.call_on_root(self.address, self.kernel.evaluate)

    def cells(self, count: int) -> list[int]:
        out = np.zeros(count + MAX_GRID_SIZE**2, np.int64)  # Room for a kernel that writes more.
        roots.call_at_root(self.address, self.kernel.cells, 0, address(out))
        return list(out[:count].tolist())

    def stop(self) -> None:
        self.words[layout.STOP] = 1

    def _call(self, function: int, number: int, out: int) -> int:
        return roots.call_at_root(self.address, function, number, address(self.words[out:]))

    def _read(self, start: int, count: int) -> list[int]:
        return list(self.words[start : start + count].tolist())


def perft(kernel: Kernel, state: Any, depth: int) -> int:
    """How many sequences of exactly `depth` legal moves there are from `state`."""
    if depth == 0:
        return 1
    workspace = Workspace(kernel)
    counts = []
    workspace.set_root(state)

    def count() -> None:
        counts.append(roots.perft_root(workspace.address, depth))

    supervise([count], lambda: True, workspace.stop)
    return counts[0]
