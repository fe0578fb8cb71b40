"""Iterative deepening with aspiration windows, in one thread."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from boardgames.ai.compiled import memory as layout
from boardgames.ai.compiled import roots
from boardgames.ai.compiled.memory import FORCED, INFINITE
from boardgames.ai.compiled.workspace import Workspace

FIRST_WINDOW, MAX_REDUCTION = 10, 3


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
    is_selective = workspace.kernel.pruning.margin > 0
    for depth in range(1, last_depth + 1):
        # Expect the last score again, and widen the window on each failure.
        window = FIRST_WINDOW if depth > 4 and abs(score) < FORCED else 2 * INFINITE
        alpha, beta = max(score - window, -INFINITE), min(score + window, INFINITE)
        reduction = 0
        while True:
            score = roots.search_root(workspace.address, depth - reduction, alpha, beta)
            is_stopped = words[layout.STOP] or words[layout.NODES] >= words[layout.MAX_NODES]
            is_complete = not is_stopped and alpha < score < beta
            if line := workspace.line():
                yield Result(depth, int(words[layout.ROOT_SCORE]), line, is_complete)
            if is_stopped:
                return
            if is_complete:
                break
            window += window // 2
            if score <= alpha:
                alpha, beta, reduction = max(score - window, -INFINITE), (alpha + beta) // 2, 0
            else:  # A better move is found already, so a shallower search will do for its score.
                beta = min(score + window, INFINITE)
                reduction = min(reduction + (is_selective and score < FORCED), MAX_REDUCTION)
