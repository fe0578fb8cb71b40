"""Easy, Medium and Hard. Each game says what they mean, in its `levels`."""

from boardgames.ai.alphabeta import AlphaBeta
from boardgames.ai.mcts import TreeSearch
from boardgames.ai.random_player import RandomPlayer
from boardgames.ai.tactics import win_in_one
from boardgames.core.game import Game, has_evaluation
from boardgames.core.player import Decision, Player, Request

STEPS_A_NODE = 2
"""A move in a random playout costs about half as much as a node of alpha-beta."""


class LevelPlayer(Player):
    sees_every_win = True
    """Whether it takes a win in one even on a move that it would have played at random."""
    sees_every_threat = False

    def choose(self, request: Request) -> Decision:
        game = request.game
        level = game.levels.get(self.id, Game.levels[self.id])
        slips = request.rng.random() < level.random_moves
        if self.sees_every_win and (win := win_in_one(request)):
            return win
        if slips:
            return RandomPlayer().choose(request)
        if not has_evaluation(game):
            steps = STEPS_A_NODE * level.nodes
            return TreeSearch(request, request.limits, steps, self.sees_every_threat).run()
        limits = request.limits.within(depth=level.depth, nodes=level.nodes)
        return AlphaBeta(request, limits, game.evaluate, level.noise).run()


class Easy(LevelPlayer):
    id = "easy"
    title = "Easy"
    description = "Makes plenty of mistakes"
    sees_every_win = False


class Medium(LevelPlayer):
    id = "medium"
    title = "Medium"
    description = "Plans a little, but can slip"


class Hard(LevelPlayer):
    id = "hard"
    title = "Hard"
    description = "Looks several moves ahead"
    sees_every_threat = True
