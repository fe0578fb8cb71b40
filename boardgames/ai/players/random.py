"""The weakest opponent there is."""

from boardgames.core.phrase import tr
from boardgames.core.player import Decision, Player, Request


class RandomPlayer(Player):
    id = "random"
    title = tr("Captain Random")
    description = tr("Plays any legal move")

    def choose(self, request: Request) -> Decision:
        return Decision(request.rng.choice(request.candidates))
