"""Monte Carlo tree search. It needs the rules alone, so it suits a game with no evaluation."""

import math
import time
from dataclasses import replace
from typing import Any

from boardgames.core.game import AnyGame, Move
from boardgames.core.options import Option
from boardgames.core.player import Decision, Limits, Player, Request
from boardgames.core.score import Score

EXPLORATION = 0.9
DEFAULT_SECONDS = 1.0
MAX_PLAYOUT_PLIES = 300
MAX_TREE_NODES = 300_000
"""Past this the tree stops growing, and playouts go on from its leaves."""

SECONDS_BETWEEN_REPORTS = 0.25


class Node:
    """`points` and `certain` are for the side that moved into it: 1 a win, 0.5 a draw."""

    __slots__ = ("certain", "children", "move", "mover", "points", "state", "untried", "visits")

    def __init__(self, state: Any, move: Move = None, mover: int = 0) -> None:
        self.state, self.move, self.mover = state, move, mover
        self.children: list[Node] = []
        self.untried: list[Move] | None = None
        self.visits = 0
        self.points = 0.0
        self.certain: float | None = None

    def merit(self) -> tuple[float, float]:
        """A certain win first and a certain loss last; between them, the most visited."""
        return (0.5 if self.certain is None else self.certain), self.visits


class TreeSearch:
    """`limits.nodes` counts playouts. `most_steps` counts every move made, to bound the time."""

    def __init__(self, request: Request, limits: Limits, most_steps: float = math.inf) -> None:
        self._request = request
        self._game: AnyGame = request.game
        self._rng = request.rng
        self._limits = limits
        self._steps_left = most_steps
        self._root = Node(request.state)
        self._root.untried = request.candidates
        self._rng.shuffle(self._root.untried)
        self._size = 0

    def run(self) -> Decision:
        limits, root, started = self._limits, self._root, time.monotonic()
        deadline = started + limits.time_budget()[0]
        next_report = started + SECONDS_BETWEEN_REPORTS
        while True:
            self._iterate()
            now = time.monotonic()
            spent = self._steps_left <= 0 or root.visits == limits.nodes or now >= deadline
            forced = len(root.children) == 1 and not root.untried
            if spent or forced or root.certain is not None or limits.stopped():
                return self._decision()
            if now >= next_report:
                next_report = now + SECONDS_BETWEEN_REPORTS
                self._request.report(self._decision())

    def _iterate(self) -> None:
        path = [node := self._root]
        while node.certain is None and (node.visits or node is self._root):
            if node.untried is None:
                node.untried = list(self._game.moves(node.state))
                self._rng.shuffle(node.untried)
            if node.untried and self._size >= MAX_TREE_NODES:
                break
            node = self._expand(node) if node.untried else self._select(node)
            path.append(node)
        self._steps_left -= len(path)
        points = self._playout(node) if node.certain is None else node.certain
        for visited in reversed(path):
            visited.visits += 1
            visited.points += points if visited.mover == node.mover else 1 - points
            if node.certain is not None:
                _settle(visited)

    def _expand(self, node: Node) -> Node:
        assert node.untried
        game, move = self._game, node.untried.pop()
        child = Node(game.play(node.state, move), move, game.turn(node.state))
        if outcome := game.outcome(child.state):
            child.certain = _points(outcome.winner, child.mover)
        node.children.append(child)
        self._size += 1
        return child

    def _select(self, node: Node) -> Node:
        curiosity = EXPLORATION * math.sqrt(math.log(node.visits))

        def promise(child: Node) -> float:
            if child.certain is not None:
                return child.certain if child.certain else -1.0
            return child.points / child.visits + curiosity / math.sqrt(child.visits)

        return max(node.children, key=promise)

    def _playout(self, node: Node) -> float:
        game, state = self._game, node.state
        for _ in range(MAX_PLAYOUT_PLIES):
            self._steps_left -= 1
            state = game.play(state, self._rng.choice(game.moves(state)))
            if outcome := game.outcome(state):
                return _points(outcome.winner, node.mover)
        return 0.5

    def _decision(self) -> Decision:
        line: list[Node] = []
        node = self._root
        while node.children and (not line or node.visits > 20):
            node = max(node.children, key=Node.merit)
            line.append(node)
        best = line[0]
        chance = best.points / best.visits if best.certain is None else best.certain
        moves = tuple(node.move for node in line)
        return Decision(best.move, Score.from_chance(chance), None, self._root.visits, moves)


def _points(winner: int | None, side: int) -> float:
    return 0.5 if winner is None else float(winner == side)


def _settle(node: Node) -> None:
    """A position is certain once one move surely wins, or once every move's result is known."""
    known = [child.certain for child in node.children if child.certain is not None]
    if known and (max(known) == 1 or (not node.untried and len(known) == len(node.children))):
        node.certain = max(known) if node.children[0].mover == node.mover else 1 - max(known)


class MonteCarlo(Player):
    id = "mcts"
    title = "Monte Carlo"
    description = "Plays out thousands of random games"

    time = Option[float | None](None, "Seconds", kind=float, low=0.001, high=86_400)
    nodes = Option[int | None](None, "Playouts", kind=int, low=1)

    def choose(self, request: Request) -> Decision:
        limits = request.limits.within(time=self.time, nodes=self.nodes)
        if not replace(limits, depth=None).bounded:
            limits = limits.within(time=DEFAULT_SECONDS)
        return TreeSearch(request, limits).run()
