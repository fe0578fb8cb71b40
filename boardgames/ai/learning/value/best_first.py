"""Best-first minimax on a learned evaluation, with proven wins, draws and losses.

Each step goes down the most promising line and scores the moves at its end. A line with few visits
gets an exploration bonus, so that one bad estimate cannot hide a good move.
"""

import math
import sys
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from boardgames.ai.learning.value.evaluation import (
    WIN,
    Evaluation,
    Observation,
    ScoredMoves,
    result_for,
)
from boardgames.ai.learning.value.features import TURN
from boardgames.ai.search.tactics import Tactics, is_beaten
from boardgames.core.abilities import Preference
from boardgames.core.game import Move
from boardgames.core.player import Decision, Limits, Request
from boardgames.core.score import ESTIMATE_SCALE, Score

EXPLORATION = 0.2
"""The bonus for a line with one visit, in choosing which line to search."""
UNCERTAINTY_PENALTY = 0.3
"""The penalty for a line with one visit, in choosing the move to play."""
BLEND = 0.5
"""The best of many noisy scores is too high, so their mean is mixed in with this weight."""
FIRST_SCORE_VISITS, REFUTED = 20, 0.3
"""With a policy, a move's score before any search counts as this many visits in the final choice.

A young network's errors are as large as the differences between quiet moves, so a short search
alone would shuffle to and fro while far ahead. It does not count for a move that is `REFUTED`, by
scoring that much less than the best.
"""
PROVEN = WIN / 2
DECIDED = 2.0
"""Lines that score more than this are searched equally, to find one that can be proven."""
PREFERENCE = 0.03
"""The value, from -1 to 1, that it gives up for a move that the game prefers."""
PLY = 0.125
"""A win that takes a ply longer scores this much less."""
MAX_ESTIMATE = 3.5
MAX_BYTES = 150_000_000
SECONDS_BETWEEN_REPORTS = 0.25
TACTICS_OVERTIME = 0.15
"""The seconds past its time in which the chosen move may still be checked."""
ONLY_MOVE_SECONDS = 0.02
REPETITION_PLIES = 200
FEW_MOVES = 8
WIDENING = 2.0
"""With a policy, a position has this many scored moves for each root of its visits."""
EXACT_PLIES = 2
"""This near the root, every move is really played, so that no immediate win is missed."""


@dataclass(slots=True, eq=False)
class Node:
    """`value` is for side 0, and `sign` makes it the mover's. Once `solved`, it cannot change."""

    position: Observation
    move: Move = None
    sign: int = field(init=False)
    key: object = None
    choices: ScoredMoves = field(init=False)
    order: Any = field(init=False)
    """The indices of its moves, the best first. Its children are the first of them."""
    children: list["Node"] = field(default_factory=list)
    untried_score: float | None = None
    """The mover's score for the best move that is not a child yet."""
    unscored: int = 0
    """How many moves the policy has held back so far."""
    threats: tuple[Move, ...] = ()
    value: float = 0.0
    visits: int = 1
    solved: bool = False
    total: float = 0.0
    """The sum of the scores found below it."""
    blend: float = 0.0
    """Its value, moved toward the mean of those scores."""
    first_score: float = 0.0
    """For the side that moved to it, including the policy's prior."""

    def __post_init__(self) -> None:
        self.sign = self.position.sign

    def update_untried_score(self) -> None:
        tried = len(self.children)
        has_untried = tried < len(self.order)
        self.untried_score = self.choices.scores.item(self.order[tried]) if has_untried else None


