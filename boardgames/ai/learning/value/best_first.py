"""Best-first minimax on a learned evaluation, with proven wins, draws and losses.

Each step goes down the most promising line and scores the moves at its end. A line that has had
few steps is given the benefit of the doubt, so that one bad guess cannot hide a good move.
"""

import math
import sys
import time
from collections.abc import Sequence
from typing import Any

import numpy as np

from boardgames.ai.learning.value.evaluation import WIN, Choices, Evaluation, Seen, result_for
from boardgames.ai.learning.value.features import TURN
from boardgames.ai.search.tactics import BlunderCheck, is_beaten
from boardgames.core.game import Move
from boardgames.core.player import Decision, Limits, Request
from boardgames.core.score import ESTIMATE_SCALE, Score

CURIOSITY, CAUTION = 0.2, 0.3
"""How much better a line of one step is hoped to be, and how much worse it is feared to be."""
BLEND = 0.5
"""The best of many noisy scores flatters a line, so their mean counts for this much."""
DECIDED, PROVEN = 2.0, WIN / 2
"""Lines that score more than the first are searched alike, to find the one that can be proven."""
PLY = 0.125
"""A win that takes a ply longer scores this much less."""
MOST_BYTES = 150_000_000
SECONDS_BETWEEN_REPORTS = 0.25
FEW_MOVES = 8
SURE_PLIES = 2
"""This near the root every move is really played, so that a win is seen however it is scored."""


class Node:
    """`value` is for side 0, and `sign` makes it the mover's. If `settled`, it cannot change."""

    __slots__ = (
        "blend",
        "children",
        "choices",
        "guess",
        "here",
        "key",
        "move",
        "order",
        "settled",
        "sign",
        "threats",
        "total",
        "value",
        "visits",
    )

    choices: Choices
    order: Any
    """The indices of its moves, the best first. Its children are the first of them."""

    def __init__(self, here: Seen, move: Move = None) -> None:
        self.here, self.move, self.sign = here, move, 1 - 2 * here.row[TURN]
        self.children: list[Node] = []
        self.value, self.visits, self.settled = 0.0, 1, False
        self.guess: float | None = None
        """The mover's score for the best move that is not a child yet."""
        self.total = self.blend = 0.0
        """The sum of the scores found below it; and its value, moved toward their mean."""
        self.key: object = None
        self.threats: tuple[Move, ...] = ()

    def look_ahead(self) -> None:
        tried = len(self.children)
        self.guess = (
            self.choices.scores.item(self.order[tried]) if tried < len(self.order) else None
        )


