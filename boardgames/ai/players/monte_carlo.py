"""Monte Carlo tree search as a player whose limits its user sets."""

from dataclasses import replace

from boardgames.ai.search.monte_carlo import MonteCarloSearch
from boardgames.core.options import Option
from boardgames.core.phrase import tr
from boardgames.core.player import Decision, Player, Request

DEFAULT_SECONDS = 1.0


class MonteCarlo(Player):
    id = "mcts"
    title = tr("Monte Carlo")
    description = tr("Plays out thousands of random games")

    time = Option[float | None](None, tr("Seconds"), kind=float, low=0.001, high=86_400)
    nodes = Option[int | None](
        None, tr.in_context("how many random games a search plays", "Playouts"), kind=int, low=1
    )

    def choose(self, request: Request) -> Decision:
        limits = request.limits.within(time=self.time, nodes=self.nodes)
        if not replace(limits, depth=None).bounded:
            limits = limits.within(time=DEFAULT_SECONDS)
        return MonteCarloSearch(request, limits).run()
