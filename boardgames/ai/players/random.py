"""The weakest opponent there is."""

from boardgames.core.player import Decision, Player, Request


class RandomPlayer(Player):
    id = "random"
    title = "Captain Random"
    description = "Plays any legal move"

    def choose(self, request: Request) -> Decision:
        return Decision(request.rng.choice(request.candidates))
