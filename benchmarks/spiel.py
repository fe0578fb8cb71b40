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


def _go(game: Any, move: int) -> tuple[int, ...]:
    row, column = game.cells.get(move, (-1, 0))  # A pass follows the top row.
    return ((game.size - 1 - row) * game.size + column,)


def _quoridor(twin: Any, move: Any) -> tuple[int, ...]:
    """OpenSpiel numbers a pawn's move from where it stands, so it is found by its name."""
    row, column = divmod(move.at, 9)
    return (twin.string_to_action(f"{'abcdefghi'[column]}{row + 1}{move.wall}"),)


TWINS: dict[str, tuple[str, Callable[[Any, Any, Any], tuple[int, ...]]]] = {
    "gomoku": ("gomoku", lambda game, twin, move: (move,)),
    "hex": (
        "hex(swap=true,board_size={size})",
        lambda game, twin, move: (move % (game.size**2 + 1),),
    ),
    "kalah": ("mancala", lambda game, twin, move: (move + 1,)),
    "morris": ("nine_mens_morris", lambda game, twin, move: _morris(game, move)),
    "go": (
        "go(board_size={size},komi={komi},max_game_length={plies})",
        lambda game, twin, move: _go(game, move),
    ),
    "amazons": ("amazons", lambda game, twin, move: move),
    "quoridor": ("quoridor", lambda game, twin, move: _quoridor(twin, move)),
}
GO_PLIES = 162
"""OpenSpiel counts the score this many plies into a game. Here it is so far beyond the present."""


def twin_of(game: Game[Any, Any], plies: int = 0) -> Any:
    return pyspiel.load_game(TWINS[game.id][0].format(**game.settings, plies=plies + GO_PLIES))


def actions_of(game: Game[Any, Any], twin: Any, move: Any) -> tuple[int, ...]:
    """What the twin calls a move, in its present state."""
    return TWINS[game.id][1](game, twin, move)


class SpielMcts(Player):
    """OpenSpiel's C++ search, with its usual settings: one random rollout, and its solver on."""

    id = "spiel"
    title = "OpenSpiel's MCTS"
    simulations = 1_000

    def choose(self, request: Request) -> Decision:
        game, seed = request.game, request.rng.getrandbits(31)
        twin = twin_of(game, len(request.moves))
        state = twin.new_initial_state()
        for move in request.moves:
            for action in actions_of(game, state, move):
                state.apply_action(action)
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(twin, rollouts, 2.0, self.simulations, 1_000, True, seed, False)
        moves = {actions_of(game, state, move): move for move in request.candidates}
        actions: tuple[int, ...] = ()
        side = state.current_player()
        while actions not in moves and state.current_player() == side:
            actions += (bot.step(state),)
            state.apply_action(actions[-1])
        return Decision(moves.get(actions, request.candidates[-1]))  # For a superko, it passes.
