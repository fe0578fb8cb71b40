"""Iterative deepening, aspiration windows, threads and time, around the compiled search.

Several threads search the same position and share only the table, where they help each other.
"""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from boardgames.ai.compiled import memory as layout
from boardgames.ai.compiled import roots
from boardgames.ai.compiled.kernel import KEY, REVERSIBLE, USEFUL, Kernel
from boardgames.ai.compiled.machine import address, allocate
from boardgames.ai.compiled.memory import FORCED, INFINITE, WIN
from boardgames.ai.compiled.table import BUCKET_WORDS
from boardgames.ai.compiled.threads import POLL_SECONDS, supervise
from boardgames.ai.compiled.workspace import Workspace
from boardgames.core.errors import InputError
from boardgames.core.player import Decision, Limits, Request
from boardgames.core.score import Score

MAX_DEPTH = 100
FIRST_WINDOW = 16
NO_LIMIT = 2**62
SECONDS_BETWEEN_REPORTS = 0.1
SHORT_MATE, LONGEST_MATE = 3, 7
"""In plies: the search of every move that always comes first, and the longest that may be asked."""
NODES_BEFORE_A_LONGER_MATE = 100_000
"""Then it is worth going one move beyond the short one."""
FIRST_FINDING_SECONDS = 0.02
"""Even when told to stop it may take this long, since with no finding it has no sensible move."""


@dataclass(frozen=True)
class Finding:
    depth: int
    score: int
    line: Sequence[int]


