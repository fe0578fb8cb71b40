"""Minimax as a player whose limits its user sets."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from boardgames.ai.budget import nodes_for_a_second
from boardgames.ai.engine import minimax
from boardgames.ai.search.alphabeta import MAX_DEPTH
from boardgames.core.abilities import NamedEvaluations
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.options import Option
from boardgames.core.phrase import tr
from boardgames.core.player import Decision, Player, Request
from boardgames.core.text import quoted

DEFAULT_SECONDS = 2.0
DEFAULT_NODES = 100_000
"""With no limit given, it searches for about a second's worth of nodes, up to this. That ends well
within its time, and a node limit, unlike a time limit, lets a seed repeat a game."""


def _evaluations(game: AnyGame) -> dict[str, Callable[[Any], int]]:
    named = game.evaluations() if isinstance(game, NamedEvaluations) else {}
    return {"default": game.evaluate, **named}


class _EvaluationOption(Option[str]):
    def choices_in(self, game: AnyGame) -> tuple[str, ...]:
        return tuple(_evaluations(game))


class Minimax(Player):
    id = "minimax"
    title = tr("Minimax")
    description = tr("Searches as deep or as long as you choose")

    depth = Option[int | None](None, tr("Depth"), kind=int, low=1, high=MAX_DEPTH)
    time = Option[float | None](None, tr("Seconds"), kind=float, low=0.001, high=86_400)
    nodes = Option[int | None](
        None, tr.in_context("how many a search may look at", "Positions"), kind=int, low=1
    )
    eval = _EvaluationOption("default", tr("Evaluation"))

    def validate(self, game: AnyGame) -> None:
        self._evaluation(game)

    def choose(self, request: Request) -> Decision:
        limits = request.limits.within(self.time, self.depth, self.nodes)
        if not replace(limits, clock=None).bounded:
            nodes = min(DEFAULT_NODES, nodes_for_a_second(request.game))
            limits = limits.within(time=DEFAULT_SECONDS, nodes=None if limits.clock else nodes)
        return minimax(request, limits, self._evaluation(request.game))

    def _evaluation(self, game: AnyGame) -> Callable[[Any], int]:
        named = _evaluations(game)
        if self.eval not in named:
            known = ", ".join(named)
            message = tr("{game} has no evaluation {name}; try {known}")
            raise InputError(message.format(game=game.title, name=quoted(self.eval), known=known))
        return named[self.eval]
