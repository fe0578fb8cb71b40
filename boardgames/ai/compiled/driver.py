"""Threads, time and the search for short mates, around the compiled search.

Several threads search the same position and share only the table, where they help each other.
"""

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from boardgames.ai.compiled import memory as layout
from boardgames.ai.compiled import roots
from boardgames.ai.compiled.deepening import Result, iterations, share_of_time
from boardgames.ai.compiled.kernel import KEY, REVERSIBLE, USEFUL, Kernel
from boardgames.ai.compiled.machine import address, allocate
from boardgames.ai.compiled.memory import FORCED, WIN
from boardgames.ai.compiled.table import BUCKET_WORDS
from boardgames.ai.compiled.threads import POLL_SECONDS, supervise
from boardgames.ai.compiled.workspace import Workspace
from boardgames.ai.search.alphabeta import MAX_DEPTH
from boardgames.core.errors import InputError
from boardgames.core.phrase import tr
from boardgames.core.player import Decision, Limits, Request
from boardgames.core.score import Score

ONLY_MOVE_DEPTH = 4
NO_LIMIT = 2**62
SECONDS_BETWEEN_REPORTS = 0.1
SHORT_MATE, LONGEST_MATE = 3, 7
"""In plies: the mate search that always runs first, and the longest that may be asked for."""
NODES_BEFORE_A_LONGER_MATE = 100_000
"""A search that gets this far also looks for a mate one move longer than SHORT_MATE."""
FIRST_RESULT_SECONDS = 0.02
"""A search that is told to stop may run this long if it has no move yet."""


