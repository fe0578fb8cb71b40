"""Quick games between two searches, on the kernel alone.

Run as a program, it is one side: it answers each line of JSON with its move and its score.
"""

import json
import sys
import time
from collections.abc import Callable, Sequence
from random import Random

from boardgames.ai.jit.kernels import load_kernel
from boardgames.games.chess import StandardChess

KERNEL = load_kernel(StandardChess())

from boardgames.ai.compiled import ALL, DRAWN, FLAGS, KEY, RESULT, REVERSIBLE, TURN  # noqa: E402
from boardgames.ai.compiled import memory as layout  # noqa: E402
from boardgames.ai.compiled.deepening import iterations  # noqa: E402
from boardgames.ai.compiled.machine import address, allocate  # noqa: E402
from boardgames.ai.compiled.table import BUCKET_WORDS  # noqa: E402
from boardgames.ai.compiled.workspace import Workspace  # noqa: E402
from boardgames.ai.search.alphabeta import MAX_DEPTH  # noqa: E402

State = list[int]
Player = Callable[[State, Sequence[int]], tuple[int, int]]
"""Gives a move and a score, for a state and the game's keys so far. No keys mean a new game."""

BUCKETS = 2**15
OPENING_PLIES, OPENING_NODES, OPENING_LEADS = 8, 2_000, range(30, 110)
"""An opening is random, and leaves one side a lead that may or may not be enough to win."""
DECIDED, LEVEL, LEVEL_FROM, AGREED_PLIES = 350, 12, 60, 8
"""A game ends early once the scores of that many plies are all so high, or late on all so low."""


class Search:
    """A `Player` with so many nodes a move or, given `seconds`, as many as usually take that long.

    Counting nodes keeps a game fair while the computer is busy with other things.
    """

    def __init__(self, nodes: int = OPENING_NODES, seconds: float = 0.0) -> None:
        self.workspace, self._table = Workspace(KERNEL), allocate(BUCKETS * BUCKET_WORDS)
        self.workspace.words[[layout.TABLE, layout.BUCKETS]] = address(self._table), BUCKETS
        self._nodes, self._seconds = nodes, seconds
        self._nodes_so_far, self._seconds_so_far = 0, 0.0

    def __call__(self, state: State, keys: Sequence[int]) -> tuple[int, int]:
        if len(keys) < 2:
            self._table.fill(0)
            self.workspace.clear()
        words, began = self.workspace.words, time.thread_time()
        past = min(state[REVERSIBLE], len(keys))
        words[layout.ROOT : layout.ROOT + len(state)] = state
        words[layout.KEYS - past : layout.KEYS + 1] = [*keys[len(keys) - past :], state[KEY]]
        words[[layout.NODES, layout.MAX_NODES, layout.PAST]] = 0, self._nodes, past
        words[layout.AGE] += 1
        *_, best = iterations(self.workspace, MAX_DEPTH)
        self._nodes_so_far += int(words[layout.NODES])
        self._seconds_so_far += time.thread_time() - began
        if self._seconds:
            self._nodes = round(self._seconds * self.nodes_per_second)
        return best.line[0], best.score

    @property
    def nodes_per_second(self) -> float:
        return self._nodes_so_far / self._seconds_so_far


class Referee:
    def __init__(self) -> None:
        self._workspace, self._judge = Workspace(KERNEL), Search()
        self._start = self._workspace.set_root(StandardChess().start())

    def play_pair(self, first: Player, second: Player, seed: int) -> float:
        """The first player's share of two games from one opening."""
        opening = self._opening(Random(seed))
        return (self._play(opening, (first, second)) + 1 - self._play(opening, (second, first))) / 2

    def _opening(self, rng: Random) -> State:
        while True:
            state = self._start
            for _ in range(OPENING_PLIES):
                if moves := self._moves(state):
                    state = self._workspace.play(rng.choice(moves))
            if self._moves(state) and abs(self._judge(state, [])[1]) in OPENING_LEADS:
                return state

    def _play(self, state: State, players: tuple[Player, Player]) -> float:
        """White's points."""
        keys, scores = list[int](), list[int]()
        while self._moves(state):
            if state[FLAGS] & DRAWN or keys.count(state[KEY]) == 2:
                return 0.5
            move, score = players[state[TURN]](state, keys)
            keys.append(state[KEY])
            scores = [*scores, -score if state[TURN] else score][-AGREED_PLIES:]
            if min(scores) > DECIDED or max(scores) < -DECIDED:
                return float(scores[0] > 0)
            if len(keys) > LEVEL_FROM and max(map(abs, scores)) < LEVEL:
                return 0.5
            state = self._workspace.play(move)
        return 0.5 + state[RESULT] * (0.5 - state[TURN])

    def _moves(self, state: State) -> list[int]:
        """It leaves the state at the workspace's root."""
        self._workspace.words[layout.ROOT : layout.ROOT + len(state)] = state
        return self._workspace.moves(ALL)


if __name__ == "__main__":
    search = Search(int(sys.argv[1]), float(sys.argv[2]))
    for line in sys.stdin:
        print(json.dumps([*search(*json.loads(line)), search.nodes_per_second]), flush=True)
