"""Opponents that follow a few rules of thumb for one game, with no search."""

from abc import abstractmethod
from typing import Any

from benchmarks.games import amazons, dots, quoridor, santorini
from boardgames import Decision, Player, Request


class RuleOfThumb(Player):
    """It plays the move that it rates highest, and chooses among equals at random."""

    id = title = "thumb"
    moves_tried = 10_000

    @abstractmethod
    def rate(self, game: Any, state: Any, move: Any) -> float: ...

    def choose(self, request: Request) -> Decision:
        moves = request.candidates
        moves = request.rng.sample(moves, min(len(moves), self.moves_tried))
        return Decision(max(moves, key=lambda move: self.rate(request.game, request.state, move)))


class CaptureAndEscape(RuleOfThumb):
    """Go: capture, or else escape from atari, or else play anywhere but in an own eye."""

    def rate(self, game: Any, state: Any, move: Any) -> float:
        own, other = state.stones[state.turn], state.stones[1 - state.turn]
        if not move:
            return -1
        after = game.play(state, move).stones
        if captured := (other ^ after[1 - state.turn]).bit_count():
            return float(100 + captured)
        free = game.free(state.stones) & ~move
        saves = game.next_to(move) & own & ~game.with_liberties(own, free)
        if saves and (game.next_to(game.joined(move, own)) & free).bit_count() > 1:
            return 1
        return 0 if game.next_to(move) & ~own else -2


class BestMobility(RuleOfThumb):
    """Amazons: of a hundred moves, the one that gives the greatest lead in mobility."""

    moves_tried = 100

    def rate(self, game: Any, state: Any, move: Any) -> float:
        after = game.play(state, move)
        mobility = [sum(len(amazons.reach(after.board, at)) for at in own) for own in after.amazons]
        return float(mobility[state.turn] - mobility[1 - state.turn])


class ShortestPath(RuleOfThumb):
    """Quoridor: walk the shortest path, and never place a wall."""

    title = "The shortest path"

    def rate(self, game: Any, state: Any, move: Any) -> float:
        if move.wall:
            return -1_000
        goal = quoridor.GOALS[game.turn(state)]
        return -(quoridor.distance(move.at, goal, state.down, state.right) or 0)


class LongestRuns(RuleOfThumb):
    """Gomoku: the point with the longest runs of either colour through it, its own first."""

    def rate(self, game: Any, state: Any, move: Any) -> float:
        from gomoku import RAYS

        def run(ray: list[int], stone: str) -> int:
            return next((n for n, point in enumerate(ray) if state.board[point] != stone), len(ray))

        own, other = "XO"[game.turn(state)], "OX"[game.turn(state)]
        return float(
            sum(
                weight * 10 ** min(4, run(ahead, stone) + run(behind, stone))
                for ahead, behind in RAYS[move]
                for stone, weight in ((own, 1.1), (other, 1))
            )
        )


class Climber(RuleOfThumb):
    """Santorini: win, or else leave no win, and stand high with higher steps than the opponent."""

    def rate(self, game: Any, state: Any, move: Any) -> float:
        after = game.play(state, move)
        if game.outcome(after):
            return 1_000
        own, other = (
            [max((after.heights[to] for to in santorini.steps(after, at)), default=0) for at in its]
            for its in (after.workers[state.turn], after.workers[after.turn])
        )
        height = sum(after.heights[at] for at in after.workers[state.turn])
        return float(4 * height + sum(own) - sum(other) - 100 * (santorini.TOP in other))


class NoThirdSide(RuleOfThumb):
    """Dots and Boxes: close a box, or else draw the third side of as few as possible."""

    def rate(self, game: Any, state: Any, move: Any) -> float:
        drawn = [len(dots.SIDES_OF[box] & state.drawn) for box in dots.BOXES_BY[move]]
        return 10 * drawn.count(3) - drawn.count(2)


RULES_OF_THUMB: dict[str, type[Player]] = {
    "go": CaptureAndEscape,
    "amazons": BestMobility,
    "quoridor": ShortestPath,
    "gomoku": LongestRuns,
    "santorini": Climber,
    "dots": NoThirdSide,
}
