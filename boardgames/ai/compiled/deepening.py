"""Iterative deepening with aspiration windows, in one thread."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from boardgames.ai.compiled import memory as layout
from boardgames.ai.compiled import roots
from boardgames.ai.compiled.memory import FORCED, INFINITE
from boardgames.ai.compiled.workspace import Workspace

FIRST_WINDOW, MAX_WINDOW, MAX_REDUCTION = 10, 200, 3
RECENT_DEPTHS = 4
SHARE_TO_STOP = 0.85
"""Below 1, since the search that is under way at that time is finished."""


@dataclass(frozen=True)
class Result:
    """It is not `complete` if its search was stopped, or its score fell outside the window.

    `effort` is the share of that search's nodes that went into the best move.
    """

    depth: int
    score: int
    line: Sequence[int]
    complete: bool = True
    effort: float = 0.0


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
            nodes_before = int(words[layout.NODES])
            score = roots.search_root(workspace.address, depth - reduction, alpha, beta)
            is_stopped = words[layout.STOP] or words[layout.NODES] >= words[layout.MAX_NODES]
            is_complete = not is_stopped and alpha < score < beta
            if line := workspace.line():
                effort = words[layout.BEST_MOVE_NODES] / max(words[layout.NODES] - nodes_before, 1)
                yield Result(depth, int(words[layout.ROOT_SCORE]), line, is_complete, float(effort))
            if is_stopped:
                return
            if is_complete:
                break
            # Open it fully before a bound creeps into the gap between ordinary and forced scores.
            is_near = window < MAX_WINDOW and abs(score) < FORCED
            window = window * 3 // 2 if is_near else 2 * INFINITE
            if score <= alpha:
                beta = (alpha + beta) // 2 if beta < INFINITE else beta
                alpha, reduction = max(score - window, -INFINITE), 0
            else:  # A better move is found already, so a shallower search will do for its score.
                beta = min(score + window, INFINITE)
                reduction = min(reduction + (is_selective and score < FORCED), MAX_REDUCTION)


def share_of_time(results: Sequence[Result], scale: float) -> float:
    """After these complete results, the share of a move's usual time at which to stop.

    It is more while the best move is unsettled: if it is new, if other moves were hard to refute,
    or if its score is falling. At a lead of `scale`, the odds of winning are e to 1.
    """
    last = results[-1]
    same = takewhile(lambda result: result.line[0] == last.line[0], reversed(results[:-1]))
    novelty = max(1.5 - 0.15 * len(list(same)), 0.75)
    rivalry = 1.9 - 1.4 * last.effort
    drop = (results[-RECENT_DEPTHS:][0].score - last.score) / scale
    return SHARE_TO_STOP * novelty * rivalry * min(max(1 + 3 * drop, 0.85), 1.6)