class Searcher:
    """A table and some threads' memories. What they learn lasts from move to move of one game."""

    def __init__(self, kernel: Kernel, megabytes: int, threads: int) -> None:
        self.kernel = kernel
        buckets = megabytes * 2**20 // (8 * BUCKET_WORDS)
        try:
            self._table = allocate(buckets * BUCKET_WORDS)
        except MemoryError:
            raise InputError(f"there is no room for a table of {megabytes:,} MB") from None
        self._workspaces = [Workspace(kernel) for _ in range(threads)]
        for workspace in self._workspaces:
            workspace.words[[layout.TABLE, layout.BUCKETS]] = address(self._table), buckets
        self._finding: Finding | None = None

    def forget(self) -> None:
        self._table.fill(0)
        for workspace in self._workspaces:
            workspace.forget()

    def choose(self, request: Request, limits: Limits) -> Decision:
        started = time.monotonic()
        usual, most = limits.time_budget()
        self._set_up(request, limits)
        only_move = len(self._workspaces[0].moves(USEFUL)) == 1 and limits.clock is not None
        reported, next_report = self._finding, started + SECONDS_BETWEEN_REPORTS

        def go_on() -> bool:
            nonlocal reported, next_report
            now, finding = time.monotonic(), self._finding
            if finding is not reported and now >= next_report:
                reported, next_report = finding, now + SECONDS_BETWEEN_REPORTS
                request.report(self._decision(request))
            if finding is None and now < started + FIRST_FINDING_SECONDS:
                return True
            return now < started + most and not limits.stopped()

        last_depth = min(limits.depth or MAX_DEPTH, 4 if only_move else MAX_DEPTH)
        mate_plies = min(2 * (limits.mate or 0) - 1, LONGEST_MATE)

        def work(workspace: Workspace) -> None:
            leads = workspace is self._workspaces[0]
            if leads and self._finds_mate(workspace, min(SHORT_MATE, last_depth)):
                return
            seconds = usual if limits.clock else math.inf
            self._deepen(workspace, last_depth, mate_plies, started, seconds)
            # A helper may finish before the leader has a move, and must not end the search.
            while not leads and not workspace.words[layout.STOP]:
                time.sleep(POLL_SECONDS)

        tasks = [partial(work, workspace) for workspace in self._workspaces]
        supervise(tasks, go_on, self._stop)
        return self._decision(request)

    def _set_up(self, request: Request, limits: Limits) -> None:
        encode = self._workspaces[0].set_root
        root = encode(request.state)
        reach = min(root[REVERSIBLE], len(request.history), layout.MAX_PAST)
        past = request.history[len(request.history) - reach :]
        keys = [*(encode(state)[KEY] for state in past), root[KEY]]
        candidates = request.candidates if limits.root_moves else []
        allowed = [self.kernel.encode_move(request.state, move) for move in candidates]
        self._finding = None
        for workspace in self._workspaces:
            workspace.set_root(request.state)
            words = workspace.words
            words[layout.KEYS - reach : layout.KEYS + 1] = keys
            words[layout.ALLOWED : layout.ALLOWED + len(allowed)] = allowed
            words[layout.ALLOWED_COUNT] = len(allowed)
            words[[layout.STOP, layout.NODES, layout.PAST]] = 0, 0, reach
            words[layout.MAX_NODES] = -(
                -min(limits.nodes or NO_LIMIT, NO_LIMIT) // len(self._workspaces)
            )
            words[layout.SALT] = request.rng.getrandbits(62)
            words[layout.AGE] += 1

    def _stop(self) -> None:
        for workspace in self._workspaces:
            workspace.stop()

    def _finds_mate(self, workspace: Workspace, plies: int) -> bool:
        """Its nodes need no evaluation, and do not count toward a limit."""
        if not self.kernel.pruning.margin:  # The main search skips no move.
            return False
        words, counts = workspace.words, [layout.NODES, layout.MAX_NODES]
        before, words[layout.MAX_NODES] = words[counts], NO_LIMIT
        for depth in range(1, plies + 1, 2):
            if (score := roots.mate_root(workspace.address, depth)) >= FORCED:
                self._finding = Finding(depth, score, workspace.line())
                return True
        words[counts] = before
        return False

    def _deepen(
        self, workspace: Workspace, last_depth: int, mate_plies: int, started: float, usual: float
    ) -> None:
        """A longer mate, of `mate_plies` if that is asked for, is sought once there is a move."""
        words, leads = workspace.words, workspace is self._workspaces[0]
        score, steady, may_mate = 0, 0, leads
        for depth in range(1, (last_depth if leads else MAX_DEPTH) + 1):
            before = self._finding
            # Expect the last score again, and widen the window each time that it is wrong.
            window = FIRST_WINDOW if depth > 4 and abs(score) < FORCED else 2 * INFINITE
            alpha, beta = max(score - window, -INFINITE), min(score + window, INFINITE)
            while True:
                score = roots.search_root(workspace.address, depth, alpha, beta)
                if leads and (line := workspace.line()):  # Even if cut short, it has a best move.
                    self._finding = Finding(depth, int(words[layout.ROOT_SCORE]), line)
                if words[layout.STOP] or words[layout.NODES] >= words[layout.MAX_NODES]:
                    return
                window *= 2
                if score <= alpha:
                    alpha = max(score - window, -INFINITE)
                elif score >= beta:
                    beta = min(score + window, INFINITE)
                else:
                    break
            if leads and self._finding:
                # On a clock, spend less on a move that has long been best, and more on a new one.
                steady = steady + 1 if before and before.line[0] == self._finding.line[0] else 0
                if time.monotonic() - started > usual * max(0.45, 1.1 - 0.1 * steady):
                    return
                if WIN - abs(score) <= depth // 2:  # Deep enough that no faster win is hiding.
                    return
            is_due = SHORT_MATE < mate_plies <= depth
            if may_mate and (is_due or words[layout.NODES] >= NODES_BEFORE_A_LONGER_MATE):
                may_mate = False
                if self._finds_mate(workspace, min(max(mate_plies, SHORT_MATE + 2), last_depth)):
                    return

    def _decision(self, request: Request) -> Decision:
        finding = self._finding
        nodes = sum(int(workspace.words[layout.NODES]) for workspace in self._workspaces)
        if finding is None:
            return Decision(request.candidates[0], nodes=nodes)
        line = self._decode(request, finding.line)
        score = Score(finding.score, scale=self.kernel.scale)
        if abs(finding.score) >= FORCED:
            result = Score(result="win", plies=WIN - abs(finding.score))
            score = result if finding.score > 0 else replace(result, result="loss")
        return Decision(line[0], score, finding.depth, nodes, line, proven=score.result is not None)

    def _decode(self, request: Request, numbers: Sequence[int]) -> list[Any]:
        game, state, line = request.game, request.state, []
        for number in numbers:
            moves = [
                move for move in game.moves(state) if self.kernel.encode_move(state, move) == number
            ]
            if not moves:
                break
            line.append(moves[0])
            state = game.play(state, moves[0])
        if not line:
            raise ValueError("the kernel chose a move that the rules do not have")
        return line
