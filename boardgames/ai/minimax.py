"""The alpha-beta search as a player whose limits its user sets."""

from collections.abc import Callable
from typing import Any

from boardgames.ai.alphabeta import MAX_DEPTH, AlphaBeta
from boardgames.core.abilities import NamedEvaluations
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.options import Option
from boardgames.core.player import Decision, Player, Request
from boardgames.core.text import quoted

DEFAULT_NODES = 100_000
"""With no limit given. A count of nodes, unlike a time, lets a seed repeat a game."""


class Minimax(Player):
    id = "minimax"
    title = "Minimax"
    description = "Searches as deep as its budget allows"

    depth = Option[int | None](None, kind=int, low=1, high=MAX_DEPTH)
    time = Option[float | None](None, kind=float, low=0.001, high=86_400)
    nodes = Option[int | None](None, kind=int, low=1)
    eval = Option("default")

    def validate(self, game: AnyGame) -> None:
        self._evaluation(game)

    def choose(self, request: Request) -> Decision:
        limits = request.limits.within(self.time, self.depth, self.nodes)
        if not limits.bounded:
            limits = limits.within(nodes=DEFAULT_NODES)
        return AlphaBeta(request, limits, self._evaluation(request.game)).run()

    def _evaluation(self, game: AnyGame) -> Callable[[Any], int]:
        named: dict[str, Callable[[Any], int]] = {"default": game.evaluate}
        if isinstance(game, NamedEvaluations):
            named |= game.evaluations()
        if self.eval not in named:
            known = ", ".join(named)
            raise InputError(f"{game.title} has no evaluation {quoted(self.eval)}; try {known}")
        return named[self.eval]
