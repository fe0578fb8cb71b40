"""Monte Carlo tree search. It needs the rules alone, so it suits a game with no evaluation.

A move that has seldom been tried here is judged by how it did later in the playouts, below the
nearest position that has had enough of them: Cazenave's GRAVE. Playouts favour the moves that have
done well anywhere: Finnsson and Björnsson's MAST.
"""

import math
import time
from typing import Any

from boardgames.ai.search.tactics import BlunderCheck, win_in_one
from boardgames.core.game import AnyGame, Move
from boardgames.core.player import Decision, Limits, Request
from boardgames.core.score import Score

EXPLORATION = 0.25
BIAS = 0.02
"""After about one over this many visits, a move's own results count as much as its record."""
RECORDED_FROM, TRUSTED_FROM = 8, 40
SAMPLED = 3
"""A playout takes the best of this many random moves."""
DOUBT = 0.25
MAX_PLAYOUT_PLIES = 300
MAX_TREE_ENTRIES = 2_000_000
"""Past this many moves and records the tree stops growing, and playouts go on from its leaves."""

SECONDS_BETWEEN_REPORTS = 0.25

Records = tuple[dict[Move, list[float]], dict[Move, list[float]]]
"""For each side and move: the points and the number of the playouts in which it was made."""
UNKNOWN = [0.6, 1.0]


class Node:
    """`points` and `certain` are for the side that moved into it: 1 a win, 0.5 a draw."""

    __slots__ = (
        "certain",
        "children",
        "move",
        "mover",
        "moves",
        "points",
        "records",
        "state",
        "visits",
    )

    def __init__(self, state: Any, move: Move = None, mover: int = 0) -> None:
        self.state, self.move, self.mover = state, move, mover
        self.children: dict[Move, Node] = {}
        self.moves: list[Move] = []
        self.records: Records | None = None
        self.visits = 0
        self.points = 0.0
        self.certain: float | None = None

    def merit(self) -> tuple[float, float]:
        """A certain win first and a certain loss last; between them, the most visited."""
        if self.certain == 0.5:
            return 0.5, self.visits + 0.5
        return (0.5 if self.certain is None else self.certain), self.visits + self.points / (
            self.visits + 1
        )


