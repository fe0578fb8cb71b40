"""Monte Carlo tree search. It needs only the rules, so it suits a game with no evaluation.

A move with few visits is rated by how it did anywhere in the playouts below the nearest ancestor
with enough visits: Cazenave's GRAVE. Playouts favour the moves that have done well anywhere:
Finnsson and Björnsson's MAST. Rolls are drawn by their weights, and nothing is proven through one.
"""

import math
import time
from dataclasses import dataclass, field
from typing import Any

from boardgames.ai.search.tactics import Tactics
from boardgames.core.chance import Chances, chances_in, has_chance, roll
from boardgames.core.game import AnyGame, Move
from boardgames.core.player import Decision, Limits, Request
from boardgames.core.score import Score

EXPLORATION = 0.25
BIAS = 0.02
"""After about 1 / BIAS visits, a move's own results count as much as its `MoveStats`."""
VISITS_TO_RECORD, VISITS_TO_TRUST = 8, 40
"""The visits at which a node starts to keep `MoveStats`, and at which they are first used."""
PLAYOUT_SAMPLES = 3
"""At each ply, a playout takes the best of this many random moves."""
SCORE_DOUBT = 0.25
MAX_PLAYOUT_PLIES = 300
MAX_TREE_ENTRIES = 2_000_000
"""At this size the tree stops growing, and playouts go on from its leaves."""
NODE_ENTRIES, STATS_ENTRIES = 20, 8
"""The sizes of a node and of one move's statistics. A listed move counts as 1."""
VISITS_TO_SHOW = 20

SECONDS_BETWEEN_REPORTS = 0.25

MoveStats = tuple[dict[Move, list[float]], dict[Move, list[float]]]
"""All-moves-as-first statistics, by side and move: the points and the number of playouts."""
PRIOR = [0.6, 1.0]
MovesBySide = tuple[set[Move], set[Move]]


@dataclass(slots=True, eq=False)
class Node:
    """`points` and `proven` are for `mover`, who moved into it: 1 for a win, 0.5 for a draw."""

    state: Any
    move: Move = None
    mover: int = 0
    children: dict[Move, "Node"] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    move_stats: MoveStats | None = None
    visits: int = 0
    points: float = 0.0
    proven: float | None = None
    chances: Chances | None = None

    def rank(self) -> tuple[float, float]:
        """A sort key: a proven win is best and a proven loss worst; the rest go by visits."""
        if self.proven == 0.5:
            return 0.5, self.visits + 0.5
        result = 0.5 if self.proven is None else self.proven
        return result, self.visits + self.points / (self.visits + 1)


