"""Iterative deepening with aspiration windows, in one thread."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from boardgames.ai.compiled import memory as layout
from boardgames.ai.compiled import roots
from boardgames.ai.compiled.memory import FORCED, INFINITE
from boardgames.ai.compiled.workspace import Workspace

FIRST_WINDOW = 16


@dataclass(frozen=True)
class Result:
    """It is not `complete` if its search was stopped, or its score fell outside the window."""

    depth: int
    score: int
    line: Sequence[int]
    complete: bool = True


def iterations(workspace: Workspace, last_depth: int) -> Iterator[Result]:
    """Each result that has a line, from ever deeper searches, until the workspace is stopped."""
    words, score = workspace.words, 0
    for depth in range(1, last_depth + 1):
        # Expect the last score again, and widen the window on each failure.
        window = FIRST_WINDOW if depth > 4 and abs(score) < FORCED else 2 * INFINITE
        alpha, beta = max(score - window, -INFINITE), min(score + window, INFINITE)
        while True:
            score = roots.search_root(workspace.address, depth, alpha, beta)
            is_stopped = words[layout.STOP] or words[layout.NODES] >= words[layout.MAX_NODES]
            is_complete = not is_stopped and alpha < score < beta
            if line := workspace.line():
                yield Result(depth, int(words[layout.ROOT_SCORE]), line, is_complete)
            if is_stopped:
                return
            if is_complete:
                break
            window *= 2
            if score <= alpha:
                alpha = max(score - window, -INFINITE)
            else:
                beta = min(score + window, INFINITE)