class MonteCarloSearch:
    """`limits.nodes` counts playouts. `most_steps` counts every move made, to bound the time.

    One that is `careful` takes any win in one move, and stops any loss in one that it can.
    """

    def __init__(
        self, request: Request, limits: Limits, most_steps: float = math.inf, careful: bool = True
    ) -> None:
        self._request = request
        self._game: AnyGame = request.game
        self._rng = request.rng
        self._limits = limits
        self._steps_left = most_steps
        self._guard = BlunderCheck(request) if careful else None
        self._everywhere: Records = {}, {}
        self._root = Node(request.state)
        self._root.moves, self._root.records = request.candidates, self._everywhere
        self._rng.shuffle(self._root.moves)
        self._size = 0

    def run(self) -> Decision:
        limits, root, started = self._limits, self._root, time.monotonic()
        deadline = started + limits.time_budget()[0]
        next_report = started + SECONDS_BETWEEN_REPORTS
        if self._guard:
            if win := win_in_one(self._request):
                return win
            deadline -= 2 * (time.monotonic() - started)  # The last check will take about as long.
            root.moves = self._guard.sift(root.moves)
        while True:
            self._iterate()
            now = time.monotonic()
            spent = self._steps_left <= 0 or root.visits == limits.nodes or now >= deadline
            if spent or len(root.moves) == 1 or root.certain is not None or limits.stopped():
                tried = sorted(root.children.values(), key=Node.merit, reverse=True)
                ranking = [*(child.move for child in tried), *root.moves]
                return (
                    self._guard.checked(self._decision(), ranking)
                    if self._guard
                    else self._decision()
                )
            if now >= next_report:
                next_report = now + SECONDS_BETWEEN_REPORTS
                self._request.report(self._decision())

    def _iterate(self) -> None:
        path, records = [node := self._root], self._everywhere
        while node.certain is None and (node.visits or node is self._root):
            has_room = self._size < MAX_TREE_ENTRIES
            if not node.moves and has_room:
                node.moves = list(self._game.moves(node.state))
                self._rng.shuffle(node.moves)
                self._size += len(node.moves)
            if node.visits >= RECORDED_FROM and node.records is None and has_room:
                node.records = {}, {}
                self._size += 8 * len(node.moves)
            if node.records and node.visits >= TRUSTED_FROM:
                records = node.records
            if not node.moves:
                break
            turn = self._game.turn(node.state)
            move = self._select(node, records[turn])
            if move not in node.children and not has_room:
                break
            path.append(node := node.children.get(move) or self._expand(node, move, turn))
        self._steps_left -= len(path)
        made: tuple[set[Move], set[Move]] = set(), set()
        points = self._playout(node, made) if node.certain is None else node.certain
        self._back_up(path, (points, 1 - points)[:: 1 - 2 * node.mover], made)

    def _back_up(
        self, path: list[Node], points: tuple[float, ...], made: tuple[set[Move], set[Move]]
    ) -> None:
        for node in reversed(path):
            node.visits += 1
            node.points += points[node.mover]
            for records, moves, gain in zip(node.records or (), made, points, strict=False):
                for move in moves:
                    if record := records.get(move):
                        record[0] += gain
                        record[1] += 1
                    else:
                        records[move] = [UNKNOWN[0] + gain, UNKNOWN[1] + 1]
            made[node.mover].add(node.move)
            if path[-1].certain is not None:
                _settle(node)

    def _expand(self, node: Node, move: Move, turn: int) -> Node:
        child = node.children[move] = Node(self._game.play(node.state, move), move, turn)
        if outcome := self._game.outcome(child.state):
            child.certain = _points(outcome.winner, turn)
        self._size += 20
        return child

    def _select(self, node: Node, records: dict[Move, list[float]]) -> Move:
        curiosity, children = EXPLORATION * math.sqrt(math.log(node.visits + 1)), node.children
        best, most = node.moves[0], -math.inf
        for move in node.moves:
            points, count = records.get(move, UNKNOWN)
            if (child := children.get(move)) is None:
                promise = points / count + curiosity
            elif child.certain is not None:
                promise = child.certain or -1.0
            else:
                visits = child.visits
                share = count / (count + visits + BIAS * count * visits)
                mean = share * points / count + (1 - share) * child.points / visits
                promise = mean + curiosity / math.sqrt(visits + 1)
            if promise > most:
                best, most = move, promise
        return best

    def _playout(self, node: Node, made: tuple[set[Move], set[Move]]) -> float:
        game, state, chance = self._game, node.state, self._rng.random
        for _ in range(MAX_PLAYOUT_PLIES):
            self._steps_left -= 1
            turn, moves = game.turn(state), game.moves(state)
            records, most = self._everywhere[turn], -1.0
            for _ in range(SAMPLED if len(moves) > 2 * SAMPLED else 1):
                points, count = records.get(move := moves[int(chance() * len(moves))], UNKNOWN)
                if points / count > most:
                    best, most = move, points / count
            made[turn].add(best)
            if outcome := game.outcome(state := game.play(state, best)):
                return _points(outcome.winner, node.mover)
        return 0.5

    def _decision(self) -> Decision:
        line: list[Node] = []
        node = self._root
        while node.children and (not line or node.visits > 20):
            node = max(node.children.values(), key=Node.merit)
            line.append(node)
        best, moves = line[0], tuple(node.move for node in line)
        if self._root.certain is not None:
            score = Score.from_chance(best.certain or 0)
        else:  # A few playouts, as when a move is forced, say next to nothing.
            score = Score.from_chance(
                (best.points + 1) / (best.visits + 2), DOUBT + 1 / best.visits
            )
        return Decision(best.move, score, None, self._root.visits, moves)


def _points(winner: int | None, side: int) -> float:
    return 0.5 if winner is None else float(winner == side)


def _settle(node: Node) -> None:
    """A position is certain once one move surely wins, or once every move's result is known."""
    children = list(node.children.values())
    known = [child.certain for child in children if child.certain is not None]
    if known and (max(known) == 1 or len(known) == len(node.moves)):
        node.certain = max(known) if children[0].mover == node.mover else 1 - max(known)
