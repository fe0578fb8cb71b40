"""The examples beside their twins in OpenSpiel, which serve as an oracle and as an opponent."""

from collections.abc import Callable
from typing import Any

import pyspiel

from boardgames import Decision, Game, Player, Request

FILES_BY_RANK = {7: "adg", 6: "bdf", 5: "cde", 4: "abcefg", 3: "cde", 2: "bdf", 1: "adg"}
MORRIS_POINTS = [f"{file}{rank}" for rank, files in FILES_BY_RANK.items() for file in files]


def _morris(game: Any, move: Any) -> tuple[int, ...]:
    """OpenSpiel takes a man by a move of its own."""
    number = MORRIS_POINTS.index
    step = number(move.target) + (24 * (1 + number(move.origin)) if move.origin else 0)
    return (step, number(move.taken)) if move.taken else (step,)


TWINS: dict[str, tuple[str, Callable[[Any, Any], tuple[int, ...]]]] = {
    "gomoku": ("gomoku", lambda game, move: (move,)),
    "hex": ("hex(swap=true,board_size={size})", lambda game, move: (move % (game.size**2 + 1),)),
    "kalah": ("mancala", lambda game, move: (move + 1,)),
    "morris": ("nine_mens_morris", _morris),
}


def twin_of(game: Game[Any, Any]) -> Any:
    return pyspiel.load_game(TWINS[game.id][0].format(**game.settings))


def actions_of(game: Game[Any, Any], move: Any) -> tuple[int, ...]:
    """What the twin calls a move."""
    return TWINS[game.id][1](game, move)


class SpielMcts(Player):
    """OpenSpiel's C++ search, with its usual settings: one random rollout, and its solver on."""

    id = "spiel"
    title = "OpenSpiel's MCTS"
    simulations = 10_000

    def choose(self, request: Request) -> Decision:
        game, seed = request.game, request.rng.getrandbits(31)
        twin = twin_of(game)
        state = twin.new_initial_state()
        for move in request.moves:
            for action in actions_of(game, move):
                state.apply_action(action)
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(twin, rollouts, 2.0, self.simulations, 1_000, True, seed, False)
        moves = {actions_of(game, move): move for move in request.candidates}
        actions: tuple[int, ...] = ()
        while actions not in moves:
            actions += (bot.step(state),)
            state.apply_action(actions[-1])
        return Decision(moves[actions])