class MonteCarloSearch:
    """The search for one move. `limits.nodes` counts playouts, and `max_moves` all moves made.

    With `check_blunders`, it always takes a win in one, and avoids a loss in one if it can.
    """

    def __init__(
        self,
        request: Request,
        limits: Limits,
        max_moves: float = math.inf,
        check_blunders: bool = True,
    ) -> None:
        self._request = request
        self._game: AnyGame = request.game
        self._rng = request.rng
        self._chances = chances_in(request.game) if has_chance(request.game) else None
        self._limits = limits
        self._moves_left = max_moves
        self._tactics = Tactics(request) if check_blunders else None
        self._global_stats: MoveStats = {}, {}
        self._root = Node(request.state)
        self._root.moves, self._root.move_stats = request.candidates, self._global_stats
        self._rng.shuffle(self._root.moves)
        self._size = 0
        self._deadline = time.monotonic() + limits.time_budget()[0]

    def run(self) -> Decision:
        limits, root = self._limits, self._root
        started = time.monotonic()
        next_report = started + SECONDS_BETWEEN_REPORTS
        if self._tactics:
            if win := self._tactics.win_in_one():
                return win
            self._deadline -= 2 * (
                time.monotonic() - started
            )  # The last check will take about as long.
            root.moves = self._tactics.without_blunders(root.moves)
        while True:
            self._iterate()
            now = time.monotonic()
            spent = self._moves_left <= 0 or root.visits == limits.nodes or now >= self._deadline
            if spent or len(root.moves) == 1 or root.proven is not None or limits.stopped():
                break
            if now >= next_report:
                next_report = now + SECONDS_BETWEEN_REPORTS
                self._request.report(self._decision())
        if not self._tactics:
            return self._decision()
        tried = sorted(root.children.values(), key=Node.rank, reverse=True)
        ranking = [*(child.move for child in tried), *root.moves]
        return self._tactics.checked(self._decision(), ranking)

    def _iterate(self) -> None:
        """Select a path, expand its leaf, play out a game, and back up the result."""
        path = [node := self._root]
        move_stats = self._global_stats
        while node.proven is None and (node.visits or node is self._root):
            has_room = self._size < MAX_TREE_ENTRIES
            if not node.moves and has_room:
                node.moves = list(self._game.moves(node.state))
                self._rng.shuffle(node.moves)
                self._size += len(node.moves)
            if node.visits >= VISITS_TO_RECORD and node.move_stats is None and has_room:
                node.move_stats = {}, {}
                self._size += STATS_ENTRIES * len(node.moves)
            if node.move_stats and node.visits >= VISITS_TO_TRUST:
                move_stats = node.move_stats
            if not node.moves:
                break
            turn = self._game.turn(node.state)
            if node.chances:
                move = roll(node.chances, self._rng)
            else:
                move = self._select(node, move_stats[turn])
            if move not in node.children and not has_room:
                break
            path.append(node := node.children.get(move) or self._expand(node, move, turn))
        self._moves_left -= len(path)
        played: MovesBySide = set(), set()
        points = self._playout(node, played) if node.proven is None else node.proven
        by_side = (1 - points, points) if node.mover else (points, 1 - points)
        self._back_up(path, by_side, played)

    def _back_up(self, path: list[Node], points: tuple[float, ...], played: MovesBySide) -> None:
        for index in reversed(range(len(path))):
            node = path[index]
            node.visits += 1
            node.points += points[node.mover]
            for move_stats, moves, gain in zip(node.move_stats or (), played, points, strict=False):
                for move in moves:
                    if stats := move_stats.get(move):
                        stats[0] += gain
                        stats[1] += 1
                    else:
                        move_stats[move] = [PRIOR[0] + gain, PRIOR[1] + 1]
            if not path[index - 1].chances:
                played[node.mover].add(node.move)
            if path[-1].proven is not None and not node.chances:
                _prove(node)

    def _expand(self, node: Node, move: Move, turn: int) -> Node:
        child = node.children[move] = Node(self._game.play(node.state, move), move, turn)
        if outcome := self._game.outcome(child.state):
            child.proven = _points(outcome.winner, turn)
        elif self._chances:
            child.chances = self._chances(child.state)
        self._size += NODE_ENTRIES
        return child

    def _select(self, node: Node, move_stats: dict[Move, list[float]]) -> Move:
        exploration = EXPLORATION * math.sqrt(math.log(node.visits + 1))
        children = node.children
        best, best_priority = node.moves[0], -math.inf
        for move in node.moves:
            points, count = move_stats.get(move, PRIOR)
            if (child := children.get(move)) is None:
                priority = points / count + exploration
            elif child.proven is not None:
                priority = child.proven or -1.0
            else:
                visits = child.visits
                share = count / (count + visits + BIAS * count * visits)
                mean = share * points / count + (1 - share) * child.points / visits
                priority = mean + exploration / math.sqrt(visits + 1)
            if priority > best_priority:
                best, best_priority = move, priority
        return best

    def _playout(self, node: Node, played: MovesBySide) -> float:
        game, state, random = self._game, node.state, self._rng.random
        for _ in range(MAX_PLAYOUT_PLIES):
            if self._moves_left <= 0 or time.monotonic() > self._deadline:
                break
            self._moves_left -= 1
            if self._chances and (chances := self._chances(state)):
                best = roll(chances, self._rng)
            else:
                turn, moves = game.turn(state), game.moves(state)
                move_stats = self._global_stats[turn]
                best_mean = -1.0
                for _ in range(PLAYOUT_SAMPLES if len(moves) > 2 * PLAYOUT_SAMPLES else 1):
                    move = moves[int(random() * len(moves))]
                    points, count = move_stats.get(move, PRIOR)
                    if points / count > best_mean:
                        best, best_mean = move, points / count
                played[turn].add(best)
            if outcome := game.outcome(state := game.play(state, best)):
                return _points(outcome.winner, node.mover)
        return 0.5

    def _decision(self) -> Decision:
        line: list[Node] = []
        node = self._root
        while node.children and not node.chances and (not line or node.visits > VISITS_TO_SHOW):
            node = max(node.children.values(), key=Node.rank)
            line.append(node)
        best, moves = line[0], tuple(node.move for node in line)
        if self._root.proven is not None:
            score = Score.from_chance(best.proven or 0)
        else:  # A few playouts, as when a move is forced, say next to nothing.
            chance = (best.points + 1) / (best.visits + 2)
            score = Score.from_chance(chance, SCORE_DOUBT + 1 / best.visits)
        return Decision(best.move, score, None, self._root.visits, moves)


def _points(winner: int | None, side: int) -> float:
    return 0.5 if winner is None else float(winner == side)


def _prove(node: Node) -> None:
    """A node is proven once one move is a proven win, or every move's result is proven."""
    children = list(node.children.values())
    known = [child.proven for child in children if child.proven is not None]
    if known and (max(known) == 1 or len(known) == len(node.moves)):
        node.proven = max(known) if children[0].mover == node.mover else 1 - max(known)