class BestFirst:
    """The search for one move. `limits.nodes` counts the positions whose moves are scored."""

    def __init__(
        self, evaluation: Evaluation, request: Request, limits: Limits, doubt: float
    ) -> None:
        self._started = time.monotonic()
        evaluation.speed_up(wait=False)
        self._evaluation, self._request = evaluation, request
        self._limits, self._doubt = limits, doubt
        self._game = game = request.game
        self._earlier = {game.key(state) for state in request.history[-REPETITION_PLIES:]}
        self._has_repeated = False
        self._bytes = 0
        self._root = Node(evaluation.observe(request.state))
        self._root.key = game.key(request.state)
        self._moves = moves = request.candidates
        request.rng.shuffle(moves)
        deadline = self._started + (limits.time or math.inf) + TACTICS_OVERTIME
        self._tactics = Tactics(request, deadline=deadline)
        self._move_bytes = 20 + _bytes_of(moves[0])
        self._position_bytes = 300 + _bytes_of(request.state) + len(self._root.position.row)
        self._position_bytes += evaluation.bytes_per_position
        self._safe_moves = self._tactics.without_blunders(moves)
        self._expand(self._root, 0)

    def run(self) -> Decision:
        limits, root = self._limits, self._root
        if self._evaluation.has_policy and (win := self._tactics.win_in_one()):
            return win
        deadline = self._started + limits.time_budget()[0]
        next_report = self._started + SECONDS_BETWEEN_REPORTS
        if len(root.order) == 1 and limits.clock:
            deadline = min(deadline, self._started + ONLY_MOVE_SECONDS)
        while True:
            self._step()
            now = time.monotonic()
            spent = now >= deadline or root.visits > (limits.nodes or math.inf)
            if root.solved or spent or self._bytes > MAX_BYTES or limits.stopped():
                return self._tactics.checked(self._decision(self._best(root)), self.ranking())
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
            sign = node.sign
            chosen = None
            node.visits += 1
            if node.unscored and self._is_too_narrow(node):
                self._widen(node, len(path) - 1)
            bonus = EXPLORATION * math.sqrt(math.log(node.visits))
            untried = node.untried_score
            best_priority = -math.inf if untried is None else min(untried, DECIDED) + bonus
            for child in node.children:
                if child.solved:
                    continue
                priority = min(sign * child.blend, DECIDED) + bonus / child.visits**0.5
                if priority > best_priority:
                    best_priority, chosen = priority, child
            if chosen is None:
                break
            path.append(node := chosen)
        self._add_child(path)
        leaf = node.children[-1]
        leaf.total = found = min(max(leaf.value, -DECIDED), DECIDED)
        leaf.blend = leaf.value
        if leaf.position.outcome and node.sign * leaf.value > PROVEN and len(path) > 1:
            self._drop_refuted(path[-2], leaf.move, node.position.row[TURN])
        elif not leaf.position.outcome and leaf.sign * leaf.value > PROVEN:  # It wins in one.
            self._drop_refuted(node, leaf.choices.moves[leaf.order[0]], leaf.position.row[TURN])
        for node in reversed(path):
            self._back_up(node)
            node.total += found
            node.blend = node.value + BLEND * (node.total / node.visits - node.value)

    def _add_child(self, path: list[Node]) -> None:
        parent, ply = path[-1], len(path)
        index = parent.order.item(len(parent.children))
        position = self._evaluation.child(parent.position, parent.choices, index)
        child = Node(position, parent.choices.moves[index])
        child.first_score = min(max(parent.choices.scores.item(index), -DECIDED), DECIDED)
        parent.children.append(child)
        parent.update_untried_score()
        if position.outcome:
            child.value = result_for(0, position.outcome) * (1 - ply * PLY / WIN)
            child.solved = True
            return
        child.key = key = self._game.key(position.state)
        if key in self._earlier or any(key == node.key for node in path):  # A repetition draws.
            child.solved = self._has_repeated = True
            return
        self._expand(child, ply)

    def _drop_refuted(self, node: Node, reply: Move, winner: int) -> None:
        """Drop the untried moves that lose at once to a `reply` which has just beaten another."""
        tried, moves = len(node.children), node.choices.moves
        is_winners_turn = node.position.row[TURN] == winner
        if is_winners_turn or reply in node.threats or len(moves) - tried < FEW_MOVES:
            return
        node.threats += (reply,)
        state, untried = node.position.state, node.order[tried:]
        kept = [not is_beaten(self._game, state, moves[n], reply) for n in untried.tolist()]
        node.order = np.concatenate([node.order[:tried], untried[kept]])
        node.update_untried_score()

    def _is_too_narrow(self, node: Node) -> bool:
        is_exhausted = node.untried_score is None and all(child.solved for child in node.children)
        return is_exhausted or len(node.choices.moves) < WIDENING * math.sqrt(node.visits)

    def _expand(self, node: Node, ply: int) -> None:
        """Score a new position's moves, or the first few that the policy picks."""
        node.choices = self._score_moves(node, ply)
        node.order = (-node.choices.scores).argsort(kind="stable")
        node.update_untried_score()
        assert node.untried_score is not None
        if node.untried_score >= WIN and ply:
            node.untried_score, node.solved = WIN - (ply + 1) * PLY, True
        node.value = node.sign * max(node.untried_score, (ply + 1) * PLY - WIN)

    def _widen(self, node: Node, ply: int) -> None:
        """Score the next few moves that the policy picks, and sort them among the untried."""
        old = node.choices
        new, first = self._score_moves(node, ply, set(old.moves)), len(old.moves)
        played = old.played | {first + index: child for index, child in new.played.items()}
        scores = np.concatenate([old.scores, new.scores])
        node.choices = ScoredMoves([*old.moves, *new.moves], scores, played)
        tried, untried = np.split(np.r_[node.order, first : len(scores)], [len(node.children)])
        node.order = np.r_[tried, untried[(-scores[untried]).argsort(kind="stable")]]
        node.update_untried_score()

    def _score_moves(self, node: Node, ply: int, scored: Collection[Move] = ()) -> ScoredMoves:
        game, here = self._game, node.position
        moves = game.moves(here.state) if ply else self._safe_moves
        choices = self._evaluation.score_moves(here, moves, scored)
        node.unscored = len(moves) - len(scored) - len(choices.moves)
        for index, move in enumerate(choices.moves if ply < EXACT_PLIES else ()):
            if index not in choices.played and (end := game.outcome(game.play(here.state, move))):
                choices.scores[index] = result_for(here.row[TURN], end)
        self._bytes += 900 + self._move_bytes * len(choices.moves)
        self._bytes += self._position_bytes * (1 + len(choices.played))
        return choices

    def _back_up(self, node: Node) -> None:
        sign, untried = node.sign, node.untried_score
        is_open = untried is not None or node.unscored > 0
        best = -math.inf if untried is None else min(max(untried, 1 - PROVEN), PROVEN - 1)
        if node.unscored:
            best = max(best, -MAX_ESTIMATE)
        for child in node.children:
            is_open = is_open or not child.solved
            if (value := sign * child.value) > best:
                best = value
                if value > PROVEN and child.solved:
                    is_open = False
                    break
        node.value, node.solved = sign * best, not is_open

    def _best(self, node: Node) -> Node:
        def lower_bound(child: Node) -> float:
            if child.solved:
                return node.sign * child.value
            score = node.sign * child.blend
            if self._evaluation.has_policy and score > node.sign * node.value - REFUTED:
                share = FIRST_SCORE_VISITS / (FIRST_SCORE_VISITS + child.visits)
                score += share * (child.first_score - score)
            return score - UNCERTAINTY_PENALTY / math.sqrt(child.visits)

        game = self._game
        if node is not self._root or not isinstance(game, Preference):
            return max(node.children, key=lower_bound)

        def with_preference(child: Node) -> tuple[float, float]:
            preference = min(max(game.preference(node.position.state, child.move), -1), 1)
            bound = lower_bound(child)
            return math.inf if bound > PROVEN else math.tanh(bound) + PREFERENCE * preference, bound

        return max(node.children, key=with_preference)

    def _decision(self, best: Node) -> Decision:
        root = self._root
        line = [best]
        while line[-1].children:
            line.append(self._best(line[-1]))
        value = root.sign * best.value
        if root.solved and abs(value) > PROVEN:
            plies = round((WIN - abs(value)) / PLY)
            score = Score(result="win" if value > 0 else "loss", plies=plies)
        elif root.solved and not self._has_repeated:
            score = Score(result="draw")
        else:
            value = value if best.solved else root.sign * best.blend
            value = min(max(value, -MAX_ESTIMATE), MAX_ESTIMATE)
            estimate = round(2 * ESTIMATE_SCALE * value)  # The odds are e to 1 at a score of 0.5.
            score = Score(estimate, scale=ESTIMATE_SCALE, doubt=self._doubt)
        moves = tuple(node.move for node in line)
        return Decision(best.move, score, len(line), root.visits, moves, score.result is not None)


def _bytes_of(value: object, depth: int = 4) -> int:
    """Roughly the memory that a move or a state takes, if it shares nothing with others."""
    if isinstance(value, int) and value in range(257):  # Python shares these.
        return 0
    is_collection = isinstance(value, tuple | list | frozenset | set)
    parts: Any = value if is_collection else getattr(value, "__dict__", {}).values()
    return sys.getsizeof(value) + sum(_bytes_of(part, depth - 1) for part in parts if depth)