class BestFirst:
    """`limits.nodes` counts the positions whose moves are scored."""

    def __init__(
        self, evaluation: Evaluation, request: Request, limits: Limits, doubt: float
    ) -> None:
        self._started = time.monotonic()
        self._evaluation, self._request = evaluation, request
        self._limits, self._doubt = limits, doubt
        self._game = game = request.game
        self._earlier = {game.key(state) for state in request.history[-200:]}
        self._has_repeated, self._bytes = False, 0
        self._root = Node(evaluation.see(request.state))
        self._root.key = game.key(request.state)
        self._moves = moves = request.candidates
        request.rng.shuffle(moves)
        self._guard = BlunderCheck(request)
        self._move_bytes = 20 + _bytes_of(moves[0])
        self._position_bytes = 300 + _bytes_of(request.state) + len(self._root.here.row)
        self._open(self._root, self._guard.without_blunders(moves), 0)

    def run(self) -> Decision:
        limits, root = self._limits, self._root
        deadline = self._started + limits.time_budget()[0]
        next_report = self._started + SECONDS_BETWEEN_REPORTS
        if len(root.order) == 1 and limits.clock:
            deadline = min(deadline, self._started + 0.02)
        while True:
            self._step()
            now = time.monotonic()
            spent = now >= deadline or root.visits > (limits.nodes or math.inf)
            if root.settled or spent or self._bytes > MOST_BYTES or limits.stopped():
                return self._guard.checked(self._decision(self._best(root)), self.ranking())
            if now >= next_report:
                next_report = now + SECONDS_BETWEEN_REPORTS
                self._request.report(self._decision(self._best(root)))

    def ranking(self) -> list[Move]:
        """The root's moves, the most promising first."""
        root = self._root
        tried = sorted(root.children, key=lambda child: -root.sign * child.value)
        untried = (root.choices.moves[index] for index in root.order[len(tried) :])
        return list(dict.fromkeys([*(child.move for child in tried), *untried, *self._moves]))

    def _step(self) -> None:
        path = [node := self._root]
        while True:
            sign, chosen = node.sign, None
            node.visits += 1
            doubt = CURIOSITY * math.sqrt(math.log(node.visits))
            most = -math.inf if node.guess is None else min(node.guess, DECIDED) + doubt
            for child in node.children:
                if child.settled:
                    continue
                hope = min(sign * child.blend, DECIDED) + doubt / child.visits**0.5
                if hope > most:
                    most, chosen = hope, child
            if chosen is None:
                break
            path.append(node := chosen)
        self._add_child(path)
        leaf = node.children[-1]
        leaf.total = found = min(max(leaf.value, -DECIDED), DECIDED)
        leaf.blend = leaf.value
        if leaf.here.outcome and node.sign * leaf.value > PROVEN and len(path) > 1:
            self._sift(path[-2], leaf.move, node.here.row[TURN])
        elif not leaf.here.outcome and leaf.sign * leaf.value > PROVEN:  # Its win is at hand.
            self._sift(node, leaf.choices.moves[leaf.order[0]], leaf.here.row[TURN])
        for node in reversed(path):
            self._back_up(node)
            node.total += found
            node.blend = node.value + BLEND * (node.total / node.visits - node.value)

    def _add_child(self, path: list[Node]) -> None:
        parent, ply = path[-1], len(path)
        index = parent.order.item(len(parent.children))
        here = self._evaluation.reach(parent.here, parent.choices, index)
        child = Node(here, parent.choices.moves[index])
        parent.children.append(child)
        parent.look_ahead()
        if here.outcome:
            child.value, child.settled = result_for(0, here.outcome) * (1 - ply * PLY / WIN), True
            return
        child.key = key = self._game.key(here.state)
        if key in self._earlier or any(key == node.key for node in path):  # It has got nowhere.
            child.settled = self._has_repeated = True
            return
        self._open(child, self._game.moves(here.state), ply)

    def _sift(self, node: Node, reply: Move, winner: int) -> None:
        """A `reply` that wins at once against one move does against most, so those are dropped."""
        tried, moves = len(node.children), node.choices.moves
        if node.here.row[TURN] == winner or reply in node.threats or len(moves) - tried < FEW_MOVES:
            return
        node.threats += (reply,)
        state, untried = node.here.state, node.order[tried:]
        kept = [
            not is_beaten(self._game, state, moves[index], (reply,)) for index in untried.tolist()
        ]
        node.order = np.concatenate([node.order[:tried], untried[kept]])
        node.look_ahead()

    def _open(self, node: Node, moves: Sequence[Move], ply: int) -> None:
        game, state = self._game, node.here.state
        node.choices = choices = self._evaluation.choices(node.here, moves)
        for index in range(len(moves) if ply < SURE_PLIES else 0):
            if index not in choices.seen and (
                outcome := game.outcome(game.play(state, moves[index]))
            ):
                choices.scores[index] = result_for(node.here.row[TURN], outcome)
        node.order = (-choices.scores).argsort(kind="stable")
        node.look_ahead()
        assert node.guess is not None
        if node.guess >= WIN and ply:
            node.guess, node.settled = WIN - (ply + 1) * PLY, True
        node.value = node.sign * max(node.guess, (ply + 1) * PLY - WIN)
        self._bytes += 900 + self._move_bytes * len(moves)
        self._bytes += self._position_bytes * (1 + len(choices.seen))

    def _back_up(self, node: Node) -> None:
        sign, is_open = node.sign, node.guess is not None
        best = -math.inf if node.guess is None else min(max(node.guess, 1 - PROVEN), PROVEN - 1)
        for child in node.children:
            is_open = is_open or not child.settled
            if (value := sign * child.value) > best:
                best = value
                if value > PROVEN and child.settled:
                    is_open = False
                    break
        node.value, node.settled = sign * best, not is_open

    def _best(self, node: Node) -> Node:
        def merit(child: Node) -> float:
            if child.settled:
                return node.sign * child.value
            return node.sign * child.blend - CAUTION / math.sqrt(child.visits)

        return max(node.children, key=merit)

    def _decision(self, best: Node) -> Decision:
        root, line = self._root, [best]
        while line[-1].children:
            line.append(self._best(line[-1]))
        value = root.sign * best.value
        if root.settled and abs(value) > PROVEN:
            score = Score(
                result="win" if value > 0 else "loss", plies=round((WIN - abs(value)) / PLY)
            )
        elif root.settled and not self._has_repeated:
            score = Score(result="draw")
        else:
            value = min(max(value if best.settled else root.sign * best.blend, -3.5), 3.5)
            estimate = round(2 * ESTIMATE_SCALE * value)  # The odds are e to 1 at a score of 0.5.
            score = Score(estimate, scale=ESTIMATE_SCALE, doubt=self._doubt)
        moves = tuple(node.move for node in line)
        return Decision(best.move, score, len(line), root.visits, moves, score.result is not None)


def _bytes_of(value: object, depth: int = 4) -> int:
    """About what a move or a state takes, if it shares nothing with others."""
    if isinstance(value, int) and value in range(257):
        return 0
    is_collection = isinstance(value, tuple | list | frozenset | set)
    parts: Any = value if is_collection else getattr(value, "__dict__", {}).values()
    return sys.getsizeof(value) + sum(_bytes_of(part, depth - 1) for part in parts if depth)
