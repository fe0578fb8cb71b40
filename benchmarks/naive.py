"""Naive people against the default opponent of every game, from an empty cache.

It should never lose to a straight line or a shortest path, and seldom to greedy captures.
"""

import argparse
import os
import tempfile
import time
from typing import Any

import boardgames as bg
from benchmarks.games.quoridor import Quoridor
from benchmarks.report import header, row
from benchmarks.rules_of_thumb import RuleOfThumb, ShortestPath
from boardgames.core.chance import has_chance
from boardgames.plugins import shared
from boardgames.session.setup import USUAL_PLAYERS

WAYS = ((1, 0), (0, 1), (1, 1), (1, -1))
MAX_PLIES, MAX_PLIES_WITH_ROLLS = 300, 3_000


class StraightLine(RuleOfThumb):
    """It makes its longest line in one direction longer, and never looks at the opponent's."""

    title = "A straight line"
    way = bg.Option(0, low=0, high=len(WAYS) - 1)

    def rate(self, game: Any, state: Any, move: Any) -> float:
        side, (down, right) = game.turn(state), WAYS[self.way]
        before, after = game.view(state), game.view(game.play(state, move))
        own = {cell for cell, piece in after.pieces.items() if piece.side == side}
        length = 0
        for row_, column in list(own - before.pieces.keys())[:1]:
            for sign in (1, -1):
                ray = ((row_ + sign * n * down, column + sign * n * right) for n in range(1, 30))
                length += next(n for n, cell in enumerate(ray) if cell not in own)
        return length


class Greedy(RuleOfThumb):
    """It wins if it can, and otherwise takes as much as it can at once."""

    title = "Greedy captures"

    def rate(self, game: Any, state: Any, move: Any) -> float:
        side, after = game.turn(state), game.play(state, move)
        if outcome := game.outcome(after):
            return {side: 1e9, None: 0}.get(outcome.winner, -1e9)
        view = game.view(after)
        pieces = [piece for piece in view.pieces.values() if piece.side is not None]
        if not pieces:  # As in Kalah, where the counters say what each side has taken.
            return float(view.counters[side] or 0) - float(view.counters[1 - side] or 0)
        return sum(
            (1 if p.heap is None else p.heap) * (1 if p.side == side else -1) for p in pieces
        )


class NeverHold(RuleOfThumb):
    """Pig: it rolls until it has won or lost the pot."""

    title = "Never holding"

    def rate(self, game: Any, state: Any, move: Any) -> float:
        return bool(move == "roll")


class AlwaysHit(RuleOfThumb):
    """Backgammon: it hits as many men as it can, or else bears off as many."""

    title = "Always hitting"

    def rate(self, game: Any, state: Any, move: Any) -> float:
        other, own = game.play(state, move).men
        return float(10 * other[-1] + own[0])  # The men on the bar, and those borne off.


def person_for(game_id: str, number: int) -> bg.Player:
    """The opponent in a match's game of this number. It moves first in the even ones."""
    if game_id == "quoridor":
        return ShortestPath()
    if game_id == "pig":
        return NeverHold()
    if game_id == "backgammon":
        return AlwaysHit()
    if game_id == "hex":  # Only one direction joins its edges.
        return StraightLine(way=number % 2)
    if game_id in ("connect4", "gomoku", "tictactoe"):
        return StraightLine(way=number // 2 % len(WAYS))
    return Greedy()


def play(game: bg.Game[Any, Any], computer: bg.Player, number: int) -> tuple[float, float]:
    """The computer's points, and the seconds of its slowest move."""
    match, person, slowest = bg.Match(game), person_for(game.id, number), 0.0
    limit = MAX_PLIES_WITH_ROLLS if has_chance(game) else MAX_PLIES
    while not match.outcome and len(match.plies) < limit:
        is_persons_turn, started = match.turn == number % 2, time.perf_counter()
        match.play(match.ask(person if is_persons_turn else computer, number).move)
        slowest = max(slowest, 0 if is_persons_turn else time.perf_counter() - started)
    winner = match.outcome.winner if match.outcome else None
    return 0.5 if winner is None else float(winner != number % 2), slowest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="*", help="by default, all that are installed, and quoridor")
    parser.add_argument("--player", default=USUAL_PLAYERS[1])
    parser.add_argument("--games", type=int, default=24)
    options = parser.parse_args()
    header("Game", "The person plays", "The computer's result", "Slowest move", "Wait before it")
    for game_id in options.game or [*shared().games, "quoridor"]:
        game = Quoridor() if game_id == "quoridor" else bg.load_game(game_id)
        computer, started = bg.load_player(options.player, game), time.perf_counter()
        computer.prepare(game)
        wait = time.perf_counter() - started
        points, times = zip(*(play(game, computer, n) for n in range(options.games)), strict=True)
        tally = "+{} ={} -{}".format(*map(points.count, (1, 0.5, 0)))
        row(game.title, person_for(game_id, 0).title, tally, f"{max(times):.2f} s", f"{wait:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.setdefault("BOARDGAMES_CACHE", folder)
        main()