class Searcher:
    """A transposition table and a workspace for each thread, which are kept from move to move."""

    def __init__(self, kernel: Kernel, megabytes: int, threads: int) -> None:
        self.kernel = kernel
        buckets = megabytes * 2**20 // (8 * BUCKET_WORDS)
        try:
            self._table = allocate(buckets * BUCKET_WORDS)
        except MemoryError:
            problem = tr("there is no room for a table of {megabytes:,} MB", megabytes=megabytes)
            raise InputError(problem) from None
        self._workspaces = [Workspace(kernel) for _ in range(threads)]
        for workspace in self._workspaces:
            workspace.words[[layout.TABLE, layout.BUCKETS]] = address(self._table), buckets
        self._best: Result | None = None

    def clear(self) -> None:
        self._table.fill(0)
        for workspace in self._workspaces:
            workspace.clear()

    def choose(self, request: Request, limits: Limits) -> Decision:
        started = time.monotonic()
        target_seconds, max_seconds = limits.time_budget()
        self._set_up(request, limits)
        only_move = len(self._workspaces[0].moves(USEFUL)) == 1 and limits.clock is not None
        reported, next_report = self._best, started + SECONDS_BETWEEN_REPORTS

        def should_continue() -> bool:
            nonlocal reported, next_report
            now = time.monotonic()
            best = self._best
            if best is not reported and now >= next_report:
                reported, next_report = best, now + SECONDS_BETWEEN_REPORTS
                request.report(self._decision(request))
            if best is None and now < started + FIRST_RESULT_SECONDS:
                return True
            return now < started + max_seconds and not limits.stopped()

        last_depth = min(limits.depth or MAX_DEPTH, ONLY_MOVE_DEPTH if only_move else MAX_DEPTH)
        mate_plies = min(2 * (limits.mate or 0) - 1, LONGEST_MATE)

        def work(workspace: Workspace) -> None:
            if workspace is not self._workspaces[0]:
                _help(workspace)
            elif not self._finds_mate(workspace, min(SHORT_MATE, last_depth)):
                seconds = target_seconds if limits.clock else math.inf
                self._deepen(workspace, last_depth, mate_plies, started, seconds)

        tasks = [partial(work, workspace) for workspace in self._workspaces]
        supervise(tasks, should_continue, self._stop)
        return self._decision(request)

    def _set_up(self, request: Request, limits: Limits) -> None:
        encode = self._workspaces[0].set_root
        root = encode(request.state)
        plies_back = min(root[REVERSIBLE], len(request.history), layout.MAX_PAST)
        past = request.history[len(request.history) - plies_back :]
        keys = [*(encode(state)[KEY] for state in past), root[KEY]]
        candidates = request.candidates if limits.root_moves else []
        allowed = [self.kernel.encode_move(request.state, move) for move in candidates]
        nodes_each = -(-min(limits.nodes or NO_LIMIT, NO_LIMIT) // len(self._workspaces))
        self._best = None
        for workspace in self._workspaces:
            workspace.set_root(request.state)
            words = workspace.words
            words[layout.KEYS - plies_back : layout.KEYS + 1] = keys
            words[layout.ALLOWED : layout.ALLOWED + len(allowed)] = allowed
            words[layout.ALLOWED_COUNT] = len(allowed)
            words[[layout.STOP, layout.NODES, layout.PAST]] = 0, 0, plies_back
            words[layout.MAX_NODES] = nodes_each
            words[layout.SALT] = request.rng.getrandbits(62)
            words[layout.AGE] += 1

    def _stop(self) -> None:
        for workspace in self._workspaces:
            workspace.stop()

    def _finds_mate(self, workspace: Workspace, plies: int) -> bool:
        """Look for a short mate. Its nodes are not evaluated, and do not count toward the limit."""
        if not self.kernel.pruning.margin:  # The main search skips no move.
            return False
        words = workspace.words
        counts = [layout.NODES, layout.MAX_NODES]
        before = words[counts]
        words[layout.MAX_NODES] = NO_LIMIT
        for depth in range(1, plies + 1, 2):
            if (score := roots.mate_root(workspace.address, depth)) >= FORCED:
                self._best = Result(depth, score, workspace.line())
                return True
        words[counts] = before
        return False

    def _deepen(
        self, workspace: Workspace, last_depth: int, mate_plies: int, started: float, seconds: float
    ) -> None:
        """The main thread's search. Once it has a move, it looks for a mate in `mate_plies`."""
        complete, may_mate = [], True
        scale = self.kernel.scale or math.inf
        for result in iterations(workspace, last_depth):
            self._best = result
            if not result.complete:
                continue
            complete.append(result)
            if time.monotonic() - started > seconds * share_of_time(complete, scale):
                return
            if WIN - abs(result.score) <= result.depth // 2:  # No faster win can be hiding.
                return
            is_due = SHORT_MATE < mate_plies <= result.depth
            if may_mate and (is_due or workspace.words[layout.NODES] >= NODES_BEFORE_A_LONGER_MATE):
                may_mate = False
                if self._finds_mate(workspace, min(max(mate_plies, SHORT_MATE + 2), last_depth)):
                    return

    def _decision(self, request: Request) -> Decision:
        best = self._best
        nodes = sum(int(workspace.words[layout.NODES]) for workspace in self._workspaces)
        if best is None:
            return Decision(request.candidates[0], nodes=nodes)
        line = self._decode(request, best.line)
        score = Score(best.score, scale=self.kernel.scale)
        if abs(best.score) >= FORCED:
            result = Score(result="win", plies=WIN - abs(best.score))
            score = result if best.score > 0 else replace(result, result="loss")
        return Decision(line[0], score, best.depth, nodes, line, proven=score.result is not None)

    def _decode(self, request: Request, numbers: Sequence[int]) -> list[Any]:
        game = request.game
        state = request.state
        line = []
        for number in numbers:
            legal = {self.kernel.encode_move(state, move): move for move in game.moves(state)}
            if number not in legal:
                break
            line.append(legal[number])
            state = game.play(state, legal[number])
        if not line:
            raise ValueError("the kernel chose a move that the rules do not have")
        return line


def _help(workspace: Workspace) -> None:
    """Fill the table for the main thread. A helper that finishes first must not end the search."""
    for _ in iterations(workspace, MAX_DEPTH):
        pass
    while not workspace.words[layout.STOP]:
        time.sleep(POLL_SECONDS)
